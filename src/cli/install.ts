import type { Command } from 'commander';
import { limits } from '../bridge/protocol.ts';
import { Run } from '../bridge/run.ts';
import { hasSucceeded } from '../bridge/summary.ts';
import { openAll } from '../project/open.ts';
import { dcosJob, type Install } from '../runners/dcos-agents/job.ts';
import { type Answers, planInstall, questionsOf, scriptOf } from '../runners/dcos-agents/plan.ts';
import { actionOf } from '../runners/registry.ts';
import type { HostKey } from '../runners/runner.ts';
import type { Resource } from '../schemas/resource.ts';
import { onInterrupt } from './interrupt.ts';
import { InputError, say } from './io.ts';
import { append, assign, sshConfigOption, wholeNumber } from './options.ts';
import { loadProject } from './project-io.ts';
import { Prompter } from './prompter.ts';
import { watchRun } from './watch-run.ts';

interface InstallOptions {
  resource?: string;
  yes?: boolean;
  check?: boolean;
  set?: Answers;
  trust?: string[];
  parallel?: number;
  maxFailures?: number;
  sshConfig?: string;
}

export function addInstallCommand(program: Command): void {
  program
    .command('install')
    .description("install or upgrade DC/OS on a project's agents, over SSH")
    .argument('<project>', 'a kindling.json, or - for standard input')
    .option('--resource <name>', 'the dcos-agents resource, where the project has several')
    .option('--check', 'change nothing; report whether each host is ready')
    .option('-y, --yes', 'ask nothing; a host whose key is unknown then fails')
    .option('--set <field=value>', 'the value of a field that holds a Terraform expression', assign(String))
    .option('--trust <fingerprint>', 'accept an unknown host key that has this fingerprint', append)
    .option(
      '--parallel <n>',
      'hosts at once (default: 10, or 1 for an upgrade)',
      wholeNumber(1, limits.parallel),
    )
    .option(
      '--max-failures <n>',
      'start no more hosts after so many fail (1 for an upgrade)',
      wholeNumber(1, limits.hosts),
    )
    .addOption(sshConfigOption())
    .action(async (path: string, options: InstallOptions) => {
      const resource = chooseResource(openAll(await loadProject(path)), options.resource);
      const prompter = new Prompter(!options.yes && path !== '-');
      try {
        await install(resource, options, prompter);
      } finally {
        prompter.close();
      }
    });
}

function chooseResource(resources: readonly Resource[], name: string | undefined): Resource {
  const agents = resources.filter(({ kind }) => kind === 'dcos-agents');
  const [chosen, another] = agents.filter((resource) => name === undefined || resource.name === name);
  if (chosen && !another) return chosen;
  if (agents.length === 0) throw new InputError('The project has no dcos-agents resource.');
  throw new InputError(`Choose a resource with --resource: ${agents.map((one) => one.name).join(', ')}.`);
}

async function install(resource: Resource, options: InstallOptions, prompter: Prompter): Promise<void> {
  const install = await plan(resource, options.set ?? {}, prompter);
  const job = dcosJob(options.check ? 'check' : 'run', install);
  const { pace } = actionOf(job);
  const { parallel = pace.parallel, maxFailures = pace.maxFailures, sshConfig } = options;
  if (!options.check && !options.yes) await confirm(install, parallel, prompter);

  const run = new Run({ name: resource.name, job, parallel, maxFailures }, { sshConfig });
  onInterrupt(() => {
    say('Cancelling. A half-done install may remain on the hosts that were running.');
    run.cancel();
  });
  await watchRun(run, async ({ host, keyType, fingerprint }: HostKey) => {
    if (options.trust?.includes(fingerprint)) return true;
    say(`The key of ${host} isn't known. Its ${keyType} fingerprint is ${fingerprint}`);
    return prompter.confirm('Trust it, and add it to known_hosts?');
  });
  if (!run.status().hosts.every(({ state }) => hasSucceeded(state))) process.exitCode = 1;
}

async function plan(
  { values, syntaxErrors = [] }: Resource,
  given: Answers,
  prompter: Prompter,
): Promise<Install> {
  const [unread] = syntaxErrors.map(({ file }) => file ?? 'A file');
  if (unread) throw new InputError(`${unread} has text that the form can't read. Mend it in the app first.`);
  const questions = questionsOf(values);
  const unasked = Object.keys(given).find((key) => !questions.some((question) => question.key === key));
  if (unasked) {
    const keys = questions.map(({ key }) => key).join(', ') || 'none';
    throw new InputError(`--set ${unasked}: it isn't a field that holds an expression. Those are: ${keys}.`);
  }
  const answers = { ...given };
  for (const { key, label, expression } of questions) {
    answers[key] ??= await prompter.ask(`${label}, the value of ${expression}:`);
  }
  const { install, problems } = planInstall(values, answers);
  if (install) return install;
  const lines = problems.map(({ key, message }) => {
    const hint = Object.hasOwn(answers, key) ? `--set ${key}=…` : key;
    return `  ${hint}: ${message}`;
  });
  throw new InputError(["The run can't start.", ...lines].join('\n'));
}

async function confirm(install: Install, parallel: number, prompter: Prompter): Promise<void> {
  const { hosts, ssh, settings } = install;
  say(scriptOf(install).text);
  const route = ssh.bastion ? `, through ${ssh.bastion.host}` : '';
  say(`The script above will run as ${ssh.os_user}, ${parallel} at a time${route}, on:`);
  for (const host of hosts) say(`  ${host}`);
  const verb = settings.dcos_install_mode === 'install' ? 'Install' : 'Upgrade to';
  if (await prompter.confirm(`${verb} DC/OS ${settings.dcos_version}?`)) return;
  throw new InputError('Nothing was run. Answer y, or add --yes to run without being asked.');
}

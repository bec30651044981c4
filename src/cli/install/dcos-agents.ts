import { dcosJob, type Install } from '../../runners/dcos-agents/job.ts';
import { type Answers, planInstall, questionsOf, scriptOf } from '../../runners/dcos-agents/plan.ts';
import { actionOf } from '../../runners/registry.ts';
import type { Resource } from '../../schemas/resource.ts';
import { InputError, say } from '../io.ts';
import type { Prompter } from '../prompter.ts';
import { type RunOptions, runJob } from './run-job.ts';

export interface DcosOptions extends RunOptions {
  set?: Answers;
}

export async function runDcosAgents(
  resource: Resource,
  options: DcosOptions,
  prompter: Prompter,
): Promise<void> {
  const install = await plan(resource, options.set ?? {}, prompter);
  const job = dcosJob(options.check ? 'check' : 'run', install);
  if (!options.check && !options.yes)
    await confirm(install, options.parallel ?? actionOf(job).pace.parallel, prompter);
  await runJob(job, options, prompter);
}

async function plan(
  { values, syntaxErrors = [] }: Resource,
  given: Answers,
  prompter: Prompter,
): Promise<Install> {
  const [unread] = syntaxErrors.map(({ file }) => file ?? 'A file');
  if (unread) throw new InputError(`${unread} has text that the form can't read. Fix it in the app first.`);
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

import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { limits } from '../bridge/protocol.ts';
import { openAll } from '../project/open.ts';
import type { Resource } from '../schemas/resource.ts';
import { folderBatch } from './gather.ts';
import { type DcosOptions, runDcosAgents } from './install/dcos-agents.ts';
import { type IgnitionOptions, runIgnition } from './install/ignition.ts';
import { InputError } from './io.ts';
import { openBatch, renderOnDisk } from './open-batch.ts';
import { append, assign, sshConfigOption, wholeNumber } from './options.ts';
import { loadProject } from './project-io.ts';
import { Prompter } from './prompter.ts';

type InstallOptions = DcosOptions & IgnitionOptions & { resource?: string };

/** The kinds that run, each with its own options. Where nothing chooses among them, the first wins. */
function runnableKinds() {
  const reading = ['check', 'look', 'compare'];
  const actions = [...reading, 'push', 'rollback'];
  const action = (name: string, help: string): Option =>
    new Option(`--${name}`, help).conflicts(actions.filter((other) => other !== name));
  const ofInstall = (flags: string, help: string): Option => new Option(flags, help).conflicts(actions);
  const ofPush = (flags: string, help: string): Option =>
    new Option(flags, help).argParser(append).conflicts([...reading, 'rollback']);
  return [
    {
      kind: 'dcos-agents',
      run: runDcosAgents,
      options: [
        new Option('--set <field=value>', 'the value of a field that holds a Terraform expression').argParser(
          assign(String),
        ),
      ],
    },
    {
      kind: 'ignition',
      run: runIgnition,
      options: [
        action('look', "change nothing; list each host's system, disks and interfaces"),
        action('compare', 'change nothing; show how each host differs from its config'),
        action('push', 'write the differences in files and units, one host at a time'),
        action('rollback', 'undo the last push'),
        new Option('--host <[node=]address>', "a host, or a node's address").argParser(append),
        new Option('--node <name>', 'only this node of the table').argParser(append),
        new Option('--user <name>', 'the user to log in as (default: core)'),
        new Option('--port <n>', 'the SSH port').argParser(wholeNumber(1, 65_535)),
        new Option('--identity-file <file>', 'a private key'),
        new Option('--bastion <[user@]host[:port]>', 'a host to jump through'),
        ofInstall(
          '--disk <[node=]disk>',
          'the disk to erase: a device, a by-id link or a serial number',
        ).argParser(append),
        ofInstall('--confirm <phrase>', 'what you would type to go ahead, such as "erase 3 disks"'),
        ofInstall('--channel <name>', 'the channel or stream to install'),
        ofInstall('--reboot', 'reboot after the install, and wait for the host'),
        ofPush('--only <path-or-unit>', 'push only this difference').implies({ push: true }),
        ofPush('--restart <unit>', 'restart this unit after the push').implies({ push: true }),
      ],
    },
  ];
}

export function addInstallCommand(program: Command): void {
  const kinds = runnableKinds();
  const command = program
    .command('install')
    .description('over SSH: install, compare or push an Ignition config; install or upgrade DC/OS')
    .argument('<source>', 'a kindling.json, - for one on standard input, or a folder of configs')
    .option('--resource <name>', 'the resource, where the project has several')
    .option('--check', 'change nothing; report whether each host is ready')
    .option('-y, --yes', 'ask nothing; a host whose key is unknown then fails')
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
    .addOption(sshConfigOption());
  for (const { kind, options } of kinds) {
    command.optionsGroup(`Options for ${kind} resources:`);
    for (const option of options) command.addOption(option);
  }
  command.action(async (path: string, options: InstallOptions) => {
    const named = kinds.filter((one) => one.options.some((option) => option.attributeName() in options));
    if (named.length > 1)
      throw new InputError('These options are for different kinds of resource. See --help.');
    const [resource, { run }] = choose(
      await resourcesIn(path),
      named.length > 0 ? named : kinds,
      options.resource,
    );
    const prompter = new Prompter(!options.yes && path !== '-');
    try {
      await run(resource, options, prompter);
    } finally {
      prompter.close();
    }
  });
}

async function resourcesIn(path: string): Promise<Resource[]> {
  if (path === '-' || !statSync(path, { throwIfNoEntry: false })?.isDirectory())
    return openAll(await loadProject(path));
  return renderOnDisk(openBatch(await folderBatch(path, {}))).map(({ resource }) => resource);
}

function choose<Runnable extends { kind: string }>(
  resources: readonly Resource[],
  kinds: Runnable[],
  name: string | undefined,
): [Resource, Runnable] {
  for (const runnable of kinds) {
    const [chosen, another] = resources.filter(
      (one) => one.kind === runnable.kind && (name ?? one.name) === one.name,
    );
    if (another) break;
    if (chosen) return [chosen, runnable];
  }
  const names = resources.filter((one) => kinds.some(({ kind }) => kind === one.kind)).map((one) => one.name);
  if (names.length > 0) throw new InputError(`Choose a resource with --resource: ${names.join(', ')}.`);
  throw new InputError(`The project has no ${kinds.map(({ kind }) => kind).join(' or ')} resource.`);
}

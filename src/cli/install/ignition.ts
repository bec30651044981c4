import { placeText } from '../../formats/diagnostic.ts';
import { counted } from '../../formats/prose.ts';
import { renderResource } from '../../project/render.ts';
import { withSecrets } from '../../project/secret-values.ts';
import type { Rendering } from '../../renderers/renderer.ts';
import type { Disk, Drift, Survey } from '../../runners/ignition/findings.ts';
import {
  type IgnitionJob,
  ignitionJobSchema,
  pushIdAt,
  systems,
  timeOfPush,
} from '../../runners/ignition/job.ts';
import * as plan from '../../runners/ignition/plan.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import type { Resource } from '../../schemas/resource.ts';
import { InputError, print, say } from '../io.ts';
import type { Prompter } from '../prompter.ts';
import { askForSecrets } from '../secrets.ts';
import { diskLines, driftLines, surveyLines } from './ignition-text.ts';
import { type RunOptions, runJob } from './run-job.ts';
import { plain } from './watch-run.ts';

export interface IgnitionOptions extends RunOptions {
  look?: boolean;
  compare?: boolean;
  push?: boolean;
  rollback?: boolean;
  node?: string[];
  host?: string[];
  user?: string;
  port?: number;
  identityFile?: string;
  bastion?: string;
  disk?: string[];
  confirm?: string;
  channel?: string;
  reboot?: boolean;
  only?: string[];
  restart?: string[];
}

interface Context {
  values: IgnitionValues;
  rendering: Rendering;
  targets: plan.Target[];
  options: IgnitionOptions;
  prompter: Prompter;
}

export async function runIgnition(
  resource: Resource,
  options: IgnitionOptions,
  prompter: Prompter,
): Promise<void> {
  const values = resource.values as IgnitionValues;
  const usesConfig = !(options.look || options.check || options.rollback);
  const secrets = await askForSecrets(usesConfig ? [resource] : []);
  const rendering = renderResource(withSecrets(resource, secrets));
  const context = {
    values,
    rendering,
    targets: chooseTargets(plan.addressesIn(values, rendering), options),
    options,
    prompter,
  };
  if (options.look || options.check)
    return printEach(context, await run<Survey>(context, 'look'), surveyLines);
  if (options.rollback) return rollBack(context);
  const action = options.compare ? 'compare' : options.push ? 'push' : 'install';
  const refusals = plan.refusalsOf(action, values, context.rendering);
  if (refusals.length > 0) {
    const lines = refusals.map(
      (refusal) => `  ${[placeText(refusal), refusal.message].filter(Boolean).join(': ')}`,
    );
    throw new InputError([`Kindling won't ${action} this config.`, ...lines].join('\n'));
  }
  if (action === 'install') return install(context);

  const drifts = await run<Drift>(context, 'compare', {
    ...plan.configsFor(context.targets, rendering),
    secrets: [...secrets.values()],
  });
  printEach(context, drifts, driftLines);
  if (action === 'push') return push(context, drifts);
  if ([...drifts.values()].some(({ differences }) => differences.length > 0)) process.exitCode ||= 2;
}

function chooseTargets(addresses: Map<string, string>, { host = [], node }: IgnitionOptions): plan.Target[] {
  const nodes = [...addresses.keys()];
  const given = nodes.length > 0 ? new Map(host.map(splitAssignment)) : new Map([['', host.join(' ')]]);
  const stray = [...(nodes.length > 0 ? given.keys() : []), ...(node ?? [])].find(
    (name) => !nodes.includes(name),
  );
  if (stray === '') throw new InputError(`Give --host as NODE=ADDRESS. The nodes are: ${nodes.join(', ')}.`);
  if (stray)
    throw new InputError(`There is no node "${stray}". The nodes are: ${nodes.join(', ') || 'none'}.`);
  const targets = plan
    .targetsOf(addresses, given)
    .filter((target) => node?.includes(target.node ?? '') ?? true);
  const lacking = (node ?? nodes).find((name) => !targets.some((target) => target.node === name));
  if (lacking)
    throw new InputError(
      `${lacking} has no address. Add --host ${lacking}=ADDRESS, or choose nodes with --node.`,
    );
  if (targets.length === 0) throw new InputError('Name a host with --host ADDRESS.');
  return targets;
}

async function install(context: Context): Promise<void> {
  const { values, rendering, targets, options, prompter } = context;
  const { os = 'flatcar', configs } = plan.configsFor(targets, rendering);
  const { name, installer } = systems[os];
  const wishes = new Map(options.disk?.map(splitAssignment));
  const stray = [...wishes.keys()].find(
    (key) => key && !targets.some(({ node, host }) => key === node || key === host),
  );
  if (stray) throw new InputError(`--disk ${stray}=…: that is no node or host of this run.`);
  const surveys = await run<Survey>(context, 'look');
  requireEveryHost();

  const chosen: [plan.Target, Disk][] = [];
  for (const target of targets) {
    const { disks, installers } = surveys.get(target.host) as Survey;
    if (!installers.includes(installer))
      throw new InputError(`${plan.nameOf(target)} has no ${installer} on its PATH.`);
    const wish = wishes.get(target.node ?? target.host) ?? wishes.get(target.host) ?? wishes.get('');
    if (!wish) tell([plan.nameOf(target), ...disks.flatMap(diskLines)]);
    chosen.push([
      target,
      diskNamed(wish ?? (await prompter.ask('The disk to erase:')).trim(), disks, target),
    ]);
  }
  tell([
    `${name} will be installed on these disks, and all that they hold will be lost:`,
    ...chosen.flatMap(([target, disk]) => [plan.nameOf(target), ...diskLines(disk)]),
    ...plan.cautionsOf('install', values, rendering),
  ]);
  const phrase = plan.erasePhrase(chosen.length);
  if ((options.confirm ?? (await prompter.ask(`Type "${phrase}" to go ahead:`))).trim() !== phrase)
    throw new InputError(`Nothing was changed. Type "${phrase}", or add --confirm '${phrase}'.`);
  const disks = Object.fromEntries(
    chosen.map(([{ host }, { path, fingerprint }]) => [host, { path, fingerprint }]),
  );
  await run(context, 'install', {
    os,
    configs,
    disks,
    channel: options.channel,
    reboot: options.reboot ?? false,
  });
}

function diskNamed(wish: string, disks: Disk[], target: plan.Target): Disk {
  const [disk, another] = disks.filter(({ path, links, serial }) => [path, ...links, serial].includes(wish));
  if (!wish) throw new InputError(`Choose a disk with --disk ${target.node ?? target.host}=DEVICE.`);
  if (!disk || another)
    throw new InputError(`${plan.nameOf(target)} has ${disk ? 'more than one' : 'no'} disk ${wish}.`);
  if (disk.use)
    throw new InputError(plain(`${disk.path} on ${plan.nameOf(target)} can't be erased: ${disk.use}.`));
  return disk;
}

async function push(context: Context, drifts: Map<string, Drift>): Promise<void> {
  const { only, restart = [] } = context.options;
  requireEveryHost();
  const all = [...drifts.values()];
  const unknownUnit = restart.find((unit) => !all.some(({ units }) => units.includes(unit)));
  if (unknownUnit) throw new InputError(`--restart ${unknownUnit}: the config has no such unit to restart.`);
  const isChosen = (name: string): boolean => only?.includes(name) ?? true;
  const changes = new Map(
    [...drifts].flatMap(([host, { differences, units }]) => {
      const chosen = differences.filter(({ name, obstacle }) => !obstacle && isChosen(name));
      const change = {
        differences: chosen.map(({ name, seen }) => ({ name, seen })),
        restart: restart.filter((unit) => units.includes(unit)),
      };
      return chosen.length > 0 ? [[host, change] as const] : [];
    }),
  );
  if (changes.size === 0) return say('There is nothing to push.');

  const targets = context.targets.filter(({ host }) => changes.has(host));
  const left = [...new Set(all.flatMap((drift) => plan.affectedUnits(drift, isChosen)))].filter(
    (unit) => !restart.includes(unit),
  );
  tell([
    ...targets.map(
      (target) =>
        `${plan.nameOf(target)}: ${changes
          .get(target.host)
          ?.differences.map(({ name }) => name)
          .join(', ')}`,
    ),
    ...(restart.length > 0 ? [`Then these are restarted: ${restart.join(', ')}.`] : []),
    ...(left.length > 0
      ? [`These use what changes, and are restarted only with --restart: ${left.join(', ')}.`]
      : []),
    ...plan.cautionsOf('push', context.values, context.rendering),
  ]);
  await confirm(context, `Push this to ${counted(targets.length, 'host')}, one at a time?`);
  const fields = {
    id: pushIdAt(new Date()),
    ...plan.configsFor(targets, context.rendering),
    changes: Object.fromEntries(changes),
  };
  await run({ ...context, targets }, 'push', fields);
}

async function rollBack(context: Context): Promise<void> {
  const last = plan.lastPushOn(await run<Survey>(context, 'look'));
  requireEveryHost();
  if (!last) throw new InputError('No host has a push to roll back.');
  const targets = context.targets.filter(({ host }) => last.paths.has(host));
  tell(targets.map((target) => `${plan.nameOf(target)}: ${last.paths.get(target.host)?.join(', ')}`));
  await confirm(context, plain(`Roll back the push of ${timeOfPush(last.id)}?`));
  await run({ ...context, targets }, 'rollback', { id: last.id });
}

/** Gives what was found on each host that has findings. */
async function run<Findings>(
  { targets, options, prompter }: Context,
  action: IgnitionJob['action'],
  fields: object = {},
): Promise<Map<string, Findings>> {
  const { user = plan.defaultUser, port, identityFile, bastion } = options;
  const ssh = {
    os_user: user,
    ssh_port: port,
    identity_file: identityFile,
    bastion: bastion ? plan.parseBastion(bastion) : undefined,
  };
  const hosts = targets.map(({ host }) => host);
  const { data: job, error } = ignitionJobSchema.safeParse({
    kind: 'ignition',
    action,
    hosts,
    ssh,
    ...fields,
  });
  if (!job)
    throw new InputError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  // Standard output is for what was found.
  const ended = await runJob(job, options, prompter, 'stderr');
  return new Map(
    hosts.flatMap((host) => (ended.findingsOf(host) ? [[host, ended.findingsOf(host) as Findings]] : [])),
  );
}

function requireEveryHost(): void {
  if (process.exitCode)
    throw new InputError("Nothing was changed, since a host couldn't be read. Fix that, or leave it out.");
}

async function confirm({ options, prompter }: Context, question: string): Promise<void> {
  if (options.yes || (await prompter.confirm(question))) return;
  throw new InputError('Nothing was changed. Answer y, or add --yes to go ahead without being asked.');
}

function printEach<Findings>(
  { targets }: Context,
  found: Map<string, Findings>,
  linesOf: (findings: Findings) => string[],
): void {
  for (const target of targets) {
    const findings = found.get(target.host);
    if (findings) print(`${[plan.nameOf(target), ...linesOf(findings)].map(plain).join('\n')}\n`);
  }
}

function tell(lines: string[]): void {
  for (const line of lines) say(plain(line));
}

/** `NAME=VALUE`, or a value alone, which has the empty name. */
function splitAssignment(text: string): [string, string] {
  const at = text.indexOf('=');
  return [text.slice(0, Math.max(at, 0)), text.slice(at + 1)];
}

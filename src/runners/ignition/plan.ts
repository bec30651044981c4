import type { Diagnostic } from '../../formats/diagnostic.ts';
import { counted } from '../../formats/prose.ts';
import { wordsOfList } from '../../formats/word-list.ts';
import type { Rendering } from '../../renderers/renderer.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import type { Machine } from '../../schemas/machine.ts';
import { hostCheck } from '../../schemas/ssh.ts';
import type { TemplateNode } from '../../schemas/templating/template.ts';
import type { SshSettings } from '../job.ts';
import type { Drift, Survey } from './findings.ts';

/* From a rendered resource to the parts of a job, for the page and the command alike. */

/** A host, and the row of the nodes table whose config it gets. Without a table, all get the one config. */
export interface Target {
  host: string;
  node?: string;
}

/** Why a config can't go to a host. It is a problem of the resource's, or is placed like one. */
export type Refusal = Pick<Diagnostic, 'message' | 'path' | 'file' | 'line' | 'column'>;

export const defaultUser = 'core';

/** The columns that may hold a node's address, likeliest first. */
const addressColumns = [
  /^ssh_(host|address|ip)$/,
  /^((public|private|node)_)?(ip|ipv4|address|ip_address)$/,
  /^(host|fqdn)$/,
];

/** Each node's address, as far as the table gives it: in a column named for one, or as a name with a domain. */
export function addressesIn({ template }: IgnitionValues, { machines = [] }: Rendering): Map<string, string> {
  const table = (template?.enabled && template.nodes) || [];
  // A block with count or for_each has nodes, but no table.
  const nodes: TemplateNode[] = table.length > 0 ? table : machines.map(({ node }) => ({ name: node }));
  return new Map(
    nodes.flatMap(({ name, values = [] }) => {
      const cells = addressColumns.flatMap((column) => values.filter(({ key = '' }) => column.test(key)));
      const candidates = cells.map(({ value }) =>
        typeof value === 'string' ? value.replace(/\/\d+$/, '') : '',
      );
      if (name?.includes('.')) candidates.push(name);
      return name ? [[name, candidates.find((one) => hostCheck.safeParse(one).success) ?? ''] as const] : [];
    }),
  );
}

/** `given` goes by node, and wins over the table. Without a table, it has a list under the empty name. */
export function targetsOf(
  addresses: ReadonlyMap<string, string>,
  given: ReadonlyMap<string, string>,
): Target[] {
  if (addresses.size === 0) return wordsOfList(given.get('') ?? '').map((host) => ({ host }));
  return [...addresses]
    .map(([node, address]) => ({ node, host: (given.get(node) ?? address).trim() }))
    .filter(({ host }) => host !== '');
}

export function nameOf({ node, host }: Target): string {
  return node ? `${node} (${host})` : host;
}

/** A bastion as ssh's -J takes it: `[user@]host[:port]`. */
export function parseBastion(text: string): NonNullable<SshSettings['bastion']> {
  const [, user, address, host, port] = /^(?:(.+)@)?(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  return { host: address ?? host ?? text, user, port: port ? Number(port) : undefined };
}

export function refusalsOf(
  action: 'compare' | 'push' | 'install',
  values: IgnitionValues,
  { files, diagnostics, dismissed = [], machines = [], blocked = [] }: Rendering,
): Refusal[] {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) return errors;
  if (machines.length === 0 || blocked.length > 0)
    return [{ message: "The Ignition file can't be made yet." }];

  const userData = files.filter((file) => file.userData);
  const placeholders = [...new Set(userData.flatMap((file) => file.placeholders ?? []))];
  const unseenSnippet = values.snippets?.findIndex(({ expression }) => expression !== undefined) ?? -1;
  const harmful = ({ effect, code }: Diagnostic): boolean =>
    effect === 'boot-stops' ||
    code === 'unfilled-placeholder' ||
    (action === 'install' && code === 'malformed-ssh-key');
  return [
    userData.some((file) => file.hasPlaceholders) && {
      message: `The config has placeholders. Give a value for ${placeholders.join(', ')}.`,
      path: ['template'],
    },
    unseenSnippet >= 0 && {
      message: "Only Terraform knows a snippet's text, so the config here isn't whole.",
      path: ['snippets', unseenSnippet],
    },
    (userData.some(({ language }) => language !== 'json') || (action === 'install' && !machines[0]?.os)) && {
      message: `Kindling can ${action} only a config for Flatcar or Fedora CoreOS.`,
    },
    ...(action === 'compare' ? [] : diagnostics.filter(harmful)),
    // A dismissal may be old, or cover a whole text, and an erased host that doesn't boot is out of reach.
    ...(action === 'install' ? dismissed : [])
      .filter(({ effect }) => effect === 'boot-stops')
      .map((found) => ({ ...found, message: `${found.message} Dismissing this doesn't allow an install.` })),
  ].filter((refusal) => refusal !== false);
}

export function configsFor(
  targets: readonly Target[],
  { files, machines = [] }: Rendering,
): Pick<Machine, 'os'> & { configs: Record<string, string> } {
  const textOf = new Map(files.map(({ path, text }) => [path, text]));
  const fileOf = new Map(machines.map(({ node, userDataFile }) => [node, userDataFile]));
  const configs = targets.flatMap(({ host, node }) => {
    const text = textOf.get(fileOf.get(node) ?? '');
    return text === undefined ? [] : [[host, text]];
  });
  return { os: machines[0]?.os, configs: Object.fromEntries(configs) };
}

/** What the user should know before a config goes to a real host. */
export function cautionsOf(
  action: 'push' | 'install',
  { template }: IgnitionValues,
  { machines = [] }: Rendering,
): string[] {
  const variables = (template?.enabled && template.variables) || [];
  const samples = [
    ...variables.flatMap(({ name, value, sample }) =>
      sample === undefined || typeof value === 'string' ? [] : name,
    ),
    ...((template?.enabled && template.samples) || []).map(({ key }) => key),
  ];
  const wiped = machines
    .flatMap(({ disks = [] }) => (action === 'install' ? disks : []))
    .filter(
      ({ type, isWiped, areas }) => type !== 'boot-disk' && (isWiped || areas.some((area) => area.isWiped)),
    )
    .flatMap(({ device, members }) => members ?? device ?? []);
  return [
    samples.length > 0 &&
      `The hosts get the samples of ${samples.join(', ')}, not what Terraform would pass.`,
    wiped.length > 0 &&
      `At the first boot, the config also erases data on ${[...new Set(wiped)].join(', ')}.`,
  ].filter((caution) => caution !== false);
}

/** What the user types to go ahead. */
export function erasePhrase(disks: number): string {
  return `erase ${counted(disks, 'disk')}`;
}

/** The units that use any of the chosen differences. */
export function affectedUnits({ differences }: Drift, isChosen: (name: string) => boolean): string[] {
  return [...new Set(differences.filter(({ name }) => isChosen(name)).flatMap(({ affects }) => affects))];
}

/** The newest push, and the hosts that it reached. A host that it didn't reach keeps an older one. */
export function lastPushOn(
  surveys: ReadonlyMap<string, Survey>,
): { id: string; paths: Map<string, string[]> } | undefined {
  const id = [...surveys.values()]
    .flatMap(({ lastPush }) => lastPush?.id ?? [])
    .sort()
    .at(-1);
  const reached = [...surveys].flatMap(([host, { lastPush }]) =>
    lastPush && lastPush.id === id ? [[host, lastPush.paths] as const] : [],
  );
  return id === undefined ? undefined : { id, paths: new Map(reached) };
}

import { z } from 'zod';
import { toText } from '../../formats/bytes.ts';
import { parseJson } from '../../formats/json.ts';
import { getIn, type Values } from '../../formats/path.ts';
import { cleanPath, parentsOf } from '../../formats/unix-path.ts';
import { type Config, fromSpec3, type Item, type Locate, type Resource } from './config.ts';
import { fetchContents, isRemote } from './contents.ts';
import type { Log } from './log.ts';
import { mergeConfigs } from './merge.ts';
import { fromSpec2 } from './spec-2.ts';

export interface Fetched {
  config: Config;
  /** The URLs of the configs that can't be followed. */
  unseen: string[];
}

/** Ignition has no such limits, but a small config can unpack to any number of others. The rest count as unseen. */
const embeddedLimits = { configs: 100, bytes: 32 * 2 ** 20 };

/** The fetch stage: follows `replace` and `merge` into every config that is embedded. */
export function fetchConfig(json: Values, log: Log): Fetched {
  const unseen: string[] = [];
  const left = { ...embeddedLimits };

  const follow = (reference: Resource & Item): Config => {
    const bytes =
      left.configs-- > 0 && left.bytes > 0 ? fetchContents(reference, reference, [], log) : undefined;
    left.bytes -= bytes?.length ?? 0;
    const embedded = bytes && readEmbedded(bytes, reference, log);
    if (!embedded) unseen.push(isRemote(reference) ? `${reference.source}` : 'an embedded config');
    const at = reference.isEmbedded ? reference.at : [...(reference.at ?? []), 'source'];
    return render(embedded ?? {}, () => ({ at, isEmbedded: true }));
  };

  const render = (source: Values, locate: Locate): Config => {
    const isSpec2 = `${getIn(source, ['ignition', 'version'])}`.startsWith('2.');
    const config = (isSpec2 ? fromSpec2 : fromSpec3)(source, locate);
    for (const authority of config.authorities) fetchContents(authority, authority, [], log);
    if (!config.replace)
      return config.merge.reduce((parent, child) => mergeConfigs(parent, follow(child)), config);
    const { replace, authorities: _, ...lists } = config;
    if (Object.values(lists).some((list) => list.length > 0)) {
      const message =
        'The config at `replace` takes the place of this one, so nothing else here reaches the machine. Use `merge` to keep both.';
      log.add('config-replaced', replace, ['source'], message, { effect: 'no-effect' });
    }
    return follow(replace);
  };

  const config = render(json, (at) => ({ at }));
  validateMerged(config, log);
  return { config, unseen };
}

/** Each config was valid alone. Ignition validates them again as one. */
function validateMerged({ nodes }: Config, log: Log): void {
  const links = new Set(nodes.flatMap(({ type, path }) => (type === 'link' ? cleanPath(path) : [])));
  for (const node of nodes) {
    for (const key of ['user', 'group'] as const) {
      if (node[key]?.id === undefined || !node[key].name) continue;
      const message = `Once the configs are merged, the ${key} of ${node.path} has both a name and an id, so the boot stops. Use the same key in both.`;
      log.add('bad-merge', node, [key], message);
    }
    const link = links.size > 0 && parentsOf(cleanPath(node.path)).find((parent) => links.has(parent));
    if (!link) continue;
    const message = `${node.path} leads through the link ${link}, which the same boot makes, so the boot stops. Use the real path.`;
    log.add('path-conflict', node, ['path'], message);
  }
}

function readEmbedded(bytes: Uint8Array, reference: Item, log: Log): Values | undefined {
  const text = toText(bytes) ?? '';
  // To Go, a key that is null is as good as missing.
  const { data, error } = embeddedConfig.safeParse(parseJson(text, (_, value) => value ?? undefined));
  if (data) return data;
  const [{ path = [] } = {}] = error.issues;
  const reason = /^variant:/m.test(text)
    ? 'is Butane, but Ignition reads only its own JSON. Transpile it first, or make it a snippet'
    : `isn't an Ignition config${path.length > 0 ? ` (see \`${path.join('.')}\`)` : ''}`;
  // Flatcar also takes what Container Linux's first releases did.
  if (!/"ignitionVersion"/.test(text))
    log.add('bad-merge', reference, ['source'], `The boot stops, because this ${reason}.`);
  return undefined;
}

const optional = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).partial().optional();
const listOf = <Required extends z.ZodRawShape>(required: Required, more: z.ZodRawShape = {}) =>
  z.array(z.looseObject(more).partial().extend(required));
const [text, texts] = [z.string(), z.array(z.string())];
const resourceFields = { source: text, verification: optional({ hash: text }) };
const [resource, resources] = [optional(resourceFields), listOf({}, resourceFields)];
const owner = optional({ name: text });
const nodes = listOf(
  { path: text },
  { target: text, user: owner, group: owner, contents: resource, append: resources.or(z.boolean()) },
);
const units = listOf({ name: text }, { contents: text, dropins: listOf({ name: text }, { contents: text }) });
const filesystem = { device: text, label: text, path: text, options: texts };
const user = { groups: texts, primaryGroup: text, homeDir: text, shell: text, gecos: text };

/** No transpiler has seen an embedded config. These are the types that the rehearsal relies on, in either spec. */
const embeddedConfig = z.looseObject({
  ignition: z.looseObject({
    version: text.regex(/^[23]\.\d+\.\d+/),
    config: optional({ merge: resources, append: resources, replace: resource }),
    security: optional({ tls: optional({ certificateAuthorities: resources }) }),
  }),
  storage: optional({
    disks: listOf({ device: text }, { partitions: listOf({}, { label: text }) }),
    raid: listOf({ name: text }, { level: text, devices: texts, spares: z.number() }),
    luks: listOf({ name: text, device: text }, { label: text, keyFile: resource }),
    filesystems: listOf({ device: text }, filesystem).or(
      listOf({}, { name: text, mount: optional({ ...filesystem, create: optional({ options: texts }) }) }),
    ),
    directories: nodes,
    files: nodes,
    links: nodes,
  }),
  passwd: optional({
    groups: listOf({ name: text }),
    users: listOf(
      { name: text },
      { ...user, create: optional(user), passwordHash: text, sshAuthorizedKeys: texts },
    ),
  }),
  systemd: optional({ units }),
  networkd: optional({ units }),
});

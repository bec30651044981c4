import { percentEncode } from '../../../formats/data-url.ts';
import type { Spec } from '../../../schemas/ignition/butane/specs.ts';
import type { DiagnosticLog } from '../report.ts';
import { embed } from './embed.ts';
import type { LocalFiles } from './local-files.ts';
import { mergeConfigs } from './merge.ts';
import type { Release } from './releases.ts';
import { ignitionShape, type Shape, type StructShape } from './shape.ts';
import { bootDevice } from './sugar/boot-device.ts';
import { grub } from './sugar/grub.ts';
import { mountUnits } from './sugar/mount-units.ts';
import { withTrees } from './sugar/trees.ts';
import { Traced } from './traced.ts';

export interface Context {
  spec: Spec;
  release: Release;
  files: LocalFiles;
  log: DiagnosticLog;
}

/**
 * Turns a Butane config into an Ignition one. Each shorthand expands to a Butane config of its own,
 * and the user's is merged over it, so that an entry with the same name adjusts the generated one.
 */
export function translate(config: Traced, context: Context): Traced {
  const shape = ignitionShape(context.spec);
  const version = (config.at('version') ?? config).derive(`3.${context.spec.ignition}.0`);
  const ignition = config.at('ignition')?.with({ version }) ?? version.derive({ version });
  let result = struct(withTrees(config, context).with({ ignition }), shape, context);
  for (const expand of [mountUnits, bootDevice, grub]) {
    const generated = expand(config, context.spec, context.release);
    if (generated) result = mergeConfigs(struct(generated, shape, context), result, shape);
  }
  return result;
}

function value(node: Traced, shape: Shape, context: Context): Traced {
  if (shape.type === 'struct') return struct(node, shape, context);
  if (shape.type !== 'list') return node;
  const items = node.items.map((item) => value(item, shape.item, context));
  return new Traced(items, node.origin);
}

function struct(node: Traced, shape: StructShape, context: Context): Traced {
  const members = new Map<string, Traced>();
  for (const { name, key, shape: memberShape, unset } of shape.members) {
    const member = node.members.get(key);
    if (member && !(key === 'number' && member.value === 0))
      members.set(name, value(member, memberShape, context));
    else if (unset === '')
      members.set(name, new Traced('', { ...node.origin, path: [...node.origin.path, key] }));
  }
  embedContents(node, members, context);
  readUnit(node, members, context);
  readKeys(node, members, context);
  return new Traced(members, node.origin);
}

function embedContents(node: Traced, members: Map<string, Traced>, { spec, files }: Context): void {
  const [inline, local] = [node.members.get('inline'), node.members.get('local')];
  const given = inline ?? local;
  if (!given) return;
  const contents = local ? files.read(local) : (given.value as string | Uint8Array);
  if (contents === undefined) return;
  const { source, compression } =
    spec.level === 0
      ? { source: `data:,${percentEncode(contents)}` }
      : embed(contents, node.textAt('compression') !== '', mayCompress(spec));
  members.set('source', given.derive(source));
  if (compression !== undefined) members.set('compression', given.derive(compression));
}

/** Where a spec forbids compressed files, Butane compresses nothing of its own accord. */
function mayCompress({ forbids }: Spec): boolean {
  return !forbids.some(({ path }) => path === 'storage.files.contents.compression');
}

function readUnit(node: Traced, members: Map<string, Traced>, { files }: Context): void {
  const local = node.members.get('contents_local');
  const contents = local?.text ? files.read(local) : undefined;
  if (local && contents) members.set('contents', local.derive(contents));
}

function readKeys(node: Traced, members: Map<string, Traced>, { files }: Context): void {
  const keyFiles = node.members.get('ssh_authorized_keys_local');
  if (!keyFiles) return;
  const read = keyFiles.items.flatMap((name) => {
    const lines = name.derive(files.read(name) ?? '').text.split(/\r?\n/);
    return lines.filter(Boolean).map((line) => name.derive(line));
  });
  const typed = members.get('sshAuthorizedKeys');
  members.set('sshAuthorizedKeys', (typed ?? keyFiles).derive([...(typed?.items ?? []), ...read]));
}

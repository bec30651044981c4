import { percentEncode } from '../../formats/data-url.ts';
import type { Values } from '../../formats/path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import {
  type Config,
  type Dropin,
  type Filesystem,
  fromSpec3,
  type Item,
  itemsIn,
  type Locate,
  type Node,
  type Unit,
  type User,
} from './config.ts';
import { mergeLists, mergeNodes, mergeUnits } from './merge.ts';

interface OldFilesystem {
  name?: string;
  mount?: Filesystem & { create?: { force?: boolean; options?: string[] } };
}

type OldNode = Omit<Node, 'append'> & { filesystem?: string; append?: boolean };

/** Spec 2 in the terms of spec 3, as Flatcar's Ignition translates it at boot. */
export function fromSpec2(json: Values, locate: Locate): Config {
  const alike = fromSpec3(json, locate);
  const filesystems = itemsIn<OldFilesystem>(json, ['storage', 'filesystems'], locate);
  const nodes = (alike.nodes as OldNode[]).map(nodeOf);
  const users = (alike.users as (User & { create?: User })[]).map(({ create, ...user }) => ({
    ...user,
    ...create,
  }));
  const units = (alike.units as (Unit & { enable?: boolean })[]).map(({ enable, ...unit }) => ({
    ...unit,
    enabled: unit.enabled ?? (enable || undefined),
  }));
  return {
    ...alike,
    merge: itemsIn(json, ['ignition', 'config', 'append'], locate),
    filesystems: filesystems.flatMap(filesystemOf),
    // Unlike spec 3, it may name a thing twice.
    users: mergeLists([], users, ({ name }) => name),
    nodes: mergeNodes([], withoutReplaced([...nodes, ...networkFiles(json, locate)])),
    units: mergeUnits([], units),
  };
}

/** Spec 2 names its filesystems, and mounts them only while it writes to them. */
function mountPathOf(name = 'root'): string {
  if (name === 'root' || name === '') return '/';
  return name === 'oem' ? '/usr/share/oem' : `/tmp/${name}`;
}

function filesystemOf({ name, mount, at, isEmbedded }: OldFilesystem & Item): Filesystem[] {
  if (!mount) return [];
  const path = mountPathOf(name);
  return [
    {
      ...mount,
      at: at && !isEmbedded ? [...at, 'mount'] : at,
      isEmbedded,
      path: path === '/' ? undefined : path,
      options: mount.options ?? mount.create?.options,
      wipeFilesystem: mount.wipeFilesystem || mount.create?.force,
    },
  ];
}

function nodeOf({ filesystem, append, contents, ...node }: OldNode): Node {
  const mountPath = mountPathOf(filesystem);
  const path = mountPath === '/' ? node.path : cleanPath(`${mountPath}/${node.path}`);
  if (node.type !== 'file') return { ...node, path };
  const resource = { ...contents, source: contents?.source || 'data:,' };
  if (append) return { ...node, path, append: [resource] };
  return { ...node, path, contents: resource, overwrite: node.overwrite ?? true };
}

/** A file that is written again takes nothing, such as a hash or compression, from the earlier entry. */
function withoutReplaced(nodes: Node[]): Node[] {
  const lastWritten = new Map(
    nodes.flatMap(({ path, contents }, index) => (contents ? [[path, index]] : [])),
  );
  return nodes.filter(({ type, path }, index) => type !== 'file' || index >= (lastWritten.get(path) ?? 0));
}

function networkFiles(json: Values, locate: Locate): Node[] {
  return itemsIn<Unit>(json, ['networkd', 'units'], locate).flatMap((unit, index) => {
    const dropins = itemsIn<Dropin>(json, ['networkd', 'units', index, 'dropins'], locate);
    const files = [unit, ...dropins.map((dropin) => ({ ...dropin, name: `${unit.name}.d/${dropin.name}` }))];
    return files.flatMap(({ name, contents, at, isEmbedded }): Node[] => {
      if (!contents) return [];
      const [path, source] = [`/etc/systemd/network/${name}`, `data:,${percentEncode(contents)}`];
      return [{ type: 'file', path, overwrite: true, contents: { source }, at, isEmbedded }];
    });
  });
}

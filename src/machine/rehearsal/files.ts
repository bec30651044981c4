import { concatBytes } from '@noble/hashes/utils.js';
import { toText } from '../../formats/bytes.ts';
import { writeGoJson } from '../../formats/go-json.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { cleanPath, isInside, parentsOf } from '../../formats/unix-path.ts';
import type { MachineEntry } from '../../schemas/machine.ts';
import type { Registers } from './accounts.ts';
import type { Node, Owner } from './config.ts';
import { fetchContents, isRemote } from './contents.ts';
import type { Log } from './log.ts';
import { checkOwners, checkPlace } from './obstacles.ts';
import { type Inode, ownedByRoot, type Tree } from './tree.ts';

interface Context extends Registers {
  tree: Tree;
  log: Log;
}

/** Makes the directories, files and links in Ignition's order, and lists them in the config's. */
export function createNodes(nodes: readonly Node[], context: Context): MachineEntry[] {
  const { tree, log } = context;
  // Ignition follows the image's links for all of them, before it makes any.
  const placed = nodes.map((node) => {
    const path = tree.resolve(node.path);
    return { node, path, order: node.hard ? Number.MAX_SAFE_INTEGER : parentsOf(path).length };
  });
  const claims = new Map<string, Node>();
  const rivals = new Set<Node>();
  for (const { node, path } of placed) {
    const rival = claims.get(path);
    if (rival) {
      const message = `${node.path} and ${rival.path} are one place on ${tree.image.name}, and Ignition stops the boot rather than choose. Keep one.`;
      log.add('path-conflict', node, ['path'], message);
      rivals.add(node);
    } else claims.set(path, node);
  }
  const entries = new Map<Node, MachineEntry>();
  for (const { node, path } of placed.sort((a, b) => a.order - b.order)) {
    // A relative path is an error already, and says nothing of the place that was meant.
    if (!rivals.has(node) && path.startsWith('/')) checkPlace(node, path, tree, log);
    entries.set(node, create(node, path, context));
  }
  return nodes.flatMap((node) => entries.get(node) ?? []);
}

function create(node: Node, path: string, context: Context): MachineEntry {
  const { tree, log, users, groups } = context;
  const { at: _, isEmbedded: __, type, ...json } = node;
  const before = tree.get(path);
  const isKept = before?.type === type && !node.overwrite && !node.contents?.source;
  if (!isKept) tree.remove(path);
  const linked = node.hard ? hardLinkTarget(node, path, tree, log) : undefined;
  const inode = (isKept && tree.open(path)) || tree.put(path, linked ?? newInode(node));
  const contents = type === 'file' ? write(node, inode, log) : { source: node.target };

  // Ignition leaves a link that is right already, and a hard link's target, as they are.
  if (type !== 'link' || !(isKept || node.hard)) {
    checkOwners(node, context, log);
    // Ignition reads the present owner through a link, in which an absolute target leads out of the machine.
    const present = (node.target?.startsWith('/') === false && tree.get(tree.resolve(path, true))) || inode;
    inode.user = ownerName(node.user) ?? present.user;
    inode.group = ownerName(node.group) ?? present.group;
    inode.mode = node.mode ?? inode.mode;
  }
  if (path === '/etc/passwd') users.overwrite();
  if (path === '/etc/group') groups.overwrite();

  // The image has many more files than we know of, and an entry without contents is most likely meant for one.
  const mayBeShipped =
    type === 'file' && !node.contents?.source && !node.overwrite && !before && holdsSettings(path, tree);
  const change = changeOf(node, isKept || mayBeShipped, before);
  if (mayBeShipped) inode.bytes = undefined;
  return {
    type,
    path: node.path,
    ...(path !== cleanPath(node.path) && { realPath: path }),
    change,
    mode: node.mode,
    user: ownerName(node.user),
    group: ownerName(node.group),
    userDataBytes: writeGoJson(json).length,
    ...(change === 'adjusted' && type === 'file' ? {} : contents),
    field: log.fieldOf(node),
  };
}

function holdsSettings(path: string, tree: Tree): boolean {
  return !tree.isMounted(path) && (isInside(path, '/etc') || isInside(path, '/oem'));
}

function changeOf({ append = [] }: Node, isKept: boolean, before: Inode | undefined): MachineEntry['change'] {
  if (isKept) return append.length > 0 ? 'appended' : 'adjusted';
  return before ? 'replaced' : 'new';
}

function newInode({ type, target }: Node): Inode {
  const made = { type, by: 'ignition', ...ownedByRoot } as const;
  if (type === 'link') return { ...made, target };
  return type === 'file' ? { ...made, mode: 0o644, bytes: new Uint8Array() } : { ...made, mode: 0o755 };
}

function ownerName({ name, id }: Owner = {}): string | undefined {
  return id?.toString() ?? (name || undefined);
}

const textOf = rememberLarge(toText);

/** A lone piece stays the same object, so that it is decoded once. */
function joined(pieces: Uint8Array[]): Uint8Array {
  const filled = pieces.filter(({ length }) => length > 0);
  return (filled.length === 1 && filled[0]) || concatBytes(...filled);
}

function write(file: Node, inode: Inode, log: Log): Pick<MachineEntry, 'text' | 'size' | 'source'> {
  const { contents = {}, append = [] } = file;
  const pieces = [
    fetchContents(contents, file, ['contents'], log),
    ...append.map((piece, index) => fetchContents(piece, file, ['append', index], log)),
  ];
  if (!pieces.every((piece) => piece !== undefined)) {
    inode.bytes = undefined;
    return { source: [contents, ...append].find(isRemote)?.source ?? undefined };
  }
  const added = joined(pieces);
  inode.bytes = inode.bytes && joined([inode.bytes, added]);
  return { text: textOf(added), size: added.length };
}

function hardLinkTarget(link: Node, path: string, tree: Tree, log: Log): Inode {
  const target = tree.resolve(`/${link.target}`);
  const found = tree.get(target);
  const stop = (reason: string, missingFrom?: 'storage'): void => {
    const message = `A hard link can't lead to ${link.target}, ${reason}, so the boot stops. A symbolic link can.`;
    log.add('broken-hard-link', link, ['target'], message, { missingFrom });
  };
  if (found?.type === 'directory') stop('which is a directory');
  else if (tree.isSurelyMissing(target)) stop('which nothing makes', 'storage');
  else if (tree.readOnlyAbove(target) === '/usr' && !isInside(path, '/usr'))
    stop('which is on another filesystem');
  else return tree.open(target) ?? { type: 'file', by: 'image' };
  return newInode(link);
}

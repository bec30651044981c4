import { commonFolder } from '../formats/file-path.ts';
import { addTo } from '../formats/groups.ts';
import { pathsOf } from './open.ts';
import { emptyProject, freeName, type Project } from './project.ts';
import { addInPlace, type Rooted } from './resources.ts';
import { documentsOf } from './sources.ts';

/** Resources that share a file keep their layout, in one folder. Any other gets a folder of its own name. */
export function inOwnFolders(name: string, found: readonly Rooted[]): Project {
  const groups = groupsOf(found);
  const taken = groups.flatMap(([only, other]) => (only && !other ? only.resource.name : []));
  const moved = new Map<Rooted, Rooted>();
  for (const group of groups) {
    const base = commonFolder(group.flatMap((item) => [item.root, ...contextOf(item)]));
    const first = group[0]?.resource.name ?? '';
    const folder = group.length > 1 ? freeName(base.split('/').at(-2) ?? first, taken) : first;
    taken.push(folder);
    const move = (path: string): string => `${folder}/${path.slice(base.length)}`;
    for (const item of group) {
      const context = item.context?.map((file) => ({ ...file, path: move(file.path) }));
      moved.set(item, { ...item, root: move(item.root), context });
    }
  }
  return addInPlace(
    emptyProject(name),
    found.flatMap((item) => moved.get(item) ?? []),
  );
}

/** The sets of resources that shared files connect. */
function groupsOf(found: readonly Rooted[]): Rooted[][] {
  const readers = new Map<string, Rooted[]>();
  for (const item of found) {
    for (const path of pathsUsedBy(item)) addTo(readers, path, item);
  }
  const left = new Set(found);
  const groups: Rooted[][] = [];
  for (const start of left) {
    // A set's iterator also visits what is added while it runs.
    const group = new Set([start]);
    for (const member of group) {
      left.delete(member);
      for (const path of pathsUsedBy(member)) {
        for (const reader of readers.get(path) ?? []) group.add(reader);
        readers.delete(path);
      }
    }
    groups.push([...group]);
  }
  return groups;
}

function pathsUsedBy(item: Rooted): string[] {
  const own = item.resource.parsed
    ? [...pathsOf(item.resource.parsed), ...documentsOf(item.resource).map(({ path }) => path)]
    : [];
  return [...own.map((path) => item.root + path), ...contextOf(item)];
}

function contextOf({ context = [] }: Rooted): string[] {
  return context.map(({ path }) => path);
}

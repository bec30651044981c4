import { cleanPath } from '../../formats/unix-path.ts';
import type { MachineEntry } from '../../schemas/machine.ts';

export interface TreeLine {
  path: string;
  /** The directory on the line that it stands under, with its last slash. */
  parent: string;
  depth: number;
  /** Unset for a directory that only leads to others. */
  entry?: MachineEntry;
}

interface Branch {
  entries: MachineEntry[];
  children: Map<string, Branch>;
}

/** Entries as the lines of a tree. A directory with one thing in it shares that thing's line. */
export function treeLines(entries: readonly MachineEntry[]): TreeLine[] {
  const root: Branch = { entries: [], children: new Map() };
  for (const entry of entries) {
    let branch = root;
    for (const step of cleanPath(`/${entry.path}`).slice(1).split('/')) {
      const child = branch.children.get(step) ?? { entries: [], children: new Map() };
      branch.children.set(step, child);
      branch = child;
    }
    branch.entries.push(entry);
  }
  return linesUnder(root, '/', '', 0);
}

function linesUnder({ children }: Branch, directory: string, parent: string, depth: number): TreeLine[] {
  const sorted = [...children].sort(([a], [b]) => (a < b ? -1 : 1));
  return sorted.flatMap(([name, branch]) => {
    const path = directory + name;
    if (branch.entries.length === 0 && branch.children.size === 1)
      return linesUnder(branch, `${path}/`, parent, depth);
    const own = branch.entries.length > 0 ? branch.entries : [undefined];
    return [
      ...own.map((entry) => ({ path, parent, depth, entry })),
      ...linesUnder(branch, `${path}/`, `${path}/`, depth + 1),
    ];
  });
}

import { addTo } from '../../formats/groups.ts';

export interface Directory<Item> {
  /** Empty for the top, or else ending in a slash. */
  path: string;
  /** Its path from its parent: several names, where the directories between hold nothing else. */
  label: string;
  directories: Directory<Item>[];
  items: Item[];
}

/** Arranges items by the paths of their files. Those of one file keep their order. */
export function treeOf<Item extends { path: string }>(items: readonly Item[]): Directory<Item> {
  const sorted = items.toSorted((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
  return directoryOf('', '', sorted);
}

function directoryOf<Item extends { path: string }>(
  path: string,
  label: string,
  all: Item[],
): Directory<Item> {
  const items: Item[] = [];
  const below = new Map<string, Item[]>();
  for (const item of all) {
    const [name = '', ...rest] = item.path.slice(path.length).split('/');
    if (rest.length === 0) items.push(item);
    else addTo(below, name, item);
  }
  const directories = [...below].map(([name, inside]) => directoryOf(`${path}${name}/`, name, inside));
  const [only] = directories;
  const isPassage = path !== '' && only && directories.length === 1 && items.length === 0;
  return isPassage ? { ...only, label: `${label}/${only.label}` } : { path, label, directories, items };
}

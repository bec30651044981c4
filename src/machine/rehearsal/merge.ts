import { isRecord, type Values } from '../../formats/path.ts';
import type { Config, Disk, Node, Unit } from './config.ts';

const byName = ({ name }: { name: string }): string => name;
const byDevice = ({ device }: { device: string }): string => device;

/** Ignition's merge: the child's values win, and items with one identity are merged where the parent has them. */
export function mergeConfigs(parent: Config, child: Config): Config {
  return {
    ...parent,
    authorities: [...parent.authorities, ...child.authorities],
    disks: mergeLists(parent.disks, child.disks, byDevice, mergeDisk),
    raid: mergeLists(parent.raid, child.raid, byName),
    luks: mergeLists(parent.luks, child.luks, byName),
    filesystems: mergeLists(parent.filesystems, child.filesystems, byDevice),
    groups: mergeLists(parent.groups, child.groups, byName),
    users: mergeLists(parent.users, child.users, byName),
    nodes: mergeNodes(parent.nodes, child.nodes),
    units: mergeUnits(parent.units, child.units),
  };
}

export function mergeLists<Item extends object>(
  under: readonly Item[],
  over: readonly Item[],
  identify: (item: Item) => string,
  mergeItem: (under: Item, over: Item) => Item = mergeFields,
): Item[] {
  const merged = new Map<string, Item>();
  for (const item of [...under, ...over]) {
    const earlier = merged.get(identify(item));
    merged.set(identify(item), earlier ? mergeItem(earlier, item) : item);
  }
  return [...merged.values()];
}

export function mergeNodes(under: readonly Node[], over: readonly Node[]): Node[] {
  return mergeLists(under, over, ({ path }) => path, mergeNode);
}

export function mergeUnits(under: readonly Unit[], over: readonly Unit[]): Unit[] {
  return mergeLists(under, over, byName, (earlier, later) => ({
    ...mergeFields(earlier, later),
    dropins: mergeLists(earlier.dropins ?? [], later.dropins ?? [], byName),
  }));
}

function mergeNode(under: Node, over: Node): Node {
  if (under.type !== over.type) return over;
  const merged = mergeFields(under, over);
  const inheritsCompression =
    Boolean(over.contents?.source) &&
    over.contents?.compression === undefined &&
    under.contents?.source?.startsWith('data:');
  return inheritsCompression ? { ...merged, contents: { ...merged.contents, inheritsCompression } } : merged;
}

function mergeDisk(under: Disk, over: Disk): Disk {
  const partitions = mergeLists(
    under.partitions ?? [],
    over.partitions ?? [],
    ({ number, label }) => `${number || label}`,
  );
  return { ...mergeFields(under, over), partitions };
}

function mergeFields<Item extends object>(under: Item, over: Item): Item {
  const merged = { ...under } as Values;
  for (const [key, value] of Object.entries(over)) {
    const earlier = merged[key];
    if (isRecord(earlier) && isRecord(value)) merged[key] = mergeFields(earlier, value);
    else if (Array.isArray(earlier) && Array.isArray(value) && key !== 'at')
      merged[key] = [...new Set([...earlier, ...value])];
    else merged[key] = value ?? earlier;
  }
  return merged as Item;
}

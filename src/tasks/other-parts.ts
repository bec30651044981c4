import { type Path, pathKey } from '../formats/path.ts';
import type { Config } from './core/config.ts';
import { unmasked } from './core/template.ts';

const lists: [list: Path, nameKey: string][] = [
  [['storage', 'files'], 'path'],
  [['systemd', 'units'], 'name'],
  [['storage', 'links'], 'path'],
  [['storage', 'directories'], 'path'],
  [['storage', 'trees'], 'local'],
  [['storage', 'disks'], 'device'],
  [['storage', 'raid'], 'name'],
  [['storage', 'luks'], 'name'],
  [['passwd', 'groups'], 'name'],
];

const groups: [Path, string][] = [
  [['boot_device', 'mirror'], 'Mirrored boot disk'],
  [['grub'], 'GRUB'],
  [['ignition'], 'Ignition’s own settings'],
];

/** What a config has that no task stands for, in whole or in part. */
export function otherParts(config: Config, covered: readonly Path[]): { name: string; row: Path }[] {
  const touched = new Set(covered.flatMap((path) => path.map((_, end) => pathKey(path.slice(0, end + 1)))));
  const named = (row: Path, key: string) => {
    const name = config.text([...row, key]) ?? 'No name';
    return { row, name: config.isTemplate ? unmasked(name) : name };
  };
  return [
    ...config
      .rows(['snippets'])
      .map((row, index) => ({ row, name: config.text([...row, 'file']) ?? `Snippet ${index + 1}` })),
    ...groups.flatMap(([path, name]) =>
      config.get(config.at(...path)) ? [{ row: config.at(...path), name }] : [],
    ),
    ...lists.flatMap(([list, key]) => config.rows(config.at(...list)).map((row) => named(row, key))),
  ].filter(({ row }) => !touched.has(pathKey(row)));
}

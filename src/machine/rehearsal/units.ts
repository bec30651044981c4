import { toBytes } from '../../formats/bytes.ts';
import type { MachineUnit } from '../../schemas/machine.ts';
import type { Dropin, Unit } from './config.ts';
import type { Log } from './log.ts';
import { ownedByRoot, type Tree } from './tree.ts';

const unitDirectory = '/etc/systemd/system';

/** Writes units, drop-ins and masks, which need no `overwrite`. systemd enables them later, from a preset. */
export function createUnits(units: readonly Unit[], tree: Tree, log: Log): MachineUnit[] {
  const write = (name: string, { contents = '', ...item }: Dropin): void => {
    const path = tree.resolve(`${unitDirectory}/${name}`);
    const obstacle = tree.obstacleAbove(path) ?? (tree.get(path)?.type === 'directory' ? path : undefined);
    if (obstacle) {
      const message = `The ${tree.get(obstacle)?.type} ${obstacle} is in the way of ${name}, so the boot stops.`;
      log.add('path-conflict', item, ['name'], message);
    }
    tree.put(path, { type: 'file', by: 'ignition', mode: 0o644, bytes: toBytes(contents), ...ownedByRoot });
  };
  return units.map((unit) => {
    const { name, contents, mask, dropins = [] } = unit;
    const path = `${unitDirectory}/${name}`;
    for (const dropin of dropins)
      if (dropin.contents !== undefined) write(`${name}.d/${dropin.name}`, dropin);
    if (contents) write(name, unit);
    if (mask || (mask === false && tree.get(path)?.target === '/dev/null')) tree.remove(path);
    if (mask) tree.put(path, { type: 'link', by: 'ignition', target: '/dev/null', ...ownedByRoot });
    return {
      name,
      state: stateOf(unit),
      contents,
      dropins: dropins.map((dropin) => ({
        name: dropin.name,
        contents: dropin.contents,
        field: log.fieldOf(dropin),
      })),
      field: log.fieldOf(unit),
    };
  });
}

function stateOf({ mask, enabled }: Unit): MachineUnit['state'] {
  if (mask) return 'masked';
  if (enabled === undefined) return undefined;
  return enabled ? 'enabled' : 'disabled';
}

import { expect, test } from 'vitest';
import { renderResource } from '../render.ts';
import { presets } from './presets.ts';

const machinesOf = (id) => renderResource(presets.find((preset) => preset.id === id).resources[0]).machines;
const textAt = ({ entries }, name) => entries.find(({ path }) => path.endsWith(name)).text;

test("Flatcar's etcd nodes take a lock to reboot, through an API that is on", () => {
  for (const machine of machinesOf('flatcar-etcd')) {
    expect(textAt(machine, 'update.conf')).toBe('REBOOT_STRATEGY=etcd-lock\n');
    expect(machine.units[0].dropins[0].contents).toContain('ETCD_ENABLE_V2=true');
  }
});

test("Fedora CoreOS's etcd nodes reboot on different days", () => {
  const days = machinesOf('fcos-etcd').map(
    (machine) => /days = \["(\w+)"\]/.exec(textAt(machine, '.toml'))[1],
  );
  expect(days).toEqual(['Tue', 'Wed', 'Thu']);
});

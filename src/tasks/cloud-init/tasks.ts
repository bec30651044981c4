import { containers } from '../containers/containers.ts';
import { flagSetting, wordsSetting } from '../core/settings.ts';
import { listSlot, valueSlot } from '../core/slot.ts';
import type { Task } from '../core/task.ts';
import { identity, identityEntry } from '../identity.ts';
import { services } from '../services.ts';
import { cloudInitDisks } from './disks.ts';
import { cloudInitLogins } from './logins.ts';
import { cloudInitNetwork } from './network.ts';

const cloudInitIdentity: Task = {
  ...identity,
  entries(config) {
    const [name, zone, servers] = [['hostname'], ['timezone'], ['ntp', 'servers']];
    return [
      identityEntry(valueSlot(config, name), valueSlot(config, zone), listSlot(config, servers), [
        name,
        zone,
        servers,
      ]),
    ];
  },
};

const packages: Task = {
  id: 'packages',
  title: 'Packages',
  keywords: 'install apt dnf yum software update upgrade',
  entries(config) {
    const [names, upgrade, reboot] = [['packages'], ['package_upgrade'], ['package_reboot_if_required']];
    const slot = listSlot(config, names);
    // The form has only a blank for a package with a version, which an edit of the whole list would lose.
    const isPlain = slot.read().every((name) => /^[^\s,;]+$/.test(name));
    return [
      {
        title: this.title,
        facts: [slot.read().filter(Boolean).join(', '), config.get(upgrade) === true && 'upgrades all'],
        parts: [names, upgrade, reboot],
        settings: () => ({
          names: isPlain && wordsSetting(slot, { label: 'Install', example: 'nginx, git' }),
          upgrade: flagSetting(config, upgrade, { label: 'Upgrade all at first boot' }),
          reboot: flagSetting(config, reboot, { label: 'Reboot if a package asks for it' }),
        }),
      },
    ];
  },
};

export const cloudInitTasks = [
  cloudInitIdentity,
  cloudInitLogins,
  cloudInitNetwork,
  packages,
  containers,
  services,
  cloudInitDisks,
];

import type { Values } from '../../../formats/path.ts';
import { activeSettings, isOff, serviceUnits } from '../../../renderers/cloud-config/services.ts';
import { plainKey, type SectionKey } from '../../../schemas/cloud-config/document.ts';
import { type CloudConfigValues, rowsOf } from '../../../schemas/cloud-config/resource.ts';
import { settingText } from '../../../schemas/cloud-config/settings.ts';
import { childOf, type GroupField } from '../../../schemas/field.ts';
import { type ClcConfig, clcConfig } from '../../../schemas/ignition/clc/config.ts';
import type { Context } from '../../ignition/upgrade/context.ts';
import { replaceAddresses } from './addresses.ts';
import { isStarted } from './units.ts';

type Services = Pick<ClcConfig, 'etcd' | 'flannel' | 'update' | 'locksmith'>;

const renamed: Record<string, string> = {
  'flannel.config': 'network_config',
  'locksmith.endpoint': 'etcd_endpoints',
};

const gone = {
  fleet: 'fleet has no successor. Run its units on each machine, or move them to Kubernetes or Nomad.',
  etcd: 'Flatcar runs etcd 3, which takes other options and cannot join a cluster of etcd 0.4.',
  oem: "Flatcar's images describe their platform themselves.",
};

/** The sections under `coreos`, as a Container Linux Config has them. */
export function upgradeServices(values: CloudConfigValues, context: Context): Services {
  const options = (section: SectionKey, successor: keyof Services): Values => {
    const field = clcConfig.children[successor] as GroupField;
    const entries = activeSettings(values, section).flatMap(({ key, value }) => {
      const name = renamed[`${section}.${key}`] ?? plainKey(key);
      if (value === '' || name === 'reboot_strategy') return [];
      const child = childOf(field, name);
      if (!child)
        return (
          context.dropped(`${section}.${key}`, 'Flatcar takes this only from a drop-in of your own.') ?? []
        );
      if (child.control === 'number' || child.control === 'toggle') return [[name, value]];
      return [[name, replaceAddresses(settingText(value), (address) => `{${address}}`)]];
    });
    return Object.fromEntries(entries);
  };
  const daemon = (section: 'etcd2' | 'flannel', successor: keyof Services): Values | undefined => {
    const rows = rowsOf(values.units).filter(({ name }) => name === serviceUnits[section]);
    const hasSettings = Object.keys(values[section] ?? {}).some((key) => key !== 'enabled');
    if (isOff(values, section) || rows.some(({ mask, content }) => mask || content)) {
      if (hasSettings)
        context.dropped(`The settings of ${section}`, 'Its unit is off, or is one of your own.');
      return undefined;
    }
    const isWanted = values[section]?.enabled === true || rows.some(isStarted);
    if (!isWanted && hasSettings)
      context.changed(section, 'It was set up but not started. It is now enabled.');
    return isWanted || hasSettings ? options(section, successor) : undefined;
  };

  for (const section of ['fleet', 'etcd', 'oem'] as const) {
    if (Object.keys(values[section] ?? {}).length > 0 && !isOff(values, section)) {
      context.dropped(section === 'fleet' ? 'fleet and fleet.service' : section, gone[section]);
    }
  }
  const etcd = daemon('etcd2', 'etcd');
  if (etcd)
    context.changed(
      'etcd2.service',
      'It is now etcd 3, as etcd-member.service. Data and members do not move by themselves.',
    );
  if (etcd) noteHiddenFiles(etcd, context);
  const flannel = daemon('flannel', 'flannel');
  const update = options('update', 'update');
  const locksmith = {
    reboot_strategy: rebootStrategy(values, etcd !== undefined, context),
    ...options('locksmith', 'locksmith'),
  };
  return { etcd, flannel, update, locksmith };
}

/** etcd2 ran on the host, and could read a certificate anywhere. */
function noteHiddenFiles(etcd: Values, context: Context): void {
  const hidden = Object.entries(etcd).flatMap(([key, path]) =>
    key.endsWith('_file') && !/^\/(etc\/ssl\/certs|run)\//.test(String(path)) ? [path] : [],
  );
  if (hidden.length === 0) return;
  context.changed(
    `etcd's use of ${[...new Set(hidden)].join(', ')}`,
    "It now runs in a container that can't see them. Move its certificates and keys to /etc/ssl/certs.",
  );
}

function rebootStrategy(values: CloudConfigValues, runsEtcd: boolean, context: Context): string | undefined {
  const { value } = activeSettings(values, 'update').find(({ key }) => key === 'reboot-strategy') ?? {};
  if (value !== 'best-effort') return value === undefined ? undefined : settingText(value);
  const strategy = runsEtcd ? 'etcd-lock' : 'reboot';
  context.changed('best-effort', `That strategy is gone. On this machine it came to ${strategy}.`);
  return strategy;
}

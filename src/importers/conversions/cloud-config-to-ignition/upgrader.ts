import { isExpression } from '../../../formats/expression.ts';
import { isOff, serviceUnits } from '../../../renderers/cloud-config/services.ts';
import { dialects } from '../../../renderers/ignition/clc/dialects.ts';
import { plainKey } from '../../../schemas/cloud-config/document.ts';
import type { CloudUser } from '../../../schemas/cloud-config/lists.ts';
import { type CloudConfigValues, rowsOf } from '../../../schemas/cloud-config/resource.ts';
import type { ClcConfig } from '../../../schemas/ignition/clc/config.ts';
import type { ClcUser } from '../../../schemas/ignition/clc/passwd.ts';
import { platforms } from '../../../schemas/ignition/clc/platforms.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import { isCloud } from '../../../schemas/templating/clouds.ts';
import { clcSuccessors, upgradeClc } from '../../ignition/upgrade/clc-to-butane.ts';
import { Context } from '../../ignition/upgrade/context.ts';
import type { Upgraded, Upgrader } from '../../importer.ts';
import { notUpgraded } from '../../outcome.ts';
import { Addresses } from './addresses.ts';
import { upgradeFiles } from './files.ts';
import { besideOwnCode } from './own-code.ts';
import { upgradeServices } from './services.ts';
import { sourceOf } from './source.ts';
import { UnitUpgrade } from './units.ts';

const successors = {
  ...clcSuccessors,
  etcd2: clcSuccessors.etcd,
  'etcd2.service': clcSuccessors.etcd,
  hostname: '/etc/hostname',
  manage_etc_hosts: '/etc/hosts',
  write_files: 'files',
  permissions: 'mode',
  owner: 'user',
  content: 'contents',
  command: 'enabled',
  'drop-ins': 'dropins',
};

/** Goes by way of a Container Linux Config, whose own upgrade knows what Flatcar runs. */
export const cloudConfigUpgrader: Upgrader<CloudConfigValues> = {
  upgrade(resource) {
    const source = sourceOf(resource);
    if (!source) {
      const why = "Its text can't be read yet. Fix it, or give its variables samples, then upgrade.";
      return notUpgraded(resource, why);
    }
    const { values, notes } = source;
    const { instance, label } = values.terraform ?? {};
    const runsOn = values.cloud ?? (instance && 'ec2');
    const platform = platforms.find(({ id }) => id.split('-')[0] === runsOn);
    const template = values.template?.enabled === true;
    const context = new Context(dialects['ct-0.11'], platform, template);

    const butane = upgradeClc(toClc(values, context), { platform: platform?.id, template });
    const terraform = { ...(label && { label }), ...(instance && { instance }) };
    const upgraded: IgnitionValues = {
      config: butane.config,
      ...(template && { template: values.template }),
      ...((isCloud(runsOn) || runsOn === 'bare-metal') && { cloud: runsOn }),
      ...(Object.keys(terraform).length > 0 && { terraform }),
    };
    const anew: Upgraded = {
      kind: 'ignition',
      // Only the provider can have Terraform fill in a template before it is transpiled.
      target: template ? 'ct-0.14' : 'butane',
      values: upgraded,
      notes: [...notes, ...context.notes, ...butane.notes],
      keepsText: false,
      successors,
    };
    return besideOwnCode(anew, resource);
  },
};

function toClc(values: CloudConfigValues, context: Context): ClcConfig {
  for (const key of ['users', 'write_files', 'units'] as const) {
    if (isExpression(values[key]))
      context.dropped(key, 'Terraform builds this list with the keys of a cloud-config.');
  }
  const addresses = new Addresses(context);
  const masked = isOff(values, 'update') ? [{ name: serviceUnits.update, mask: true }] : [];
  const {
    systemd,
    networkd,
    files: unitFiles,
  } = new UnitUpgrade([...masked, ...rowsOf(values.units)], addresses, context);
  const files = [...upgradeFiles(values, addresses, context), ...unitFiles];
  const services = systemd.flatMap(({ name, mask }) =>
    name && /(?<!@)\.service$/.test(name) && !mask && !name.startsWith('systemd-') ? [name] : [],
  );
  const { ssh_authorized_keys: keys } = values;
  const core = keys ? [{ name: 'core', ssh_authorized_keys: keys as string[] }] : [];
  return {
    ...upgradeServices(values, context),
    passwd: { users: [...core, ...rowsOf(values.users).flatMap((user) => upgradeUser(user, context) ?? [])] },
    storage: { files },
    systemd: { units: [...systemd, ...addresses.filler(services)] },
    networkd: { units: networkd },
  };
}

function upgradeUser({ passwd, homedir, ...user }: CloudUser, context: Context): ClcUser | undefined {
  if (!user.name) return context.dropped('A user without a name', 'coreos-cloudinit passed over it too.');
  const settings = Object.entries(user).flatMap(([key, value]) => {
    if (!key.startsWith('coreos-ssh-import')) return [[plainKey(key), value]];
    return context.dropped(`${key} of ${user.name}`, "Ignition doesn't fetch keys. Paste them in.") ?? [];
  });
  return { ...Object.fromEntries(settings), password_hash: passwd, home_dir: homedir };
}

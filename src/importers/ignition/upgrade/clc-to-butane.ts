import { dialects } from '../../../renderers/ignition/clc/dialects.ts';
import type { ButaneConfig } from '../../../schemas/ignition/butane/config.ts';
import type { ClcConfig } from '../../../schemas/ignition/clc/config.ts';
import { platforms } from '../../../schemas/ignition/clc/platforms.ts';
import type { ClcTarget } from '../../../schemas/ignition/clc/targets.ts';
import type { UpgradeNote } from '../../importer.ts';
import { upgradeIgnition } from './contents.ts';
import { Context, pruned } from './context.ts';
import { upgradeDisks, upgradeRaid } from './disks.ts';
import { upgradeFiles } from './files.ts';
import { mountPoints, upgradeFilesystems } from './filesystems.ts';
import { serviceUnits, updateFiles } from './flatcar-services.ts';
import { upgradePasswd } from './passwd.ts';
import { networkFiles, pathsOfUnits, upgradeUnits } from './units.ts';

export interface ClcUpgradeOptions {
  /** The provider that read the config until now; the newest, if left out. */
  target?: ClcTarget;
  /** Decides which metadata variables take the place of dynamic data. */
  platform?: string;
  /** Text is Terraform template source, and stays so. */
  template?: boolean;
  /** The main config and all its snippets, in order: they share their filesystems. */
  family?: readonly ClcConfig[];
}

/** The entries and keys that take the place of those that Butane lacks. */
export const clcSuccessors = {
  etcd: 'etcd-member.service',
  flannel: 'flanneld.service',
  docker: 'docker.service',
  update: '/etc/flatcar/update.conf',
  locksmith: '/etc/flatcar/update.conf',
  enable: 'enabled',
  size: 'size_mib',
  start: 'start_mib',
};

/** Butane for Flatcar that makes the machine that a Container Linux Config made. */
export function upgradeClc(
  config: ClcConfig,
  { target = 'ct-0.11', platform, template = false, family = [config] }: ClcUpgradeOptions = {},
): { config: ButaneConfig; notes: UpgradeNote[] } {
  const context = new Context(
    dialects[target],
    platforms.find(({ id }) => id === platform),
    template,
  );
  const { storage = {}, systemd = {} } = config;
  const units = upgradeUnits(serviceUnits(config, context), systemd.units ?? [], context);
  const files = [...(storage.files ?? []), ...updateFiles(config, context), ...networkFiles(config, context)];
  const points = mountPoints(family, context);
  const butane: ButaneConfig = {
    variant: 'flatcar',
    version: '1.1.0',
    passwd: upgradePasswd(config, context),
    storage: {
      ...upgradeFiles(
        { ...storage, files },
        { mountPoints: points, unitPaths: pathsOfUnits(units) },
        context,
      ),
      disks: upgradeDisks(storage.disks, context),
      raid: upgradeRaid(storage.raid, context),
      filesystems: upgradeFilesystems(storage.filesystems, points, context),
    },
    systemd: { units },
    ignition: upgradeIgnition(config, context),
  };
  return { config: pruned(butane), notes: context.notes };
}

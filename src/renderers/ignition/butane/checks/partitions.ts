import type { ButaneConfig } from '../../../../schemas/ignition/butane/config.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import type { IgnitionConfig } from '../shape.ts';
import type { Traced } from '../traced.ts';
import type { Disk } from './disks.ts';

/** The partitions of the boot disk of Fedora CoreOS and RHCOS. */
const stockNumbers = new Map([
  ['BIOS-BOOT', 1],
  ['PowerPC-PReP-boot', 1],
  ['EFI-SYSTEM', 2],
  ['boot', 3],
  ['root', 4],
]);

const smallestRootMiB = 8192;

const bootDisk = '/dev/disk/by-id/coreos-boot-disk';

export function checkReuseByLabel(source: Traced, report: Report): void {
  const disks = source.at('storage', 'disks')?.plain() as NonNullable<ButaneConfig['storage']>['disks'];
  const mirrored = source.listAt('boot_device', 'mirror', 'devices').map(({ text }) => text);
  report.at('storage', 'disks').each(disks, ({ device = '', wipe_table, partitions }, disk) => {
    if (wipe_table || device === bootDisk || mirrored.includes(device)) return;
    disk.at('partitions').each(partitions, ({ number, label }, at) => {
      if (number || label === undefined) return;
      const message = "A label doesn't find an existing partition, so each install would add another.";
      at.at('number').warn('reuse-by-label', `${message} Give it a \`number\`, or set \`wipe_table\`.`);
    });
  });
}

export function checkMountPoints(source: Traced, report: Report): void {
  report.at('storage', 'filesystems').each(source.listAt('storage', 'filesystems'), (filesystem, at) => {
    const path = filesystem.at('path')?.text;
    if (!filesystem.at('with_mount_unit')?.value || path === undefined || /^\/(etc|var)(\/|$)/.test(path))
      return;
    at.at('path').error('mount-point', 'On Fedora CoreOS a mount unit must mount under /var or /etc.');
  });
}

export function checkStockPartitions({ storage }: IgnitionConfig, spec: Spec, report: Report): void {
  report.at('storage', 'disks').each(storage?.disks, (disk, at) => checkDisk(disk, spec, at));
}

function checkDisk({ partitions = [], wipeTable }: Disk, spec: Spec, report: Report): void {
  const floating = partitions.filter(({ startMiB }) => !startMiB);
  report.at('partitions').each(partitions, (partition, at) => {
    const { label = '', number, sizeMiB } = partition;
    const stock = stockNumbers.get(label);
    if (stock && number !== stock && !wipeTable) {
      const message = `The image's "${label}" partition is number ${stock}. Without that number, this makes a second one.`;
      at.at('label').warn('partition-number', message);
    }
    if (label !== 'root' || spec.level < 3) return;
    if (sizeMiB && sizeMiB < smallestRootMiB) {
      at.at('sizeMiB').warn('root-too-small', `The system needs ${smallestRootMiB} MiB or more for root.`);
    } else if (!sizeMiB && floating.some((other) => other !== partition)) {
      const message = "Root can't grow, because another partition with no `start_mib` goes right after it.";
      at.at('label').warn('root-constrained', `${message} Give root a \`size_mib\`, or the other a start.`);
    }
  });
}

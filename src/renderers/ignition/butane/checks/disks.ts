import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import { guidPattern, levelWithoutSpares, levelWithSpares, longestLabels } from '../../allowed.ts';
import type { Report } from '../../report.ts';
import type { IgnitionConfig } from '../shape.ts';
import { checkLabel, checkPath } from './values.ts';

export type Storage = NonNullable<IgnitionConfig['storage']>;
export type Entry<Key extends keyof Storage> = NonNullable<Storage[Key]>[number];
export type Disk = Entry<'disks'>;
type Partition = NonNullable<Disk['partitions']>[number];

export function checkDisks({ disks = [], raid, filesystems }: Storage, spec: Spec, report: Report): void {
  report.at('disks').each(disks, checkDisk);
  report.at('raid').each(raid, checkArray);
  const byDevice = new Map(disks.map((disk) => [disk.device, disk]));
  report.at('filesystems').each(filesystems, (filesystem, at) => {
    checkFilesystem(filesystem, spec, at);
    const disk = byDevice.get(filesystem.device);
    if (disk?.partitions) {
      at.at('device').warn(
        'partitions-overwritten',
        'This formats the whole disk, over its partitions. Name a partition instead.',
      );
    } else if (disk?.wipeTable && !filesystem.wipeFilesystem) {
      const message =
        '`wipe_table` on this disk destroys the filesystem too, though `wipe_filesystem` is off.';
      at.at('device').warn('implicit-wipe', message);
    }
  });
}

function checkDisk({ device, partitions = [] }: Disk, report: Report): void {
  checkPath(device, report.at('device'));
  const labels = new Set<string | undefined>();
  report.at('partitions').each(partitions, (partition, at) => {
    checkPartition(partition, at);
    const { label } = partition;
    if (label !== undefined && labels.has(label))
      at.at('label').error('duplicate-label', `Another partition is labelled "${label}".`);
    labels.add(label);
  });
  const overlapping = firstOverlap(partitions);
  if (overlapping !== undefined) {
    report
      .at('partitions', overlapping)
      .error('partitions-overlap', 'This partition overlaps another. Check their starts and sizes.');
  }
  if (
    partitions.some(({ shouldExist }) => shouldExist === false) &&
    partitions.some(({ number }) => !number)
  ) {
    report
      .at('partitions')
      .error(
        'partition-numbers',
        'Where a partition is deleted, every partition on the disk needs a `number`.',
      );
  }
}

function firstOverlap(partitions: Partition[]): number | undefined {
  const placed = partitions.flatMap(({ startMiB, sizeMiB }, index) => {
    if (!startMiB || sizeMiB === undefined) return [];
    return { index, first: Number(startMiB), last: Number(startMiB) + (Number(sizeMiB) || 1) - 1 };
  });
  type Extent = (typeof placed)[number];
  const holds = ({ first, last }: Extent, point: number): boolean => first <= point && point <= last;
  const meets = (a: Extent, b: Extent): boolean =>
    holds(a, b.first) || holds(a, b.last) || (b.first < a.first && b.last > a.last);
  return placed.findLast((a) => placed.some((b) => a !== b && meets(a, b)))?.index;
}

function checkPartition(partition: Partition, report: Report): void {
  const { label, number, shouldExist, startMiB, sizeMiB } = partition;
  const isDescribed = partition.guid || partition.typeGuid || (label ?? startMiB ?? sizeMiB) !== undefined;
  if (shouldExist === false && isDescribed) {
    report.error(
      'deleted-partition',
      'A partition to be deleted takes a `number`, and no label, GUID, start or size.',
    );
  }
  if (!number && label === undefined) report.error('required', 'A partition needs a `label` or a `number`.');
  checkLabel(label, 'Partition', 36, report.at('label'));
  if (label?.includes(':'))
    report.at('label').error('invalid-label', "A partition's label can't hold a colon.");
  for (const key of ['guid', 'typeGuid'] as const) {
    if (!partition[key] || guidPattern.test(partition[key])) continue;
    report.at(key).error('invalid-guid', 'Write a GUID as hex digits in groups of 8-4-4-4-12.');
  }
}

function checkArray({ level = '', devices, spares }: Entry<'raid'>, report: Report): void {
  if (!levelWithoutSpares.test(level) && !levelWithSpares.test(level)) {
    report
      .at('level')
      .error('raid-level', 'Set `level` to raid0, raid1, raid4, raid5, raid6, raid10 or linear.');
  } else if (spares && levelWithoutSpares.test(level)) {
    report
      .at('spares')
      .error('raid-spares', `The level ${level} has no redundancy, so it can't have spares.`);
  }
  if (!devices) report.at('devices').error('required', 'An array needs `devices`.');
  report.at('devices').each(devices, checkPath);
}

function checkFilesystem(filesystem: Entry<'filesystems'>, spec: Spec, report: Report): void {
  const { device, format, path, label, uuid, wipeFilesystem, options, mountOptions } = filesystem;
  const formats = [...longestLabels.keys(), ...(spec.ignition >= 3 ? ['none'] : [])];
  checkPath(device, report.at('device'));
  if (path) checkPath(path, report.at('path'));
  if (!format) {
    if (path || label || uuid || wipeFilesystem || options || mountOptions) {
      report.at('format').error('required', 'A filesystem with other settings needs a `format`.');
    }
  } else if (formats.includes(format)) {
    checkLabel(label, format, longestLabels.get(format) ?? Infinity, report.at('label'));
  } else {
    report
      .at('format')
      .error('invalid-option', `"${format}" isn't a format in this spec. Choose ${formats.join(', ')}.`);
  }
}

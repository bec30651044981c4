import { toBytes } from '../../../../formats/bytes.ts';
import { alternatives } from '../../../../formats/prose.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import {
  type ClcFilesystem,
  type ClcPartition,
  type ClcRaid,
  partitionTypes,
} from '../../../../schemas/ignition/clc/storage.ts';
import { guidPattern, levelWithoutSpares, levelWithSpares, longestLabels } from '../../allowed.ts';
import type { Report } from '../../report.ts';
import type { Dialect } from '../dialects.ts';
import { parseSize } from '../go-text.ts';
import { sectorsIn } from '../translate.ts';
import { checkAbsolute } from './common.ts';

export function checkDisks({ storage = {} }: ClcConfig, dialect: Dialect, report: Report): void {
  report.at('disks').each(storage.disks, ({ device, partitions = [] }, report) => {
    checkAbsolute(device, dialect, report.at('device'));
    report.at('partitions').each(partitions, (partition, at) => checkPartition(partition, dialect, at));
    checkNumbers(partitions, dialect, report.at('partitions'));
    if (dialect.partitionUnit === 'sectors') checkOverlaps(partitions, report.at('partitions'));
  });
  report.at('raid').each(storage.raid, (array, report) => checkRaid(array, dialect, report));

  const names = new Set(['root']);
  report.at('filesystems').each(storage.filesystems, (filesystem, report) => {
    const { name = '' } = filesystem;
    if (names.has(name)) {
      const message = `There is already a filesystem named "${name}", which this one hides. Give it its own name.`;
      report.at('name').warn('duplicate-filesystem', message);
    }
    names.add(name);
    checkFilesystem(filesystem, dialect, report);
  });
}

function checkPartition(partition: ClcPartition, dialect: Dialect, report: Report): void {
  const { label = '' } = partition;
  if (toBytes(label).length > 36) {
    report.at('label').error('label-too-long', "A partition's label holds at most 36 bytes.");
  } else if (label.includes(':') && dialect.spec > 0) {
    report.at('label').warn('label-colon', 'The label will be cut short at its colon.');
  }
  for (const key of ['size', 'start'] as const) {
    const bytes = parseSize(partition[key] || '0');
    const unit =
      dialect.partitionUnit === 'MiB' ? bytes : key === 'start' ? sectorsIn(partition.start) * 512 : 0;
    if (bytes === undefined || bytes < 0) {
      report.at(key).error('invalid-size', 'Write a size with its unit and no space, as in 512MiB or 10GiB.');
    } else if (unit && unit % 2 ** 20 !== 0) {
      report.at(key).error('invalid-size', `The ${key} must be a whole number of MiB.`);
    }
  }
  for (const key of ['guid', 'type_guid'] as const) {
    const value = partition[key];
    const names = key === 'type_guid' && dialect.spec > 0 ? [...partitionTypes.keys()] : [];
    if (!value || guidPattern.test(value) || names.includes(value)) continue;
    const example = partitionTypes.get(value) ?? '01234567-89ab-cdef-0123-456789abcdef';
    report.at(key).error('invalid-guid', `Write ${alternatives([`a GUID such as ${example}`, ...names])}.`);
  }
}

function checkNumbers(partitions: ClcPartition[], dialect: Dialect, report: Report): void {
  const taken = new Set<number>();
  report.each(partitions, ({ number = 0 }, at) => {
    // 0 asks for the next free number, but Ignition 2.0 lets only one partition ask.
    if (taken.has(number) && (number !== 0 || dialect.spec === 0)) {
      at.at('number').error(
        'duplicate-partition',
        `Another partition has number ${number}. Give each its own.`,
      );
    }
    taken.add(number);
  });
}

function checkOverlaps(partitions: ClcPartition[], report: Report): void {
  const placed = partitions
    .map(({ start, size, number = 0, label = '', guid = '', type_guid = '' }, index) => {
      const first = sectorsIn(start);
      const last = first + Math.max(sectorsIn(size) - 1, 0);
      return { index, first, last, identity: [first, last, number, label, guid, type_guid].join('\n') };
    })
    .filter(({ first }) => first > 0)
    .sort((a, b) => a.first - b.first);
  for (const [at, later] of placed.entries()) {
    const earlier = placed[at - 1];
    // Ignition takes two partitions that are alike in every way for one.
    if (!earlier || later.first > earlier.last || later.identity === earlier.identity) continue;
    report.at(later.index, 'start').error('partitions-overlap', 'This partition starts inside another.', {
      related: [report.at(earlier.index).path],
    });
  }
}

function checkRaid({ level = '', spares, devices }: ClcRaid, dialect: Dialect, report: Report): void {
  if (levelWithoutSpares.test(level)) {
    if (spares) report.at('spares').error('conflict', `A ${level} array can't have spares.`);
  } else if (!levelWithSpares.test(level)) {
    const message = 'The level must be raid0, raid1, raid4, raid5, raid6, raid10 or linear.';
    report.at('level').error('invalid-raid-level', message);
  }
  report.at('devices').each(devices, (device, at) => checkAbsolute(device, dialect, at));
}

function checkFilesystem(filesystem: ClcFilesystem, dialect: Dialect, report: Report): void {
  const hasPath = dialect.spec === 0 ? Boolean(filesystem.path) : filesystem.path !== undefined;
  if (hasPath === Boolean(filesystem.mount)) {
    report.error(
      hasPath ? 'conflict' : 'required',
      'A filesystem has either `mount` or `path`. Give exactly one.',
    );
  } else if (filesystem.mount) {
    checkMount(filesystem.mount, dialect, report.at('mount'));
  } else {
    checkAbsolute(filesystem.path, dialect, report.at('path'));
  }
}

function checkMount(mount: NonNullable<ClcFilesystem['mount']>, dialect: Dialect, report: Report): void {
  const { format = '', label = '' } = mount;
  const formats = [...longestLabels.keys()].slice(0, dialect.spec === 0 ? 3 : undefined);
  const longest = longestLabels.get(format) ?? 0;
  checkAbsolute(mount.device, dialect, report.at('device'));
  if (!formats.includes(format)) {
    report.at('format').error('invalid-format', `The format must be ${alternatives(formats)}.`);
  } else if (toBytes(label).length > longest) {
    report.at('label').error('label-too-long', `On ${format}, a label holds at most ${longest} bytes.`);
  }
  if (!mount.create || dialect.spec === 0) return;
  if (mount.wipe_filesystem || mount.options?.length) {
    const message =
      "`create` is the old form of `wipe_filesystem` and `options`, and can't stand beside them.";
    report.at('create').error('conflict', message);
  } else {
    report.at('create').warn('deprecated', '`create` is deprecated. Use `wipe_filesystem` and `options`.');
  }
}

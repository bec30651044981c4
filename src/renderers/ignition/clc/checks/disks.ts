import { toBytes } from '../../../../formats/bytes.ts';
import type { Path } from '../../../../formats/path.ts';
import { alternatives } from '../../../../formats/prose.ts';
import type { ClcConfig } from '../../../../schemas/ignition/clc/config.ts';
import {
  type ClcFilesystem,
  type ClcPartition,
  type ClcRaid,
  partitionTypes,
} from '../../../../schemas/ignition/clc/storage.ts';
import { guidPattern, levelWithoutSpares, levelWithSpares, longestLabels } from '../../allowed.ts';
import { parseSize } from '../go-text.ts';
import { sectorsIn } from '../translate.ts';
import { type Context, checkAbsolute, forEach } from './common.ts';

export function checkDisks({ storage = {} }: ClcConfig, context: Context): void {
  forEach(storage.disks, ['storage', 'disks'], ({ device, partitions = [] }, path) => {
    checkAbsolute(device, [...path, 'device'], context);
    forEach(partitions, [...path, 'partitions'], (partition, at) => checkPartition(partition, at, context));
    checkNumbers(partitions, [...path, 'partitions'], context);
    if (context.dialect.partitionUnit === 'sectors')
      checkOverlaps(partitions, [...path, 'partitions'], context);
  });
  forEach(storage.raid, ['storage', 'raid'], (array, path) => checkRaid(array, path, context));

  const names = new Set(['root']);
  forEach(storage.filesystems, ['storage', 'filesystems'], (filesystem, path) => {
    const { name = '' } = filesystem;
    if (names.has(name)) {
      const message = `There is already a filesystem named "${name}", which this one hides. Give it its own name.`;
      context.report.warn('duplicate-filesystem', [...path, 'name'], message);
    }
    names.add(name);
    checkFilesystem(filesystem, path, context);
  });
}

function checkPartition(partition: ClcPartition, path: Path, { dialect, report }: Context): void {
  const { label = '' } = partition;
  if (toBytes(label).length > 36) {
    report.error('label-too-long', [...path, 'label'], "A partition's label holds at most 36 bytes.");
  } else if (label.includes(':') && dialect.spec > 0) {
    report.warn('label-colon', [...path, 'label'], 'The label will be cut short at its colon.');
  }
  for (const key of ['size', 'start'] as const) {
    const bytes = parseSize(partition[key] || '0');
    const unit =
      dialect.partitionUnit === 'MiB' ? bytes : key === 'start' ? sectorsIn(partition.start) * 512 : 0;
    if (bytes === undefined || bytes < 0) {
      report.error(
        'invalid-size',
        [...path, key],
        'Write a size with its unit and no space, as in 512MiB or 10GiB.',
      );
    } else if (unit && unit % 2 ** 20 !== 0) {
      report.error('invalid-size', [...path, key], `The ${key} must be a whole number of MiB.`);
    }
  }
  for (const key of ['guid', 'type_guid'] as const) {
    const value = partition[key];
    const names = key === 'type_guid' && dialect.spec > 0 ? [...partitionTypes.keys()] : [];
    if (!value || guidPattern.test(value) || names.includes(value)) continue;
    const example = partitionTypes.get(value) ?? '01234567-89ab-cdef-0123-456789abcdef';
    report.error(
      'invalid-guid',
      [...path, key],
      `Write ${alternatives([`a GUID such as ${example}`, ...names])}.`,
    );
  }
}

function checkNumbers(partitions: ClcPartition[], path: Path, { dialect, report }: Context): void {
  const taken = new Set<number>();
  forEach(partitions, path, ({ number = 0 }, at) => {
    // 0 asks for the next free number, but Ignition 2.0 lets only one partition ask.
    if (taken.has(number) && (number !== 0 || dialect.spec === 0)) {
      report.error(
        'duplicate-partition',
        [...at, 'number'],
        `Another partition has number ${number}. Give each its own.`,
      );
    }
    taken.add(number);
  });
}

function checkOverlaps(partitions: ClcPartition[], path: Path, { report }: Context): void {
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
    report.error(
      'partitions-overlap',
      [...path, later.index, 'start'],
      'This partition starts inside another.',
      {
        related: [[...path, earlier.index]],
      },
    );
  }
}

function checkRaid({ level = '', spares, devices }: ClcRaid, path: Path, context: Context): void {
  if (levelWithoutSpares.test(level)) {
    if (spares) context.report.error('conflict', [...path, 'spares'], `A ${level} array can't have spares.`);
  } else if (!levelWithSpares.test(level)) {
    const message = 'The level must be raid0, raid1, raid4, raid5, raid6, raid10 or linear.';
    context.report.error('invalid-raid-level', [...path, 'level'], message);
  }
  forEach(devices, [...path, 'devices'], (device, at) => checkAbsolute(device, at, context));
}

function checkFilesystem(filesystem: ClcFilesystem, path: Path, context: Context): void {
  const { dialect, report } = context;
  const hasPath = dialect.spec === 0 ? Boolean(filesystem.path) : filesystem.path !== undefined;
  if (hasPath === Boolean(filesystem.mount)) {
    report.error(
      hasPath ? 'conflict' : 'required',
      path,
      'A filesystem has either `mount` or `path`. Give exactly one.',
    );
  } else if (filesystem.mount) {
    checkMount(filesystem.mount, [...path, 'mount'], context);
  } else {
    checkAbsolute(filesystem.path, [...path, 'path'], context);
  }
}

function checkMount(mount: NonNullable<ClcFilesystem['mount']>, path: Path, context: Context): void {
  const { dialect, report } = context;
  const { format = '', label = '' } = mount;
  const formats = [...longestLabels.keys()].slice(0, dialect.spec === 0 ? 3 : undefined);
  const longest = longestLabels.get(format) ?? 0;
  checkAbsolute(mount.device, [...path, 'device'], context);
  if (!formats.includes(format)) {
    report.error('invalid-format', [...path, 'format'], `The format must be ${alternatives(formats)}.`);
  } else if (toBytes(label).length > longest) {
    report.error(
      'label-too-long',
      [...path, 'label'],
      `On ${format}, a label holds at most ${longest} bytes.`,
    );
  }
  if (!mount.create || dialect.spec === 0) return;
  if (mount.wipe_filesystem || mount.options?.length) {
    const message =
      "`create` is the old form of `wipe_filesystem` and `options`, and can't stand beside them.";
    report.error('conflict', [...path, 'create'], message);
  } else {
    report.warn(
      'deprecated',
      [...path, 'create'],
      '`create` is deprecated. Use `wipe_filesystem` and `options`.',
    );
  }
}

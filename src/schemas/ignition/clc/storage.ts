import { group, list, number, select, text, toggle, type ValueOf } from '../../builders.ts';
import { directory, file, link } from './files.ts';
import { after02 } from './targets.ts';

/** The names that may stand for a partition type's GUID, from provider 0.3 on. */
export const partitionTypes: ReadonlyMap<string, string> = new Map([
  ['linux_filesystem_data', '0fc63daf-8483-4772-8e79-3d69d8477de4'],
  ['swap_partition', '0657fd6d-a4ab-43c4-84e5-0933c84b4f4f'],
  ['raid_partition', 'a19d880f-05fc-4d3b-a006-743f0f84911e'],
  ['raid_containing_root', 'be9067b9-ea49-4f15-b4f6-f36f8c9e1818'],
]);

const partition = group(
  {
    label: text({
      label: 'Label',
      help: 'Up to 36 characters. The partition appears as `/dev/disk/by-partlabel/<label>`.',
      example: 'data',
      common: true,
    }),
    number: number({
      label: 'Number',
      help: 'Its place in the table, from 1. With 0 it takes the next free one.',
      default: 0,
      common: true,
    }),
    size: text({
      label: 'Size',
      help: 'With a unit, such as `512MiB` or `10GiB`. Left out, the partition is as large as it can be.',
      example: '10GiB',
      common: true,
    }),
    start: text({
      label: 'Start',
      help: 'The offset on the disk, in whole MiB. Left out, it starts at the largest free space.',
      example: '1MiB',
    }),
    type_guid: text({
      label: 'Type',
      help: 'A GPT type GUID. From provider 0.3 on, one of the suggested names will do.',
      suggestions: [...partitionTypes.keys()],
      default: 'linux_filesystem_data',
    }),
    guid: text({
      label: 'GUID',
      help: "The partition's own identifier. Left out, it is random.",
      example: '01234567-89ab-cdef-0123-456789abcdef',
      targets: after02,
    }),
  },
  { label: 'Partition' },
);

const disk = group(
  {
    device: text({
      label: 'Device',
      help: 'A name under `/dev/disk/by-id` stays the same from boot to boot.',
      example: '/dev/sdb',
      required: true,
    }),
    wipe_table: toggle({
      label: 'Wipe the partition table',
      help: 'Erases every partition on the disk first.',
      default: false,
    }),
    partitions: list(partition, { label: 'Partitions', titleKeys: ['label', 'size'] }),
  },
  { label: 'Disk' },
);

const array = group(
  {
    name: text({ label: 'Name', help: 'The array appears as `/dev/md/<name>`.', example: 'data' }),
    level: text({
      label: 'Level',
      suggestions: ['raid0', 'raid1', 'raid4', 'raid5', 'raid6', 'raid10', 'linear'],
      example: 'raid1',
      required: true,
    }),
    devices: list(text({ label: 'Device', example: '/dev/disk/by-partlabel/raid.1' }), {
      label: 'Devices',
      paste: 'words',
    }),
    spares: number({ label: 'Spares', help: 'How many of the devices stand by.', default: 0 }),
    options: list(text({ label: 'Option', example: '--metadata=1.0' }), {
      label: 'mdadm options',
      paste: 'arguments',
      targets: after02,
    }),
  },
  { label: 'RAID array' },
);

const mkfsOption = text({ label: 'Option', example: '-m0' });

const mount = group(
  {
    device: text({ label: 'Device', example: '/dev/disk/by-partlabel/data', required: true, common: true }),
    format: select(['ext4', 'xfs', 'btrfs', 'vfat', 'swap'], {
      label: 'Format',
      optionTargets: { vfat: after02, swap: after02 },
      required: true,
      common: true,
    }),
    wipe_filesystem: toggle({
      label: 'Wipe',
      help: 'Formats the device even if it holds a filesystem. Otherwise one that matches is kept, and any other stops the boot.',
      default: false,
      targets: after02,
      common: true,
    }),
    label: text({
      label: 'Label',
      help: 'The filesystem appears as `/dev/disk/by-label/<label>`.',
      example: 'DATA',
      targets: after02,
      common: true,
    }),
    uuid: text({
      label: 'UUID',
      help: 'Left out, it is random.',
      example: '01234567-89ab-cdef-0123-456789abcdef',
      targets: after02,
    }),
    options: list(mkfsOption, { label: 'mkfs options', paste: 'arguments', targets: after02 }),
    create: group(
      {
        force: toggle({ label: 'Force', help: 'Formats over an existing filesystem.', default: false }),
        options: list(mkfsOption, { label: 'mkfs options', paste: 'arguments' }),
      },
      {
        label: 'Create',
        help: 'How provider 0.2 formats a device. Later ones warn of it, and have Wipe and mkfs options instead.',
        optional: true,
      },
    ),
  },
  { label: 'On a device', optional: true },
);

const filesystem = group(
  {
    name: text({
      label: 'Name',
      help: 'What files in this config call it. It means nothing on the machine.',
      example: 'data',
    }),
    mount,
    path: text({
      label: 'Already mounted',
      help: 'Where it is already mounted while Ignition runs.',
      example: '/sysroot',
    }),
  },
  {
    label: 'Filesystem',
    choices: [{ label: 'Location', keys: ['mount', 'path'] }],
  },
);

export const storage = group(
  {
    files: list(file, {
      label: 'Files',
      newItem: { filesystem: 'root', mode: 0o644 },
      common: true,
    }),
    directories: list(directory, {
      label: 'Directories',
      newItem: { filesystem: 'root', mode: 0o755 },
      targets: after02,
      common: true,
    }),
    links: list(link, {
      label: 'Links',
      titleKeys: ['path', 'target'],
      newItem: { filesystem: 'root' },
      targets: after02,
      common: true,
    }),
    disks: list(disk, { label: 'Disks', help: 'Partition tables to write.' }),
    raid: list(array, { label: 'RAID arrays', titleKeys: ['name', 'level'] }),
    filesystems: list(filesystem, {
      label: 'Filesystems',
      help: 'Ignition formats these and writes files to them. Mounting one at boot takes a `.mount` unit.',
      newItem: { mount: { format: 'ext4' } },
    }),
  },
  { label: 'Storage', help: 'Files, and the disks that hold them.' },
);

export type ClcPartition = ValueOf<typeof partition>;
export type ClcDisk = ValueOf<typeof disk>;
export type ClcRaid = ValueOf<typeof array>;
export type ClcFilesystem = ValueOf<typeof filesystem>;

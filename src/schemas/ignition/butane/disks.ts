import { group, list, number, select, text, toggle } from '../../builders.ts';
import { since } from './specs.ts';

const partition = group(
  {
    label: text({
      label: 'Label',
      help: 'The partition appears under this name in `/dev/disk/by-partlabel`.',
      example: 'data',
      common: true,
    }),
    number: number({
      label: 'Number',
      help: 'Its place in the table, from 1. With 0 it takes the next free place.',
      default: 0,
      common: true,
    }),
    size_mib: number({
      label: 'Size',
      help: '0 is as large as fits.',
      unit: 'MiB',
      default: 0,
      common: true,
    }),
    start_mib: number({
      label: 'Start',
      help: '0 is the start of the largest free space.',
      unit: 'MiB',
      default: 0,
    }),
    type_guid: text({ label: 'Type GUID', default: '0FC63DAF-8483-4772-8E79-3D69D8477DE4' }),
    guid: text({ label: 'GUID', default: 'random' }),
    resize: toggle({
      label: 'Resize',
      help: 'Grows or shrinks an existing partition that differs only in size.',
      default: false,
      targets: since(2),
    }),
    wipe_partition_entry: toggle({
      label: 'Replace if different',
      help: "Without it, boot stops where the existing partition doesn't match.",
      default: false,
    }),
    should_exist: toggle({
      label: 'Should exist',
      help: 'To delete a partition, give only its number, turn this off and turn on "Replace if different".',
      default: true,
    }),
  },
  { label: 'Partition' },
);

const disk = group(
  {
    device: text({
      label: 'Device',
      help: 'Names under `/dev/disk/by-id` stay the same from boot to boot; `/dev/sdb` may not.',
      example: '/dev/disk/by-id/virtio-data',
      required: true,
    }),
    wipe_table: toggle({
      label: 'Wipe the partition table',
      help: 'Every partition on the disk is lost.',
      default: false,
    }),
    partitions: list(partition, { label: 'Partitions', titleKeys: ['label', 'number'] }),
  },
  { label: 'Disk' },
);

const array = group(
  {
    name: text({ label: 'Name', help: 'The array appears under `/dev/md`.', example: 'data', common: true }),
    level: text({
      label: 'Level',
      example: 'raid1',
      suggestions: ['raid0', 'raid1', 'raid4', 'raid5', 'raid6', 'raid10', 'linear'],
      common: true,
    }),
    devices: list(text({ label: 'Device', example: '/dev/disk/by-partlabel/data-1' }), {
      label: 'Devices',
      paste: 'words',
      common: true,
    }),
    spares: number({ label: 'Spares', help: 'How many of the devices stand by.', default: 0 }),
    options: list(text({ label: 'Argument', example: '--metadata=1.2' }), {
      label: 'Arguments for mdadm',
      paste: 'arguments',
    }),
  },
  { label: 'Array' },
);

const filesystem = group(
  {
    device: text({ label: 'Device', example: '/dev/disk/by-partlabel/data', required: true, common: true }),
    format: select(['ext4', 'xfs', 'btrfs', 'vfat', 'swap', 'none'], {
      label: 'Format',
      help: '`none` with "Wipe" erases the device and makes nothing on it.',
      optionTargets: { none: since(4) },
      common: true,
    }),
    path: text({
      label: 'Mount point',
      help: 'Where it is mounted while Ignition writes files. Later boots need a mount unit too.',
      example: '/var/lib/data',
      common: true,
    }),
    with_mount_unit: toggle({
      label: 'Mount on every boot',
      help: 'Adds a mount or swap unit.',
      default: false,
      targets: since(1),
      common: true,
    }),
    wipe_filesystem: toggle({
      label: 'Wipe',
      help: 'Always formats the device. Without it a matching filesystem is kept, and any other stops the boot.',
      default: false,
      common: true,
    }),
    label: text({ label: 'Label', help: 'It appears under `/dev/disk/by-label`.', example: 'data' }),
    uuid: text({ label: 'UUID', default: 'random' }),
    options: list(text({ label: 'Argument', example: '-m0' }), {
      label: 'Arguments for mkfs',
      paste: 'arguments',
    }),
    mount_options: list(text({ label: 'Option', example: 'noatime' }), {
      label: 'Mount options',
      paste: 'words',
      targets: since(1),
    }),
  },
  { label: 'Filesystem' },
);

export const disks = list(disk, { label: 'Disks', help: 'GPT partition tables.' });
export const raid = list(array, { label: 'RAID arrays', help: 'Software RAID over disks or partitions.' });
export const filesystems = list(filesystem, {
  label: 'Filesystems',
  help: 'Made on a disk, partition, array or encrypted volume.',
  titleKeys: ['device', 'path'],
});

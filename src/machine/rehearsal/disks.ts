import type { DiskArea, MachineDisk } from '../../schemas/machine.ts';
import type { Image, ShippedPartition } from '../images/image.ts';
import type { Config, Disk, Filesystem, Item, Partition, Raid } from './config.ts';
import { fetchContents } from './contents.ts';
import { type Device, Devices } from './devices.ts';
import type { Log } from './log.ts';

/** The disks stage: partitions, then arrays, then encrypted volumes, then filesystems. */
export function prepareDisks(config: Config, image: Image, log: Log): MachineDisk[] {
  const { disks, raid, luks, filesystems } = config;
  const devices = new Devices(config, log);
  const named = disks.find((disk) => isBootDisk(disk, image));
  if (image.bootDisk && !named)
    devices.addDisk({ type: 'boot-disk', isWiped: false, areas: shippedAreas(image) }, image);
  for (const disk of disks) {
    devices.waitFor(disk.device, disk, ['device'], 'partitions');
    devices.addDisk(partition(disk, disk === named ? image : undefined, log), image);
  }

  const build = (item: Item, disk: Omit<MachineDisk, 'areas'>, members: Device[], names: string[]): void => {
    for (const { area } of members)
      Object.assign(area, {
        memberOf: disk.device,
        format: undefined,
        mountPath: undefined,
        isWiped: disk.isWiped,
      });
    devices.addVolume({ ...disk, areas: [{ change: 'new' }], field: log.fieldOf(item) }, names);
  };
  const arrays = raid.map((array) => ({
    array,
    members: (array.devices ?? []).map((name, index) =>
      devices.use(name, array, ['devices', index], 'arrays'),
    ),
  }));
  for (const { array, members } of arrays) {
    checkMembers(array, log);
    const device = array.name.startsWith('/dev') ? array.name : `/dev/md/${array.name}`;
    build(array, { type: 'raid', device, isWiped: true, members: array.devices }, members, [device]);
  }
  const volumes = luks.map((volume) => ({
    volume,
    member: devices.use(volume.device, volume, ['device'], 'encrypted volumes'),
  }));
  for (const { volume, member } of volumes) {
    const { name, label, keyFile = {}, wipeVolume = false } = volume;
    fetchContents(keyFile, volume, ['keyFile'], log);
    const device = `/dev/mapper/${name}`;
    const names = [device, `/dev/disk/by-id/dm-name-${name}`];
    build(volume, { type: 'luks', device, isWiped: wipeVolume, members: [volume.device] }, [member], names);
    if (label) devices.alias(`/dev/disk/by-label/${label}`, member);
  }

  for (const filesystem of filesystems)
    format(filesystem, devices.use(filesystem.device, filesystem, ['device'], 'filesystems'), log);
  checkRoot(config, image, devices, log);
  return devices.disks;
}

/** By the name that the image gives it, or else by an entry for the root partition that the image has. */
function isBootDisk({ device, wipeTable, partitions = [] }: Disk, { bootDisk }: Image): boolean {
  const root = bootDisk?.partitions.at(-1);
  const hasRoot = partitions.some(({ number, label }) => number === root?.number && label === root?.label);
  return root !== undefined && (device === bootDisk?.device || (hasRoot && !wipeTable));
}

function shippedAreas({ bootDisk }: Image): DiskArea[] {
  return (bootDisk?.partitions ?? []).map((shipped) => ({ ...shipped, change: 'kept' }));
}

/** `image` is given for the disk that it is on. */
function partition(disk: Disk, image: Image | undefined, log: Log): MachineDisk {
  const { device, wipeTable = false, partitions = [] } = disk;
  const areas = image && !wipeTable ? shippedAreas(image) : [];
  // Those without a number come last, and take the lowest that is free.
  const ordered = partitions.toSorted((a, b) => Number(!a.number) - Number(!b.number));
  for (const wanted of ordered) {
    const { label, sizeMiB, shouldExist = true, wipePartitionEntry } = wanted;
    const isTaken = (number: number): boolean =>
      areas.some((area) => area.number === number && area.change !== 'deleted');
    let number = wanted.number || (image || wipeTable ? 1 : undefined);
    while (!wanted.number && number && isTaken(number)) number++;
    const shipped = areas.find((area) => area.number === number && area.change === 'kept');
    const field = log.fieldOf(wanted);
    if (shipped && image?.bootDisk?.device === device) checkShipped(wanted, shipped, image, log);
    if (!shouldExist) {
      if (shipped) Object.assign(shipped, { change: 'deleted', isWiped: true, field });
      else if (!wipeTable) areas.push({ number, change: 'deleted', isWiped: true, field });
    } else if (shipped && !(wipePartitionEntry && label !== undefined && label !== shipped.label)) {
      Object.assign(shipped, { field }, sizeMiB && { change: 'resized', sizeMiB });
    } else {
      const made: DiskArea = { number, label, sizeMiB: sizeMiB || undefined, change: 'new', field };
      if (shipped) areas.splice(areas.indexOf(shipped), 1, { ...made, isWiped: true });
      else areas.push(made);
    }
  }
  if (wipeTable)
    checkRoom(
      ordered.filter(({ shouldExist = true }) => shouldExist),
      log,
    );
  return { device, type: image ? 'boot-disk' : 'disk', isWiped: wipeTable, areas, field: log.fieldOf(disk) };
}

/** Ignition refuses to touch a partition that differs from its entry, unless it is told to. */
function checkShipped(wanted: Partition, shipped: DiskArea, { name, bootDisk }: Image, log: Log): void {
  const { number, label, sizeMiB, resize, shouldExist = true, wipePartitionEntry } = wanted;
  const has = `${name} has ${shipped.label} as partition ${number}`;
  // Other architectures lack the first two.
  if (wipePartitionEntry || shipped.mountPath === undefined) return;
  if (!shouldExist) {
    const message = `${has}. Ignition deletes it only with \`wipe_partition_entry\`, so the boot stops.`;
    log.add('bad-partition', wanted, ['shouldExist'], message);
  } else if (label !== undefined && label !== shipped.label) {
    const message = `${has}, so the boot stops. Leave out the number, or use one above ${bootDisk?.partitions.length}.`;
    log.add('bad-partition', wanted, ['number'], message);
  } else if (sizeMiB && !resize && shipped.mountPath === '/') {
    const message = `${has}, in another size, so the boot stops. Set \`resize: true\`.`;
    const remedy = { title: 'Resize it', beside: 'size_mib', key: 'resize', value: true };
    log.add('bad-partition', wanted, ['sizeMiB'], message, { remedy });
  }
}

function checkRoom(partitions: readonly Partition[], log: Log): void {
  const filler = partitions.findIndex(({ sizeMiB }) => !sizeMiB);
  const next = partitions[filler + 1];
  // One without a size fits into what alignment leaves, and a start may leave a gap.
  // Spec 2 gives sizes in sectors.
  const isPlain = (wanted: Partition): boolean =>
    !wanted.startMiB && !('size' in wanted || 'start' in wanted);
  if (filler < 0 || !next?.sizeMiB || !partitions.slice(0, filler + 1).every(isPlain)) return;
  const message = `${partitions[filler]?.label ?? 'The partition before this'} has no size, so it takes the whole disk. No room is left for this partition, and the boot stops.`;
  log.add('bad-partition', next, [], message, { missingFrom: 'storage' });
}

/** Ignition calls mdadm with --force, which lifts the minimum of the other levels. */
function checkMembers(array: Raid, log: Log): void {
  const { level = '', devices = [], spares = 0 } = array;
  const [least, active] = [
    /^(raid)?6$/.test(level) ? 4 : /^(raid)?[45]$/.test(level) ? 2 : 0,
    devices.length - spares,
  ];
  if (least === 0 || active >= least) return;
  const message = `mdadm needs ${least} devices for this level, not counting spares. The array has ${active}, so the boot stops.`;
  log.add('small-array', array, ['level'], message, { missingFrom: 'storage' });
}

function format(filesystem: Filesystem, { area, shipped }: Device, log: Log): void {
  const { format, label, path, wipeFilesystem } = filesystem;
  const differs = (from: ShippedPartition): boolean =>
    format !== from.format || (label ?? from.label) !== from.label;
  if (format && shipped?.format && area.format && !wipeFilesystem && differs(shipped)) {
    const message = `This device holds the ${shipped.format} filesystem ${shipped.label}. Ignition makes another only with \`wipe_filesystem\`, so the boot stops.`;
    const remedy = {
      title: 'Wipe it',
      beside: 'device',
      key: 'wipe_filesystem',
      value: true,
      guess: true,
    } as const;
    log.add('filesystem-exists', filesystem, ['device'], message, { remedy });
  }
  if (area.memberOf && format && format !== 'none') {
    const message = `This device is inside ${area.memberOf} by then, so it can't be formatted, and the boot stops. Use ${area.memberOf}.`;
    const remedy = {
      title: `Change it to ${area.memberOf}`,
      beside: 'device',
      key: 'device',
      value: area.memberOf,
    };
    log.add('filesystem-exists', filesystem, ['device'], message, { remedy });
  }
  area.format = format;
  // The options of mkfs can give a label too.
  area.filesystemLabel =
    label ?? /(?:^| )(?:-L|-n|--label)[ =]?(\S+)/.exec(filesystem.options?.join(' ') ?? '')?.[1];
  // Spec 2 mounts under /tmp, and only while it writes.
  area.mountPath = path?.startsWith('/tmp/') ? area.mountPath : (path ?? area.mountPath);
  area.isWiped ||= wipeFilesystem;
  area.field = log.fieldOf(filesystem);
}

/** The system finds its root by the label of the filesystem. */
function checkRoot(
  { disks, raid, luks, filesystems }: Config,
  image: Image,
  devices: Devices,
  log: Log,
): void {
  const root = image.bootDisk?.partitions.at(-1);
  if (!root) return;
  const holdsRoot = ({ device }: { device: string }): boolean => devices.find(device)?.shipped === root;
  const successor = filesystems.find(({ label }) => label === root.label);
  if (successor) {
    const area = devices.find(successor.device)?.area;
    const former = devices.find(`/dev/disk/by-label/${root.label}`)?.area;
    if (former?.mountPath === '/') former.mountPath = undefined;
    if (area) area.mountPath = '/';
    return;
  }
  const wiped = filesystems.find((filesystem) => filesystem.wipeFilesystem && holdsRoot(filesystem));
  const eraser =
    wiped ??
    luks.find((volume) => volume.wipeVolume && holdsRoot(volume)) ??
    raid.find(({ devices: members = [] }) => members.some((device) => holdsRoot({ device }))) ??
    disks.find(({ device, wipeTable }) => wipeTable && device === image.bootDisk?.device);
  if (!eraser) return;
  const message = `This wipes the root filesystem, and no other gets the label ${root.label}, by which ${image.name} finds it. The boot stops.`;
  const remedy = { title: `Label it ${root.label}`, beside: 'device', key: 'label', value: root.label };
  log.add('no-root', eraser, ['device'], message, { missingFrom: 'storage', ...(wiped && { remedy }) });
}

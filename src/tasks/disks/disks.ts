import { freeName } from '../../formats/free-name.ts';
import type { Path } from '../../formats/path.ts';
import type { Config } from '../core/config.ts';
import { File, filesMatching } from '../core/file.ts';
import {
  choiceSetting,
  flagSetting,
  nameSetting,
  textSetting,
  toggleSetting,
  wordsSetting,
} from '../core/settings.ts';
import { checked, firstOf, listSlot, type Slot, single, valueSlot } from '../core/slot.ts';
import type { Entry, Starter, Task } from '../core/task.ts';
import { encryptedRoot, tangSettings } from './encryption.ts';
import { asMountPoint, mountUnit } from './mount-unit.ts';
import { sizeOf } from './size.ts';

const bootDisk = '/dev/disk/by-id/coreos-boot-disk';
const byLabel = '/dev/disk/by-partlabel/';
const zram = '/etc/systemd/zram-generator.conf';

export const disks: Task = {
  id: 'disks',
  title: 'Disks',
  keywords:
    'data drive storage partition filesystem format mount /var swap zram encrypt luks tpm tang xfs ext4 nfs',
  entries: (config) => [
    ...config.rows(config.at('storage', 'filesystems')).map((row) => volume(config, row)),
    ...filesMatching(config, /^\/etc\/systemd\/system\/[^/]+\.(mount|swap)$/).map(mountUnit),
    ...(config.get(config.at('boot_device', 'luks')) ? [encryptedRoot(config)] : []),
    ...filesMatching(config, new RegExp(`^${zram}$`)).map(({ row }) => ({
      title: 'swap',
      facts: ['compressed, in memory'],
      parts: [row],
      settings: () => ({}),
    })),
  ],
  starters(config) {
    const [allDisks, filesystems] = [config.at('storage', 'disks'), config.at('storage', 'filesystems')];
    const labels = partitionsIn(config).map((row) => config.text([...row, 'label']));
    const add = (
      stem: string,
      device: string,
      filesystem: (label: string) => object,
      size?: number,
    ): void => {
      const label = freeName(stem, (other) => labels.includes(other));
      const disk = config.rowWith(allDisks, 'device', device) ?? config.add(allDisks, { device });
      const partitions = [...disk, 'partitions'];
      // Root grows to fill the disk unless it is given a size, and under 8 GiB it has no room for updates.
      if (device === bootDisk && !config.rowWith(partitions, 'label', 'root'))
        config.add(partitions, { label: 'root', number: 4, size_mib: 10240, resize: true }, 0);
      // Only a number finds the partition again when the machine is installed anew.
      const number =
        1 +
        Math.max(
          0,
          ...config.rows(partitions).map((row, at) => Number(config.get([...row, 'number'])) || at + 1),
        );
      const filling = config.rows(partitions).findIndex((row) => !config.get([...row, 'size_mib']));
      config.add(
        partitions,
        { label, ...(device !== bootDisk && { number }), ...(size && { size_mib: size }) },
        size && filling >= 0 ? filling : undefined,
      );
      config.add(filesystems, { device: byLabel + label, ...filesystem(label), with_mount_unit: true });
    };
    const spare =
      [...'bcdefgh']
        .map((letter) => `/dev/sd${letter}`)
        .find((device) => !config.rowWith(allDisks, 'device', device)) ?? '/dev/sdz';
    const isFcos = config.system === 'fcos';
    const offered: (Starter | false)[] = [
      {
        label: 'Data disk',
        add: () =>
          add('data', spare, (label) => ({ format: isFcos ? 'xfs' : 'ext4', path: `/var/mnt/${label}` })),
      },
      isFcos &&
        !config.rowWith(filesystems, 'path', '/var') && {
          label: 'Separate /var',
          add: () => add('var', bootDisk, () => ({ format: 'xfs', path: '/var' })),
        },
      {
        label: 'Swap partition',
        add: () => add('swap', isFcos ? bootDisk : spare, () => ({ format: 'swap' }), 4096),
      },
      isFcos &&
        !config.parts.has(zram) && {
          label: 'Swap in memory',
          add: () => Object.assign(new File(config, zram), { text: '[zram0]\n' }),
        },
      isFcos &&
        !config.get(config.at('boot_device', 'luks')) && {
          label: 'Encrypted root',
          add: () => config.set(config.at('boot_device', 'luks', 'tpm2'), true),
        },
    ];
    return offered.filter((starter) => starter !== false);
  },
};

function partitionsIn(config: Config): Path[] {
  return config.rows(config.at('storage', 'disks')).flatMap((disk) => config.rows([...disk, 'partitions']));
}

export const asDevice = (slot: Slot): Slot =>
  checked(slot, /^\/dev\/\S+$/, 'Enter a device such as `/dev/sdb` or `/dev/disk/by-id/…`.');
/** A filesystem, with the encrypted volume and the partition that it is on. */
function volume(config: Config, row: Path): Entry {
  const device = config.text([...row, 'device']) ?? '';
  const volumes = config.at('storage', 'luks');
  const luks = config.rowWith(
    volumes,
    'name',
    /^\/dev\/(?:mapper\/|disk\/by-id\/dm-name-)(.+)/.exec(device)?.[1] ?? '',
  );
  const backing = valueSlot(config, [...(luks ?? row), 'device']);
  const partition = partitionsIn(config).find(
    (other) => byLabel + config.text([...other, 'label']) === firstOf(backing),
  );
  const disk = partition?.slice(0, -2);
  const diskDevice = disk ? valueSlot(config, [...disk, 'device']) : backing;
  const isOnBootDisk = firstOf(diskDevice) === bootDisk;
  const root =
    disk && isOnBootDisk && firstOf(backing) !== `${byLabel}root`
      ? config.rowWith([...disk, 'partitions'], 'label', 'root')
      : undefined;
  const [format, path] = [valueSlot(config, [...row, 'format']), valueSlot(config, [...row, 'path'])];
  const isSwap = firstOf(format) === 'swap';
  const size = partition && sizeOf(config, [...partition, 'size_mib']);

  const isErased = config.get([...row, 'wipe_filesystem']) === true;
  const erase = (isOn: boolean): void => {
    config.set([...row, 'wipe_filesystem'], isOn || undefined);
    if (luks) config.set([...luks, 'wipe_volume'], isOn || undefined);
  };
  const encryption = single(
    () =>
      luks &&
      (config.rows([...luks, 'clevis', 'tang']).length > 0
        ? 'tang'
        : config.get([...luks, 'clevis', 'tpm2'])
          ? 'tpm2'
          : 'key'),
    (next) => {
      if (!next) {
        config.set([...row, 'device'], firstOf(backing));
        return config.remove(luks);
      }
      const name = freeName(
        device.replace(/.*\//, ''),
        (other) => config.rowWith(volumes, 'name', other) !== undefined,
      );
      const own = luks ?? config.add(volumes, { name, device, ...(isErased && { wipe_volume: true }) });
      if (!luks) config.set([...row, 'device'], `/dev/mapper/${name}`);
      config.set([...own, 'clevis'], { tpm2: { tpm2: true }, tang: { tang: [{}] } }[next]);
    },
  );
  const others = disk ? config.rows([...disk, 'partitions']).length - 1 - Number(root !== undefined) : 0;
  return {
    title: firstOf(path) ?? (isSwap ? 'swap' : device.replace(/.*\//, '')),
    facts: [
      !isSwap && firstOf(format),
      size && firstOf(size),
      `on ${isOnBootDisk ? 'the boot disk' : firstOf(diskDevice)}`,
      luks && 'encrypted',
    ],
    parts: [row, luks, disk && others <= 0 ? disk : partition],
    settings: () => ({
      device: nameSetting(asDevice(diskDevice), {
        label: disk ? 'Disk' : 'Device',
        help:
          others > 0
            ? 'Its other partitions move with it.'
            : 'Names in `/dev/disk/by-id` stay the same from boot to boot.',
      }),
      path:
        !isSwap &&
        textSetting(asMountPoint(path), { label: 'Mount point', example: '/var/mnt/data', common: true }),
      size: size && textSetting(size, { label: 'Size', default: 'the rest of the disk', common: true }),
      rootSize:
        root && textSetting(sizeOf(config, [...root, 'size_mib']), { label: 'Size of root', common: true }),
      format:
        !isSwap &&
        choiceSetting(
          format,
          { xfs: 'XFS', ext4: 'ext4', btrfs: 'Btrfs', vfat: 'FAT' },
          { label: 'Format', required: true },
        ),
      encryption: choiceSetting(
        encryption,
        { tpm2: 'Unlocked by the TPM', tang: 'Unlocked by a Tang server', key: 'Unlocked by a key on root' },
        { label: 'Encryption', default: 'None', common: true },
      ),
      ...(luks && tangSettings(config, [...luks, 'clevis', 'tang'])),
      wipe: toggleSetting(isErased, erase, {
        label: 'Erase it',
        help: 'While this is off, a filesystem of the same format keeps its data.',
        common: true,
      }),
      wipeTable:
        disk &&
        !isOnBootDisk &&
        flagSetting(config, [...disk, 'wipe_table'], {
          label: 'Erase the whole disk',
          help: 'Every partition on it is lost.',
          common: true,
        }),
      options: wordsSetting(listSlot(config, [...row, 'mount_options']), {
        label: 'Mount options',
        example: 'noatime',
      }),
    }),
  };
}

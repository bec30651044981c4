import { closestWord } from '../../formats/closest-word.ts';
import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import type { Path } from '../../formats/path.ts';
import type { DiskArea, MachineDisk } from '../../schemas/machine.ts';
import type { Image, ShippedPartition } from '../images/image.ts';
import { hasPlaceholder } from '../placeholder.ts';
import type { Config, Item } from './config.ts';
import type { Log } from './log.ts';

export interface Device {
  area: DiskArea;
  /** What the image has on it. */
  shipped?: ShippedPartition;
}

/** What Ignition is about to make when it waits for a device. */
type Making = 'partitions' | 'arrays' | 'encrypted volumes' | 'filesystems';

const [byLabel, byPartlabel] = ['/dev/disk/by-label/', '/dev/disk/by-partlabel/'];

/**
 * The block devices that exist so far, under each of their names. A machine has disks that no config tells of,
 * so an unknown name is a fault only where the config shows what was meant.
 */
export class Devices {
  readonly disks: MachineDisk[] = [];
  private readonly byName = new Map<string, Device>();
  /** Devices that the config names but doesn't make, which are taken to exist. */
  private readonly assumed = new Map<string, Device>();
  /** The devices that the config builds on. */
  private readonly wanted: string[];

  constructor(
    private readonly config: Config,
    private readonly log: Log,
  ) {
    const { raid, luks, filesystems } = config;
    this.wanted = [
      ...raid.flatMap(({ devices = [] }) => devices),
      ...[...luks, ...filesystems].map(({ device }) => device),
    ];
  }

  addDisk(disk: MachineDisk, { bootDisk }: Image): void {
    this.disks.push(disk);
    for (const area of disk.areas.filter(({ change }) => change !== 'deleted')) {
      const isShipped = disk.type === 'boot-disk' && area.change !== 'new';
      const shipped = isShipped
        ? bootDisk?.partitions.find(({ number }) => number === area.number)
        : undefined;
      const device = { area, shipped };
      if (area.label) this.alias(byPartlabel + area.label, device);
      if (shipped?.mountPath || shipped?.format) this.alias(byLabel + area.label, device);
      if (disk.device && area.number) this.alias(`${partitionPrefix(disk.device)}${area.number}`, device);
    }
  }

  addVolume(disk: MachineDisk, names: readonly string[]): void {
    this.disks.push(disk);
    for (const area of disk.areas) for (const name of names) this.alias(name, { area });
  }

  alias(name: string, device: Device): void {
    this.byName.set(name, device);
  }

  find(name: string): Device | undefined {
    return this.byName.get(name) ?? this.assumed.get(name);
  }

  /** The device of this name. One that isn't known is taken on trust, and joins the disks. */
  use(name: string, item: Item, steps: Path, making: Making): Device {
    this.waitFor(name, item, steps, making);
    const known = this.find(name);
    if (known) return known;
    const assumed: Device = { area: { change: 'kept' } };
    const bare = this.disks.find(({ device, areas }) => device === name && areas.length === 0);
    if (bare) bare.areas.push(assumed.area);
    else
      this.disks.push({
        device: name,
        type: 'device',
        isWiped: false,
        areas: [assumed.area],
        field: this.log.fieldOf(item),
      });
    this.assumed.set(name, assumed);
    return assumed;
  }

  /** Reports a device that never appears. */
  waitFor(name: string, item: Item, steps: Path, making: Making): void {
    if (this.byName.has(name) || hasPlaceholder(name)) return;
    const stop = (reason: string, meant?: string, guess?: true): void => {
      const message = `${reason}, so Ignition waits for ${name} until the boot stops.${meant ? ` Use ${meant}.` : ''}`;
      const remedy = {
        title: `Change it to ${meant}`,
        beside: 'device',
        key: 'device',
        value: meant,
        ...(guess && { guess }),
      };
      this.log.add('missing-device', item, steps, message, {
        missingFrom: 'storage',
        ...(meant && { remedy }),
      });
    };
    const asPartition = name.replace(byLabel, byPartlabel);
    const wiped = this.disks.find(({ device = '', isWiped }) => isWiped && isPartitionOf(name, device));
    const later = this.madeLater(name);
    if (later)
      stop(
        later === making ? `All ${making} are made in one step` : `Ignition makes ${making} before ${later}`,
      );
    else if (this.byName.get(asPartition)?.area.change === 'new')
      stop("A filesystem's label exists only once it is formatted", asPartition);
    else if (wiped?.type === 'disk') stop(`${wiped.device} is wiped, and gets no such partition`);
    else if (making !== 'partitions') {
      const meant = this.likelyMeant(name);
      if (meant) stop(`Nothing makes ${fileNameOf(name)}`, meant, true);
    }
  }

  private madeLater(name: string): Making | undefined {
    const { raid, luks } = this.config;
    if (raid.some((array) => name === `/dev/md/${array.name}`)) return 'arrays';
    const isVolume = luks.some((volume) =>
      [`/dev/mapper/${volume.name}`, `/dev/disk/by-id/dm-name-${volume.name}`].includes(name),
    );
    return isVolume ? 'encrypted volumes' : undefined;
  }

  /** A name that differs only in case, or that of a new device which the config makes and then never uses. */
  private likelyMeant(name: string): string | undefined {
    if (!/^\/dev\/(md\/|mapper\/|disk\/by-(part)?label\/|disk\/by-id\/dm-name-)/.test(name)) return undefined;
    const siblings = [...this.byName].filter(([other]) => folderOf(other) === folderOf(name));
    const used = new Set(this.wanted.map((other) => this.byName.get(other)?.area));
    const unused = siblings.filter(([, { area }]) => !used.has(area));
    const inOtherCase = unused.find(([other]) => other.toLowerCase() === name.toLowerCase());
    if (inOtherCase) return inOtherCase[0];
    const spare = unused.flatMap(([other, { area }]) =>
      area.change === 'new' && !isFirmware(other) ? fileNameOf(other) : [],
    );
    // A config that wipes an unknown device, and leaves its one new partition unused, means that partition.
    const isWiped = this.config.filesystems.some(
      ({ device, wipeFilesystem }) => device === name && wipeFilesystem,
    );
    const meant =
      closestWord(fileNameOf(name), spare) ?? (isWiped && spare.length === 1 ? spare[0] : undefined);
    return meant && folderOf(name) + meant;
  }
}

/** Partitions that hold no filesystem by design. */
function isFirmware(name: string): boolean {
  return /\/(bios|prep|reserved)[^/]*$/i.test(name);
}

function partitionPrefix(disk: string): string {
  if (disk.startsWith('/dev/disk/')) return `${disk}-part`;
  return /\d$/.test(disk) ? `${disk}p` : disk;
}

function isPartitionOf(name: string, disk: string): boolean {
  const prefix = partitionPrefix(disk);
  return name.startsWith(prefix) && /^\d+$/.test(name.slice(prefix.length));
}

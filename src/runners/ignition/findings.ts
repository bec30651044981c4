/** What `look` finds on a host. */
export interface Survey {
  /** `ID` and `PRETTY_NAME` of os-release. */
  system: { id: string; name: string };
  architecture: string;
  /** It runs from memory. */
  isLive: boolean;
  boot: string;
  installers: string[];
  disks: Disk[];
  interfaces: { name: string; mac?: string; addresses: string[] }[];
  /** The push that can be rolled back. */
  lastPush?: { id: string; paths: string[] };
}

export interface Disk {
  path: string;
  /** Names under /dev/disk/by-id, which stay the same from boot to boot. */
  links: string[];
  bytes: number;
  model?: string;
  serial?: string;
  /** A line for each partition, volume and filesystem. */
  contents: string[];
  /** What keeps it from being erased. */
  use?: string;
  fingerprint: string;
}

/** What `compare` finds on a host. */
export interface Drift {
  differences: Difference[];
  /** The parts of the config that a push can't apply, and that aren't compared. */
  reinstallOnly: string[];
  /** The units that a push can restart. */
  units: string[];
}

export interface Difference {
  /** A path, or the name of a unit whose state differs. */
  name: string;
  summary: string;
  /** The host's state, which a push checks again. */
  seen: string;
  /** A unified diff from the host to the config, with secrets masked. */
  diff?: string[];
  /** Why it can't be pushed. */
  obstacle?: string;
  /** The units that use it. */
  affects: string[];
}

/** As disks are sold, in powers of ten. */
export function diskSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 5);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB', 'PB'][power]}`;
}

/** Such as "/dev/sda, 480 GB, Samsung SSD 883, serial S45PNA0M". */
export function describeDisk({ path, bytes, model, serial }: Disk): string {
  return [path, diskSize(bytes), model, serial && `serial ${serial}`].filter(Boolean).join(', ');
}

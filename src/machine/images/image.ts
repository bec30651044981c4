import { wordList } from '../../formats/word-list.ts';
import type { OperatingSystem } from '../../schemas/machine.ts';

/**
 * What Ignition finds on a system's disk at first boot. It lists what is certain and is never complete, so a
 * check may conclude that something is missing only where a field says so.
 */
export interface Image {
  /** Unset in the image that stands for any system. */
  os?: OperatingSystem;
  name: string;
  nodes: ReadonlyMap<string, ShippedNode>;
  readOnly: readonly string[];
  /** No file or directory can be added at the top. */
  isRootImmutable?: boolean;
  /** Directories that the running system mounts something else over. */
  hidden: readonly string[];
  /** Directories in which the image has no program and no data, only what `nodes` lists. */
  empty: readonly string[];
  /** Where a config's own programs belong. */
  programDirectory: string;
  /** Programs that people expect, and that it doesn't have. */
  lacks: readonly string[];
  /** Complete, as far as `uncertain` allows. */
  accounts?: Accounts;
  /** Complete: a unit that isn't among these isn't shipped. */
  units?: ShippedUnits;
  bootDisk?: BootDisk;
  network?: 'systemd-networkd' | 'NetworkManager';
  /** Whether Podman, and so its Quadlet generator, is there without an extension. */
  hasPodman?: boolean;
}

export type ShippedNode = { type: 'file' | 'directory' } | { type: 'link'; target: string };

export interface Accounts {
  users: AccountList;
  groups: AccountList;
  /** Users and groups that only some releases or extensions have. */
  uncertain: RegExp;
  /** The read-only file that holds the groups `inUsr`. */
  usrGroupFile: string;
  homes: string;
  /** What useradd copies into a new home. */
  skeleton: readonly string[];
  /** Users that the image's own Ignition config makes, before those of ours. */
  baseUsers: readonly { name: string; groups: string[] }[];
}

/** Each name with its id, where that is the same in every release. */
export interface AccountList {
  /** In /etc, where useradd and usermod can change them. */
  inEtc: ReadonlyMap<string, number | undefined>;
  /** Under /usr, where they can be looked up but not changed. */
  inUsr: ReadonlyMap<string, number | undefined>;
}

export interface ShippedUnits {
  names: ReadonlySet<string>;
  /** Packages with many units, which change between releases. Any name that starts like one may exist. */
  families: readonly string[];
  /** Within a family, and known to be left out. */
  absent: readonly string[];
}

export interface BootDisk {
  /** A name for it that holds on every platform. */
  device?: string;
  /** The last one is the root, which grows to fill the disk. */
  partitions: readonly ShippedPartition[];
}

export interface ShippedPartition {
  number: number;
  /** Its filesystem, if it has one, has the same label. */
  label: string;
  /** Enough to draw it. Releases differ. */
  sizeMiB?: number;
  format?: string;
  mountPath?: string;
}

/** From a list of `name` or `name:id`. */
export function accounts(list: string): Map<string, number | undefined> {
  const pairs = wordList(list).map((word) => word.split(':'));
  return new Map(pairs.map(([name = '', id]) => [name, id === undefined ? undefined : Number(id)]));
}

/** From a list of paths inside a directory: `name` for a file, `name/` for a directory, `name>target` for a link. */
export function nodesIn(directory: string, list: string): [string, ShippedNode][] {
  return wordList(list).map((word) => {
    const [name = '', target] = word.split('>');
    const path = `${directory}${name.replace(/\/$/, '')}`;
    if (target) return [path, { type: 'link', target }];
    return [path, { type: name.endsWith('/') ? 'directory' : 'file' }];
  });
}

/** From a list in which a name without a type is a service, and `a.{b,c}` is two units. */
export function unitNames(list: string): string[] {
  return wordList(list).flatMap((word) => {
    const [, stem, types] = /^(.+)\.\{(.+)\}$/.exec(word) ?? [];
    if (types) return types.split(',').map((type) => `${stem}.${type}`);
    return word.includes('.') ? word : `${word}.service`;
  });
}

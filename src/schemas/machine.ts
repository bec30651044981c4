import { toBytes } from '../formats/bytes.ts';
import type { Diagnostic, Effect } from '../formats/diagnostic.ts';
import type { Path } from '../formats/path.ts';
import type { Range } from '../formats/spans.ts';
import type { ScalarNode } from '../formats/yaml/nodes.ts';

/** What a machine has once it has booted from a config. `field` leads to the form field behind an entry. */
export interface Machine {
  /** The row of the nodes table, where there is one. */
  node?: string;
  /** The file that the machine boots from. */
  userDataFile: string;
  userDataBytes: number;
  /** The chosen cloud's limit on user data. */
  limit?: { cloud: string; bytes: number };
  entries: MachineEntry[];
  units: MachineUnit[];
  users: MachineUser[];
  /** Unset for a system whose image isn't known. */
  os?: OperatingSystem;
  disks?: MachineDisk[];
  removedUsers?: string[];
  /** Those that the config adds. */
  groups?: string[];
  /** What goes wrong while Ignition runs, in the order in which it would meet it. */
  faults?: BootFault[];
  /** The URLs of the configs that are fetched at boot, which may add or change anything. */
  unseen?: string[];
}

export type OperatingSystem = 'flatcar' | 'fcos';

export interface MachineEntry {
  type: 'file' | 'directory' | 'link';
  path: string;
  /** Where `path` leads, if that is through a link of the image. */
  realPath?: string;
  /** `adjusted` sets only the mode or owner of what is there. Where a file may be missing, it is made empty. */
  change?: 'new' | 'replaced' | 'appended' | 'adjusted';
  mode?: number;
  user?: string;
  group?: string;
  /** Decoded contents, where they are embedded and are text. Of an `appended` file, only what is added. */
  text?: string;
  size?: number;
  /** What it takes up in the user data, where encoding or compression makes that differ from `size`. */
  userDataBytes?: number;
  /** Where remote contents come from, or where a link points. */
  source?: string;
  field?: Path;
}

export interface MachineUnit {
  name: string;
  state?: 'enabled' | 'disabled' | 'masked' | 'started';
  contents?: string;
  dropins: { name: string; contents?: string; field?: Path }[];
  field?: Path;
}

export interface MachineUser {
  name: string;
  groups: string[];
  sshKeys: string[];
  hasPassword: boolean;
  /** As the config gives it, so that advice can tell a hash from a password. Never shown. */
  passwordHash?: string;
  shell?: string;
  /** Where the config chooses one. */
  home?: string;
  field?: Path;
}

/** A disk, an array, an encrypted volume, or any other device that the config formats. */
export interface MachineDisk {
  /** Unset for the boot disk, until the config names it. */
  device?: string;
  type: 'boot-disk' | 'disk' | 'raid' | 'luks' | 'device';
  /** Its partition table or, for an array or a volume, all that its members held. */
  isWiped: boolean;
  /** The devices under an array or a volume. */
  members?: string[];
  /** In the order in which they lie on the disk. A device without a table has one, with no number. */
  areas: DiskArea[];
  field?: Path;
}

/** A partition, or the whole of a device. */
export interface DiskArea {
  number?: number;
  label?: string;
  /** Unset where it takes the room that is left. */
  sizeMiB?: number;
  change: 'kept' | 'new' | 'resized' | 'deleted';
  /** The array or volume that it is a member of. */
  memberOf?: string;
  format?: string;
  /** The label that the config gives its filesystem. */
  filesystemLabel?: string;
  mountPath?: string;
  /** Whatever it held is lost. */
  isWiped?: boolean;
  field?: Path;
}

/** Ignition's steps, in order. */
export const bootSteps = ['fetch', 'disks', 'mounts', 'users', 'files', 'units'] as const;
export type BootStep = (typeof bootSteps)[number];

export interface BootFault {
  code: string;
  step: BootStep;
  effect: Effect;
  message: string;
  /** The value at fault, as a YAML path in the config or snippet that has it. */
  origin?: { file: string; path: Path };
  field?: Path;
  /** The top-level list, such as `passwd`, that lacks something. A config that can't be seen may supply it. */
  missingFrom?: 'passwd' | 'storage';
  remedy?: Remedy;
}

/** A new value for one key beside the value at fault. */
export interface Remedy {
  title: string;
  /** The last step of `origin`. Where that is another, the value was generated, and there is nothing to edit. */
  beside: string;
  /** As Butane spells it. Unset for the whole item. */
  key?: string;
  value: string | boolean | undefined;
  guess?: true;
}

/** Something on a machine that advice can point at, and that a fix can change. */
export type MachinePart =
  | { of: 'entry' | 'path' | 'mode' | 'contents'; entry: MachineEntry }
  | { of: 'unit' | 'name' | 'unit-contents'; unit: MachineUnit }
  | { of: 'dropin-contents'; unit: MachineUnit; index: number }
  | { of: 'ssh-key'; user: MachineUser; index: number }
  | { of: 'password'; user: MachineUser }
  /** Where a first SSH key would go. */
  | { of: 'login' }
  | { of: 'user-data' };

/** The text of a file or a unit, as a scalar of the config's rendered YAML. */
export interface WrittenText {
  yaml: string;
  node: ScalarNode;
  /** Where template values went into the YAML. */
  insertions: readonly Range[];
  /** Where in the source an offset of the YAML came from. */
  placeAt(offset: number): Pick<Diagnostic, 'file' | 'line' | 'column'>;
}

export interface SizedPart {
  name: string;
  bytes: number;
  field?: Path;
}

/** The three files, units or sets of keys that take up most of the user data, largest first. */
export function largestParts({ entries, units, users }: Machine): SizedPart[] {
  const lengthOf = (texts: (string | undefined)[]): number => toBytes(texts.join('')).length;
  const parts = [
    ...entries.map(({ path, size = 0, userDataBytes = size, field }) => ({
      name: path,
      bytes: userDataBytes,
      field,
    })),
    ...units.map(({ name, contents, dropins, field }) => ({
      name,
      bytes: lengthOf([contents, ...dropins.map((dropin) => dropin.contents)]),
      field,
    })),
    ...users.map(({ name, sshKeys, field }) => ({
      name: `SSH keys of ${name}`,
      bytes: lengthOf(sshKeys),
      field,
    })),
  ];
  return parts
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, 3);
}

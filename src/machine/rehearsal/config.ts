import { getIn, type Path, type Values } from '../../formats/path.ts';

/** An Ignition config of spec 3, as flat lists whose items know where they were written. */
export interface Config {
  replace?: Resource & Item;
  merge: (Resource & Item)[];
  authorities: (Resource & Item)[];
  disks: Disk[];
  raid: Raid[];
  luks: Luks[];
  filesystems: Filesystem[];
  groups: Group[];
  users: User[];
  /** Directories, then files, then links. */
  nodes: Node[];
  units: Unit[];
}

export interface Item {
  /** Its place in the JSON that the machine is given. Unset for one that the image brings. */
  at?: Path;
  /** It is inside another config that is embedded at `at`. */
  isEmbedded?: boolean;
}

export interface Resource {
  source?: string | null;
  compression?: string;
  verification?: { hash?: string };
  /** The compression was meant for other contents, which these have replaced. */
  inheritsCompression?: boolean;
}

export interface Disk extends Item {
  device: string;
  wipeTable?: boolean;
  partitions?: Partition[];
}

export interface Partition extends Item {
  number?: number;
  label?: string;
  startMiB?: number;
  sizeMiB?: number;
  resize?: boolean;
  shouldExist?: boolean;
  wipePartitionEntry?: boolean;
}

export interface Raid extends Item {
  name: string;
  level?: string;
  devices?: string[];
  spares?: number;
}

export interface Luks extends Item {
  name: string;
  device: string;
  label?: string;
  wipeVolume?: boolean;
  keyFile?: Resource;
}

export interface Filesystem extends Item {
  device: string;
  format?: string;
  label?: string;
  path?: string;
  wipeFilesystem?: boolean;
  options?: string[];
}

export interface Group extends Item {
  name: string;
  gid?: number;
  shouldExist?: boolean;
}

export interface User extends Item {
  name: string;
  uid?: number;
  gecos?: string;
  groups?: string[];
  primaryGroup?: string;
  homeDir?: string;
  shell?: string;
  system?: boolean;
  noCreateHome?: boolean;
  noUserGroup?: boolean;
  passwordHash?: string;
  sshAuthorizedKeys?: string[];
  shouldExist?: boolean;
}

export interface Owner {
  name?: string;
  id?: number;
}

export interface Node extends Item {
  type: 'file' | 'directory' | 'link';
  path: string;
  overwrite?: boolean;
  mode?: number;
  user?: Owner;
  group?: Owner;
  contents?: Resource;
  append?: Resource[];
  target?: string;
  hard?: boolean;
}

export interface Dropin extends Item {
  name: string;
  contents?: string;
}

export interface Unit extends Dropin {
  enabled?: boolean;
  mask?: boolean;
  dropins?: Dropin[];
}

export type Locate = (path: Path) => Item;

/** The items of the list at a path, each with its place. The JSON has passed Ignition's validation. */
export function itemsIn<Json>(json: Values, path: Path, locate: Locate): (Json & Item)[] {
  const list = getIn(json, path);
  return Array.isArray(list) ? list.map((item, index) => ({ ...item, ...locate([...path, index]) })) : [];
}

export function fromSpec3(json: Values, locate: Locate): Config {
  const list = <Json>(...path: Path): (Json & Item)[] => itemsIn(json, path, locate);
  const nodes = (key: string, type: Node['type']): Node[] =>
    list<Node>('storage', key).map((node) => ({ ...node, type }));
  const replaceAt = ['ignition', 'config', 'replace'];
  const replace = getIn(json, replaceAt) as Resource | undefined;
  return {
    replace: replace?.source ? { ...replace, ...locate(replaceAt) } : undefined,
    merge: list('ignition', 'config', 'merge'),
    authorities: list('ignition', 'security', 'tls', 'certificateAuthorities'),
    disks: list<Disk>('storage', 'disks').map((disk, index) => ({
      ...disk,
      partitions: list<Partition>('storage', 'disks', index, 'partitions'),
    })),
    raid: list('storage', 'raid'),
    luks: list('storage', 'luks'),
    filesystems: list('storage', 'filesystems'),
    groups: list('passwd', 'groups'),
    users: list('passwd', 'users'),
    nodes: [...nodes('directories', 'directory'), ...nodes('files', 'file'), ...nodes('links', 'link')],
    units: list<Unit>('systemd', 'units').map((unit, index) => ({
      ...unit,
      dropins: list<Dropin>('systemd', 'units', index, 'dropins'),
    })),
  };
}

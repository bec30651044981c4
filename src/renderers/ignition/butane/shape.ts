import { rememberEach } from '../../../formats/remember.ts';
import { existsIn, type Field, type GroupField } from '../../../schemas/field.ts';
import type { ButaneConfig } from '../../../schemas/ignition/butane/config.ts';
import { butaneFields } from '../../../schemas/ignition/butane/fields.ts';
import { type Spec, specName } from '../../../schemas/ignition/butane/specs.ts';
import { ignitionKey, type Renamed } from './names.ts';
import type { Traced } from './traced.ts';

/** An Ignition 3 config. Its keys are Butane's in camel case, less those that Butane expands. */
export type IgnitionConfig = Renamed<ButaneConfig> & { ignition?: { version?: string } };

export type Shape = { type: 'text' | 'integer' | 'boolean' } | ListShape | StructShape;

export interface ListShape {
  type: 'list';
  item: Shape;
  /** What makes two items the same one. A list without it may repeat itself, and merging appends to it. */
  identify?(item: Traced): string;
  /** Lists with one namespace can't hold the same item: a path is a file, a folder or a link. */
  namespace: string;
}

export interface StructShape {
  type: 'struct';
  /** In the order that Ignition writes them. */
  members: Member[];
}

export interface Member {
  /** In Ignition. */
  name: string;
  /** In Butane. */
  key: string;
  shape: Shape;
  /** What is written when this is unset. Most members are left out instead. */
  unset?: '' | null;
  /** A struct that is written even when empty, if it was given. */
  explicit?: boolean;
}

/** Butane's own keys, which it expands rather than copies. */
const sugar = new Set([
  ...['variant', 'version', 'metadata', 'openshift', 'boot_device', 'grub', 'trees', 'with_mount_unit'],
  ...['inline', 'local', 'contents_local', 'ssh_authorized_keys_local'],
]);

const identities: Record<string, string> = {
  files: 'path',
  directories: 'path',
  links: 'path',
  disks: 'device',
  filesystems: 'device',
  raid: 'name',
  luks: 'name',
  users: 'name',
  groups: 'name',
  units: 'name',
  dropins: 'name',
  http_headers: 'name',
  tang: 'url',
  merge: 'source',
  certificate_authorities: 'source',
};

const appended = new Set(['append', 'options', 'mount_options']);

const namespaces: Record<string, string> = {
  files: 'paths',
  directories: 'paths',
  links: 'paths',
  should_exist: 'arguments',
  should_not_exist: 'arguments',
};

/** Members that older Ignition specs always write: as what, and up to which minor version. */
const alwaysWritten: Record<string, { as: '' | null; until: number }> = {
  'merge.source': { as: null, until: 0 },
  'replace.source': { as: null, until: 0 },
  'certificate_authorities.source': { as: '', until: 0 },
  'links.target': { as: '', until: 2 },
  'raid.level': { as: '', until: 2 },
  'custom.config': { as: '', until: 2 },
  'custom.pin': { as: '', until: 2 },
};

/** Members are in alphabetical order, but for these. */
const nodeKeys = ['group', 'overwrite', 'path', 'user'];
const sortedAs: Record<string, string> = { sshAuthorizedKeys: 's' };

/** Whether Butane reads a field, if only to refuse it. */
export function isRead(field: Field, spec: Spec): boolean {
  return existsIn(field, { target: specName(spec) });
}

/** In Ignition 3.2 these groups are there or not, where later an empty one means the same as none. */
export function isExplicit(key: string, spec: Spec): boolean {
  return spec.ignition === 2 && (key === 'clevis' || key === 'custom');
}

/** The Ignition config that a spec gives, worked out from the Butane schema. */
export const ignitionShape = rememberEach((spec: Spec) => structOf(butaneFields, '', spec));

function shapeOf(field: Field, key: string, spec: Spec): Shape {
  if (field.control === 'group') return structOf(field, key, spec);
  if (field.control !== 'list') return { type: leafType(field) };
  const item = shapeOf(field.item, key, spec);
  const identify = appended.has(key) ? undefined : identifier(key, item);
  return { type: 'list', item, identify, namespace: namespaces[key] ?? key };
}

export function leafType({ control }: Field): 'text' | 'integer' | 'boolean' {
  if (control === 'number' || control === 'mode') return 'integer';
  return control === 'toggle' ? 'boolean' : 'text';
}

function identifier(key: string, item: Shape): ListShape['identify'] {
  if (item.type !== 'struct') return ({ text }) => text;
  const identity = identities[key];
  if (identity) return (entry) => entry.textAt(identity);
  return (partition) => {
    const number = partition.at('number')?.value;
    return number ? `number ${number}` : (partition.at('label')?.text.replace(/^/, 'label ') ?? '');
  };
}

/** A config uses few of the spec's structs, so each is worked out when it is first needed. */
function structOf(group: GroupField, key: string, spec: Spec): StructShape {
  let members: Member[] | undefined;
  return {
    type: 'struct',
    get members() {
      members ??= membersOf(group, key, spec);
      return members;
    },
  };
}

function membersOf(group: GroupField, parent: string, spec: Spec): Member[] {
  const members = Object.entries(group.children)
    .filter(([key, field]) => !sugar.has(key) && isRead(field, spec))
    .map(([key, field]): Member => {
      const old = alwaysWritten[`${parent}.${key}`];
      const member = { name: ignitionKey(key), key, shape: shapeOf(field, key, spec) };
      if (old && spec.ignition <= old.until) return { ...member, unset: old.as };
      if (key === identities[parent] && key !== 'source') return { ...member, unset: '' };
      return { ...member, explicit: isExplicit(key, spec) };
    });
  if (parent === 'ignition') members.push({ name: 'version', key: 'version', shape: { type: 'text' } });
  const rank = ({ name }: Member): string =>
    (namespaces[parent] === 'paths' && nodeKeys.includes(name) ? ' ' : '') + (sortedAs[name] ?? name);
  return members.sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

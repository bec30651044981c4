import { z } from 'zod';
import { rememberEach } from '../../formats/remember.ts';
import { group, list, text } from '../builders.ts';
import { type GroupField, groupOf } from '../field.ts';
import { etcd0Settings } from './etcd0.ts';
import { etcd2Settings } from './etcd2.ts';
import { type CloudUnit, type CloudUser, lists, type WrittenFile, writtenFile } from './lists.ts';
import {
  flannelSettings,
  fleetSettings,
  locksmithSettings,
  oemSettings,
  updateSettings,
} from './services.ts';
import { word } from './settings.ts';

export { cloudConfigHeader } from '../templating/config-file.ts';

export const hostFields = {
  hostname: word('Hostname', 'The short name, without its domain.', { example: 'node1' }),
  manage_etc_hosts: text({
    label: 'Manage /etc/hosts',
    help: '`localhost` makes the hostname resolve to 127.0.0.1, for a machine without DNS.',
    example: 'localhost',
    suggestions: ['localhost'],
    check: z
      .string()
      .regex(/^(localhost)?$/, 'Enter localhost, or nothing. Any other value stops coreos-cloudinit.'),
  }),
};

/** The sections under `coreos`, but for `units`. */
export const sectionSettings = {
  etcd2: etcd2Settings,
  fleet: fleetSettings,
  flannel: flannelSettings,
  locksmith: locksmithSettings,
  update: updateSettings,
  oem: oemSettings,
  etcd: etcd0Settings,
};

export type SectionKey = keyof typeof sectionSettings;
export const sectionKeys = Object.keys(sectionSettings) as SectionKey[];

const { units, ...topLists } = { ...lists, write_files: list(writtenFile, { label: 'Files' }) };
const sections = Object.fromEntries(
  sectionKeys.map((key) => [key, group(sectionSettings[key], { label: key })]),
);

/** The file as coreos-cloudinit reads it. The form has the same fields, with `coreos` opened up. */
export const cloudConfigDocument = groupOf(
  group(
    { ...hostFields, ...topLists, coreos: group({ ...sections, units }, { label: 'coreos' }) },
    { label: 'cloud-config' },
  ),
);

export type LoadedSettings = Record<string, string | number | boolean | undefined>;

/** What coreos-cloudinit takes from a config. */
export interface LoadedConfig {
  hostname?: string;
  manage_etc_hosts?: string;
  ssh_authorized_keys?: string[];
  users?: CloudUser[];
  write_files?: WrittenFile[];
  coreos?: Partial<Record<SectionKey, LoadedSettings>> & { units?: CloudUnit[] };
}

/** To coreos-cloudinit, dashes and underscores in keys are the same. */
export function plainKey(key: string): string {
  return key.replaceAll('-', '_');
}

const keysOf = rememberEach(
  ({ children }: GroupField) => new Map(Object.keys(children).map((key) => [plainKey(key), key])),
);

/** A group's own spelling of a key. */
export function knownKey(field: GroupField, written: string): string | undefined {
  return keysOf(field).get(plainKey(written));
}

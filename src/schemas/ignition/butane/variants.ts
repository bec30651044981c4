import { getIn } from '../../../formats/path.ts';

export type VariantId = 'fcos' | 'flatcar' | 'openshift' | 'r4e' | 'fiot';

/** What one operating system makes of Butane. */
export interface Variant {
  label: string;
  /** The stable specs, oldest first. */
  versions: readonly Version[];
  /** Its top-level keys, beside those that every variant has. */
  sections: readonly Section[];
  forbids: readonly (Restriction & Versions)[];
  /** What Butane checks or adds on its behalf. */
  rules: readonly ({ name: RuleName } & Versions)[];
  /** The manifest that the Ignition config is delivered in. */
  wrapper?: 'MachineConfig';
}

export interface Version {
  version: string;
  /** The minor version of the Fedora CoreOS spec whose common fields it has. */
  level: number;
  /** The minor version of the Ignition 3 config that it gives. */
  ignition: number;
  /** The minor version of the Butane release that made it stable, if that is after 0.15. */
  butane?: number;
}

export type Section = 'boot_device' | 'grub' | 'metadata' | 'openshift';

export type RuleName =
  | 'stock-partitions'
  | 'reuse-by-label'
  | 'mount-point'
  | 'machine-config'
  | 'cex-key-argument'
  | 'fips-cipher';

/** The versions that something holds for; all, if left out. */
export interface Versions {
  since?: string;
  before?: string;
}

/** A setting that Butane reads only to refuse it. The form doesn't offer it. */
export interface Restriction {
  /** Butane's keys, with dots between them. Lists are passed through. */
  path: string;
  /** What the restriction prevents, and what to do instead. */
  why: string;
  /** Its diagnostic's code, where that isn't `forbidden-in-spec`. */
  code?(value: unknown): string;
  /** Only these values are refused, so the field stays. */
  refuses?(value: unknown): boolean;
  /** Empty text is let through. */
  allowsEmpty?: true;
  /** A shorthand that always expands to this setting. */
  shorthand?: Section;
}

const fcos: Variant = {
  label: 'Fedora CoreOS',
  versions: [
    { version: '1.0.0', level: 0, ignition: 0 },
    { version: '1.1.0', level: 1, ignition: 1 },
    { version: '1.2.0', level: 2, ignition: 2 },
    { version: '1.3.0', level: 3, ignition: 2 },
    { version: '1.4.0', level: 4, ignition: 3 },
    { version: '1.5.0', level: 5, ignition: 4, butane: 18 },
    { version: '1.6.0', level: 6, ignition: 5, butane: 23 },
    { version: '1.7.0', level: 7, ignition: 6, butane: 27 },
  ],
  sections: ['boot_device', 'grub'],
  forbids: [],
  rules: [
    { name: 'stock-partitions' },
    { name: 'reuse-by-label', since: '1.6.0' },
    { name: 'mount-point', since: '1.6.0' },
  ],
};

function unlocks(clevis: unknown): boolean {
  return [['tpm2'], ['tang'], ['threshold'], ['custom', 'pin']].some((path) => getIn(clevis, path));
}

const flatcar: Variant = {
  label: 'Flatcar',
  versions: [
    { version: '1.0.0', level: 4, ignition: 3 },
    { version: '1.1.0', level: 5, ignition: 4, butane: 18 },
  ],
  sections: [],
  forbids: [
    {
      path: 'storage.luks.clevis',
      why: 'Flatcar has no Clevis in this spec. Use a `key_file` instead.',
      // Butane before 0.19 lets a section that unlocks nothing through.
      code: (clevis) => (unlocks(clevis) ? 'clevis-on-flatcar' : 'idle-clevis'),
    },
  ],
  rules: [],
};

/** These systems lay their disks out when the image is built or installed, before Ignition runs. */
const fixedByImage: Restriction[] = [
  ...['disks', 'raid', 'luks', 'filesystems'].map((key) => ({
    path: `storage.${key}`,
    why: 'The image decides the disk layout, so set it where the image is built.',
  })),
  { path: 'kernel_arguments', why: 'Set kernel arguments where the image is built.' },
];

const r4e: Variant = {
  label: 'RHEL for Edge',
  versions: [
    { version: '1.0.0', level: 4, ignition: 3, butane: 17 },
    { version: '1.1.0', level: 5, ignition: 4, butane: 18 },
  ],
  sections: [],
  forbids: fixedByImage,
  rules: [],
};

const fiot: Variant = {
  label: 'Fedora IoT',
  versions: [{ version: '1.0.0', level: 5, ignition: 4, butane: 19 }],
  sections: [],
  forbids: fixedByImage,
  rules: [],
};

/** OpenShift 4.`first` to 4.`last`, which differ only in their restrictions and rules. */
function openshiftVersions(first: number, last: number, base: Omit<Version, 'version'>): Version[] {
  return Array.from({ length: last - first + 1 }, (_, at) => ({ version: `4.${first + at}.0`, ...base }));
}

const degrades = "The Machine Config Operator can't change it on a running node, and degrades the node.";

const accountKeys = [
  ...['gecos', 'groups', 'home_dir', 'no_create_home', 'no_log_init', 'no_user_group'],
  ...['primary_group', 'shell', 'should_exist', 'system', 'uid'],
];

const openshift: Variant = {
  label: 'OpenShift',
  versions: [
    ...openshiftVersions(8, 13, { level: 3, ignition: 2 }),
    ...openshiftVersions(14, 18, { level: 5, ignition: 4 }),
    ...openshiftVersions(19, 22, { level: 6, ignition: 5 }),
  ],
  sections: ['metadata', 'openshift', 'boot_device', 'grub'],
  forbids: [
    { path: 'kernel_arguments', why: 'Use `openshift.kernel_arguments`, which also reaches running nodes.' },
    { path: 'passwd.groups', why: degrades },
    ...accountKeys.map((key) => ({ path: `passwd.users.${key}`, why: degrades })),
    { path: 'passwd.users.password_hash', why: 'It needs 4.13.0 or later.', before: '4.13.0' },
    { path: 'passwd.users.name', why: 'The only user is `core`.', refuses: (name) => name !== 'core' },
    { path: 'storage.directories', why: `${degrades} A file's folders are made for it.` },
    { path: 'storage.links', why: degrades },
    {
      path: 'storage.files.append',
      why: 'The Machine Config Operator writes only whole files, which also rules out `grub`.',
      shorthand: 'grub',
    },
    {
      path: 'storage.files.contents.source',
      why: 'The Machine Config Operator downloads nothing. Use `inline`, `local` or a data URL.',
      refuses: (url) => !/^data:/i.test(String(url)),
    },
    { path: 'storage.files.contents.http_headers', why: 'The Machine Config Operator downloads nothing.' },
    {
      path: 'storage.files.contents.compression',
      why: 'Before 4.10.0, a running node gets the file still packed.',
      allowsEmpty: true,
      before: '4.10.0',
    },
    {
      path: 'storage.files.mode',
      why: "The Machine Config Operator can't read setuid, setgid or sticky bits.",
      refuses: (mode) => Number(mode) > 0o777,
      since: '4.10.0',
    },
    {
      path: 'storage.filesystems.format',
      why: "RHCOS has no btrfs, and the Machine Config Operator can't read `none`.",
      refuses: (format) => format === 'btrfs' || format === 'none',
    },
  ],
  rules: [
    { name: 'stock-partitions' },
    { name: 'machine-config' },
    { name: 'cex-key-argument', since: '4.19.0' },
    { name: 'fips-cipher', before: '4.20.0' },
  ],
  wrapper: 'MachineConfig',
};

/** In the form's order. */
export const variants: Readonly<Record<VariantId, Variant>> = { flatcar, fcos, openshift, r4e, fiot };

export const variantIds = Object.keys(variants) as VariantId[];

export function variantNamed(name: unknown): Variant | undefined {
  return variantIds.includes(name as VariantId) ? variants[name as VariantId] : undefined;
}

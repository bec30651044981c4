import { z } from 'zod';
import {
  type FieldSchema,
  type GroupSchema,
  group,
  list,
  number,
  select,
  text,
  type ValueOf,
} from './builders.ts';
import type { Cloud } from './templating/clouds.ts';
import { blockLabel } from './templating/terraform.ts';

/** What a platform has where its field is empty. */
export const platformDefaults = {
  vm: { memory: 2048, cpus: 2 },
  qemu: { ssh_port: 2222 },
  libvirt: { disk_size: 20, network: 'default' },
  access: { open_to: '0.0.0.0/0' },
  aws: { instance_type: 't3.small', disk_size: 20 },
  google: { zone: 'us-central1-a', machine_type: 'e2-small', disk_size: 20 },
  azure: { location: 'westeurope', size: 'Standard_B2s' },
  hetzner: { location: 'fsn1', server_type: 'cx23' },
  proxmox: { host: 'pve', file_storage: 'local', disk_storage: 'local-lvm', bridge: 'vmbr0', disk_size: 20 },
};
const usual = platformDefaults;

const positive = z.int().min(1, 'Enter a whole number above 0.');
const port = z.int().min(1, 'Enter a port, from 1 to 65535.').max(65_535, 'Enter a port, from 1 to 65535.');

const vm = {
  memory: number({ label: 'Memory', unit: 'MiB', default: usual.vm.memory, check: positive }),
  cpus: number({ label: 'CPUs', default: usual.vm.cpus, check: positive }),
};

const access = {
  open_to: text({
    label: 'Reachable from',
    help: 'The addresses that may reach SSH and the other ports.',
    default: usual.access.open_to,
    check: z.cidrv4('Enter a range of addresses, such as 203.0.113.7/32.'),
    expression: true,
  }),
  ports: list(number({ label: 'Port', check: port }), { label: 'TCP ports besides SSH' }),
};

function diskSize(size: number): FieldSchema<number> {
  return number({ label: 'Disk size', unit: 'GB', default: size, check: positive });
}

function argument(label: string, value: string, help?: string) {
  return text({ label, help, default: value, expression: true });
}

const installDisk = text({
  label: 'Install on',
  help: 'Fedora CoreOS erases this disk and installs itself, without asking. Left empty, it runs from memory. A column named `disk` in the nodes table overrides this.',
  example: '/dev/sda',
  check: z.string().regex(/^\/dev\/[\w./:+@-]+$/, 'Enter a device, such as /dev/sda.'),
});

export const scripted = {
  qemu: group(
    {
      ...vm,
      ssh_port: number({
        label: 'SSH port',
        help: 'On 127.0.0.1. Each further node takes the next port, here and below.',
        default: usual.qemu.ssh_port,
        check: port,
      }),
      forward: list(
        text({
          label: 'Host port:guest port',
          example: '8080:80',
          check: z.string().regex(/^\d{1,5}:\d{1,5}$/, 'Enter two ports, such as 8080:80.'),
        }),
        { label: 'Other forwarded ports', paste: 'words' },
      ),
    },
    { label: 'QEMU', help: 'A script that boots a throwaway VM in your terminal.', optional: true },
  ),
  libvirt: group(
    {
      ...vm,
      disk_size: diskSize(usual.libvirt.disk_size),
      network: text({ label: 'Network', default: usual.libvirt.network }),
    },
    { label: 'libvirt', help: 'A script that creates a lasting VM with `virt-install`.', optional: true },
  ),
  iso: group(
    { disk: installDisk },
    { label: 'Bare metal: ISO', help: 'A script that makes an image to boot from USB.', optional: true },
  ),
  ipxe: group(
    {
      url: text({
        label: 'Served at',
        help: 'Where the machines will find the folder that the script fills.',
        example: 'http://192.0.2.1:8000',
        required: true,
        check: z.string().regex(/^(https?|tftp):\/\/[^\s?#]+$/, 'Enter an http, https or tftp address.'),
      }),
      disk: installDisk,
    },
    { label: 'Bare metal: iPXE', help: 'Boot scripts, and a folder to serve.', optional: true },
  ),
  install: group(
    {},
    {
      label: 'Bare metal: install to disk',
      help: 'A script to run on the machine, from a live or rescue system.',
      optional: true,
    },
  ),
  seed: group(
    {},
    {
      label: 'NoCloud seed',
      help: 'A script that packs the config into an image, for any hypervisor to attach as a CD-ROM.',
      optional: true,
    },
  ),
};

export const clouds = {
  aws: group(
    {
      instance_type: argument('Instance type', usual.aws.instance_type),
      disk_size: diskSize(usual.aws.disk_size),
      ...access,
    },
    { label: 'AWS', help: "Terraform for instances in your region's default VPC.", optional: true },
  ),
  google: group(
    {
      zone: argument('Zone', usual.google.zone),
      machine_type: argument('Machine type', usual.google.machine_type),
      disk_size: diskSize(usual.google.disk_size),
      ...access,
    },
    { label: 'Google Cloud', help: 'Terraform for instances in a network of their own.', optional: true },
  ),
  azure: group(
    {
      location: argument('Region', usual.azure.location),
      size: argument('Size', usual.azure.size),
      ...access,
    },
    {
      label: 'Azure',
      help: 'Terraform for VMs in a resource group of their own.',
      optional: true,
    },
  ),
  hetzner: group(
    {
      location: argument('Location', usual.hetzner.location),
      server_type: argument('Server type', usual.hetzner.server_type),
      ...access,
    },
    {
      label: 'Hetzner Cloud',
      help: 'Terraform for servers and a firewall.',
      optional: true,
    },
  ),
  proxmox: group(
    {
      host: argument('Proxmox node', usual.proxmox.host),
      ...vm,
      disk_size: diskSize(usual.proxmox.disk_size),
      disk_storage: argument('Storage for disks', usual.proxmox.disk_storage),
      file_storage: argument(
        'Storage for the image and configs',
        usual.proxmox.file_storage,
        'It must allow the content types Import and Snippets.',
      ),
      bridge: argument('Bridge', usual.proxmox.bridge),
    },
    { label: 'Proxmox VE', help: 'Terraform for VMs, with the bpg/proxmox provider.', optional: true },
  ),
};

export type ScriptedId = keyof typeof scripted;
export type CloudId = keyof typeof clouds;
export type PlatformId = ScriptedId | CloudId;

export const cloudIds = Object.keys(clouds) as CloudId[];
const platforms = { ...scripted, ...clouds };
const platformIds = Object.keys(platforms) as PlatformId[];

export const systemNames = {
  flatcar: 'Flatcar',
  fcos: 'Fedora CoreOS',
  ubuntu: 'Ubuntu 24.04',
  debian: 'Debian 13',
};

export type System = keyof typeof systemNames;
export type IgnitionSystem = 'flatcar' | 'fcos';

export function hasIgnition(system: System): system is IgnitionSystem {
  return system === 'flatcar' || system === 'fcos';
}

/** For a config that doesn't name its system. */
export const image = select(['ubuntu', 'debian'], {
  label: 'Image',
  help: 'What the machine boots.',
  default: 'ubuntu',
  optionLabels: systemNames,
  when: (values) => ![undefined, 'seed'].includes(platformOf(values)),
});

const name = text({
  label: 'Machine name',
  help: "The resource's name, if left empty. Nodes go by their own names.",
  check: blockLabel,
  when: (values) => platformOf(values) !== undefined,
});

type Fields = typeof platforms & { image: typeof image; name: typeof name };

export type RunsOnValues = { [Key in keyof Fields]?: ValueOf<Fields[Key]> };

/** The choice among a kind's platforms. */
export function runsOnField(fields: Partial<Fields>, targets?: readonly string[]): GroupSchema<RunsOnValues> {
  return group({ ...fields, name } as Fields, {
    label: 'Runs on',
    help: 'Writes the next step: a script or Terraform code that boots a machine from this config.',
    targets,
    // Its settings are Terraform code or a script's, whatever the config is.
    scope: (_, { target }) => ({ target }),
    choices: [{ label: 'Platform', keys: platformIds.filter((id) => id in fields) }],
  });
}

export type SettingsOf<Id extends PlatformId> = NonNullable<RunsOnValues[Id]>;

export function platformOf(values: Partial<Record<PlatformId, unknown>> = {}): PlatformId | undefined {
  return platformIds.find((id) => values[id] !== undefined);
}

export function platformLabelOf(values: RunsOnValues | undefined): string | undefined {
  const id = platformOf(values);
  return id && platforms[id].label;
}

interface PlatformFacts {
  /** Whose limit on user data holds. */
  cloud?: Cloud;
  /** The boot disk first. */
  disks: string[];
  /** The first interface, where the platform settles its name. */
  interfaces?: Record<IgnitionSystem, string>;
}

const bareMetal = { disks: ['/dev/sda', '/dev/sdb', '/dev/nvme0n1', '/dev/nvme1n1'] };
const [virtio, scsi] = [
  ['/dev/vda', '/dev/vdb'],
  ['/dev/sda', '/dev/sdb'],
];

export const platformFacts: Record<PlatformId, PlatformFacts> = {
  qemu: { disks: virtio, interfaces: { flatcar: 'eth0', fcos: 'ens3' } },
  libvirt: { disks: virtio, interfaces: { flatcar: 'eth0', fcos: 'enp1s0' } },
  iso: bareMetal,
  ipxe: bareMetal,
  install: bareMetal,
  seed: { disks: [...virtio, ...scsi] },
  aws: {
    cloud: 'ec2',
    disks: ['/dev/nvme0n1', '/dev/nvme1n1'],
    interfaces: { flatcar: 'eth0', fcos: 'ens5' },
  },
  google: { cloud: 'gce', disks: scsi, interfaces: { flatcar: 'eth0', fcos: 'ens4' } },
  azure: {
    cloud: 'azure',
    disks: ['/dev/disk/azure/root', '/dev/disk/azure/scsi1/lun0'],
    interfaces: { flatcar: 'eth0', fcos: 'eth0' },
  },
  hetzner: { cloud: 'hetzner', disks: scsi, interfaces: { flatcar: 'eth0', fcos: 'enp1s0' } },
  proxmox: { disks: scsi, interfaces: { flatcar: 'eth0', fcos: 'ens18' } },
};

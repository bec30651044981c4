import type { Values } from '../../formats/path.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import { dockerService, quadlet } from './ignition.ts';
import { fcos, file, flatcar, passwd } from './ignition-parts.ts';
import type { Preset } from './preset.ts';

const flatcarWeb = {
  ...flatcar,
  systemd: { units: [{ name: 'web.service', enabled: true, contents: dockerService }] },
  passwd,
};
const fcosWeb = {
  ...fcos,
  storage: { files: [file('/etc/containers/systemd/web.container', quadlet)] },
  passwd,
};

function named(header: Values, hostname: string): Values {
  return {
    ...header,
    storage: { files: [file('/etc/hostname', `${hostname}\n`, { overwrite: true })] },
    passwd,
  };
}

function resources(name: string, target: string, values: IgnitionValues): Preset['resources'] {
  return [{ kind: 'ignition', name, target, values: { ...values, pretty_print: true } }];
}

const qemu = { forward: ['8080:80'] };

/** Configs that come with their next step. */
export const platformPresets: Preset[] = [
  {
    id: 'flatcar-qemu',
    title: 'Flatcar in QEMU',
    description: 'A web server, and a script that boots it on your own computer.',
    resources: resources('web', 'butane', { config: flatcarWeb, runsOn: { qemu } }),
  },
  {
    id: 'fcos-qemu',
    title: 'Fedora CoreOS in QEMU',
    description: 'A web server, and a script that boots it on your own computer.',
    resources: resources('web', 'butane', { config: fcosWeb, runsOn: { qemu } }),
  },
  {
    id: 'flatcar-proxmox',
    title: 'Flatcar on Proxmox VE',
    description: 'Terraform for the image, and for a VM for each row of a table.',
    resources: resources('lab', 'ct-0.14', {
      config: named(flatcar, '${name}'),
      template: {
        enabled: true,
        variables: [{ name: 'name', value: { expr: 'each.key' } }],
        nodes: [{ name: 'node1' }, { name: 'node2' }],
      },
      runsOn: { proxmox: {} },
    }),
  },
  {
    id: 'fcos-hetzner',
    title: 'Fedora CoreOS on Hetzner Cloud',
    description: 'A web server behind a firewall in Terraform, and a script that makes its image.',
    resources: resources('web', 'ct-0.14', { config: fcosWeb, runsOn: { hetzner: { ports: [80] } } }),
  },
  {
    id: 'flatcar-bare-metal',
    title: 'Flatcar on bare metal',
    description: "A named machine, and a script that installs it on the machine's disk.",
    resources: resources('server', 'butane', { config: named(flatcar, 'server'), runsOn: { install: {} } }),
  },
];

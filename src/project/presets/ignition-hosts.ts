import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import type { Resource } from '../../schemas/resource.ts';
import { fcos, file, flatcar, passwd } from './ignition-parts.ts';
import type { Preset } from './preset.ts';

function container(name: string, ...settings: string[]) {
  const text = `[Unit]
Wants=network-online.target
After=network-online.target

[Container]
ContainerName=${name}
${settings.join('\n')}
AutoUpdate=registry

[Service]
Restart=always
TimeoutStartSec=900

[Install]
WantedBy=multi-user.target
`;
  return file(`/etc/containers/systemd/${name}.container`, text);
}

const keyfile = `[connection]
id=enp1s0
type=ethernet
interface-name=enp1s0

[ipv4]
method=manual
may-fail=false
address1=192.168.1.10/24
gateway=192.168.1.1
dns=192.168.1.1;
`;

const rebootWindow = `[updates]
strategy = "periodic"

[[updates.periodic.window]]
days = ["Sun"]
start_time = "03:00"
length_minutes = 60
`;

const homeLab: IgnitionValues = {
  config: {
    ...fcos,
    passwd,
    storage: {
      files: [
        file('/etc/hostname', 'homelab\n', { overwrite: true }),
        file('/etc/NetworkManager/system-connections/enp1s0.nmconnection', keyfile, { mode: 0o600 }),
        container(
          'jellyfin',
          'Image=docker.io/jellyfin/jellyfin:latest',
          'PublishPort=8096:8096',
          'Volume=jellyfin-config:/config',
          'Volume=/var/mnt/data:/media:ro,z',
        ),
        container(
          'home-assistant',
          'Image=ghcr.io/home-assistant/home-assistant:stable',
          'Network=host',
          'Volume=home-assistant-config:/config',
        ),
        container(
          'uptime-kuma',
          'Image=docker.io/louislam/uptime-kuma:1',
          'PublishPort=3001:3001',
          'Volume=uptime-kuma-data:/app/data',
        ),
        file('/etc/zincati/config.d/55-updates-strategy.toml', rebootWindow),
      ],
      disks: [{ device: '/dev/sdb', partitions: [{ label: 'data', number: 1 }] }],
      filesystems: [
        {
          device: '/dev/disk/by-partlabel/data',
          format: 'xfs',
          path: '/var/mnt/data',
          with_mount_unit: true,
        },
      ],
    },
    systemd: { units: [{ name: 'podman-auto-update.timer', enabled: true }] },
  },
  pretty_print: true,
};

const k3sImage = 'k3s-v1.32.2+k3s1-x86-64.raw';
const k3sServer = '192.168.1.21';

const networkdUnit = `[Match]
Name=eth0

[Network]
Address=\${ip}/24
Gateway=192.168.1.1
DNS=192.168.1.1
`;

/** `nodes` gives each node's address by its name. */
function k3sNodes(name: string, unit: string, settings: string, nodes: Record<string, string>): Resource {
  const image = `/opt/extensions/k3s/${k3sImage}`;
  const storage = {
    files: [
      file('/etc/hostname', '${name}\n', { overwrite: true }),
      file('/etc/systemd/network/10-eth0.network', networkdUnit),
      {
        path: image,
        mode: 0o644,
        contents: { source: `https://extensions.flatcar.org/extensions/${k3sImage}` },
      },
      file('/etc/rancher/k3s/config.yaml', `${settings}token: \${k3s_token}\n`, { mode: 0o600 }),
    ],
    links: [
      { path: '/etc/extensions/k3s.raw', target: image },
      {
        path: `/etc/systemd/system/multi-user.target.wants/${unit}`,
        target: `/usr/local/lib/systemd/system/${unit}`,
        overwrite: true,
      },
    ],
  };
  const values: IgnitionValues = {
    config: { ...flatcar, passwd, storage },
    template: {
      enabled: true,
      variables: [
        { name: 'name', value: { expr: 'each.key' } },
        { name: 'ip' },
        { name: 'k3s_token', secret: true },
      ],
      nodes: Object.entries(nodes).map(([node, ip]) => ({ name: node, values: [{ key: 'ip', value: ip }] })),
    },
    pretty_print: true,
  };
  return { kind: 'ignition', name, target: 'ct-0.14', values };
}

export const hostPresets: Preset[] = [
  {
    id: 'home-lab',
    title: 'A home-lab server',
    description:
      'Fedora CoreOS with three containers, a static address, a data disk and a weekly window for updates.',
    resources: [{ kind: 'ignition', name: 'homelab', target: 'butane', values: homeLab }],
  },
  {
    id: 'k3s-cluster',
    title: 'A three-node k3s cluster',
    description:
      'Flatcar with the k3s extension: a server, and a table of agents. Their token is a secret that is never stored.',
    resources: [
      k3sNodes('server', 'k3s.service', '', { k3s1: k3sServer }),
      k3sNodes('agents', 'k3s-agent.service', `server: https://${k3sServer}:6443\n`, {
        k3s2: '192.168.1.22',
        k3s3: '192.168.1.23',
      }),
    ],
  },
];

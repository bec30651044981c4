import type { Values } from '../../formats/path.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import { hostPresets } from './ignition-hosts.ts';
import { fcos, file, flatcar, passwd } from './ignition-parts.ts';
import type { Preset } from './preset.ts';

function preset(id: string, title: string, description: string, name: string, config: Values): Preset {
  const values: IgnitionValues = { config: { ...config, passwd }, pretty_print: true };
  return { id, title, description, resources: [{ kind: 'ignition', name, target: 'butane', values }] };
}

export const dockerService = `[Unit]
Description=Web server
Requires=docker.service
Wants=network-online.target
After=docker.service network-online.target

[Service]
ExecStartPre=-/usr/bin/docker rm --force web
ExecStart=/usr/bin/docker run --name web --publish 80:80 docker.io/library/nginx:stable
ExecStop=/usr/bin/docker stop web
Restart=always
RestartSec=5

[Install]
WantedBy=multi-user.target
`;

export const quadlet = `[Unit]
Description=Web server
Wants=network-online.target
After=network-online.target

[Container]
ContainerName=web
Image=docker.io/library/nginx:stable
PublishPort=80:80

[Service]
Restart=always
TimeoutStartSec=900

[Install]
WantedBy=multi-user.target
`;

function dataDisk(path: string, format: string): Values {
  return {
    disks: [{ device: '/dev/vdb', partitions: [{ number: 1, label: 'data' }] }],
    filesystems: [{ device: '/dev/disk/by-partlabel/data', format, path, with_mount_unit: true }],
  };
}

const networkdUnit = `[Match]
Name=eth0

[Network]
Address=192.0.2.10/24
Gateway=192.0.2.1
DNS=192.0.2.1
`;

const keyfile = `[connection]
id=ens2
type=ethernet
interface-name=ens2

[ipv4]
method=manual
address1=192.0.2.10/24,192.0.2.1
dns=192.0.2.1;
may-fail=false
`;

const etcdSettings = [
  'ETCD_NAME=${name}',
  'ETCD_LISTEN_CLIENT_URLS=http://${ip}:2379,http://127.0.0.1:2379',
  'ETCD_ADVERTISE_CLIENT_URLS=http://${ip}:2379',
  'ETCD_LISTEN_PEER_URLS=http://${ip}:2380',
  'ETCD_INITIAL_ADVERTISE_PEER_URLS=http://${ip}:2380',
  'ETCD_INITIAL_CLUSTER=${initial_cluster}',
].map((setting) => `Environment=${setting}\n`);

const etcdQuadlet = `[Unit]
Description=etcd
Wants=network-online.target
After=network-online.target

[Container]
ContainerName=etcd
Image=quay.io/coreos/etcd:v3.5.13
Network=host
Volume=/var/lib/etcd:/var/lib/etcd:Z
Environment=ETCD_DATA_DIR=/var/lib/etcd
${etcdSettings.join('')}
[Service]
Restart=always
TimeoutStartSec=900

[Install]
WantedBy=multi-user.target
`;

/** Locksmith keeps its lock through etcd's version 2 API, which is off by default. */
const etcdDropin = `[Service]\n${etcdSettings.join('')}Environment=ETCD_ENABLE_V2=true\n`;

const rebootWindow = `# Each node has a day of its own, so that the other two keep the quorum.
[updates]
strategy = "periodic"

[[updates.periodic.window]]
days = ["\${reboot_day}"]
start_time = "04:00"
length_minutes = 60
`;

/** `columns` are further variables, with a value for each of the three nodes. */
function etcdCluster(
  id: string,
  system: string,
  config: Values,
  columns: Record<string, string[]> = {},
): Preset {
  const table = Object.entries({ ip: ['10.0.0.11', '10.0.0.12', '10.0.0.13'], ...columns });
  const values: IgnitionValues = {
    config: { ...config, passwd },
    template: {
      enabled: true,
      variables: [
        { name: 'name', value: { expr: 'each.key' } },
        ...table.map(([name]) => ({ name })),
        {
          name: 'initial_cluster',
          value: { expr: 'join(",", [for name, node in local.nodes : "${name}=http://${node.ip}:2380"])' },
        },
      ],
      nodes: [1, 2, 3].map((number) => ({
        name: `etcd${number}`,
        values: table.map(([key, cells]) => ({ key, value: cells[number - 1] })),
      })),
      table: 'nodes',
    },
    pretty_print: true,
    strict: true,
  };
  return {
    id,
    title: `${system}: three-node etcd cluster`,
    description:
      'One Terraform template and a table of nodes, for a private network with known addresses. They reboot in turn to update.',
    resources: [{ kind: 'ignition', name: 'etcd', target: 'ct-0.14', values }],
  };
}

const hostname = file('/etc/hostname', '${name}\n', { overwrite: true });

const chrony = `pool time.example.com iburst
makestep 1.0 3
rtcsync
driftfile /var/lib/chrony/drift
`;

function machineConfig(id: string, title: string, description: string, name: string, config: Values): Preset {
  const metadata = { name, labels: [{ key: 'machineconfiguration.openshift.io/role', value: 'worker' }] };
  const values: IgnitionValues = {
    file: `${name}.bu`,
    config: { variant: 'openshift', version: '4.18.0', metadata, ...config },
  };
  return { id, title, description, resources: [{ kind: 'ignition', name, target: 'butane', values }] };
}

function edgeDevice(id: string, system: string, header: Values): Preset {
  const files = [
    file('/etc/hostname', 'device-1\n', { overwrite: true }),
    file('/etc/sudoers.d/core', 'core ALL=(ALL) NOPASSWD: ALL\n', { mode: 0o440 }),
  ];
  const description = 'A name for the device, and a user who logs in with a key and may use sudo.';
  return preset(id, `${system}: first login`, description, 'device', { ...header, storage: { files } });
}

const ctWorker: IgnitionValues = {
  file: 'worker.yaml',
  config: { passwd },
  snippets: [
    {
      file: 'units.yaml',
      config: { systemd: { units: [{ name: 'web.service', enabled: true, contents: dockerService }] } },
    },
    {
      file: 'storage.yaml',
      config: { storage: { files: [file('/etc/motd.d/role.conf', 'worker\n', { filesystem: 'root' })] } },
    },
  ],
  platform: 'ec2',
  pretty_print: false,
  terraform: { rootPaths: true, instance: {} },
};

export const ignitionPresets: Preset[] = [
  preset(
    'flatcar-container',
    'Flatcar: a container as a service',
    'A systemd unit that keeps a Docker container running.',
    'web',
    { ...flatcar, systemd: { units: [{ name: 'web.service', enabled: true, contents: dockerService }] } },
  ),
  preset(
    'fcos-container',
    'Fedora CoreOS: a container as a service',
    'A Quadlet file, from which Podman makes the systemd unit.',
    'web',
    { ...fcos, storage: { files: [file('/etc/containers/systemd/web.container', quadlet)] } },
  ),
  preset(
    'flatcar-data-disk',
    'Flatcar: a data disk',
    'Partitions and formats a second disk, and mounts it at each boot.',
    'storage',
    { ...flatcar, storage: dataDisk('/var/lib/data', 'ext4') },
  ),
  preset(
    'fcos-data-disk',
    'Fedora CoreOS: a data disk',
    'Partitions and formats a second disk, and mounts it under /var at each boot.',
    'storage',
    { ...fcos, storage: dataDisk('/var/lib/data', 'xfs') },
  ),
  preset(
    'flatcar-static-address',
    'Flatcar: a static address',
    'A systemd-networkd unit with a fixed address, gateway and name server.',
    'server',
    { ...flatcar, storage: { files: [file('/etc/systemd/network/00-eth0.network', networkdUnit)] } },
  ),
  preset(
    'fcos-static-address',
    'Fedora CoreOS: a static address',
    'A NetworkManager keyfile with a fixed address, gateway and name server.',
    'server',
    {
      ...fcos,
      storage: {
        files: [file('/etc/NetworkManager/system-connections/ens2.nmconnection', keyfile, { mode: 0o600 })],
      },
    },
  ),
  etcdCluster('flatcar-etcd', 'Flatcar', {
    ...flatcar,
    storage: {
      files: [hostname, file('/etc/flatcar/update.conf', 'REBOOT_STRATEGY=etcd-lock\n', { overwrite: true })],
    },
    systemd: {
      units: [
        {
          name: 'etcd-member.service',
          enabled: true,
          dropins: [{ name: '20-cluster.conf', contents: etcdDropin }],
        },
      ],
    },
  }),
  etcdCluster(
    'fcos-etcd',
    'Fedora CoreOS',
    {
      ...fcos,
      storage: {
        directories: [{ path: '/var/lib/etcd', mode: 0o700 }],
        files: [
          hostname,
          file('/etc/containers/systemd/etcd.container', etcdQuadlet),
          file('/etc/zincati/config.d/55-updates-strategy.toml', rebootWindow),
        ],
      },
    },
    { reboot_day: ['Tue', 'Wed', 'Thu'] },
  ),
  ...hostPresets,
  machineConfig(
    'openshift-chrony',
    'OpenShift: time servers for the workers',
    'A MachineConfig that replaces chrony.conf, ready for oc apply.',
    '99-worker-chrony',
    { storage: { files: [file('/etc/chrony.conf', chrony, { overwrite: true })] } },
  ),
  machineConfig(
    'openshift-kernel',
    'OpenShift: kernel settings for the workers',
    'A MachineConfig with a kernel argument, and a module to load at boot.',
    '99-worker-kernel',
    {
      storage: { files: [file('/etc/modules-load.d/sctp.conf', 'sctp\n', { overwrite: true })] },
      openshift: { kernel_arguments: ['transparent_hugepage=madvise'] },
    },
  ),
  edgeDevice('r4e-device', 'RHEL for Edge', { variant: 'r4e', version: '1.1.0' }),
  edgeDevice('fiot-device', 'Fedora IoT', { variant: 'fiot', version: '1.0.0' }),
  {
    id: 'ct-worker',
    isOlder: true,
    title: 'Container Linux worker on EC2',
    description: 'A config and two snippets through terraform-provider-ct 0.3, in Terraform 0.11 syntax.',
    resources: [{ kind: 'ignition', name: 'worker', target: 'ct-0.3', values: ctWorker }],
  },
];

import type { CloudConfigValues } from '../../schemas/cloud-config/resource.ts';
import type { Preset } from './preset.ts';

const webUnit = `[Unit]
Description=Web server
After=docker.service
Requires=docker.service

[Service]
ExecStartPre=-/usr/bin/docker rm --force web
ExecStart=/usr/bin/docker run --name web --publish 80:80 \\
  --volume /srv/www:/usr/share/nginx/html:ro docker.io/library/nginx:stable
ExecStop=/usr/bin/docker stop web
Restart=always
`;

const webServer: CloudConfigValues = {
  hostname: 'web1',
  write_files: [
    { path: '/srv/www/index.html', permissions: 0o644, content: '<p>Served from $private_ipv4</p>\n' },
  ],
  units: [{ name: 'web.service', command: 'start', content: webUnit }],
  update: { 'reboot-strategy': 'reboot' },
  locksmith: { 'window-start': 'Sun 04:00', 'window-length': '1h' },
  cloud: 'ec2',
};

const staticNetwork = `[Match]
Name=eth0

[Network]
Address=\${address}/24
Gateway=10.0.0.1
DNS=10.0.0.1
`;

const bareMetal: CloudConfigValues = {
  hostname: '${name}',
  manage_etc_hosts: 'localhost',
  units: [{ name: '10-static.network', content: staticNetwork }],
  update: { 'reboot-strategy': 'off' },
  cloud: 'bare-metal',
  template: {
    enabled: true,
    variables: [{ name: 'name', value: { expr: 'each.key' } }, { name: 'address' }],
    nodes: [1, 2, 3].map((n) => ({ name: `node${n}`, values: [{ key: 'address', value: `10.0.0.1${n}` }] })),
  },
};

const cluster2016: CloudConfigValues = {
  etcd2: {
    'discovery-srv': 'example.com',
    name: '$private_ipv4',
    'advertise-client-urls': 'http://$private_ipv4:2379',
    'initial-advertise-peer-urls': 'http://$private_ipv4:2380',
    'listen-client-urls': 'http://0.0.0.0:2379',
    'listen-peer-urls': 'http://$private_ipv4:2380',
  },
  fleet: { public_ip: '$private_ipv4', metadata: 'role=worker' },
  flannel: { config: '{ "Network": "10.2.0.0/16" }', interface: '$private_ipv4' },
  update: { 'reboot-strategy': 'etcd-lock' },
  units: [{ name: 'docker.service', command: 'start' }],
  cloud: 'ec2',
};

export const cloudConfigPresets: Preset[] = [
  {
    id: 'cloud-config-web',
    isOlder: true,
    title: 'Web server from a cloud-config',
    description: 'A container as a service, a file for it, and a weekly reboot window.',
    resources: [{ kind: 'cloud-config', name: 'web', target: 'cloudinit', values: webServer }],
  },
  {
    id: 'cloud-config-nodes',
    isOlder: true,
    title: 'Three nodes with static addresses',
    description: 'One cloud-config template, and a table with a row for each machine.',
    resources: [{ kind: 'cloud-config', name: 'nodes', target: 'cloudinit', values: bareMetal }],
  },
  {
    id: 'cloud-config-module',
    isOlder: true,
    title: 'etcd2, fleet and flannel cluster',
    description: 'A call of the 2016 Terraform module, beside the cloud-config that it yields.',
    resources: [{ kind: 'cloud-config', name: 'cluster', target: 'module-2016', values: cluster2016 }],
  },
];

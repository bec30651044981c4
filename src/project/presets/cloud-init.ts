import type { CloudInitValues } from '../../schemas/cloud-init/definition.ts';
import type { Preset } from './preset.ts';

const webServer: CloudInitValues = {
  hostname: 'web1',
  packages: ['nginx'],
  package_upgrade: true,
  write_files: [{ path: '/var/www/html/index.html', defer: true, content: '<p>Set up by cloud-init</p>\n' }],
  runcmd: [{ line: 'systemctl enable --now nginx' }],
  terraform: { omit: true },
};

const dockerHosts: CloudInitValues = {
  hostname: '${name}',
  users: [{ name: 'default' }, { name: 'deploy', groups: ['docker'], shell: '/bin/bash' }],
  packages: ['docker.io'],
  write_files: [{ path: '/etc/docker/daemon.json', content: '{ "data-root": "/srv/docker" }\n' }],
  fs_setup: [{ device: '${disk}', filesystem: 'ext4', label: 'data' }],
  mounts: [{ device: 'LABEL=data', path: '/srv' }],
  template: {
    enabled: true,
    variables: [{ name: 'name', value: { expr: 'each.key' } }, { name: 'disk' }],
    nodes: [
      { name: 'docker1', values: [{ key: 'disk', value: '/dev/sdb' }] },
      { name: 'docker2', values: [{ key: 'disk', value: '/dev/vdb' }] },
    ],
  },
};

export const cloudInitPresets: Preset[] = [
  {
    id: 'cloud-init-web',
    title: 'Ubuntu web server',
    description: 'Upgrades the system, installs nginx and serves a page. Debian takes it too.',
    resources: [{ kind: 'cloud-init', name: 'web', target: 'cloud-init-26', values: webServer }],
  },
  {
    id: 'cloud-init-docker',
    title: 'Docker hosts with a data disk',
    description: 'A Terraform template with a row for each host, and a user for deployments.',
    resources: [{ kind: 'cloud-init', name: 'docker', target: 'cloud-init-26', values: dockerHosts }],
  },
];

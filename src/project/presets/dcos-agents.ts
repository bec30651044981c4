import type { Preset } from './preset.ts';

const hosts = ['192.0.2.21', '192.0.2.22', '192.0.2.23'];

export const dcosAgentsPresets: Preset[] = [
  {
    id: 'dcos-install',
    isOlder: true,
    title: 'Install DC/OS agents',
    description: 'Three private agents, installed over SSH by Terraform or straight from this page.',
    resources: [
      {
        kind: 'dcos-agents',
        name: 'private-agents',
        target: 'terraform-1.4',
        values: {
          agent_ips: hosts,
          dcos_install_mode: 'install',
          dcos_version: '1.13.5',
          bootstrap_private_ip: '192.0.2.10',
          os_user: 'centos',
        },
      },
    ],
  },
  {
    id: 'dcos-rolling-upgrade',
    isOlder: true,
    title: 'Rolling DC/OS upgrade',
    description: 'Upgrades agents one at a time, through a bastion.',
    resources: [
      {
        kind: 'dcos-agents',
        name: 'agents-upgrade',
        target: 'terraform-1.4',
        values: {
          agent_ips: hosts,
          dcos_install_mode: 'upgrade',
          dcos_version: '1.13.5',
          bootstrap_private_ip: '192.0.2.10',
          os_user: 'centos',
          bastion: { host: '198.51.100.5' },
        },
      },
    ],
  },
  {
    id: 'dcos-module',
    isOlder: true,
    title: 'DC/OS module call',
    description: 'The private agents module on Terraform 0.11, fed by an infrastructure module.',
    resources: [
      {
        kind: 'dcos-agents',
        name: 'dcos-private-agents-install',
        target: 'module-0.11',
        values: {
          agent_ips: [{ expr: 'module.dcos-infrastructure.private_agents.public_ips' }],
          num_agents: 2,
          dcos_install_mode: 'install',
          dcos_version: { expr: 'var.dcos_version' },
          bootstrap_private_ip: { expr: 'module.dcos-infrastructure.bootstrap.private_ip' },
          bootstrap_port: 80,
          os_user: { expr: 'module.dcos-infrastructure.private_agents.os_user' },
          module_version: '~> 0.1.0',
        },
      },
    ],
  },
];

import { z } from 'zod';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import { group, list, number, select, text, toggle, type ValueOf } from '../builders.ts';
import { childOf, type Field, groupOf } from '../field.ts';
import { hostCheck, identityFileCheck, portCheck, userCheck } from '../ssh.ts';
import { countCheck, upgradePathCheck, versionCheck, waitCheck } from './checks.ts';
import {
  currentTarget,
  defaults,
  isBeforeUpgrades,
  modes,
  moduleTarget,
  roles,
  usualUpgradePath,
} from './settings.ts';

const notInModule = 'The 0.11 module has no such input, so there only Run and the script use it.';

const bastion = group(
  {
    host: text({
      label: 'Bastion host',
      example: 'bastion.example.com',
      required: true,
      expression: true,
      check: hostCheck,
    }),
    user: text({
      label: 'Bastion user',
      help: "The agents' user, if left out.",
      example: 'deploy',
      expression: true,
      check: userCheck,
    }),
    port: number({
      label: 'Bastion port',
      help: "The agents' SSH port, if left out.",
      example: '22',
      expression: true,
      check: portCheck,
    }),
  },
  {
    label: 'Bastion',
    help: `A host to jump through, with the same key, where the agents can't be reached directly. ${notInModule}`,
    section: 'SSH',
    optional: true,
  },
);

const shape = {
  agent_ips: list(text({ label: 'Host', example: '10.0.4.21', expression: true, check: hostCheck }), {
    label: 'Hosts',
    help: 'The addresses to log in to. Paste a whole list at once. An expression may stand for several hosts.',
    section: 'Agents',
    required: true,
    expression: true,
    paste: 'words',
  }),
  agent_role: select(roles, {
    label: 'Role',
    help: 'Private agents run most tasks. Public agents take the tasks that face the internet.',
    section: 'Agents',
    default: defaults.agent_role,
    optionLabels: { private: 'Private agents', public: 'Public agents' },
  }),
  num_agents: number({
    label: 'Number of agents',
    help: "How many hosts to use, from the top of the list. Terraform needs it where the hosts don't exist yet at plan time.",
    section: 'Agents',
    example: '3',
    required: [moduleTarget],
    expression: true,
    check: countCheck,
  }),

  dcos_install_mode: select(modes, {
    label: 'Mode',
    help: 'An install leaves a host that already has DC/OS alone. An upgrade runs on every host.',
    section: 'DC/OS',
    default: defaults.dcos_install_mode,
    expression: true,
    optionLabels: { install: 'Install', upgrade: 'Upgrade' },
  }),
  dcos_version: text({
    label: 'Version',
    help: 'The version that the bootstrap node serves. It decides how an upgrade is done: 1.8 is removed and installed anew.',
    section: 'DC/OS',
    default: defaults.dcos_version,
    expression: true,
    check: versionCheck,
    suggestions: ['1.13.5', '1.12.4', '1.11.11', '1.10.11', '1.9.8', '1.8.9'],
  }),
  dcos_skip_checks: toggle({
    label: 'Skip health checks',
    help: 'Upgrades a host even where a DC/OS component on it is unhealthy. From 1.10 on.',
    section: 'DC/OS',
    default: defaults.dcos_skip_checks,
    expression: true,
  }),

  bootstrap_private_ip: text({
    label: 'Bootstrap address',
    help: 'Where the agents download the installer from, as they see it.',
    section: 'Bootstrap node',
    example: '10.0.0.10',
    required: true,
    expression: true,
    check: hostCheck,
  }),
  bootstrap_port: number({
    label: 'Bootstrap port',
    help: "The port of the bootstrap node's web server.",
    section: 'Bootstrap node',
    default: defaults.bootstrap_port,
    expression: true,
    check: portCheck,
  }),
  bootstrap_wait: number({
    label: 'Longest wait',
    help: `How long a host waits for the bootstrap node before it fails. ${notInModule}`,
    section: 'Bootstrap node',
    default: defaults.bootstrap_wait,
    unit: 'seconds',
    expression: true,
    check: waitCheck,
  }),
  upgrade_path: text({
    label: 'Path of the upgrade script',
    help: `A stock bootstrap node prints a new one each time, after "Node upgrade script URL". Only dcos-terraform copies the script to the default. ${notInModule}`,
    section: 'Bootstrap node',
    default: usualUpgradePath,
    check: upgradePathCheck,
    when: ({ dcos_install_mode: mode }) => mode !== undefined && mode !== 'install',
  }),

  os_user: text({
    label: 'User',
    help: 'The user to log in as. It needs `sudo` without a password.',
    section: 'SSH',
    default: defaults.os_user,
    required: [currentTarget],
    expression: true,
    check: userCheck,
    suggestions: ['centos', 'core', 'ec2-user'],
  }),
  ssh_port: number({
    label: 'SSH port',
    help: notInModule,
    section: 'SSH',
    default: 22,
    expression: true,
    check: portCheck,
  }),
  identity_file: text({
    label: 'Identity file',
    help: `The path of a private key on the machine that runs the install. Leave it out to use your SSH agent. ${notInModule}`,
    section: 'SSH',
    example: '~/.ssh/id_ed25519',
    expression: true,
    check: identityFileCheck,
  }),
  bastion,

  trigger: list(text({ label: 'Trigger', example: '2024-06-rollout', expression: true }), {
    label: 'Triggers',
    help: 'When one of these values changes, Terraform runs the script again on every host.',
    section: 'Terraform',
    expression: true,
  }),
  depends_on: list(text({ label: 'Value', example: 'module.masters.depends', expression: true }), {
    label: 'Wait for',
    help: 'Terraform starts on the agents only once it has these values, such as an output of the step that installs the masters.',
    section: 'Terraform',
    expression: true,
    newItem: { expr: '' },
  }),
  label: text({
    label: 'Name in Terraform',
    help: 'The name of the resource or module call. It follows the role, if left out.',
    section: 'Terraform',
    example: 'private_agents',
    check: z.string().regex(/^[A-Za-z_][\w-]*$/, 'Use letters, digits, - and _, and start with a letter.'),
  }),
  module_source: text({
    label: 'Module source',
    help: "The registry's module for this role, if left out.",
    section: 'Terraform',
    example: 'dcos-terraform/dcos-install-private-agents-remote-exec/null',
    targets: [moduleTarget],
  }),
  module_version: text({
    label: 'Module version',
    help: "A constraint on the module's own version.",
    section: 'Terraform',
    example: '~> 0.1.0',
    targets: [moduleTarget],
  }),
  syntax: select(['0.11', 'current'], {
    label: 'Syntax',
    help: 'How the module call is written: expressions inside `"${…}"`, or bare.',
    section: 'Terraform',
    default: '0.11',
    optionLabels: { '0.11': 'Terraform 0.11', current: 'Terraform 0.12 and later' },
    targets: [moduleTarget],
  }),
  file: text({
    label: 'File name',
    help: 'The file that the HCL is written to.',
    section: 'Terraform',
    default: defaults.file,
    check: z.string().regex(/^[^/\\\p{Cc}]+\.(tf|tofu)$/u, 'Enter a name that ends in .tf, with no folder.'),
  }),
};

export const dcosAgentsSchema = group(shape, {
  label: 'DC/OS agents',
  rules({ agent_ips: hosts, num_agents: count, dcos_install_mode: mode, dcos_version: version }) {
    const found: Diagnostic[] = [];
    const allLiteral = Array.isArray(hosts) && hosts.every((host) => typeof host === 'string');
    if (allLiteral && hosts.length > 0 && typeof count === 'number' && count > hosts.length) {
      found.push({
        severity: 'error',
        code: 'dcos-too-few-hosts',
        message: `This asks for ${count} agents, but the list has ${hosts.length}. Add hosts, or lower it.`,
        path: ['num_agents'],
        related: [['agent_ips']],
        fix: { title: `Set it to ${hosts.length}`, edits: [{ path: ['num_agents'], value: hosts.length }] },
      });
    }
    if (mode === 'upgrade' && typeof version === 'string' && isBeforeUpgrades(version)) {
      found.push({
        severity: 'error',
        code: 'dcos-no-upgrade',
        message: `There is no upgrade to ${version}. Enter 1.8 or later.`,
        path: ['dcos_version'],
      });
    }
    return found;
  },
});

export type DcosAgentsValues = ValueOf<typeof dcosAgentsSchema>;

/** The field that a path leads to. For a row, that is its list. */
export function agentsFieldAt(path: Path): Field {
  let field: Field = groupOf(dcosAgentsSchema);
  for (const step of path) {
    if (field.control === 'group') field = childOf(field, String(step)) ?? field;
  }
  return field;
}

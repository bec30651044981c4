import { z } from 'zod';
import { hostCheck, portCheck } from '../ssh.ts';
import { upgradePathCheck, versionCheck, waitCheck } from './checks.ts';

export const currentTarget = 'terraform-1.4';
export const moduleTarget = 'module-0.11';

export const roles = ['private', 'public'] as const;
export const modes = ['install', 'upgrade'] as const;
export type Role = (typeof roles)[number];

/** What the script reads, each from the environment variable of its name in capitals. */
export const settingsSchema = z.strictObject({
  agent_role: z.enum(roles),
  dcos_install_mode: z.enum(modes, 'Enter install or upgrade.'),
  dcos_version: versionCheck,
  dcos_skip_checks: z.boolean('Enter true or false.'),
  bootstrap_private_ip: hostCheck,
  bootstrap_port: portCheck,
  bootstrap_wait: waitCheck,
  upgrade_path: upgradePathCheck.optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type SettingName = keyof Settings;
export const settingNames = settingsSchema.keyof().options;

/** Where dcos-terraform copies the upgrade script. */
export const usualUpgradePath = '/upgrade/current/dcos_node_upgrade.sh';

export const defaults = {
  agent_role: 'private',
  dcos_install_mode: 'install',
  dcos_version: '1.11.3',
  dcos_skip_checks: false,
  bootstrap_port: 80,
  bootstrap_wait: 300,
  os_user: 'centos',
  file: 'main.tf',
} as const;

/** Always a real role, since names are built from it: an invalid choice is reported at its field. */
export function roleOf({ agent_role }: { agent_role?: string }): Role {
  return agent_role === 'public' ? 'public' : 'private';
}

export function variableOf(setting: SettingName): string {
  return setting.toUpperCase();
}

/** 1.8 has no upgrade script, and 1.9's can't skip its checks. */
export function upgradeStyle(version: string): 'reinstall' | 'checked' | 'skippable' {
  if (/^1\.8($|[.-])/.test(version)) return 'reinstall';
  return /^1\.9($|[.-])/.test(version) ? 'checked' : 'skippable';
}

export function isBeforeUpgrades(version: string): boolean {
  return /^(0\.\d+|1\.[0-7])($|[.-])/.test(version);
}

/** What differs between the module for private agents and the one for public agents. */
export function moduleOf(role: Role): { source: string; ips: string; count: string } {
  return {
    source: `dcos-terraform/dcos-install-${role}-agents-remote-exec/null`,
    ips: `${role}_agent_ips`,
    count: `num_${role}_agents`,
  };
}

/** The name of the resource or module call. */
export function labelOf(values: { label?: string; agent_role?: string }, target: string): string {
  if (values.label !== undefined) return values.label;
  const role = roleOf(values);
  return target === moduleTarget ? `dcos-${role}-agents-install` : `${role}_agents`;
}

export function scriptName(role: Role): string {
  return `${role}-agent.sh`;
}

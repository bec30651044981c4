import { asRoot, shellQuote } from '../../formats/shell.ts';
import { type SpannedText, SpanWriter } from '../../formats/spans.ts';
import { patterns } from '../../schemas/dcos-agents/checks.ts';
import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import {
  defaults,
  roleOf,
  type SettingName,
  type Settings,
  settingNames,
  upgradeStyle,
  usualUpgradePath,
  variableOf,
} from '../../schemas/dcos-agents/settings.ts';
import * as shell from './shell-functions.ts';

/** The settings that are known when the script is written. The others must come from its environment. */
export type KnownSettings = Partial<Settings>;

export function knownSettings(values: DcosAgentsValues): KnownSettings {
  const withDefaults = { ...defaults, ...values };
  const literal = settingNames.filter((name) => !['object', 'undefined'].includes(typeof withDefaults[name]));
  return Object.fromEntries(literal.map((name) => [name, withDefaults[name]]));
}

/** The script for one host. It holds only the procedures that the known settings leave possible. */
export function agentScript(known: KnownSettings): SpannedText {
  const { dcos_install_mode: mode } = known;
  const names = settingNames.filter((name) => isUsed(name, known));
  const verb = mode === 'install' ? 'Installs' : mode === 'upgrade' ? 'Upgrades' : 'Installs or upgrades';
  const out = new SpanWriter();
  out.write(`#!/usr/bin/env bash
# ${verb} DC/OS on a ${roleOf(known)} agent. Run it there, as a user with passwordless sudo.
set -euo pipefail

# Each setting comes from the environment, or else from its default here.
`);
  for (const name of names) {
    const fallback = known[name] === undefined ? '' : shellQuote(String(known[name]));
    out.write(`${variableOf(name)}=\${${variableOf(name)}:-${fallback}}\n`, [name]);
  }
  const functions = [shell.reporting, shell.expect, asRoot, shell.bootstrapUrl, shell.download];
  if (mode !== 'upgrade') functions.push(shell.isInstalled);
  out.write(`\n${functions.join('\n\n')}\n\n`);
  for (const name of names) out.write(`expect ${variableOf(name)} ${shellQuote(patternOf(name, known))}\n`);
  out.write(`
step '${shell.steps.checking}'
as_root true || fail '${shell.failures.sudo}'
command -v curl >/dev/null || fail '${shell.failures.curl}'
work=$(mktemp -d)
trap 'rm -rf "$work" || true' EXIT
cd "$work"

`);
  out.write(`${procedure(known).join('\n')}\n`, ['dcos_install_mode']);
  return out;
}

function isUsed(name: SettingName, { dcos_install_mode: mode, upgrade_path: path }: KnownSettings): boolean {
  if (name === 'upgrade_path') return mode !== 'install' && path !== undefined;
  return name !== 'dcos_skip_checks' || mode !== 'install';
}

/** The upgrade script's path on the bootstrap node, as a shell word. */
export function upgraderPath({ upgrade_path: path }: KnownSettings): string {
  return path === undefined ? usualUpgradePath : `"$${variableOf('upgrade_path')}"`;
}

const anyValue: Record<SettingName, string> = {
  agent_role: 'private|public',
  dcos_install_mode: 'install|upgrade',
  dcos_version: patterns.version,
  dcos_skip_checks: 'true|false',
  bootstrap_private_ip: patterns.host,
  bootstrap_port: patterns.number,
  bootstrap_wait: patterns.number,
  upgrade_path: patterns.path,
};

const versionsOf = {
  reinstall: '1[.]8([.-][A-Za-z0-9.-]+)?',
  checked: '1[.]9([.-][A-Za-z0-9.-]+)?',
  skippable: '(1[.][1-9][0-9]|[2-9][.][0-9]+)([.-][A-Za-z0-9.-]+)?|master',
};

/** A setting that chose the procedure may not be overridden with a value that needs another. */
function patternOf(name: SettingName, known: KnownSettings): string {
  const value = known[name];
  if (value === undefined) return anyValue[name];
  if (name === 'agent_role' || name === 'dcos_install_mode' || name === 'dcos_skip_checks')
    return String(value);
  const choseProcedure = name === 'dcos_version' && known.dcos_install_mode !== 'install';
  return choseProcedure ? versionsOf[upgradeStyle(String(value))] : anyValue[name];
}

function procedure(known: KnownSettings): string[] {
  const role = known.agent_role === 'public' ? 'slave_public' : 'slave';
  if (known.dcos_install_mode === 'install') return install(role);
  if (known.dcos_install_mode === 'upgrade') return upgrade(role, known);
  return either('$DCOS_INSTALL_MODE == install', install(role), upgrade(role, known));
}

function install(role: string): string[] {
  return [
    'if is_installed; then',
    `  [[ ! -e ${shell.unfinishedMarker} ]] ||`,
    `    fail '${shell.failures.unfinished}'`,
    `  step '${shell.steps.alreadyInstalled}'`,
    '  exit 0',
    'fi',
    `download ${shell.installerPath}`,
    `step '${shell.steps.installing}'`,
    `touch ${shell.unfinishedMarker} || true`,
    `as_root bash dcos_install.sh ${role}`,
    `rm -f ${shell.unfinishedMarker}`,
  ];
}

function upgrade(role: string, known: KnownSettings): string[] {
  const { dcos_version: version, dcos_skip_checks: skip } = known;
  const byStyle = {
    reinstall: reinstall(role),
    checked: runUpgrader(upgraderPath(known), false),
    skippable: runUpgrader(upgraderPath(known), skip),
  };
  if (version !== undefined) return byStyle[upgradeStyle(version)];
  const branch = (pattern: string, lines: string[]): string[] =>
    indent([`${pattern})`, ...indent([...lines, ';;'])]);
  return [
    'case $DCOS_VERSION in',
    ...branch('1.8 | 1.8[.-]*', byStyle.reinstall),
    ...(skip === false ? [] : branch('1.9 | 1.9[.-]*', byStyle.checked)),
    ...branch('*', byStyle.skippable),
    'esac',
  ];
}

function runUpgrader(path: string, skipChecks: boolean | undefined): string[] {
  const checking = ['as_root bash dcos_node_upgrade.sh'];
  const skipping = [`${checking} --skip-checks`];
  const start = [`download ${path}`, `step '${shell.steps.upgrading}'`];
  if (skipChecks === undefined) return [...start, ...either('$DCOS_SKIP_CHECKS == true', skipping, checking)];
  return [...start, ...(skipChecks ? skipping : checking)];
}

function reinstall(role: string): string[] {
  return [
    `download ${shell.installerPath}`,
    `step '${shell.steps.removing}'`,
    '# A second try finds it gone already.',
    'if as_root test -x /opt/mesosphere/bin/pkgpanda; then',
    '  as_root /opt/mesosphere/bin/pkgpanda uninstall',
    'fi',
    'as_root rm -rf /opt/mesosphere /etc/mesosphere',
    'as_root mkdir -p /var/lib/dcos',
    'as_root touch /var/lib/dcos/mesos-resources',
    `step '${shell.steps.installing}'`,
    `as_root bash dcos_install.sh -d ${role}`,
  ];
}

function either(condition: string, whenTrue: string[], whenFalse: string[]): string[] {
  return [`if [[ ${condition} ]]; then`, ...indent(whenTrue), 'else', ...indent(whenFalse), 'fi'];
}

function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

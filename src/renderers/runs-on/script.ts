import { shellQuote } from '../../formats/shell.ts';
import { platformDefaults, type SettingsOf } from '../../schemas/runs-on.ts';
import type { RenderedFile } from '../renderer.ts';
import type { Fleet, Member } from './fleet.ts';

type Variables = Record<string, string | number>;

export const derivedNotice = '# Kindling writes this file anew from the config, so edit a copy.';

/** A bash script that works in its own folder. `summary` is our own text, never the user's. */
export function script(path: string, summary: string, ...paragraphs: (string | false)[]): RenderedFile {
  const head = [
    '#!/usr/bin/env bash',
    summary.replace(/^/gm, '# '),
    derivedNotice,
    'set -euo pipefail',
    'cd -- "$(dirname -- "$0")"',
  ];
  const text = `${[head.join('\n'), ...paragraphs.filter(Boolean)].join('\n\n')}\n`;
  return { path, language: 'shell', role: 'derived', text, spans: [], executable: true };
}

export function assignments(variables: Variables, separator = '\n'): string {
  return Object.entries(variables)
    .map(([name, value]) => `${name}=${shellQuote(String(value))}`)
    .join(separator);
}

/** Sets `config` and a machine's other variables. Where there are nodes, the first argument names one. */
export function chooseMachine(
  { hasNodes, members }: Fleet,
  variablesOf: (member: Member, index: number) => Variables = () => ({}),
): string {
  const lines = members.map((member, index) =>
    assignments({ config: member.config, ...variablesOf(member, index) }, hasNodes ? ' ' : '\n'),
  );
  const check = '[[ -f $config ]] || { echo "$config must be beside this script." >&2; exit 1; }';
  if (!hasNodes) return `${lines[0]}\n${check}`;
  const names = members.map(({ name }) => name);
  return `case \${1-} in
${names.map((name, index) => `  ${patternFor(name)}) ${lines[index]} ;;`).join('\n')}
  *) echo ${shellQuote(`Name a node first: ${names.join(', ')}`)} >&2; exit 2 ;;
esac
shift
${check}`;
}

/** `chooseMachine`, with `memory`, `cpus`, `ssh_port` and `nic` for QEMU. */
export function qemuMachine(
  fleet: Fleet,
  settings: SettingsOf<'qemu'>,
  variablesOf: (member: Member) => Variables = () => ({}),
): string {
  const usual = { ...platformDefaults.vm, ...platformDefaults.qemu };
  const { memory = usual.memory, cpus = usual.cpus, ssh_port = usual.ssh_port, forward = [] } = settings;
  const pairs = [`${ssh_port}:22`, ...forward].filter((pair) => /^\d+:\d+$/.test(pair));
  const forwardsOf = (index: number): string =>
    pairs
      .map((pair) => pair.split(':').map(Number))
      .map(([host = 0, guest]) => `,hostfwd=tcp:127.0.0.1:${host + index}-:${guest}`)
      .join('');
  const machine = chooseMachine(fleet, (member, index) => ({
    ...variablesOf(member),
    ssh_port: ssh_port + index,
    nic: `user,model=virtio${forwardsOf(index)}`,
  }));
  return `${machine}\n\n${assignments({ memory, cpus })}`;
}

function patternFor(name: string): string {
  return name === 'esac' ? "'esac'" : shellQuote(name);
}

/** A node's own disk, from the table's column of that name. */
export function diskOf({ node }: Member): string | undefined {
  const cell = node?.values?.find(({ key }) => key === 'disk')?.value;
  return typeof cell === 'string' && cell !== '' ? cell : undefined;
}

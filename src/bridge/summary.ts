import { actionOf } from '../runners/registry.ts';
import type { HostState, RunStatus } from './protocol.ts';

const labels: Record<HostState, string> = {
  done: 'done',
  'already-installed': 'already installed',
  failed: 'failed',
  cancelled: 'cancelled',
  skipped: 'not started',
  running: 'running',
  asking: 'key unknown',
  connecting: 'connecting',
  queued: 'queued',
};

export function stateLabel(state: HostState, run: RunStatus): string {
  return state === 'done' ? actionOf(run).done : labels[state];
}

export function hasSucceeded(state: HostState): boolean {
  return state === 'done' || state === 'already-installed';
}

/** Such as "2 installed, 1 failed". */
export function summarize(run: RunStatus): string {
  return (Object.keys(labels) as HostState[])
    .flatMap((state) => {
      const { length } = run.hosts.filter((host) => host.state === state);
      return length > 0 ? [`${length} ${stateLabel(state, run)}`] : [];
    })
    .join(', ');
}

/** A line for each host, and then the totals. */
export function report(run: RunStatus): string[] {
  const width = Math.max(...run.hosts.map(({ host }) => host.length));
  const lines = run.hosts.map(
    ({ host, state, message }) =>
      `${host.padEnd(width)}  ${stateLabel(state, run)}${message ? `: ${message}` : ''}`,
  );
  return [...lines, `${summarize(run)}.`];
}

/** Stands for output that had left a host's log before it was read. */
export function gapNote(bytes: number): string {
  return `[${bytes.toLocaleString('en')} bytes not kept]`;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { type HostStatus, limits } from '../../bridge/protocol.ts';
import type { Run } from '../../bridge/run.ts';
import { gapNote, report } from '../../bridge/summary.ts';
import { LineSplitter } from '../../runners/lines.ts';
import type { HostKey } from '../../runners/runner.ts';
import { say, stream } from '../io.ts';

interface Tail {
  offset: number;
  lines: LineSplitter;
}

/** Prints each host's output as it comes, and then how each host ended. */
export async function watchRun(
  run: Run,
  to: 'stdout' | 'stderr',
  trusts: (key: HostKey) => Promise<boolean>,
): Promise<void> {
  const { hosts } = run.order.job;
  const width = Math.max(...hosts.map(({ length }) => length));
  const tails = new Map<string, Tail>(hosts.map((host) => [host, { offset: 0, lines: new LineSplitter() }]));

  function newOutput({ host, endedAt }: HostStatus): string {
    const [tail, log] = [tails.get(host), run.logOf(host)];
    if (!tail || !log) return '';
    const { from, bytes } = log.read(tail.offset, limits.logBytesPerHost);
    const gap = from > tail.offset ? [...tail.lines.flush(), gapNote(from - tail.offset)] : [];
    tail.offset = from + bytes.length;
    const lines = [...gap, ...tail.lines.push(bytes), ...(endedAt ? tail.lines.flush() : [])];
    return lines.map((line) => `${host.padEnd(width)} | ${plain(line)}\n`).join('');
  }

  let status = run.status();
  let caveatsSaid = 0;
  do {
    await sleep(50);
    status = run.status();
    for (const caveat of status.caveats.slice(caveatsSaid)) say(caveat);
    caveatsSaid = status.caveats.length;
    const output = status.hosts.map(newOutput).join('');
    // Waiting for a slow reader here leaves the backlog in the bounded logs.
    if (output) await new Promise((written) => stream(to).write(output, written));
    const [key] = status.unknownKeys;
    if (key) run.trust(key, (await Promise.race([trusts(key), run.ended])) ?? false);
  } while (status.state !== 'ended');

  for (const line of ['', ...report(status)]) say(plain(line));
}

/** A host must not be able to drive the user's terminal. */
export function plain(text: string): string {
  return stripVTControlCharacters(text).replace(/(?!\t)\p{Cc}/gu, ' ');
}

import type { RunOrder } from '../../bridge/protocol.ts';
import { Run } from '../../bridge/run.ts';
import { hasSucceeded } from '../../bridge/summary.ts';
import { actionOf } from '../../runners/registry.ts';
import { onInterrupt } from '../interrupt.ts';
import { say } from '../io.ts';
import type { Prompter } from '../prompter.ts';
import { watchRun } from './watch-run.ts';

/** The options that mean the same for every kind. */
export interface RunOptions {
  yes?: boolean;
  check?: boolean;
  trust?: string[];
  parallel?: number;
  maxFailures?: number;
  sshConfig?: string;
}

/** Runs a job to its end, with its output on the terminal. A host that doesn't succeed fails the command. */
export async function runJob(
  job: RunOrder['job'],
  options: RunOptions,
  prompter: Prompter,
  outputTo: 'stdout' | 'stderr' = 'stdout',
): Promise<Run> {
  const { pace, risk = '' } = actionOf(job);
  const { parallel = pace.parallel, maxFailures = pace.maxFailures, sshConfig } = options;
  const run = new Run({ name: job.kind, job, parallel, maxFailures }, { sshConfig });
  let wasInterrupted = false;
  const stopListening = onInterrupt(() => {
    say(`Cancelling. ${risk}`.trim());
    wasInterrupted = true;
    run.cancel();
  });
  await watchRun(run, outputTo, async ({ host, keyType, fingerprint, replacesOld }) => {
    if (options.trust?.includes(fingerprint)) return true;
    const news = replacesOld
      ? `${host} has a new key, as a reinstalled host does.`
      : `The key of ${host} isn't known.`;
    say(`${news} Its ${keyType} fingerprint is ${fingerprint}`);
    return prompter.confirm(
      `Trust it, and ${replacesOld ? 'replace the old one in' : 'add it to'} known_hosts?`,
    );
  });
  if (!wasInterrupted) stopListening();
  // A reading that ended just in time must still not lead on to a change.
  else if (!risk) process.exitCode = 1;
  if (!run.status().hosts.every(({ state }) => hasSucceeded(state))) process.exitCode = 1;
  return run;
}

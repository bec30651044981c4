import { afterAll, afterEach, beforeAll, beforeEach, vi } from 'vitest';
import { dcosJob } from '../../runners/dcos-agents/job.ts';
import { planInstall } from '../../runners/dcos-agents/plan.ts';
import type { RunOrder } from '../protocol.ts';
import { Run } from '../run.ts';
import type { SshOptions } from '../ssh-route.ts';
import { type Rig, startRig } from './rig.ts';

/** Waits for an assertion to hold, however slow the machine. */
export const until = <Result>(assertion: () => Result) =>
  vi.waitFor(assertion, { timeout: 50_000, interval: 20 });

type Changes = Partial<RunOrder> & { action?: 'check' | 'run' };

export function orderFor(
  values: Record<string, unknown>,
  { action = 'run', ...changes }: Changes = {},
): RunOrder {
  const { install, problems } = planInstall(values, {});
  if (!install) throw new Error(JSON.stringify(problems));
  return { name: 'agents', parallel: 3, job: dcosJob(action, install), ...changes };
}

/** A rig for one test file, reset before each test, and ways to run against it. */
export function withRig(options?: Parameters<typeof startRig>[0]) {
  const rig = {} as Rig;
  const runs: Run[] = [];
  beforeAll(async () => void Object.assign(rig, await startRig(options)));
  beforeEach(() => rig.reset());
  afterEach(async () => {
    for (const run of runs) run.cancel();
    await Promise.all(runs.splice(0).map(({ ended }) => ended));
  });
  afterAll(() => rig.stop());

  function start(values = {}, changes: Changes = {}, timeouts: SshOptions = {}) {
    return startOrder(orderFor(rig.values(values), changes), timeouts);
  }

  function startOrder(order: RunOrder, timeouts: SshOptions = {}) {
    const run = new Run(order, { sshConfig: rig.sshConfig, connectSeconds: 60, ...timeouts });
    runs.push(run);
    return run;
  }

  /** Runs on the first host alone, and gives how it ended. */
  async function runOne(values = {}, changes: Changes = {}, timeouts?: SshOptions) {
    const run = start({ agent_ips: [rig.hosts[0]], ...values }, changes, timeouts);
    await run.ended;
    return run.status().hosts[0];
  }

  return { rig, start, startOrder, runOne };
}

export const statesOf = (run: Run) => run.status().hosts.map(({ state }) => state);

export const outputOf = (run: Run, host: string) =>
  run
    .logOf(host)
    ?.read(0, 2 ** 24)
    .bytes.toString() ?? '';

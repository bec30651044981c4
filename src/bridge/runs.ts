import type { SshSettings } from '../runners/job.ts';
import { actionOf } from '../runners/registry.ts';
import { limits, type RunOrder } from './protocol.ts';
import { Run } from './run.ts';
import type { SshOptions } from './ssh-route.ts';

/** A request that is well formed, but can't be granted now. */
export class Refusal extends Error {}

/** The bridge's runs, in the order in which they last began. They outlive the pages that started them. */
export class Runs {
  private runs: Run[] = [];
  private closed = false;

  constructor(private readonly options: SshOptions) {}

  all(): readonly Run[] {
    return this.runs;
  }

  get(id: string): Run {
    const run = this.runs.find((one) => one.id === id);
    if (!run) throw new Refusal('The bridge no longer has this run.');
    return run;
  }

  /** Throws a refusal at once. The promise is the run's end, as it is for `retry`. */
  start(order: RunOrder): Promise<void> {
    this.requireFree(order);
    const others = this.runs.filter((run) => !replaces(order, run.order));
    const peers = others.filter((run) => !run.order.owner === !order.owner);
    const isFull = peers.length >= (order.owner ? limits.ownedRunsKept : limits.runs);
    const oldest = isFull ? peers.find(({ state }) => state === 'ended') : undefined;
    const started = new Run(order, this.options);
    this.runs = [...others.filter((run) => run !== oldest), started];
    return started.ended;
  }

  retry(id: string, which: 'failed' | 'unfinished', ssh?: SshSettings): Promise<void> {
    const run = this.get(id);
    const { title, needsFreshFindings } = actionOf(run.order.job);
    if (needsFreshFindings)
      throw new Refusal(`${title} can't be retried, since the hosts may have changed. Start it again.`);
    this.requireFree(run.order);
    run.retry(which, ssh);
    this.runs = [...this.runs.filter((other) => other !== run), run];
    return run.ended;
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const run of this.runs) run.cancel();
    await Promise.all(this.runs.map(({ ended }) => ended));
  }

  private requireFree(wanted: RunOrder): void {
    if (this.closed) throw new Refusal('The bridge is shutting down.');
    const hosts = new Set(wanted.job.hosts);
    const active = this.runs.filter(({ state }) => state !== 'ended');
    for (const { order } of active) {
      if (haveSameOwner(order, wanted))
        throw new Refusal(`"${order.name}" is still running. Wait for it, or cancel it.`);
      const busy = order.job.hosts.find((host) => hosts.has(host));
      if (busy) throw new Refusal(`${busy} is part of "${order.name}", which is still running.`);
    }
    if (active.length >= limits.runs)
      throw new Refusal(`At most ${limits.runs} runs can go on at once. Wait for one to end.`);
  }
}

/** A run that has no owner goes by its name. */
function haveSameOwner(a: RunOrder, b: RunOrder): boolean {
  if (!a.owner || !b.owner) return a.owner === b.owner && a.name === b.name;
  return a.owner.project === b.owner.project && a.owner.resource === b.owner.resource;
}

/** An owner keeps the last run of each action, so that a check doesn't take a failed install's logs away. */
function replaces(next: RunOrder, last: RunOrder): boolean {
  return haveSameOwner(next, last) && (!next.owner || next.job.action === last.job.action);
}

import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { counted } from '../formats/prose.ts';
import { jobDigest, type SshSettings } from '../runners/job.ts';
import { actionOf, runnerOf } from '../runners/registry.ts';
import type { HostKey } from '../runners/runner.ts';
import { Askpass } from './askpass.ts';
import { LogBuffer } from './log-buffer.ts';
import { type HostStatus, limits, type RunOrder, type RunStatus } from './protocol.ts';
import { SshHost } from './ssh-host.ts';
import type { SshOptions } from './ssh-route.ts';
import { hasSucceeded } from './summary.ts';

interface HostRecord {
  status: HostStatus;
  log: LogBuffer;
  findings?: unknown;
}

interface Consent {
  key: HostKey;
  answer: Promise<boolean>;
  /** Unset once it is answered. */
  give?(trusted: boolean): void;
}

/** One job across its hosts. It begins at once, and knows nothing of who watches. */
export class Run {
  readonly id = randomUUID();
  /** Rises with every change, so that a watcher can tell whether it is behind. */
  revision = 0;
  /** Settles when every host of the present try has reached a final state. */
  ended: Promise<void>;
  state: RunStatus['state'] = 'running';

  private readonly hosts: Map<string, HostRecord>;
  /** Hosts behind one bastion share one question. */
  private readonly consents = new Map<string, Consent>();
  private readonly caveats = new Set<string>();
  private digest: string;
  private cancellation = new AbortController();

  constructor(
    public order: RunOrder,
    private readonly options: SshOptions,
  ) {
    const { hosts } = order.job;
    this.digest = jobDigest(order.job);
    const logBytes = Math.min(limits.logBytesPerHost, Math.floor(limits.logBytesPerRun / hosts.length));
    this.hosts = new Map(
      hosts.map((host) => [
        host,
        { status: { host, state: 'queued', bytes: 0 }, log: new LogBuffer(logBytes) },
      ]),
    );
    this.ended = this.work([...this.hosts.values()]);
  }

  status(): RunStatus {
    const { name, owner, job } = this.order;
    return {
      id: this.id,
      name,
      owner,
      kind: job.kind,
      action: job.action,
      digest: this.digest,
      state: this.state,
      hosts: [...this.hosts.values()].map(({ status, log }) => ({ ...status, bytes: log.length })),
      unknownKeys: [...this.consents.values()].filter(({ give }) => give).map(({ key }) => key),
      caveats: [...this.caveats],
    };
  }

  logOf(host: string): LogBuffer | undefined {
    return this.hosts.get(host)?.log;
  }

  findingsOf(host: string): unknown {
    return this.hosts.get(host)?.findings;
  }

  cancel(): void {
    if (this.state !== 'running') return;
    this.state = 'cancelling';
    this.revision++;
    this.cancellation.abort();
    for (const { key } of this.consents.values()) this.trust(key, false);
  }

  /** Runs the failed hosts again; `unfinished` adds those that were cancelled or never started. */
  retry(which: 'failed' | 'unfinished', ssh: SshSettings = this.order.job.ssh): void {
    if (this.state !== 'ended') return;
    this.order = { ...this.order, job: { ...this.order.job, ssh } };
    this.digest = jobDigest(this.order.job);
    const again = [...this.hosts.values()].filter(({ status: { state } }) =>
      which === 'failed' ? state === 'failed' : !hasSucceeded(state),
    );
    for (const host of again) {
      host.status = { host: host.status.host, state: 'queued', bytes: 0 };
      host.findings = undefined;
      if (host.log.length > 0) host.log.append('\n--- Trying again ---\n');
    }
    this.cancellation = new AbortController();
    this.consents.clear();
    this.ended = this.work(again);
  }

  trust(key: Pick<HostKey, 'host' | 'fingerprint'>, trusted: boolean): void {
    const consent = this.consents.get(idOf(key));
    if (!consent) return;
    consent.give?.(trusted);
    consent.give = undefined;
    this.revision++;
  }

  private consent(key: HostKey): Promise<boolean> {
    const asked = this.consents.get(idOf(key));
    if (asked) return asked.answer;
    let give: Consent['give'];
    const answer = new Promise<boolean>((resolve) => {
      give = resolve;
    });
    this.consents.set(idOf(key), { key, answer, give });
    return answer;
  }

  private async work(queue: HostRecord[]): Promise<void> {
    const { job } = this.order;
    const { pace, isPaceFixed } = actionOf(job);
    const { parallel, maxFailures = Number.POSITIVE_INFINITY } = isPaceFixed ? pace : this.order;
    const { signal } = this.cancellation;
    setMaxListeners(parallel, signal);
    let askpass: Askpass | undefined;
    let failures = 0;

    const take = async (record: HostRecord): Promise<void> => {
      const { status, log } = record;
      const update = (changes: Partial<HostStatus>): void => {
        Object.assign(status, changes);
        this.revision++;
      };
      if (signal.aborted) return update({ state: 'skipped', message: 'The run was cancelled first.' });
      if (failures >= maxFailures) {
        const message = `The run stopped after ${counted(maxFailures, 'failure')}.`;
        return update({ state: 'skipped', message });
      }
      update({ startedAt: Date.now() });
      try {
        askpass ??= new Askpass();
        const host = new SshHost(status.host, {
          ssh: job.ssh,
          options: this.options,
          askpass,
          signal,
          log,
          update,
          consent: (key) => this.consent(key),
          caveat: (text) => this.caveats.add(text),
        });
        const { findings, ...outcome } = await runnerOf(job).visit(job, host);
        record.findings = findings;
        update({ ...outcome, hasFindings: findings === undefined ? undefined : true });
      } catch (error) {
        update({ state: 'failed', message: localFailure(error as NodeJS.ErrnoException) });
      }
      update({ endedAt: Date.now() });
      if (status.state === 'failed') failures++;
    };

    this.state = 'running';
    this.revision++;
    const waiting = queue.values();
    const lane = async (): Promise<void> => {
      for (const host of waiting) await take(host);
    };
    await Promise.all(Array.from({ length: parallel }, lane));
    askpass?.remove();
    this.state = 'ended';
    this.revision++;
  }
}

function idOf({ host, fingerprint }: Pick<HostKey, 'host' | 'fingerprint'>): string {
  return `${host} ${fingerprint}`;
}

function localFailure({ code, syscall, message }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT' && syscall === 'spawn ssh')
    return "ssh isn't on PATH here. Install the OpenSSH client.";
  return syscall ? `ssh couldn't be started: ${message}` : message;
}

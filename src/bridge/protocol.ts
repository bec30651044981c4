import { z } from 'zod';
import { mostHosts, sshSchema } from '../runners/job.ts';
import { impliedJob, jobSchema } from '../runners/registry.ts';
import type { Check, HostKey, Outcome } from '../runners/runner.ts';
import type { KindId } from '../schemas/resource.ts';
import { hostCheck } from '../schemas/ssh.ts';

/* The messages between the page and the bridge, as docs/ssh-runs.md describes them. */

export const limits = {
  messageBytes: 512 * 1024,
  /** A request that is sent in parts. */
  requestBytes: 32 * 1024 * 1024,
  hosts: mostHosts,
  parallel: 64,
  runs: 4,
  /** A resource keeps the last run of each action. */
  ownedRunsKept: 12,
  sockets: 32,
  logBytesPerRun: 32 * 1024 * 1024,
  logBytesPerHost: 2 * 1024 * 1024,
  readBytes: 256 * 1024,
};

const name = z.string().min(1).max(200);

const startSchema = z.strictObject({
  type: z.literal('start'),
  name,
  /** The ids of the project and the resource that the run belongs to. */
  owner: z.strictObject({ project: name, resource: name }).optional(),
  job: jobSchema,
  parallel: z.int().min(1).max(limits.parallel),
  maxFailures: z.int().min(1).max(limits.hosts).optional(),
});

/** A `start` may also hold the fields of the implied kind's job, in place of `job`. */
export const impliedStartSchema = startSchema
  .omit({ job: true })
  .extend(impliedJob.fields)
  .transform(({ action, install, ...start }) => ({ ...start, job: impliedJob.of(action, install) }));

export const requestSchema = z.discriminatedUnion('type', [
  startSchema,
  z.strictObject({ type: z.literal('cancel'), run: z.uuid() }),
  z.strictObject({
    type: z.literal('retry'),
    run: z.uuid(),
    hosts: z.enum(['failed', 'unfinished']),
    ssh: sshSchema.optional(),
  }),
  z.strictObject({
    type: z.literal('trust'),
    run: z.uuid(),
    host: name,
    fingerprint: name,
    trusted: z.boolean(),
  }),
  z.strictObject({ type: z.literal('read'), run: z.uuid(), host: hostCheck, from: z.int().min(0) }),
  z.strictObject({ type: z.literal('findings'), run: z.uuid(), host: hostCheck }),
  z.strictObject({ type: z.literal('part'), text: z.string(), last: z.boolean() }),
]);

export type Request = z.infer<typeof requestSchema>;
export type RunOrder = Omit<z.infer<typeof startSchema>, 'type'>;
export type Owner = NonNullable<RunOrder['owner']>;

export type Reply =
  | { type: 'runs'; ids: string[]; changed: RunStatus[] }
  | { type: 'output'; run: string; host: string; from: number; base64: string }
  | { type: 'findings'; run: string; host: string; findings?: unknown }
  | { type: 'refused'; message: string };

export type ActiveState = 'queued' | 'connecting' | 'asking' | 'running';
export type FinalState = Outcome['state'] | 'skipped';
export type HostState = ActiveState | FinalState;

export interface HostStatus {
  host: string;
  state: HostState;
  step?: string;
  /** Why it ended as it did. */
  message?: string;
  /** What a check found. */
  checks?: Check[];
  /** There is more to ask for, with a `findings` message. */
  hasFindings?: true;
  /** Milliseconds since 1970. */
  startedAt?: number;
  endedAt?: number;
  /** How much it has printed, over all tries. */
  bytes: number;
}

export interface RunStatus {
  id: string;
  name: string;
  owner?: Owner;
  kind: KindId;
  action: string;
  /** The job's `jobDigest`, by which a page tells whether its form still asks for the same. */
  digest: string;
  state: 'running' | 'cancelling' | 'ended';
  hosts: HostStatus[];
  /** The keys that wait for consent. */
  unknownKeys: HostKey[];
  /** Where the user's ssh configuration keeps a run from vouching for what it usually does. */
  caveats: string[];
}

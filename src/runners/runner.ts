import type { KindId } from '../schemas/resource.ts';
import type { SshSettings } from './job.ts';

/** What a kind brings to run over SSH. The bridge logs in, keeps the output, paces and cancels. */
export interface Runner<J extends Job = Job> {
  actions: Record<J['action'], Action>;
  /** Takes one host to a final state. */
  visit(job: J, host: Host): Promise<Outcome>;
}

/** What to do, and where. It holds no command: the runner writes the scripts. */
export interface Job {
  kind: KindId;
  action: string;
  hosts: string[];
  ssh: SshSettings;
}

export interface Action {
  title: string;
  /** The state of a host where it succeeded, such as "installed". */
  done: string;
  pace: Pace;
  /** An order can't ask for another pace. */
  isPaceFixed?: true;
  /** What a host may be left with if the action is cut short. Unset where it changes nothing. */
  risk?: string;
  /** The job was made from what an earlier run found on the hosts, so it is good for one try. */
  needsFreshFindings?: true;
}

export interface Pace {
  parallel: number;
  maxFailures?: number;
}

export interface Host {
  readonly address: string;
  run(script: Script): Promise<ScriptEnd>;
  log(output: Uint8Array | string): void;
  report(progress: { step?: string; checks?: Check[] }): void;
  /** False where the run was cancelled meanwhile. */
  wait(seconds: number): Promise<boolean>;
}

export interface Script {
  /** For bash. Other users of the host can see it and the environment, so neither may hold a secret. */
  text: string;
  environment?: Record<string, string>;
  /** The script's standard input. It begins only once all of this has arrived. */
  input?: Uint8Array;
  /** Holds the host's lock, and doesn't begin where another run does. */
  changesHost?: boolean;
  /** The host has a new system: log in as this user, and offer to replace its key in known_hosts. */
  afterReinstall?: { user: string };
  /** The chunk is good only during the call. */
  onOutput(chunk: Uint8Array): void;
}

export type ScriptEnd =
  | { exitStatus: number }
  | {
      exitStatus?: undefined;
      started: boolean;
      /** Why it didn't run to its end. */
      outcome: Outcome;
      /** The host has said that the script is over, so all of its output has arrived. */
      isConfirmed?: boolean;
      untrustedKey?: HostKey;
    };

export interface Outcome {
  state: 'done' | 'already-installed' | 'failed' | 'cancelled';
  message?: string;
  /** What was learned of the host, as JSON of the runner's own shape. */
  findings?: unknown;
}

export interface Check {
  passed: boolean;
  text: string;
}

export interface HostKey {
  /** As ssh names it, such as `[10.0.4.21]:2222`. It may be a bastion. */
  host: string;
  keyType: string;
  fingerprint: string;
  /** Trusting it removes the key that the host had before it was reinstalled. */
  replacesOld?: true;
}

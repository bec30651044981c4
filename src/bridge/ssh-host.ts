import { setTimeout as sleep } from 'node:timers/promises';
import type { SshSettings } from '../runners/job.ts';
import type { Host, HostKey, Outcome, Script, ScriptEnd } from '../runners/runner.ts';
import { type Askpass, unknownKeyIn } from './askpass.ts';
import { forgetHost } from './known-hosts.ts';
import type { LogBuffer } from './log-buffer.ts';
import { loginFailure, metChangedKey, wasTurnedAway } from './login-failure.ts';
import { loginTurn } from './login-turns.ts';
import type { HostStatus } from './protocol.ts';
import { remoteCommand, remoteProgram } from './remote-program.ts';
import { asOptions, type Route, RouteError, routeTo, type SshOptions } from './ssh-route.ts';
import { runSession, type SessionEnd } from './ssh-session.ts';

/** What a host has from its run. */
export interface RunContext {
  ssh: SshSettings;
  options: SshOptions;
  askpass: Askpass;
  signal: AbortSignal;
  log: LogBuffer;
  consent(key: HostKey): Promise<boolean>;
  caveat(text: string): void;
  update(changes: Partial<HostStatus>): void;
}

/** Each unknown hop costs one, and so does each time that a busy sshd turns us away. */
const mostConnections = 8;
const cancelled: Outcome = { state: 'cancelled', message: 'Cancelled while connecting.' };
/** Has ssh ask about the last hop's key as if it had never met that host. */
const withoutKnownKeys = asOptions({ UserKnownHostsFile: '/dev/null', GlobalKnownHostsFile: '/dev/null' });

/** One host of a run, as its runner sees it. */
export class SshHost implements Host {
  private readonly trusted: HostKey[] = [];

  constructor(
    readonly address: string,
    private readonly context: RunContext,
  ) {}

  log(output: Uint8Array | string): void {
    this.context.log.append(output);
    this.context.update({});
  }

  report(progress: Parameters<Host['report']>[0]): void {
    this.context.update(progress);
  }

  wait(seconds: number): Promise<boolean> {
    return sleep(seconds * 1000, true, { signal: this.context.signal }).catch(() => false);
  }

  async run(script: Script): Promise<ScriptEnd> {
    const { ssh, options, signal, caveat, update } = this.context;
    const user = script.afterReinstall?.user ?? ssh.os_user;
    const login = {
      ...ssh,
      os_user: user,
      bastion: ssh.bastion && { ...ssh.bastion, user: ssh.bastion.user ?? ssh.os_user },
    };
    update({ state: 'connecting' });
    try {
      const endTurn = await loginTurn();
      const route = await routeTo(this.address, login, options, signal).finally(endTurn);
      route.caveats.forEach(caveat);
      return await this.logInAndRun(script, route);
    } catch (error) {
      if (!(error instanceof RouteError)) throw error;
      return { started: false, outcome: signal.aborted ? cancelled : failed(error.message) };
    }
  }

  private async logInAndRun(script: Script, route: Route): Promise<ScriptEnd> {
    const { signal, consent, update } = this.context;
    let isReplacingKey = false;

    for (let connection = 1; !signal.aborted; connection++) {
      const options = isReplacingKey ? [...withoutKnownKeys, ...route.options] : route.options;
      const { end, questions } = await this.connect(script, options);
      if (end.started) {
        this.log(end.sshSaid);
        return endOf(end, signal);
      }
      if (signal.aborted) break;

      const key = unknownKeyIn(questions);
      const mayTryAgain = connection < mostConnections;
      if (mayTryAgain && script.afterReinstall && !isReplacingKey && metChangedKey(end, questions)) {
        isReplacingKey = true;
      } else if (mayTryAgain && key) {
        update({ state: 'asking' });
        if (!(await consent(isReplacingKey ? { ...key, replacesOld: true } : key))) {
          const outcome = failed(`The key of ${key.host} (${key.fingerprint}) wasn't trusted.`);
          return { started: false, outcome: signal.aborted ? cancelled : outcome, untrustedKey: key };
        }
        this.trusted.push(key);
        if (isReplacingKey) await forgetHost(key.host, route.knownHostsFiles);
        isReplacingKey = false;
      } else if (mayTryAgain && wasTurnedAway(end)) {
        await sleep(connection * 400 * Math.random());
      } else {
        this.log(end.sshSaid);
        return { started: false, outcome: failed(loginFailure(end, questions, route.jumps)) };
      }
    }
    return { started: false, outcome: cancelled };
  }

  private async connect(script: Script, options: string[]): Promise<{ end: SessionEnd; questions: string }> {
    const { askpass, signal, update } = this.context;
    update({ state: 'connecting' });
    const endTurn = await loginTurn();
    const { env, takeQuestions } = askpass.session(this.trusted);
    const end = await runSession({
      args: [...options, '--', this.address, remoteCommand],
      env,
      signal,
      loginSeconds: this.context.options.loginSeconds,
      program: remoteProgram(script),
      onStart() {
        endTurn();
        update({ state: 'running' });
      },
      onOutput: script.onOutput,
    }).finally(endTurn);
    return { end, questions: takeQuestions() };
  }
}

function failed(message: string): Outcome {
  return { state: 'failed', message };
}

function endOf({ status }: SessionEnd, { aborted }: AbortSignal): ScriptEnd {
  if (status === 0 || (status !== undefined && !aborted)) return { exitStatus: status };
  if (!aborted) return { started: true, outcome: failed('The connection was lost while the script ran.') };
  const message =
    status === undefined ? "The host didn't confirm that the script has ended." : 'The script was ended.';
  return { started: true, isConfirmed: status !== undefined, outcome: { state: 'cancelled', message } };
}

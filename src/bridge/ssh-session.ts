import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LineSplitter } from '../runners/lines.ts';
import { openOutputPipe } from './output-pipe.ts';
import { exitMark, startedMark } from './remote-program.ts';

export interface SessionOrder {
  args: string[];
  env: NodeJS.ProcessEnv;
  program: string;
  signal: AbortSignal;
  loginSeconds?: number;
  onStart(): void;
  /** The chunk is good only during the call. */
  onOutput(chunk: Buffer): void;
}

export interface SessionEnd {
  started: boolean;
  /** The script's, where it was seen to end. */
  status?: number;
  /** `null` where ssh was ended, as it is when the login takes too long. */
  sshStatus: number | null;
  /** The end of what ssh, and the login shell, said. */
  sshSaid: string;
}

const sshSaidLength = 8192;
/** Longer than the remote watcher takes to get from TERM to KILL. */
const cancelGraceMs = 15_000;
/** A daemon that the installer started may hold the output open for ever, so a pause counts as its end. */
const drainPauseMs = 3_000;
/** And it may never pause. */
const longestDrainMs = 10_000;

/** Runs one ssh process to its end. Rejects only where ssh can't be started. */
export async function runSession({
  args,
  env,
  program,
  signal,
  loginSeconds = 120,
  onStart,
  onOutput,
}: SessionOrder): Promise<SessionEnd> {
  const { reader: output, writer } = await openOutputPipe((chunk) => {
    onOutput(chunk);
    if (drainEndsAt) drain();
  });
  // Detached, so that Ctrl+C reaches only us and we cancel in good order, and so that ssh has no terminal.
  const ssh = spawn('ssh', args, { env, detached: true, stdio: ['pipe', writer, 'pipe'] });
  writer.destroy();
  const end: SessionEnd = { started: false, sshStatus: null, sshSaid: '' };
  let deadline: NodeJS.Timeout | undefined;
  let drainEndsAt: number | undefined;

  function hangUpIn(ms: number): void {
    clearTimeout(deadline);
    deadline = setTimeout(() => {
      // The whole group, which has the bastion's ssh in it.
      if (ssh.pid && ssh.exitCode === null && ssh.signalCode === null) process.kill(-ssh.pid, 'SIGKILL');
      output.destroy();
      ssh.stderr.destroy();
    }, ms);
  }

  function drain(): void {
    drainEndsAt ??= Date.now() + longestDrainMs;
    if (Date.now() < drainEndsAt) hangUpIn(drainPauseMs);
  }

  function cancel(): void {
    ssh.stdin.end();
    hangUpIn(end.started ? cancelGraceMs : 0);
  }

  function onSshLine(line: string): void {
    if (line === startedMark) {
      end.started = true;
      if (!signal.aborted && !drainEndsAt) clearTimeout(deadline);
      onStart();
    } else if (end.started && line.startsWith(exitMark)) {
      end.status = Number(line.slice(exitMark.length));
      drain();
    } else if (line) {
      end.sshSaid = `${end.sshSaid}${line}\n`.slice(-sshSaidLength);
    }
  }

  const sshLines = new LineSplitter();
  ssh.stderr.on('data', (chunk: Buffer) => sshLines.push(chunk).forEach(onSshLine));
  ssh.on('exit', drain);
  // Where ssh ends before it has read this, its own message says why.
  ssh.stdin.on('error', () => {}).write(program);
  signal.addEventListener('abort', cancel);
  // ssh has no time-out for an agent or a login shell that waits for something.
  hangUpIn(loginSeconds * 1000);
  if (signal.aborted) cancel();

  try {
    const [[sshStatus]] = await Promise.all([once(ssh, 'close'), once(output, 'close')]);
    sshLines.flush().forEach(onSshLine);
    return { ...end, sshStatus };
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener('abort', cancel);
  }
}

import { lockedMark } from './remote-program.ts';
import type { SessionEnd } from './ssh-session.ts';

const changedKey = /HOST IDENTIFICATION HAS CHANGED|keys of different type are already known/;

/** OpenSSH's words for each cause, most telling first. `who` is the hop at fault. */
const causes: [RegExp, (who: string) => string][] = [
  [
    new RegExp(`${changedKey.source}|REVOKED HOST KEY`),
    (who) =>
      `${who} has a different key from the one in known_hosts, so it was refused. If you know why it changed, remove the old key with ssh-keygen -R.`,
  ],
  [/Host key verification failed/, (who) => `${who} has a key that ssh couldn't verify.`],
  [
    /Identity file .* not accessible[\s\S]*Permission denied/,
    () => "The identity file can't be read. Check its path.",
  ],
  [
    /UNPROTECTED PRIVATE KEY FILE/,
    () => 'Others can read the identity file, so ssh ignores it. Run chmod 600 on it.',
  ],
  [/Enter (passphrase|PIN)/, () => 'The key is locked. Add it to your SSH agent with ssh-add, and retry.'],
  [
    /Permission denied \(|Too many authentication failures/,
    (who) => `${who} refused your key. Check the user, and the identity file or your SSH agent.`,
  ],
  [/administratively prohibited/, () => "The bastion doesn't allow connections to be forwarded."],
  [
    /Could not resolve hostname|Name or service not known/,
    (who) => `${who} has a name that doesn't resolve.`,
  ],
  [
    /Connection refused/,
    (who) => `${who} refused the connection. Check the SSH port, and that sshd is running.`,
  ],
  [
    /timed out/i,
    (who) => `${who} didn't answer, and the connection timed out. Check the address and the firewall.`,
  ],
  [/No route to host|Network is unreachable/, (who) => `${who} can't be reached: there is no route to it.`],
];

/** Why ssh ended before the script began. `questions` is what it asked the askpass program. */
export function loginFailure(
  { sshSaid, sshStatus }: SessionEnd,
  questions: string,
  jumps: readonly string[],
): string {
  if (sshSaid.includes(lockedMark)) return 'Another run is changing this host. Wait for it to end.';
  if (sshStatus === null) {
    return "The login didn't finish in time. Check that neither your SSH agent nor the user's shell waits for input.";
  }
  const lastWords = sshSaid.trim().split('\n').at(-1)?.slice(0, 200) || `exit status ${sshStatus}`;
  if (sshStatus !== 255) return `Logged in, but bash didn't start: ${lastWords}`;
  // Our ssh loses its pipe when the first hop ends; that hop says "open failed" where the agent is at fault.
  const bastionFailed = /closed by (UNKNOWN|remote host)/.test(sshSaid) && !sshSaid.includes('open failed');
  const who = jumps.length > 0 && bastionFailed ? `The bastion ${jumps.join(' or ')}` : 'The host';
  const [, message] = causes.find(([words]) => words.test(sshSaid + questions)) ?? [];
  return message?.(who) ?? `ssh couldn't log in: ${lastWords}`;
}

export function metChangedKey({ sshSaid }: SessionEnd, questions: string): boolean {
  return changedKey.test(sshSaid + questions);
}

/** A busy sshd drops new connections at random (MaxStartups), as a bastion does under a parallel run. */
export function wasTurnedAway({ sshSaid }: SessionEnd): boolean {
  const dropped = /kex_exchange_identification|Connection (closed|reset) by/.test(sshSaid);
  return dropped && !causes.some(([words]) => words.test(sshSaid));
}

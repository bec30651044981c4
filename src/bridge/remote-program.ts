import { asRoot, shellQuote } from '../formats/shell.ts';
import type { Script } from '../runners/runner.ts';

/** On standard error, which the script can't write to, so its output can't forge them. */
export const startedMark = 'kindling: started';
export const exitMark = 'kindling: exit ';
export const lockedMark = 'kindling: another run holds the lock';

/** The one command that ssh is given. It means the same in any login shell. */
export const remoteCommand = 'bash -s';

/** Says whether it got the lock, and keeps it until its input has a line or ends. */
const lockHolder = `mkdir -p "\${1%/*}" && exec 9>>"$1" || exit
flock -n 9
echo "$?"
read -r _ || true`;

/*
 * The lock is root's, so that it holds between users, and the kernel's, so that it can't go stale. It has
 * a process of its own, or a daemon that the script starts would inherit it. Without sudo there is no lock,
 * but no change either: the script says so.
 */
const takeLock = `${asRoot}
  coproc lock {
    # shellcheck disable=SC2016 # Root's shell expands it.
    as_root bash -c ${shellQuote(lockHolder)} lock /var/run/kindling.lock 2>/dev/null || { echo; read -r _; }
  }
  holder=$!
  read -r flock_status <&"\${lock[0]}"
  if [[ $flock_status == 1 ]]; then
    printf '\\n%s\\n' '${lockedMark}' >&2
    exit 1
  fi`;

const releaseLock = `{ echo >&"\${lock[1]}" && wait "$holder"; } 2>/dev/null`;

/**
 * What `bash -s` reads. Closing ssh would leave the script running, so it gets a process group of its
 * own, and a watcher ends that group when standard input closes: on cancel, or when the connection drops.
 * It is one compound command, so that bash has read all of it before any of it runs. The script's input
 * follows it, and is never an argument of any program.
 */
export function remoteProgram({
  text,
  environment = {},
  input,
  changesHost,
}: Omit<Script, 'onOutput'>): string {
  const assignments = Object.entries(environment).map(([name, value]) => `${name}=${shellQuote(value)} `);
  const encoded = input ? Buffer.from(input).toString('base64') : '';
  const readInput = `input=$(head -c ${encoded.length})
  ((\${#input} == ${encoded.length})) || exit`;
  const stdin = input ? '<(printf %s "$input" | base64 -d)' : '/dev/null';
  return `{
  ${input ? readInput : ''}
  ${changesHost ? takeLock : ''}
  printf '\\n%s\\n' '${startedMark}' >&2
  set -m
  ${assignments.join('')}bash -c ${shellQuote(text)} kindling < ${stdin} 2>&1 &
  job=$!
  set +m
  # Most of the group belongs to root.
  signal() { sudo -n bash -c "kill -s $1 -- -$job" || kill -s "$1" -- "-$job"; }
  exec 3<&0
  {
    while read -r _; do :; done
    trap '' TERM
    signal TERM
    SECONDS=0
    while ((SECONDS <= 5)); do
      sleep 0.2
      signal 0 || exit
    done
    signal KILL
  } <&3 >/dev/null 2>&1 &
  watcher=$!
  wait "$job" 2>/dev/null
  status=$?
  { kill "$watcher" && wait "$watcher"; } 2>/dev/null
  ${changesHost ? releaseLock : ''}
  echo "${exitMark}$status" >&2
  exit "$status"
}
${encoded}`;
}

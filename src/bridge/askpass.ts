import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HostKey } from '../runners/runner.ts';

/*
 * ssh puts each question, on each hop, to this program. It says yes only to a key that the user has
 * trusted, and writes any other question down. ssh then gives up, and the run asks the user and connects
 * again: so no half-open connection waits on a person, and runs into a time-out.
 */
const program = `#!/bin/sh
set -f
for key in $KINDLING_TRUSTED; do
  case $1 in
    "The authenticity of host '\${key%%=*} "*"key fingerprint is"*" \${key#*=}"*) echo yes; exit 0 ;;
  esac
done
printf '%s\\n' "$1" >>"$KINDLING_QUESTIONS"
exit 1
`;

export class Askpass {
  private readonly folder = mkdtempSync(join(tmpdir(), 'kindling-ssh-'));
  private sessions = 0;

  constructor() {
    writeFileSync(join(this.folder, 'askpass'), program, { mode: 0o700 });
  }

  /** The environment for one ssh process, and a way to read what it asked once it has ended. */
  session(trusted: readonly HostKey[]): { env: NodeJS.ProcessEnv; takeQuestions(): string } {
    const file = join(this.folder, `questions-${this.sessions++}`);
    writeFileSync(file, '');
    return {
      env: {
        ...process.env,
        SSH_ASKPASS: join(this.folder, 'askpass'),
        SSH_ASKPASS_REQUIRE: 'force',
        // OpenSSH before 8.4 uses the program only where a display is named.
        DISPLAY: process.env.DISPLAY || 'none',
        KINDLING_TRUSTED: trusted.map(({ host, fingerprint }) => `${host}=${fingerprint}`).join(' '),
        KINDLING_QUESTIONS: file,
      },
      takeQuestions() {
        const questions = readFileSync(file, 'utf8');
        rmSync(file);
        return questions;
      },
    };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Not matched where the host is known by a key of another type: that counts as a changed key. */
export function unknownKeyIn(questions: string): HostKey | undefined {
  const question = /^The authenticity of host '(\S+) .*established\.\n(\S+) key fingerprint is:? (\S+?)\.?$/m;
  const [, host, keyType, fingerprint] = question.exec(questions) ?? [];
  return host && keyType && fingerprint ? { host, keyType, fingerprint } : undefined;
}

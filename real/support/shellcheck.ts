import { spawnSync } from 'node:child_process';

/** What shellcheck has against a bash script. */
export function shellcheck(script: string) {
  const { error, stdout, stderr } = spawnSync('shellcheck', ['--shell=bash', '-'], {
    input: script,
    encoding: 'utf8',
  });
  if (error) throw new Error(`Can't run shellcheck, which must be on PATH: ${error.message}`);
  return stdout + stderr;
}

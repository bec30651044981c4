import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base } from '@playwright/test';
import { kindling, program } from './cli.ts';

function scratchFolder(cwd: string) {
  mkdirSync(cwd, { recursive: true });
  const env = { ...process.env, XDG_CACHE_HOME: join(cwd, '../cache') };
  return {
    run: (line: string, input?: string) => kindling(line.split(' '), { cwd, input, env }),
    /** Runs a line of shell, in which `kindling` is the built command. */
    shell: (line: string) =>
      spawnSync('bash', ['-c', `kindling() { "$0" "${program}" "$@"; }; ${line}`, process.execPath], {
        cwd,
        env,
        encoding: 'utf8',
      }),
    path: (name: string) => join(cwd, name),
    read: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    write(name: string, text: string | Uint8Array) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    },
  };
}

/** `here` is a folder of the test's own, in which commands run. */
export const test = base.extend<{ here: ReturnType<typeof scratchFolder> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  here: ({}, use, info) => use(scratchFolder(info.outputPath())),
});

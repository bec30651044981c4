import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import pLimit from 'p-limit';

/** ssh-keygen rewrites the whole file, so two at once would undo each other. */
const oneAtATime = pLimit(1);

/** Removes a host's keys. ssh-keygen keeps each file as it was, with `.old` after its name. */
export async function forgetHost(host: string, knownHostsFiles: readonly string[]): Promise<void> {
  for (const file of knownHostsFiles.filter(existsSync)) {
    await oneAtATime(() => promisify(execFile)('ssh-keygen', ['-f', file, '-R', host]));
  }
}

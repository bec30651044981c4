import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { DiskError, reasonOf } from './disk-error.ts';
import { destinationOf } from './paths.ts';

/** After this long, a lock counts as left by a command that was killed. */
const staleSeconds = 10;

// The library's exit hook would let a file size limit kill the process, where Node makes it a failed write.
process.on('SIGXFSZ', () => {});

/** Runs `work` while no other command reads and rewrites the same file. The file needn't exist yet. */
export async function whileLocked<T>(path: string, work: () => Promise<T>): Promise<T> {
  const release = await acquire(path).catch((error: NodeJS.ErrnoException) => {
    const why = error.code === 'ELOCKED' ? 'another command is changing it' : reasonOf(error);
    throw new DiskError(`${path}: not written: ${why}.`);
  });
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

async function acquire(path: string): Promise<() => Promise<void>> {
  const file = destinationOf(path);
  await mkdir(dirname(file), { recursive: true });
  const options = {
    realpath: false,
    stale: staleSeconds * 1000,
    // Long work can let the lock go stale. Writers also check that the file is as they read it.
    onCompromised: () => {},
  };
  // The library would also retry an error that waiting can't fix, such as a read-only folder.
  return lock(file, options).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error;
    return lock(file, { ...options, retries: { retries: staleSeconds * 20, factor: 1, minTimeout: 100 } });
  });
}

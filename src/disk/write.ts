import { constants, readFileSync, type Stats, statSync } from 'node:fs';
import { access, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isOffLimits } from '../project/folder/source.ts';
import { DiskError, reasonOf } from './disk-error.ts';
import { destinationOf, pathInside } from './paths.ts';

export interface WriteOptions {
  /** Permission bits. Without them, a file keeps its own, and a new one gets the system's default. */
  mode?: number;
  /** A folder that the write must stay in, whatever links are on the way. `.git` and state are refused too. */
  inside?: string;
  /** What the file held when it was read. If it has changed since, it isn't written. */
  expected?: Uint8Array;
}

/**
 * Replaces a file whole or not at all, and makes its folder. A link stays a link: the file that it leads
 * to is replaced. Throws `DiskError`.
 */
export async function writeAtomically(
  path: string,
  contents: string | Uint8Array,
  { mode, inside, expected }: WriteOptions = {},
): Promise<void> {
  const refusal = (why: string): DiskError => new DiskError(`${path}: not written: ${why}.`);
  try {
    if (inside !== undefined) {
      const inner = pathInside(inside, path);
      if (inner === undefined) throw refusal(`it leads out of ${inside}`);
      if (isOffLimits(inner)) throw refusal("it belongs to Git or to Terraform's state");
    }
    const old = statSync(path, { throwIfNoEntry: false });
    if (old?.isDirectory()) throw refusal('it is a folder');
    // A rename would put a file in the place of a device or a pipe, such as /dev/stdout.
    if (old && !old.isFile()) return await writeFile(path, contents);
    // A rename asks only for the folder's permission, and root passes `access` whatever the mode.
    if (old && !(old.mode & 0o222)) throw refusal('it is read-only');
    if (old) await access(path, constants.W_OK);
    if (expected && !(old && readFileSync(path).equals(expected)))
      throw refusal('it changed in the meantime');
    await replace(destinationOf(path), contents, mode ?? (old && old.mode & 0o7777), old);
  } catch (error) {
    throw error instanceof DiskError ? error : refusal(reasonOf(error));
  }
}

/**
 * write-file-atomic and atomically both call `write` once and ignore a short count, so on a disk that
 * fills they rename half a file into place. `writeFile` goes on until it is done, or fails.
 */
async function replace(
  path: string,
  contents: string | Uint8Array,
  mode: number | undefined,
  owner: Stats | undefined,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.kindling-${crypto.randomUUID().slice(-12)}.tmp`);
  const file = await open(draft, 'wx', mode);
  try {
    try {
      await file.writeFile(contents);
      // Only root may give a file away, and some file systems have neither owners nor modes.
      if (owner) await file.chown(owner.uid, owner.gid).catch(() => {});
      if (mode !== undefined) await file.chmod(mode).catch(() => {});
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

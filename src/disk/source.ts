import { type Dirent, readFileSync, type Stats, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type FolderEntry,
  type FolderSource,
  isReadable,
  tooLarge,
  Unreadable,
} from '../project/folder/source.ts';
import { reasonOf } from './disk-error.ts';
import { pathInside } from './paths.ts';

/** A folder on this machine. Whatever path it is asked for, it gives nothing from outside, or from `.git`. */
export function diskSource(root: string): FolderSource {
  const confined = (path: string): string => {
    const inner = pathInside(root, join(root, path));
    if (inner === undefined) throw new Unreadable('It is a link that leads out of the folder.');
    if (!isReadable(path.endsWith('/') ? `${inner}/` : inner))
      throw new Unreadable("It belongs to Git or to Terraform's state.");
    return join(root, inner);
  };

  const entryOf = (directory: string, entry: Dirent): FolderEntry => {
    const { name } = entry;
    if (!entry.isSymbolicLink()) return { name, type: entry.isDirectory() ? 'directory' : 'file' };
    try {
      const isDirectory = statSync(join(root, directory, name)).isDirectory();
      return { name, type: isDirectory ? 'directory' : 'file', isLink: true };
    } catch {
      // Reading it will say what is wrong with it.
      return { name, type: 'file', isLink: true };
    }
  };

  return {
    async list(directory) {
      try {
        const entries = await readdir(confined(directory), { withFileTypes: true });
        return entries.map((entry) => entryOf(directory, entry));
      } catch (error) {
        throw unreadable(error);
      }
    },
    // For small files, the thread pool costs several times what the reading does.
    async read(path, limit) {
      try {
        const onDisk = confined(path);
        const stats = statSync(onDisk);
        if (!stats.isFile()) throw new Unreadable("It isn't a regular file.");
        if (stats.size > limit) throw tooLarge(limit);
        return { path, bytes: readFileSync(onDisk), mode: permissionsOf(stats) };
      } catch (error) {
        throw unreadable(error);
      }
    },
  };
}

/** Windows makes up its files' modes. */
export function permissionsOf({ mode }: Stats): number | undefined {
  return process.platform === 'win32' ? undefined : mode & 0o777;
}

function unreadable(error: unknown): Unreadable {
  return error instanceof Unreadable ? error : new Unreadable(`The system says: ${reasonOf(error)}.`);
}

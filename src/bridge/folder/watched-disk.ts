import { type FSWatcher, watch } from 'node:fs';
import { unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { DiskError, reasonOf } from '../../disk/disk-error.ts';
import { pathInside } from '../../disk/paths.ts';
import { diskSource } from '../../disk/source.ts';
import { writeAtomically } from '../../disk/write.ts';
import type { Disk } from '../../project/folder/scanned-folder.ts';

/**
 * A folder on this machine. Each directory is watched from just before it is first listed, so no change
 * is missed, and what `.gitignore` keeps a scan out of costs nothing. chokidar stats every file, which takes
 * seconds in a large repo, and @parcel/watcher misses what happens in new nested directories on Linux.
 */
export function watchedDisk(root: string, warn: (message: string) => void): Disk {
  const source = diskSource(root);
  const watchers = new Map<string, FSWatcher>();
  let onChange: ((edited?: string) => void) | undefined;
  let hasWarned = false;

  /** A watcher stays with its directory, even if another takes that name. */
  function unwatch(top: string): void {
    if (!watchers.has(top)) return;
    for (const [directory, watcher] of watchers) {
      if (!directory.startsWith(top)) continue;
      watcher.close();
      watchers.delete(directory);
    }
  }

  function watchDirectory(directory: string): void {
    try {
      if (pathInside(root, join(root, directory)) === undefined) return;
      const watcher = watch(join(root, directory), (event, name) => {
        if (event === 'rename') unwatch(`${directory}${name}/`);
        onChange?.(event === 'change' && name ? directory + name : undefined);
      });
      watchers.set(
        directory,
        watcher.on('error', () => unwatch(directory)),
      );
    } catch (error) {
      // Whatever else is wrong with the directory, listing it reports.
      if (hasWarned || !['ENOSPC', 'EMFILE'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
      hasWarned = true;
      warn(
        'The system can watch no more directories. Changes in some show only when you return to the page.',
      );
    }
  }

  return {
    read: source.read,
    list(directory) {
      if (onChange && !watchers.has(directory)) watchDirectory(directory);
      return source.list(directory);
    },
    write: ({ path, bytes, mode }) => writeAtomically(join(root, path), bytes, { mode, inside: root }),
    async remove(path) {
      const onDisk = join(root, path);
      const refusal = (why: string): DiskError => new DiskError(`${onDisk}: not deleted: ${why}.`);
      if (pathInside(root, dirname(onDisk)) === undefined) throw refusal(`it leads out of ${root}`);
      await unlink(onDisk).catch((error: unknown) => Promise.reject(refusal(reasonOf(error))));
    },
    watch(listener) {
      onChange = listener;
      return () => {
        onChange = undefined;
        for (const directory of watchers.keys()) unwatch(directory);
      };
    },
  };
}

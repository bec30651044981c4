import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Where a path leads once every link is followed. Unlike `realpath`, the path needn't exist yet. */
export function destinationOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    const folder = destinationOf(dirname(resolve(path)));
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? destinationOf(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
  }
}

/** A path as seen from a folder, with forward slashes and every link followed. Unset where it leads out. */
export function pathInside(folder: string, path: string): string | undefined {
  const way = relative(destinationOf(folder), destinationOf(path));
  const names = way.split(sep);
  return names[0] === '..' || isAbsolute(way) ? undefined : names.join('/');
}

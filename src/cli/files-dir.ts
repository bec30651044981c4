import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { pathInside } from '../disk/paths.ts';
import { resolvePath } from '../formats/file-path.ts';
import type { LocalFile, LocalFolder } from '../renderers/ignition/transpiler.ts';
import { InputError } from './io.ts';

const maxMegabytes = 64;
const maxEntries = 10_000;

/**
 * Reads only the files and trees that a config names. One that is missing, or whose name climbs out of
 * the folder, is left out, so that the transpiler reports it at its line.
 */
export function readLocalFolder(folder: string, named: readonly string[]): LocalFolder {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${folder}: --files-dir takes a folder, and there is none here.`);
  const root = realpathSync(folder);
  const files = new Map<string, LocalFile>();
  const links = new Map<string, string>();
  const folders = new Set<string>();
  let bytes = 0;

  const refuse = (path: string, why: string): InputError => new InputError(`${join(folder, path)}: ${why}`);

  const addFile = (path: string): void => {
    if (files.has(path)) return;
    const stats = statSync(join(root, path));
    if (!stats.isFile()) throw refuse(path, "it isn't a regular file.");
    bytes += stats.size;
    if (bytes > maxMegabytes * 2 ** 20)
      throw refuse(path, `the local files are over the limit of ${maxMegabytes} MB.`);
    files.set(path, { contents: readFileSync(join(root, path)), executable: (stats.mode & 0o111) !== 0 });
  };

  /** Like Butane, this notes where a link points and doesn't go there. */
  const walk = (path: string): void => {
    if (files.size + links.size + folders.size >= maxEntries)
      throw refuse(path, `the config names over ${maxEntries} local files and folders.`);
    const stats = lstatSync(join(root, path));
    if (stats.isSymbolicLink()) links.set(path, readlinkSync(join(root, path)).replaceAll(sep, '/'));
    else if (!stats.isDirectory()) addFile(path);
    else if (!folders.has(path)) {
      folders.add(path);
      for (const name of readdirSync(join(root, path))) walk(path ? `${path}/${name}` : name);
    }
  };

  for (const path of named.flatMap((name) => resolvePath('', name) ?? [])) {
    if (!existsSync(join(root, path))) continue;
    if (pathInside(root, join(root, path)) === undefined)
      throw refuse(path, 'it is a link that leads out of --files-dir.');
    walk(path);
    if (links.has(path) && !statSync(join(root, path)).isDirectory()) addFile(path);
  }
  return { files: Object.fromEntries(files), links: Object.fromEntries(links), folders: [...folders] };
}

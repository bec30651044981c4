import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { pathInside } from '../disk/paths.ts';
import { toText } from '../formats/bytes.ts';
import { isSafePath } from '../formats/file-path.ts';
import type { RawFile } from '../importers/import-limits.ts';
import { isOffLimits } from '../project/folder/source.ts';

const reference = /\b(?:file|templatefile|filebase64)\(\s*"(?:\$\{path\.module\}\/)?([^"$]+)"/g;

/** The files that a named `.tf` file can't be understood without, rather than its whole module. */
export async function companionsOf({ bytes }: RawFile, folder: string): Promise<string[]> {
  const mentions = (toText(bytes) ?? '').matchAll(reference);
  const wanted = Array.from(mentions, ([, mentioned = '']) => posix.normalize(mentioned));
  const isInside = async (name: string): Promise<boolean> => {
    const onDisk = join(folder, name);
    const inner = existsSync(onDisk) ? pathInside(folder, onDisk) : undefined;
    return inner !== undefined && !isOffLimits(inner) && (await stat(onDisk)).isFile();
  };
  const found: string[] = [];
  for (const name of new Set(wanted)) if (isSafePath(name) && (await isInside(name))) found.push(name);
  // Variables and version pins usually have files of their own.
  for (const name of await readdir(folder)) {
    if (!name.endsWith('.tf') || !(await isInside(name))) continue;
    if (!/^(resource|module|data "ct_config")/m.test(await readFile(join(folder, name), 'utf8')))
      found.push(name);
  }
  return found;
}

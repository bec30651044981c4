import { toBase64 } from '../../../formats/bytes.ts';
import { resolvePath } from '../../../formats/file-path.ts';
import { rememberLarge } from '../../../formats/remember.ts';
import { cleanPath } from '../../../formats/unix-path.ts';
import {
  butaneSourceOf,
  localPathsIn,
  mergedPathsIn,
} from '../../../renderers/ignition/resource/local-paths.ts';
import { type LocalFileValues, maxLocalBytes } from '../../../schemas/ignition/local-files.ts';
import type { InputFile } from '../../importer.ts';

const encoded = rememberLarge(toBase64);

export interface LocalFiles {
  localFiles?: LocalFileValues[];
  /** Their input paths. */
  absorbed: string[];
}

/** The files in `folder` that some configs name, themselves or as part of a tree, after those that are `listed`. */
export function findLocalFiles(
  configs: readonly string[],
  folder: string,
  files: readonly InputFile[],
  listed: readonly LocalFileValues[] = [],
): LocalFiles {
  const known = listed.flatMap(({ path }) => path ?? []);
  const named = [...known, ...namedBy(configs, folder, files, known)].flatMap(
    (path) => resolvePath(folder, path) ?? [],
  );
  if (named.length === 0) return { absorbed: [] };
  let room = maxLocalBytes;
  const found = files.filter(({ path, bytes }) => {
    const isNamed = named.some((name) => path === name || path.startsWith(name && `${name}/`));
    if (!isNamed || !path.startsWith(folder) || bytes.length > room) return false;
    room -= bytes.length;
    return true;
  });
  const rank = ({ path }: InputFile): number =>
    known.indexOf(path.slice(folder.length)) + 1 || known.length + 1;
  found.sort((a, b) => rank(a) - rank(b));
  const localFiles = found.map(({ path, text, bytes, executable }) => ({
    path: path.slice(folder.length),
    ...(text === undefined ? { base64: encoded(bytes) } : { text }),
    ...(executable && { executable }),
  }));
  return { ...(found.length > 0 && { localFiles }), absorbed: found.map(({ path }) => path) };
}

/** In place of a merged `base.ign`, which is only its output, a config names `base.bu` and all that this names. */
function namedBy(
  configs: readonly string[],
  folder: string,
  files: readonly InputFile[],
  known: string[],
): string[] {
  const names: string[] = [];
  // A set's iterator also visits what is added while it runs, and each text only once.
  const texts = new Set(configs);
  for (const text of texts) {
    const bases = new Map<string, string>();
    for (const merged of mergedPathsIn(text).filter((path) => !known.includes(path))) {
      const source = butaneSourceOf(merged);
      const base = source && files.find(({ path }) => path === folder + source)?.text;
      if (source === undefined || base === undefined) continue;
      bases.set(merged, source);
      texts.add(base);
    }
    names.push(...localPathsIn(text).map((name) => bases.get(cleanPath(`./${name}`)) ?? name));
  }
  return names;
}

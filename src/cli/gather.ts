import { statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { diskSource } from '../disk/source.ts';
import { toText } from '../formats/bytes.ts';
import type { Diagnostic } from '../formats/diagnostic.ts';
import { nameForText } from '../importers/identify.ts';
import { ImportRefusal, maxImportBytes, type RawFile } from '../importers/import-limits.ts';
import { type Scan, type ScanOptions, scanFolder } from '../project/folder/scan.ts';
import type { FolderFile, FolderSource } from '../project/folder/source.ts';
import type { ImportResult } from '../project/import.ts';
import { companionsOf } from './companions.ts';
import { withFilesAround } from './files-around.ts';
import { InputError, readBytes } from './io.ts';

/** Files that are read together, since they can refer to each other. */
export interface Batch extends Pick<Scan, 'configs' | 'unread'> {
  files: RawFile[];
  /** The folder on disk that the files' paths are relative to. */
  base: string;
  /** What the user named: a folder, or the first of the files. */
  name: string;
  /** The files that the user asked for by name, rather than by a folder around them. */
  named: string[];
}

interface GatherOptions extends Pick<ScanOptions, 'skip'> {
  /** For an import: a folder also gives the files around its configs. */
  withNeighbours?: boolean;
}

/** One batch for each folder, one for standard input, and one for the files named in each folder. */
export async function gather(paths: readonly string[], options: GatherOptions = {}): Promise<Batch[]> {
  const groups = new Map<string, string[]>();
  for (const path of new Set(paths)) {
    const key = path === '-' || statSync(path).isDirectory() ? path : `files in ${dirname(resolve(path))}`;
    groups.set(key, [...(groups.get(key) ?? []), path]);
  }
  const batches: Batch[] = [];
  try {
    for (const [key, group] of groups) {
      if (key === '-') batches.push(await standardInput());
      else batches.push(await (key === group[0] ? folderBatch(key, options) : namedBatch(group)));
    }
  } catch (error) {
    throw error instanceof ImportRefusal ? new InputError(error.message) : error;
  }
  return batches;
}

async function standardInput(): Promise<Batch> {
  const bytes = await readBytes('-', maxImportBytes);
  const name = nameForText(toText(bytes) ?? '');
  return { files: [{ path: name, bytes }], configs: [], unread: [], base: '-', name, named: [name] };
}

/** Paths start with the folder's name, which a Coder template takes for its own. */
async function folderBatch(folder: string, { skip, withNeighbours }: GatherOptions): Promise<Batch> {
  const [base, name] = [dirname(resolve(folder)), basename(resolve(folder))];
  const scan = await scanFolder(diskSource(folder), { skip });
  const { files, configs, unread } = await withFilesAround(scan, folder, withNeighbours);
  return {
    files: files.map((file) => rawFile({ ...file, path: `${name}/${file.path}` })),
    configs: configs.map((path) => `${name}/${path}`),
    unread: unread.map((found) => ({ ...found, file: `${name}/${found.file}` })),
    base,
    name,
    named: [],
  };
}

/** Files of one folder. The user chose them, so they are read wherever a link leads. */
async function namedBatch(paths: readonly string[]): Promise<Batch> {
  const base = dirname(resolve(paths[0] ?? ''));
  const files = new Map<string, FolderFile>();
  const add = async (path: string, onDisk = join(base, path)): Promise<FolderFile> => {
    const file = {
      path,
      bytes: await readBytes(onDisk, maxImportBytes),
      mode: statSync(onDisk).mode & 0o777,
    };
    files.set(path, file);
    return file;
  };
  for (const path of paths) await add(basename(path), path);
  const named = [...files.keys()];
  for (const file of [...files.values()].filter(({ path }) => path.endsWith('.tf')))
    for (const path of await companionsOf(file, base)) if (!files.has(path)) await add(path);

  const disk = diskSource(base);
  const source: FolderSource = {
    ...disk,
    read: async (path, limit) => files.get(path) ?? disk.read(path, limit),
  };
  const scan = await scanFolder(source, { only: [...files.keys()].filter((path) => !path.endsWith('.tf')) });
  for (const file of scan.files) files.set(file.path, file);
  const unread = scan.unread.filter(({ file = '' }) => !named.includes(file));
  return { files: [...files.values()].map(rawFile), configs: [], unread, base, name: named[0] ?? '', named };
}

function rawFile({ path, bytes, mode = 0 }: FolderFile): RawFile {
  return { path, bytes, executable: (mode & 0o111) !== 0 };
}

/**
 * What kept configs from being read. A file that was named must be a config. In a folder, one that only seems
 * to be gets a warning, and other files don't count.
 */
export function faultsOf(batch: Batch, { failures, skipped, imported }: ImportResult): Diagnostic[] {
  const { named, configs, unread } = batch;
  const isNamed = ({ file = '' }: Diagnostic): boolean =>
    named.includes(file) || (named.length > 0 && imported.length === 0);
  return [
    ...unread,
    ...failures,
    ...skipped.filter(isNamed).map((found): Diagnostic => ({ ...found, severity: 'error' })),
    ...skipped.filter(({ file = '' }) => configs.includes(file)),
  ];
}

/** A batch's file, as the user would name it from where they are. */
export function displayPath({ base }: Pick<Batch, 'base'>, path: string): string {
  if (base === '-') return '<stdin>';
  const near = relative('.', join(base, path));
  return near.startsWith('..') ? join(base, path) : near || '.';
}

import { statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import ignore from 'ignore';
import { diskSource, permissionsOf } from '../disk/source.ts';
import { toText } from '../formats/bytes.ts';
import type { Diagnostic } from '../formats/diagnostic.ts';
import { groupBy } from '../formats/groups.ts';
import { nameForText } from '../importers/identify.ts';
import { ImportRefusal, maxImportBytes } from '../importers/import-limits.ts';
import type { InputFile } from '../importers/importer.ts';
import { unpack } from '../importers/unpack.ts';
import type { SharedNotes } from '../project/folder/notes-file.ts';
import { type Scan, type ScanOptions, scanFolder } from '../project/folder/scan.ts';
import type { FolderFile, FolderSource } from '../project/folder/source.ts';
import { isExecutable } from '../project/folders.ts';
import type { ImportResult } from '../project/import.ts';
import { companionsOf } from './companions.ts';
import { withFilesAround } from './files-around.ts';
import { InputError, readBytes } from './io.ts';
import { notesFor } from './shared-notes.ts';

/** Files that are read together, since they can refer to each other. */
export interface Batch extends Pick<Scan, 'configs' | 'unread'> {
  files: InputFile[];
  /** The folder on disk that the files' paths are relative to. */
  base: string;
  /** What the user named: a folder, or the first of the files. */
  name: string;
  /** The files that the user asked for by name, rather than by a folder around them. */
  named: string[];
  notes: SharedNotes[];
}

interface GatherOptions extends Pick<ScanOptions, 'skip'> {
  /** Patterns as in `.gitignore`, from the top of each folder. */
  exclude?: string[];
  isImport?: boolean;
}

/** One batch for each folder, one for standard input, and one for the files named in each folder. */
export async function gather(paths: readonly string[], options: GatherOptions = {}): Promise<Batch[]> {
  const groups = groupBy(new Set(paths), (path) =>
    path === '-' || statSync(path).isDirectory() ? path : `files in ${dirname(resolve(path))}`,
  );
  const batches: Batch[] = [];
  try {
    for (const [key, group] of groups) {
      if (key === '-') batches.push(await standardInput());
      else batches.push(await (key === group[0] ? folderBatch(key, options) : namedBatch(group, options)));
    }
  } catch (error) {
    throw error instanceof ImportRefusal ? new InputError(error.message) : error;
  }
  return batches;
}

async function standardInput(): Promise<Batch> {
  const bytes = await readBytes('-', maxImportBytes);
  const name = nameForText(toText(bytes) ?? '');
  const files = unpack([{ path: name, bytes }]);
  return { files, configs: [], unread: [], base: '-', name, named: [name], notes: [] };
}

export async function folderBatch(
  folder: string,
  { skip, exclude = [], isImport }: GatherOptions,
): Promise<Batch> {
  const excluded = ignore({ ignorecase: false, allowRelativePaths: true }).add(exclude);
  const isSkipped = (path: string): boolean => skip?.(path) || (exclude.length > 0 && excluded.ignores(path));
  const scan = await scanFolder(diskSource(folder), { skip: isSkipped });
  const { files, configs, unread } = await withFilesAround(scan, folder, isImport);
  const name = basename(resolve(folder));
  // An import's paths start with the folder's name, which a Coder template takes for its own.
  const [base, top] = isImport ? [dirname(resolve(folder)), `${name}/`] : [resolve(folder), ''];
  return {
    files: files.map((file) => inputFile({ ...file, path: top + file.path })),
    configs: configs.map((path) => top + path),
    unread: unread.flatMap((found) =>
      found.file && isSkipped(found.file) ? [] : { ...found, file: top + found.file },
    ),
    base,
    name,
    named: [],
    notes: isImport ? [] : await notesFor(base),
  };
}

/** Files of one folder. The user chose them, so they are read wherever a link leads. */
async function namedBatch(paths: readonly string[], { isImport }: GatherOptions): Promise<Batch> {
  const base = dirname(resolve(paths[0] ?? ''));
  const files = new Map<string, FolderFile>();
  const add = async (path: string, onDisk = join(base, path)): Promise<void> => {
    files.set(path, {
      path,
      bytes: await readBytes(onDisk, maxImportBytes),
      mode: permissionsOf(statSync(onDisk)),
    });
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
  const companions = [...files.values(), ...scan.files.filter(({ path }) => !files.has(path))].slice(
    named.length,
  );
  return {
    // Only an archive that was named is opened: one that a config names is one of its files.
    files: [
      ...unpack([...files.values()].slice(0, named.length).map(inputFile)),
      ...companions.map(inputFile),
    ],
    configs: [],
    unread: scan.unread.filter(({ file = '' }) => !named.includes(file)),
    base,
    name: named[0] ?? '',
    named,
    notes: isImport ? [] : await notesFor(base),
  };
}

function inputFile(file: FolderFile): InputFile {
  return { ...file, text: toText(file.bytes), executable: isExecutable(file.mode) };
}

/** These are files that Kindling recognizes as another tool's, rather than broken ones. */
const foreignCodes = ['go-template'];

/**
 * What kept configs from being read. A file that was named must be a config. In a folder, one that only seems
 * to be gets a warning, and other files don't count.
 */
export function faultsOf(
  { named, configs, unread }: Batch,
  { failures, skipped }: Pick<ImportResult, 'failures' | 'skipped'>,
  foundNothing: boolean,
): Diagnostic[] {
  const isNamed = ({ file = '' }: Diagnostic): boolean =>
    named.includes(file) || (named.length > 0 && foundNothing);
  const isForeign = (found: Diagnostic): boolean =>
    foreignCodes.includes(found.code) && !foundNothing && !isNamed(found);
  return [
    ...unread,
    ...failures.map((found): Diagnostic => (isForeign(found) ? { ...found, severity: 'warning' } : found)),
    ...skipped.filter(isNamed).map((found): Diagnostic => ({ ...found, severity: 'error' })),
    ...skipped.filter(({ file = '' }) => configs.includes(file)),
  ];
}

/** A batch's file, as the user would name it from where they are. */
export function displayPath({ base }: Batch, path: string): string {
  // A project on standard input has several files, each in its resource's folder.
  if (base === '-') return path.includes('/') ? path : '<stdin>';
  const near = relative('.', join(base, path));
  return near.startsWith('..') ? join(base, path) : near || '.';
}

export function displayed(batch: Batch, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map((found) =>
    found.file === undefined ? found : { ...found, file: displayPath(batch, found.file) },
  );
}

import { sameBytes } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { ProjectFile } from '../project.ts';

export type Files = ReadonlyMap<string, ProjectFile>;

/** A missing side means that the entry is created, or deleted. */
export interface Change<Entry = ProjectFile> {
  path: string;
  before?: Entry;
  after?: Entry;
}

/** A change that wasn't made. The message names the path, and is for the user. */
export interface RefusedChange {
  path: string;
  message: string;
}

/**
 * Entries by path, which others may change too: a folder through the bridge, a folder picked in the
 * browser, or the browser's own store of unsaved edits. A method rejects where the storage is out of reach.
 */
export interface Storage<Entry> {
  read(): Promise<{ entries: ReadonlyMap<string, Entry>; unread?: Diagnostic[] }>;
  /** Refuses a change whose entry is no longer its `before`. */
  write(changes: readonly Change<Entry>[]): Promise<RefusedChange[]>;
  /** Calls back when `read` may have news. Gives the way to stop. */
  watch(onChange: () => void): () => void;
}

/** Only a folder's configs, and the files that they name. */
export interface FolderStorage extends Storage<ProjectFile> {
  /** Brings the files that these unsaved ones name within reach. */
  follow(unsaved: Files): Promise<void>;
}

export function sameContents(a: ProjectFile | undefined, b: ProjectFile | undefined): boolean {
  return a === b || (!!a && !!b && a.text === b.text && sameBytes(a.bytes, b.bytes));
}

export function sameFile(a: ProjectFile | undefined, b: ProjectFile | undefined): boolean {
  return sameContents(a, b) && a?.mode === b?.mode;
}

export function changesBetween<Entry>(
  from: ReadonlyMap<string, Entry>,
  to: ReadonlyMap<string, Entry>,
  isSame: (a: Entry | undefined, b: Entry | undefined) => boolean,
): Change<Entry>[] {
  return [...new Set([...from.keys(), ...to.keys()])]
    .filter((path) => !isSame(from.get(path), to.get(path)))
    .map((path) => ({ path, before: from.get(path), after: to.get(path) }));
}

export function withChanges<Entry>(
  entries: ReadonlyMap<string, Entry>,
  changes: readonly Change<Entry>[],
): ReadonlyMap<string, Entry> {
  const changed = new Map(entries);
  for (const { path, after } of changes) {
    if (after) changed.set(path, after);
    else changed.delete(path);
  }
  return changed;
}

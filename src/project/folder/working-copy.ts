import { diffLines } from 'diff';
import { isFetched } from '../../formats/terraform/fetched-paths.ts';
import { isExecutable } from '../folders.ts';
import type { ProjectFile } from '../project.ts';
import { clashesOf, mergedText, mergeText } from './merge-text.ts';
import { type Change, changesBetween, type Files, sameContents, sameFile, withChanges } from './storage.ts';

/** Unsaved work on one file. Without `base` the file is new, and without `ours` it is to be deleted. */
export interface UnsavedEdit {
  /** The file on disk that the work started from, or was last merged with. */
  base?: ProjectFile;
  ours?: ProjectFile;
}

/**
 * A folder as last seen, and the unsaved work on it. An edit whose base isn't what the disk holds is a
 * conflict. Nothing else records that, so a conflict goes by itself when either side gives way.
 */
export interface WorkingCopy {
  disk: Files;
  edits: ReadonlyMap<string, UnsavedEdit>;
}

export interface Conflict extends UnsavedEdit {
  path: string;
  theirs?: ProjectFile;
}

/** What the user sees. A file in conflict stays as they left it. */
export function filesOf({ disk, edits }: WorkingCopy): Files {
  return withChanges(
    disk,
    [...edits].map(([path, { ours }]) => ({ path, after: ours })),
  );
}

/** The files that these edits would leave on disk. */
export function unsavedFiles(edits: Iterable<readonly [string, UnsavedEdit]>): Files {
  return new Map([...edits].flatMap(([path, { ours }]) => (ours ? [[path, ours]] : [])));
}

export function conflictsOf({ disk, edits }: WorkingCopy): Conflict[] {
  return [...edits]
    .map(([path, edit]) => ({ path, ...edit, theirs: disk.get(path) }))
    .filter(({ base, theirs }) => !sameContents(base, theirs));
}

/** What saving would write. */
export function changesToSave({ disk, edits }: WorkingCopy): Change[] {
  return [...edits]
    .filter(([path, { base }]) => sameContents(base, disk.get(path)))
    .map(([path, { base, ours }]) => ({ path, before: base, after: ours }));
}

/** After the user has changed the files. Fetched modules are Terraform's, and stay even if their template goes. */
export function withFiles(copy: WorkingCopy, files: Files): WorkingCopy {
  const changes = changesBetween(filesOf(copy), files, sameFile).filter(({ path }) => !isFetched(path));
  if (changes.length === 0) return copy;
  return withEdits(
    copy,
    changes.map(({ path, before, after }) => [path, { base: before, ...copy.edits.get(path), ours: after }]),
  );
}

/** After the disk has changed. An edit follows its file through a rename. */
export function withDisk(copy: WorkingCopy, disk: Files): WorkingCopy {
  const arrivals = [...disk].filter(([path]) => !copy.disk.has(path) && !copy.edits.has(path));
  const edits = new Map(copy.edits);
  for (const [path, edit] of copy.edits) {
    const gone = disk.has(path) ? undefined : copy.disk.get(path);
    const to = gone && edit.ours && renamed(gone, arrivals);
    if (!to || edits.has(to)) continue;
    edits.delete(path);
    edits.set(to, edit);
  }
  return withEdits({ disk, edits }, [...edits]);
}

/** After a save. What was typed while it went on stays unsaved. */
export function withSaved(copy: WorkingCopy, saved: readonly Change[]): WorkingCopy {
  const files = filesOf(copy);
  return withEdits(
    { ...copy, disk: withChanges(copy.disk, saved) },
    saved.map(({ path, after }) => [path, { base: after, ours: files.get(path) }]),
  );
}

/** Puts edits in place of their files' present ones, merged with the disk where they can be. */
export function withEdits(
  { disk, edits }: WorkingCopy,
  added: readonly (readonly [string, UnsavedEdit | undefined])[],
): WorkingCopy {
  const changes = added.map(([path, edit]) => ({ path, after: edit && rebase(edit, disk.get(path)) }));
  return { disk, edits: withChanges(edits, changes) };
}

/** Unset where nothing is left to save. */
function rebase(edit: UnsavedEdit, theirs: ProjectFile | undefined): UnsavedEdit | undefined {
  const merge = mergeFile(edit.base, edit.ours, theirs);
  if (!merge) return edit;
  const ours = merge.file && theirs ? { ...merge.file, mode: modeOf(edit, theirs) } : merge.file;
  return sameFile(ours, theirs) ? undefined : { base: theirs, ours };
}

/** A file keeps its mode on disk. All that a form can change is whether it is executable. */
function modeOf({ base, ours }: UnsavedEdit, { mode }: ProjectFile): number | undefined {
  const [was, is] = [base, ours].map((file) => isExecutable(file?.mode));
  if (mode === undefined || was === is) return mode;
  return is ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

/** Unset for a conflict. Any of the files may be missing, and so may the result. */
export function mergeFile(
  base: ProjectFile | undefined,
  ours: ProjectFile | undefined,
  theirs: ProjectFile | undefined,
): { file?: ProjectFile } | undefined {
  if (sameContents(base, theirs) || sameContents(ours, theirs)) return { file: ours };
  if (sameContents(base, ours)) return { file: theirs };
  if (base?.text === undefined || ours?.text === undefined || theirs?.text === undefined) return undefined;
  const merge = mergeText(base.text, ours.text, theirs.text);
  return clashesOf(merge).length > 0 ? undefined : { file: { ...theirs, text: mergedText(merge) } };
}

export function sameEdit(a: UnsavedEdit | undefined, b: UnsavedEdit | undefined): boolean {
  return a === b || (!!a && !!b && sameContents(a.base, b.base) && sameFile(a.ours, b.ours));
}

/** The one new file that is the same as a vanished one, or else the one that is nearly so. */
function renamed(gone: ProjectFile, arrivals: readonly [string, ProjectFile][]): string | undefined {
  const same = arrivals.filter(([, file]) => sameContents(file, gone));
  const candidates = same.length > 0 ? same : arrivals.filter(([, { text }]) => isAlike(gone.text, text));
  return candidates.length === 1 ? candidates[0]?.[0] : undefined;
}

/** At most a fifth of the lines differ. Each changed line is one removed and one added. */
function isAlike(a: string | undefined, b: string | undefined): boolean {
  if (!a || !b) return false;
  const maxEditLength = Math.min(200, Math.floor((a.split('\n').length * 2) / 5));
  return maxEditLength > 0 && diffLines(a, b, { maxEditLength }) !== undefined;
}

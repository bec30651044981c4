import { existsSync } from 'node:fs';
import { writeAtomically } from '../disk/write.ts';
import { toBytes } from '../formats/bytes.ts';
import type { Diagnostic } from '../formats/diagnostic.ts';
import { spliced } from '../formats/splice.ts';
import type { ExportedProject } from '../project/exported-project.ts';
import { fixAll, isAutomatic } from '../project/fix-all.ts';
import type { Project, View } from '../project/project.ts';
import { serializeProject } from '../project/stored.ts';
import { type Batch, displayPath } from './gather.ts';
import { InputError, isInputError, messageOf, say } from './io.ts';
import { type OpenBatch, openBatch } from './open-batch.ts';

/** A file's new text, by the batch's path. */
interface Rewrite {
  path: string;
  text: string;
  fixed: Diagnostic[];
}

/** A file that can't be read may show its faults one at a time. */
const maxRepairs = 20;
const maxTitles = 5;

/** Rewrites the batch's files with their fixes. Gives the batch as it then is, and the writes that failed. */
export async function fixBatch(original: Batch): Promise<{ batch: Batch; failures: Diagnostic[] }> {
  const texts = new Map(original.files.map(({ path, text }) => [path, text]));
  const titles = new Map<string, Set<string>>();
  const take = (rewrites: readonly Rewrite[]): boolean => {
    for (const { path, text, fixed } of rewrites) {
      texts.set(path, text);
      titles.set(
        path,
        new Set([...(titles.get(path) ?? []), ...fixed.flatMap(({ fix }) => fix?.title ?? [])]),
      );
    }
    return rewrites.length > 0;
  };
  const current = (): Batch => withTexts(original, [...titles.keys()], texts);

  let opened = openBatch(original);
  for (let round = 0; round < maxRepairs && take(repairsOf(opened, texts)); round++)
    opened = openBatch(current());
  take(fixProject(opened.loose, ({ root }) => root).rewrites);
  for (const exported of opened.projects) take(fixExported(exported, texts));

  const failures: Diagnostic[] = [];
  for (const [path, [...applied]] of titles) {
    try {
      await write(original, path, texts.get(path) ?? '');
      const more = applied.length > maxTitles ? `; and ${applied.length - maxTitles} more` : '';
      say(`Fixed ${displayPath(original, path)}: ${applied.slice(0, maxTitles).join('; ')}${more}.`);
    } catch (error) {
      if (!isInputError(error)) throw error;
      failures.push({ severity: 'error', code: 'not-written', message: messageOf(error), file: path });
      titles.delete(path);
    }
  }
  return { batch: current(), failures };
}

function write(batch: Batch, path: string, text: string): Promise<void> {
  const onDisk = displayPath(batch, path);
  const read = batch.files.find((file) => file.path === path)?.bytes;
  if (read && !existsSync(onDisk))
    throw new InputError(`${onDisk}: not written: it is in an archive, or is gone.`);
  // A file that a fix adds mustn't replace one that was never read.
  const expected = read ?? (existsSync(onDisk) ? new Uint8Array() : undefined);
  return writeAtomically(onDisk, text, { expected });
}

function withTexts(batch: Batch, paths: readonly string[], texts: Map<string, string | undefined>): Batch {
  const files = new Map(batch.files.map((file) => [file.path, file]));
  for (const path of paths) {
    const text = texts.get(path) ?? '';
    files.set(path, { ...files.get(path), path, text, bytes: toBytes(text) });
  }
  return { ...batch, files: [...files.values()] };
}

/** A file that couldn't be read has no resource, so its fix goes straight to its text. */
function repairsOf({ faults }: OpenBatch, texts: Map<string, string | undefined>): Rewrite[] {
  const rewrites = new Map<string, Rewrite>();
  for (const found of faults.filter(isAutomatic)) {
    const path = found.file ?? '';
    const edits = found.fix.textEdits?.filter(({ file }) => file === path) ?? [];
    const text = texts.get(path);
    if (text !== undefined && edits.length > 0 && !rewrites.has(path))
      rewrites.set(path, { path, text: spliced(text, edits), fixed: [found] });
  }
  return [...rewrites.values()];
}

function fixProject(
  original: Project,
  folderOf: (view: View) => string,
): { project: Project; fixed: Diagnostic[]; rewrites: Rewrite[] } {
  let project = original;
  const fixes = original.resources.flatMap((view) => {
    const before = project;
    const { project: after, fixed } = fixAll(before, view.id);
    project = after;
    const paths = after === before ? [] : [...after.files.keys()];
    return { view, fixed, changed: paths.filter((path) => after.files.get(path) !== before.files.get(path)) };
  });
  const rewrites = fixes.flatMap(({ view, fixed, changed }) =>
    changed.flatMap((path): Rewrite[] => {
      const { text } = project.files.get(path) ?? {};
      return text === undefined ? [] : [{ path: folderOf(view) + path.slice(view.root.length), text, fixed }];
    }),
  );
  return { project, fixed: fixes.flatMap(({ fixed }) => fixed), rewrites };
}

/** The project file and the files beside it are each fixed from their own text, so neither overwrites the other. */
function fixExported(
  { path, stored, current, folderOf }: ExportedProject,
  onDisk: Map<string, string | undefined>,
): Rewrite[] {
  const inFile = fixProject(stored, folderOf);
  const beside = current === stored ? inFile : fixProject(current, folderOf);
  const { project, fixed } = inFile;
  return [
    ...(fixed.length > 0 ? [{ path, text: serializeProject(project), fixed }] : []),
    ...beside.rewrites.filter((rewrite) => onDisk.has(rewrite.path)),
  ];
}

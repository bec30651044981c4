import { dump, load } from 'js-yaml';
import { z } from 'zod';
import { isSame } from '../../formats/path.ts';
import { dialects } from '../../schemas/user-data.ts';
import type { Note } from '../notes/notes.ts';
import { storedDismissal, storedNote } from '../notes/stored-notes.ts';
import type { ProjectFile, View } from '../project.ts';

/** At the top of a folder: what its users share about its configs, but no config can hold. */
export const notesPath = '.kindling.yaml';

const heading = "# Kindling's samples, dismissed advice and answers. No other tool reads this file.\n";

const notesFile = z.object({
  configs: z.array(
    z.object({
      file: z.string(),
      name: z.string(),
      dialect: z.enum(dialects).optional(),
      samples: z.array(storedNote).optional(),
      dismissed: z.array(storedDismissal).optional(),
    }),
  ),
});

export type SharedNotes = z.infer<typeof notesFile>['configs'][number];

export function readNotes(file: ProjectFile | undefined): { entries?: SharedNotes[]; problem?: string } {
  if (!file || file.text?.replace(/#.*/g, '').trim() === '') return { entries: [] };
  try {
    const { data, error } = notesFile.safeParse(load(file.text ?? '', { maxAliases: 0 }));
    const [issue] = error?.issues ?? [];
    return data ? { entries: data.configs } : { problem: `${issue?.path.join('.')}: ${issue?.message}` };
  } catch (error) {
    return { problem: (error as Error).message.split('\n')[0] };
  }
}

/** The view with the samples and dismissals that the entries have for it, and no others. */
export function withSharedNotes(view: View, entries: readonly SharedNotes[]): View {
  const own = sharedNotesOf(view);
  const { samples = [], dismissed, dialect } = entries.find((entry) => isAbout(entry, own)) ?? {};
  if (isSame([own.samples ?? [], own.dismissed, own.dialect], [samples, dismissed, dialect])) return view;
  return { ...view, notes: [...privateNotesOf(view), ...samples], dismissed, dialect };
}

/**
 * The notes file, once the views `before` have become those `after`. Entries of other configs stay, since
 * another branch may have them, and a file that can't be read is left for its owner to fix.
 */
export function updateNotes(
  file: ProjectFile | undefined,
  before: readonly View[],
  after: readonly View[],
): ProjectFile | undefined {
  const changed = (views: readonly View[], others: readonly View[]): SharedNotes[] => {
    const unchanged = new Set(others);
    return views
      .filter((view) => view.home && !unchanged.has(view))
      .map(sharedNotesOf)
      .filter(saysAnything);
  };
  const [removed, added] = [changed(before, after), changed(after, before)];
  const { entries } = isSame(removed, added) ? {} : readNotes(file);
  if (!entries) return file;

  const kept = entries.filter((entry) => ![...removed, ...added].some((other) => isAbout(entry, other)));
  const configs = sorted([...kept, ...added]);
  if (isSame(configs, sorted(entries))) return file;
  // One line for each note lets Git merge two people's.
  const text = heading + dump({ configs }, { flowLevel: 4, lineWidth: -1 });
  return configs.length > 0 ? { text, mode: file?.mode } : undefined;
}

export function sharedNotesOf({ root, name, home, dialect, notes = [], dismissed = [] }: View): SharedNotes {
  const samples = notes.filter(isSample);
  const entry = {
    file: root + (home?.file ?? ''),
    name: home?.label ?? name,
    dialect,
    ...(samples.length > 0 && { samples }),
    ...(dismissed.length > 0 && { dismissed }),
  };
  // Through JSON, which drops what is unset, as the file does.
  return JSON.parse(JSON.stringify(entry));
}

export function saysAnything({ samples, dismissed, dialect }: SharedNotes): boolean {
  return Boolean(samples ?? dismissed ?? dialect);
}

/** Half-filled rows and the like, which are no one else's business. */
export function privateNotesOf({ notes = [] }: View): Note[] {
  return notes.filter((note) => !isSample(note));
}

function isSample({ at, value }: Note): boolean {
  return at.includes('sample') || at.includes('samples') || /"samples?":/.test(JSON.stringify(value ?? ''));
}

function isAbout(a: SharedNotes, b: SharedNotes): boolean {
  return a.file === b.file && a.name === b.name;
}

function sorted(entries: readonly SharedNotes[]): SharedNotes[] {
  return entries.toSorted((a, b) => (`${a.file} ${a.name}` < `${b.file} ${b.name}` ? -1 : 1));
}

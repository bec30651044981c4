import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { notesPath, readNotes, type SharedNotes } from '../project/folder/notes-file.ts';
import { InputError, readText } from './io.ts';

const maxNotesBytes = 16 * 2 ** 20;

/**
 * The samples and dismissals for the configs below a folder, by their paths from it. The nearest notes file
 * counts, up to the top of the repository, so that one file or subfolder is judged as it is within the whole.
 */
export async function notesFor(folder: string, from = folder): Promise<SharedNotes[]> {
  const path = join(from, notesPath);
  if (!existsSync(path)) {
    const isTop = existsSync(join(from, '.git')) || dirname(from) === from;
    return isTop ? [] : notesFor(folder, dirname(from));
  }
  const { entries, problem } = readNotes({ text: await readText(path, maxNotesBytes) });
  if (!entries) throw new InputError(`${path}: its samples and dismissals can't be read: ${problem}`);
  return entries.map((entry) => ({
    ...entry,
    file: relative(folder, join(from, entry.file)).replaceAll(sep, '/'),
  }));
}

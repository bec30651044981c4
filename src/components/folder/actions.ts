import { fileNameOf } from '../../formats/file-path.ts';
import { zipFiles } from '../../project/export.ts';
import { type Conflict, type Edit, unsavedFiles } from '../../project/folder/working-copy.ts';
import { bytesOf, isExecutable } from '../../project/folders.ts';
import type { ProjectFile } from '../../project/project.ts';
import { download } from '../browser-files.ts';
import { notify } from '../state/notices.ts';
import { useFolder } from './folder-state.ts';
import { reconnect } from './open-folder.ts';
import { currentSync } from './session.ts';

/** Writes all that is unsaved and in no conflict. What can't be written stays unsaved, and a banner says why. */
export async function saveChanges(): Promise<void> {
  await reconnect();
  const sync = currentSync();
  if (!sync) return;
  const { saved, refusals } = await sync
    .save()
    .catch(({ message }: Error) => ({ saved: [], refusals: [{ message }] }));
  if (sync !== currentSync()) return;
  useFolder.setState({ saveProblems: [...new Set(refusals.map(({ message }) => message))] });
  const scripts = saved
    .filter(({ before, after }) => !before && isExecutable(after?.mode))
    .map(({ path }) => path);
  if (scripts.length > 0 && !useFolder.getState().folder?.location)
    notify(`A browser can't make files executable. Run chmod +x on ${scripts.join(' and ')}.`, 'warning');
}

export function resolveConflict({ path, theirs }: Conflict, file: ProjectFile | undefined): Promise<void> {
  return replaceEdit(path, { base: theirs, ours: file }, `Resolved the conflict in ${fileNameOf(path)}.`);
}

export function discardEdit(path: string): Promise<void> {
  return replaceEdit(path, undefined, `Discarded your changes to ${fileNameOf(path)}.`);
}

export function downloadUnsaved(): void {
  const { folder, copy } = useFolder.getState();
  const files = [...unsavedFiles(copy.edits)].map(([path, file]) => ({
    path,
    bytes: bytesOf(file),
    executable: isExecutable(file.mode),
  }));
  download(`${folder?.name}-unsaved.zip`, zipFiles(files));
}

/** The notice's Undo brings the earlier edit back as it was, with any conflict. */
async function replaceEdit(path: string, edit: Edit | undefined, done: string): Promise<void> {
  const [sync, earlier] = [currentSync(), useFolder.getState().copy.edits.get(path)];
  await sync?.replaceEdits([[path, edit]]);
  useFolder.setState({ saveProblems: [] });
  notify(done, 'info', { label: 'Undo', run: () => sync?.replaceEdits([[path, earlier]]) });
}

import { fileNameOf } from '../../formats/file-path.ts';
import { zipFiles } from '../../project/export.ts';
import { sinceLastEditOf } from '../../project/folder/rebase-history.ts';
import { type Conflict, type UnsavedEdit, unsavedFiles } from '../../project/folder/working-copy.ts';
import { bytesOf, isExecutable } from '../../project/folders.ts';
import type { ProjectFile } from '../../project/project.ts';
import { download } from '../browser-files.ts';
import { notify } from '../state/notices.ts';
import { useWorkspace } from '../state/workspace.ts';
import { useFolder } from './folder-state.ts';
import { reconnect } from './open-folder.ts';
import { currentSync, offerEarlierEdit } from './session.ts';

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

export async function resolveConflict(
  { path, theirs }: Conflict,
  file: ProjectFile | undefined,
): Promise<void> {
  await replaceEdit(path, { base: theirs, ours: file }, `Resolved the conflict in ${fileNameOf(path)}.`);
  useWorkspace.setState(({ history }) => ({ history: history && sinceLastEditOf(history, path) }));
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

async function replaceEdit(path: string, edit: UnsavedEdit | undefined, done: string): Promise<void> {
  const earlier = useFolder.getState().copy.edits.get(path);
  await currentSync()?.replaceEdits([[path, edit]]);
  useFolder.setState({ saveProblems: [] });
  offerEarlierEdit(path, earlier, done);
}

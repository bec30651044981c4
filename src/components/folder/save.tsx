import { notesPath } from '../../project/folder/notes-file.ts';
import { changesToSave, conflictsOf } from '../../project/folder/working-copy.ts';
import { openDialog } from '../state/dialog.ts';
import { inLine } from '../state/queue.ts';
import { saveChanges } from './actions.ts';
import { ConflictDialog } from './conflict-dialog.tsx';
import { useFolder } from './folder-state.ts';
import { ReviewDialog } from './review-dialog.tsx';

/** Ctrl+S. A file is deleted only once the user has seen that it would be. */
export async function saveFolder(): Promise<void> {
  await inLine(() => {});
  if (changesToSave(useFolder.getState().copy).some(({ path, after }) => !after && path !== notesPath))
    return reviewChanges();
  await saveChanges();
  if (conflictsOf(useFolder.getState().copy).length > 0) showConflict();
}

export function reviewChanges(): void {
  openDialog(<ReviewDialog />);
}

export function showConflict(): void {
  openDialog(<ConflictDialog />);
}

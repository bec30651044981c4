import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../formats/prose.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { changesToSave } from '../../project/folder/working-copy.ts';
import type { ProjectFile } from '../../project/project.ts';
import { languageOf } from '../../renderers/language.ts';
import { shownText } from '../changes/file-changes.ts';
import { FileDiffs } from '../changes/file-diffs.tsx';
import { closeDialog } from '../state/dialog.ts';
import { discardEdit, saveChanges } from './actions.ts';
import { useFolder } from './folder-state.ts';

export function ReviewDialog(): ReactNode {
  const { copy, folder } = useFolder();
  const toSave = changesToSave(copy);
  const deleted = toSave.filter(({ after }) => !after).map(({ path }) => path);
  const changes = [...copy.edits].map(([path, { base, ours }]) => ({
    path,
    language: languageOf(path),
    before: textOf(base),
    after: textOf(ours),
  }));
  const save = (): void => {
    closeDialog();
    void saveChanges();
  };
  return (
    <Dialog
      wide
      title="Unsaved changes"
      description={`What saving would change in ${folder?.location ?? folder?.name}.`}
      onClose={closeDialog}
      actions={
        <Button variant="primary" disabled={toSave.length === 0} onClick={save}>
          {deleted.length > 0 ? `Save, and delete ${counted(deleted.length, 'file')}` : 'Save'}
        </Button>
      }
    >
      {deleted.length > 0 && <Banner severity="warning">Saving deletes {deleted.join(', ')}.</Banner>}
      {changes.length === 0 && <p className="placeholder">Nothing is unsaved.</p>}
      <FileDiffs
        changes={changes}
        actions={(path) => (
          <Button
            icon={Undo2}
            title={`Go back to ${path} as it is on disk`}
            onClick={() => discardEdit(path)}
          >
            Discard
          </Button>
        )}
      />
    </Dialog>
  );
}

function textOf(file: ProjectFile | undefined): string | undefined {
  return file?.bytes ? shownText(file.bytes) : file?.text;
}

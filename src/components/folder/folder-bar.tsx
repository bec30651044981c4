import { FolderGit2, Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { counted } from '../../formats/prose.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { conflictsOf } from '../../project/folder/working-copy.ts';
import { downloadUnsaved } from './actions.ts';
import { useFolder } from './folder-state.ts';
import { servedFolderId } from './launch.ts';
import { openFolder, reconnect } from './open-folder.ts';
import { reviewChanges, saveFolder, showConflict } from './save.tsx';
import './folder.css';

/** The folder's name, and how much is unsaved. */
export function FolderStatus(): ReactNode {
  const folder = useFolder((state) => state.folder);
  const unsaved = useFolder(({ copy }) => copy.edits.size);
  const backup = useFolder((state) => state.backup);
  return (
    <>
      <title>{`${unsaved > 0 ? '● ' : ''}${folder?.name} · Kindling`}</title>
      <span className="folder-name" title={folder?.location}>
        <FolderGit2 size={14} aria-hidden />
        <span className="clipped">{folder?.name}</span>
      </span>
      <span className="folder-status" data-backup={backup} aria-live="polite">
        {unsaved > 0 ? (
          <Button variant="quiet" title="Review the changes" onClick={reviewChanges}>
            <span className="unsaved-dot" />
            {counted(unsaved, 'unsaved file')}
          </Button>
        ) : (
          <span className="muted">Saved on disk</span>
        )}
      </span>
    </>
  );
}

export function SaveButton({ shortcut }: { shortcut?: string }): ReactNode {
  const isUnsaved = useFolder(({ copy }) => copy.edits.size > 0);
  return (
    <Button
      variant={isUnsaved ? 'primary' : 'plain'}
      icon={Save}
      title={`Save (${shortcut})`}
      onClick={saveFolder}
    >
      Save
    </Button>
  );
}

export function FolderBanners(): ReactNode {
  const { lost, saveProblems, hasNoBackup, isUnsaved } = useFolder(
    useShallow(({ lost, saveProblems, backup, copy }) => ({
      lost,
      saveProblems,
      hasNoBackup: backup === 'failed',
      isUnsaved: copy.edits.size > 0,
    })),
  );
  const conflicts = useFolder(useShallow(({ copy }) => conflictsOf(copy).map(({ path }) => path)));
  const rescue = isUnsaved && <Button onClick={downloadUnsaved}>Download unsaved files</Button>;
  const kept = hasNoBackup ? '' : 'Your unsaved work is kept in this browser.';
  return (
    <>
      {lost && (
        <Banner
          severity={saveProblems.length > 0 ? 'error' : 'warning'}
          actions={
            <>
              {rescue}
              {lost.instead ? (
                <Button onClick={() => openFolder(servedFolderId)}>Open that folder</Button>
              ) : (
                <Button onClick={reconnect}>Try again</Button>
              )}
            </>
          }
        >
          {saveProblems.length > 0 && <strong>Not saved. </strong>}
          {lost.instead
            ? `This address now serves another folder, ${lost.instead}.`
            : 'The bridge has stopped.'}{' '}
          {kept} To go on, run <code>kindling serve</code> on this folder again, and open the address that it
          prints.
        </Banner>
      )}
      {!lost && isUnsaved && saveProblems.length > 0 && (
        <Banner severity="error" actions={rescue}>
          <strong>Not saved.</strong> {saveProblems.join(' ')} {kept}
        </Banner>
      )}
      {hasNoBackup && isUnsaved && (
        <Banner severity="warning" actions={rescue}>
          The browser's storage is full or blocked, so your unsaved work is only in this tab. Save before you
          leave.
        </Banner>
      )}
      {conflicts.length > 0 && (
        <Banner severity="warning" actions={<Button onClick={showConflict}>Resolve</Button>}>
          Your unsaved work conflicts with changes on disk to {conflicts.join(', ')}. Both are kept until you
          choose.
        </Banner>
      )}
    </>
  );
}

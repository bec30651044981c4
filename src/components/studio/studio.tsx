import { type ReactNode, useEffect } from 'react';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { CrashBoundary } from '../../forms/ui/crash-boundary.tsx';
import { FolderBanners } from '../folder/folder-bar.tsx';
import { useFolder } from '../folder/folder-state.ts';
import { Output } from '../panes/output.tsx';
import { saveProjectFile } from '../project-actions.ts';
import { useSaveStatus } from '../state/autosave.ts';
import { settled } from '../state/queue.ts';
import { selectedOf, useWorkspace } from '../state/workspace.ts';
import { Columns } from './columns.tsx';
import { useShortcuts } from './commands.tsx';
import { Problems } from './problems.tsx';
import { ResourceForm } from './resource-form.tsx';
import { ResourceList } from './resource-list.tsx';
import { TopBar } from './top-bar.tsx';
import './studio.css';

export function Studio(): ReactNode {
  const id = useWorkspace((workspace) => selectedOf(workspace)?.id);
  const cantSave = useSaveStatus(({ status }) => status === 'failed');
  useShortcuts();
  useEffect(() => void settled(), []);
  // Without this, a browser that runs short of space may delete the saved projects.
  useEffect(() => void navigator.storage?.persist?.(), []);
  const emptyText = useFolder(({ folder, isRead }) => {
    if (!folder) return 'Add a resource to begin.';
    return isRead
      ? `${folder.name} has no config that Kindling can open. Add a resource to begin.`
      : `Reading ${folder.name}…`;
  });
  const empty = <p className="placeholder">{emptyText}</p>;
  return (
    <div className="studio">
      <TopBar />
      <main>
        {cantSave && (
          <Banner severity="warning" actions={<Button onClick={saveProjectFile}>Save kindling.json</Button>}>
            The browser's storage is full or blocked, so your work is only in this tab. Save it as a file
            before you leave.
          </Banner>
        )}
        <FolderBanners />
        <Columns
          resources={<ResourceList />}
          form={
            <CrashBoundary key={id} what="The form">
              {id ? <ResourceForm id={id} /> : empty}
            </CrashBoundary>
          }
          output={<CrashBoundary what="This pane">{id && <Output id={id} />}</CrashBoundary>}
          problems={<Problems />}
        />
      </main>
    </div>
  );
}

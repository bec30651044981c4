import { type ReactNode, useCallback } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { catalog } from '../../project/kinds/catalog.ts';
import { ask } from '../engine/engine.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { bringIn } from '../project-actions.ts';
import { startProject } from '../state/autosave.ts';
import { closeDialog } from '../state/dialog.ts';
import { projectOf, useWorkspace } from '../state/workspace.ts';

/** Offers what a link holds, as a project of its own or as an addition to the open one. */
export function SharedDialog({ fragment }: { fragment: string }): ReactNode {
  const reading = useAnswer(
    useCallback(() => ask((engine) => engine.readShareFragment(fragment)), [fragment]),
  );
  const openName = useWorkspace((workspace) => workspace.history && projectOf(workspace).name);
  if (!reading) return null;
  const { project, problem } = reading;
  if (!project)
    return <Dialog title="This link can't be opened" description={problem} onClose={closeDialog} />;
  const closing = (open: () => Promise<unknown>) => (): void => {
    closeDialog();
    void open();
  };
  const names = project.resources.map(({ name, kind }) => `${name} (${catalog[kind].label})`).join(', ');
  return (
    <Dialog
      title="A shared resource"
      description={`This link holds ${names}. Read its files before you use them, as you would anyone else's code.`}
      onClose={closeDialog}
      actions={
        <>
          {openName !== undefined && (
            <Button onClick={closing(() => bringIn(project))}>Add it to this project</Button>
          )}
          <Button variant="primary" onClick={closing(() => startProject(project, project))}>
            {openName === undefined ? 'Open it' : 'Open it as a new project'}
          </Button>
        </>
      }
    >
      {openName !== undefined && <p className="muted">The open project is {openName || 'untitled'}.</p>}
    </Dialog>
  );
}

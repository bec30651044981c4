import { FolderUp } from 'lucide-react';
import { type DragEvent, type ReactNode, useState } from 'react';
import type { FieldProps } from '../../../forms/form-host.ts';
import { revealField } from '../../../forms/form-marks.ts';
import { Button } from '../../../forms/ui/button.tsx';
import { droppedModule } from '../../../schemas/coder-template/modules/dropped.ts';
import type { Template } from '../../../schemas/coder-template/template.ts';
import { pickFiles } from '../../browser-files.ts';
import { droppedFiles, type PlacedFile, placed } from '../../dropped-files.ts';
import { readFiles } from '../../import/read-files.ts';
import { editResource } from '../../state/edits.ts';
import { notify } from '../../state/notices.ts';
import { useSelected } from '../../state/renderings.ts';
import { selectedOf, useWorkspace } from '../../state/workspace.ts';
import { useSelectedFiles } from './selected-files.ts';

/** Copies a module's folder into the template, and adds a call of it to the list at `path`. */
export function ModuleDrop({
  path,
  children,
}: Pick<FieldProps, 'path'> & { children: ReactNode }): ReactNode {
  const id = useWorkspace((workspace) => selectedOf(workspace)?.id);
  const template: Template = useSelected((resource) => resource?.values) ?? {};
  const present = useSelectedFiles();
  const [isOver, setIsOver] = useState(false);

  const add = async (picked: PlacedFile[]): Promise<void> => {
    if (id === undefined || picked.length === 0) return;
    const { files, call } = droppedModule(await readFiles(picked), template, present);
    const row = [...path, template.modules?.length ?? 0];
    await editResource(id, {
      type: 'add-files',
      files,
      operations: [{ type: 'insert', path: row, rows: [call] }],
    });
    revealField([...row, ...(call.inputs ? ['inputs', 0, 'value'] : ['label'])]);
  };
  const take = (files: Promise<PlacedFile[]>): void =>
    void files.then(add).catch((error: Error) => notify(`No module was added. ${error.message}`, 'error'));
  // The page itself imports whatever else is dropped on it.
  const claim = (event: DragEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    setIsOver(event.type === 'dragover');
  };
  return (
    <fieldset
      aria-label="Add a module"
      className={`module-drop coder-offers ${isOver ? 'over' : ''}`}
      onDragOver={claim}
      onDragLeave={claim}
      onDrop={(event) => {
        claim(event);
        take(droppedFiles(event.dataTransfer));
      }}
    >
      {children}
      <Button icon={FolderUp} onClick={() => take(pickFiles({ webkitdirectory: true }).then(placed))}>
        Add your own
      </Button>
      <span className="muted">or drop its folder here</span>
    </fieldset>
  );
}

import { type ReactNode, useId } from 'react';
import { useForm } from 'react-hook-form';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { addInDirectory, directoryPrefix, pathsIn, placeProblem } from '../../project/folder/place.ts';
import { freeFolder } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { closeDialog, openDialog } from '../state/dialog.ts';
import { inLine } from '../state/queue.ts';
import { change, projectOf, select, selectedOf } from '../state/workspace.ts';
import { useFolder } from './folder-state.ts';

/** Asks where in the folder some new resources go. */
export function askWhere(added: Project): void {
  openDialog(<PlaceDialog added={added} />);
}

function PlaceDialog({ added }: { added: Project }): ReactNode {
  const id = useId();
  const { folder, copy } = useFolder();
  const name = added.resources.length === 1 ? (added.resources[0]?.name ?? '') : added.name;
  // Beside the directory of the resource that is open.
  const parent = (selectedOf()?.root ?? '').replace(/[^/]+\/$/, '');
  const { register, handleSubmit, watch } = useForm({
    defaultValues: { directory: freeFolder(projectOf(), name.toLowerCase(), parent).slice(0, -1) },
  });
  const typed = watch('directory');
  const problem = placeProblem([...copy.disk.keys(), ...projectOf().files.keys()], typed, added);
  const add = handleSubmit(({ directory }) => {
    if (problem) return;
    closeDialog();
    void inLine(() => {
      const first = projectOf().lastId + 1;
      change((project) => addInDirectory(project, directory, added));
      select(first);
    });
  });
  return (
    <Dialog
      title={`Add ${name} to ${folder?.name}`}
      description="Nothing is written until you save, and no file is replaced."
      onClose={closeDialog}
      actions={
        <Button variant="primary" disabled={problem !== undefined} onClick={add}>
          Add
        </Button>
      }
    >
      <form className="place" onSubmit={add}>
        <label htmlFor={id}>Directory</label>
        <input
          id={id}
          {...register('directory')}
          placeholder="The top of the folder"
          spellCheck={false}
          autoComplete="off"
          aria-invalid={problem !== undefined}
          autoFocus
        />
      </form>
      {problem ? (
        <p className="field-problem error" role="alert">
          {problem}
        </p>
      ) : (
        <ul className="file-list">
          {pathsIn(directoryPrefix(typed), added).map((path) => (
            <li key={path}>
              <code>{path}</code>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}

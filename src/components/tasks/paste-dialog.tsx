import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import { addPasted } from '../../tasks/containers/add-pasted.ts';
import { readPaste } from '../../tasks/containers/paste.ts';
import { Config } from '../../tasks/core/config.ts';
import { edited } from '../../tasks/core/edit.ts';
import { countedIfAny } from '../../tasks/core/task.ts';
import { closeDialog } from '../state/dialog.ts';
import { editTasks, open, sourceOf } from './actions.ts';

export function PasteDialog({ id }: { id: number }): ReactNode {
  const [text, setText] = useState('');
  const previewed = useDeferredValue(text);
  const { names = [], notes = [], problem } = useMemo(() => preview(id, previewed), [id, previewed]);
  const add = (): void => {
    editTasks(id, (source) => edited(source, (config) => addPasted(config, readPaste(previewed))));
    open({});
    closeDialog();
  };
  return (
    <Dialog
      title="Paste containers"
      description="A docker run or podman run command, several of them, or a compose file."
      onClose={closeDialog}
      actions={
        <Button variant="primary" disabled={names.length === 0} onClick={add}>
          Add {countedIfAny(names.length, 'container')}
        </Button>
      }
    >
      <textarea
        className="mono task-paste"
        aria-label="Command or compose file"
        aria-invalid={problem !== undefined}
        placeholder="docker run -d --name web -p 8080:80 nginx:stable"
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="task-paste-notes" aria-live="polite">
        {problem && (
          <p className="field-problem error">
            <span>
              <Prose text={problem} />
            </span>
          </p>
        )}
        {names.length > 0 && (
          <p>
            <strong>{names.join(', ')}.</strong>{' '}
            {notes.length > 0 ? 'What doesn’t carry over as it stands:' : 'Everything carries over.'}
          </p>
        )}
        <ul>
          {notes.map((note, index) => (
            <li key={index}>
              <Prose text={note} />
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function preview(id: number, text: string): { names?: string[]; notes?: string[]; problem?: string } {
  const source = sourceOf(id);
  if (!source || !text.trim()) return {};
  try {
    const pasted = readPaste(text);
    return {
      names: pasted.containers.map(({ name }) => name),
      notes: addPasted(new Config(source), pasted),
    };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

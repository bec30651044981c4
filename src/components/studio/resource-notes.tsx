import { memo, type ReactNode } from 'react';
import { type Diagnostic, placeText } from '../../formats/diagnostic.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import type { Kept } from '../../schemas/resource.ts';
import type { Dialect } from '../../schemas/user-data.ts';
import { editResource } from '../state/edits.ts';
import { goToProblem } from '../state/navigation.ts';
import { findView, projectOf, useWorkspace } from '../state/workspace.ts';

/** Says what a change of target has left without a place, and leaves the decision to the user. */
export function MisfitNote({ id, problems }: { id: number; problems: Diagnostic[] }): ReactNode {
  const misfits = problems.filter(({ code }) => code === 'not-on-target');
  const [first] = misfits;
  if (!first) return null;
  const edits = misfits.flatMap(({ fix }) => fix?.edits ?? []);
  const removeAll = (): Promise<void> => editResource(id, { type: 'form', operations: edits });
  const actions = (
    <>
      <Button onClick={() => goToProblem(id, first)}>Show</Button>
      <Button onClick={removeAll}>Remove {misfits.length > 1 ? 'them' : 'it'}</Button>
    </>
  );
  return (
    <Banner severity="warning" actions={actions}>
      {misfits.length > 1 ? `${misfits.length} settings don't` : "One setting doesn't"} fit this target.
      Kindling keeps what doesn't fit, but doesn't write it.
    </Banner>
  );
}

export function DialectNote({ id }: { id: number }): ReactNode {
  const answer = (dialect: Dialect, label: string): ReactNode => (
    <Button onClick={() => editResource(id, { type: 'choose-dialect', dialect })}>{label}</Button>
  );
  const actions = (
    <>
      {answer('cloud-init', 'cloud-init')}
      {answer('coreos', 'CoreOS')}
    </>
  );
  return (
    <Banner severity="advice" actions={actions}>
      Is this for cloud-init, as on Ubuntu, or for CoreOS? Its keys don't tell.
    </Banner>
  );
}

export function UnreadableNote({ id, errors }: { id: number; errors: Diagnostic[] }): ReactNode {
  const files = [...new Set(errors.flatMap(({ file }) => file ?? []))];
  const canRestore = useWorkspace((workspace) => {
    const root = findView(id)?.root ?? '';
    return [...projectOf(workspace).files].some(
      ([path, file]) => path.startsWith(root) && file.lastReadable !== undefined,
    );
  });
  const restore = (
    <Button onClick={() => editResource(id, { type: 'restore-text' })}>Go back to the last good text</Button>
  );
  return (
    <Banner severity="warning" actions={canRestore && restore}>
      The form waits until {files.join(' and ') || 'its text'} can be read again.
    </Banner>
  );
}

export const KeptNote = memo(function KeptNote({ id, kept }: { id: number; kept: Kept[] }): ReactNode {
  if (kept.length === 0) return null;
  return (
    <details className="kept">
      <summary>
        Kept as written <span className="count">{kept.length}</span>
      </summary>
      <p className="help">These parts have no form. They stay in the files, where you can edit them.</p>
      {kept.map(({ file, line, what }) => (
        <button
          key={`${file}:${line}:${what}`}
          type="button"
          className="list-button"
          onClick={() => goToProblem(id, { file, line })}
        >
          <span className="grow">
            <Prose text={what} />
          </span>
          <span className="muted">{placeText({ file, line })}</span>
        </button>
      ))}
    </details>
  );
});

import { type ReactNode, useCallback } from 'react';
import { ask } from '../engine/engine.ts';
import { useAnswer } from '../engine/use-answer.ts';
import { isFolderOpen, useFolder } from '../folder/folder-state.ts';
import type { ViewProps } from '../kinds/kind-ui.ts';
import { useWorkspace } from '../state/workspace.ts';
import { changesBetween } from './file-changes.ts';
import { FileDiffs } from './file-diffs.tsx';

export function ChangesView({ id, result }: ViewProps): ReactNode {
  const baseline = useWorkspace(({ baseline }) =>
    baseline?.resources.some((view) => view.id === id) ? baseline : undefined,
  );
  const before = useAnswer(
    useCallback(async () => baseline && ask((engine) => engine.preview(baseline, id)), [baseline, id]),
  );
  const inFolder = useFolder(isFolderOpen);
  if (!baseline)
    return (
      <p className="placeholder">
        Once this resource has been {inFolder ? 'saved' : 'exported'}, what you change after that shows here.
      </p>
    );
  if (!before) return null;
  const changes = changesBetween(before.files, result.files).filter(
    ({ path }) => !result.blocked?.includes(path),
  );
  if (changes.length === 0)
    return (
      <p className="placeholder">
        {inFolder ? 'No unsaved changes.' : 'No changes since it was imported, opened or last exported.'}
      </p>
    );
  return <FileDiffs changes={changes} />;
}

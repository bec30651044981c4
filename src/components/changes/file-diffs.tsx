import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Banner } from '../../forms/ui/banner.tsx';
import type { FileChange } from './file-changes.ts';
import './changes.css';

const DiffEditor = lazy(() =>
  import('./diff-editor.tsx').then(({ DiffEditor }) => ({ default: DiffEditor })),
);

interface FileDiffsProps {
  changes: FileChange[];
  /** Buttons for the file that is shown. */
  actions?(path: string): ReactNode;
}

export function FileDiffs({ changes, actions }: FileDiffsProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const shown = changes.find(({ path }) => path === picked) ?? changes[0];
  const userData = changes
    .filter((change) => change.userData && change.before !== undefined)
    .map(({ path }) => path);
  if (!shown) return null;
  return (
    <div className="file-diffs">
      {userData.length > 0 && (
        <Banner severity="warning">
          User data changes in {userData.join(', ')}. Applying that can replace a running machine.
        </Banner>
      )}
      <div className="file-bar">
        <div className="file-tabs">
          {changes.map(({ path, before, after }) => (
            <button
              key={path}
              type="button"
              aria-pressed={path === shown.path}
              data-state={path === shown.path ? 'active' : undefined}
              onClick={() => setPicked(path)}
            >
              {path}
              {before === undefined && <span className="count">new</span>}
              {after === undefined && <span className="count">gone</span>}
            </button>
          ))}
        </div>
        {actions?.(shown.path)}
      </div>
      <Suspense fallback={<p className="placeholder">Loading the editor…</p>}>
        <DiffEditor change={shown} />
      </Suspense>
    </div>
  );
}

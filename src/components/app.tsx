import { lazy, type ReactNode, Suspense } from 'react';
import { CrashBoundary } from '../forms/ui/crash-boundary.tsx';
import { Notices } from './notices.tsx';
import { StartScreen } from './start/start-screen.tsx';
import { useDialog } from './state/dialog.ts';
import { useWorkspace } from './state/workspace.ts';

// The first screen works without the forms, the schemas and the editor.
const Studio = lazy(() => import('./studio/studio.tsx').then(({ Studio }) => ({ default: Studio })));

export function App(): ReactNode {
  const projectId = useWorkspace((workspace) => workspace.projectId);
  const { dialog } = useDialog();
  return (
    <>
      <CrashBoundary what="Kindling">
        <Suspense fallback={<p className="placeholder">Opening…</p>}>
          {projectId ? <Studio key={projectId} /> : <StartScreen />}
        </Suspense>
      </CrashBoundary>
      {dialog && <CrashBoundary what="The dialog">{dialog}</CrashBoundary>}
      <Notices />
    </>
  );
}

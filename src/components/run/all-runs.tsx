import { History } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { useBridge } from './bridge.ts';
import { StateIcon } from './host-grid.tsx';
import './run.css';

const RunHistory = lazy(() =>
  import('./run-history.tsx').then(({ RunHistory }) => ({ default: RunHistory })),
);

export function AllRuns(): ReactNode {
  const runs = useBridge((bridge) => bridge.runs);
  const [isOpen, setOpen] = useState(false);
  if (runs.length === 0) return null;
  const active = runs.filter(({ state }) => state !== 'ended');
  const isAsking = active.some(({ unknownKeys }) => unknownKeys.length > 0);
  return (
    <>
      <Button
        variant="quiet"
        aria-label="All runs"
        icon={active.length > 0 ? undefined : History}
        onClick={() => setOpen(true)}
      >
        {active.length > 0 && <StateIcon state={isAsking ? 'asking' : 'running'} />}
        <span className="all-runs-label">All runs</span>
      </Button>
      {isOpen && (
        <Dialog
          wide
          title="All runs"
          description="What the bridge is doing and has done, for any project. To run something again, open its resource."
          onClose={() => setOpen(false)}
        >
          <div className="run all-runs">
            <Suspense>
              <RunHistory runs={runs} />
            </Suspense>
          </div>
        </Dialog>
      )}
    </>
  );
}

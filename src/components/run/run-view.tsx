import { type ReactNode, useEffect } from 'react';
import { Button } from '../../forms/ui/button.tsx';
import type { ViewProps } from '../kinds/kind-ui.ts';
import { projectOf, useWorkspace } from '../state/workspace.ts';
import { connect, useBridge } from './bridge.ts';
import { useBridgeToken } from './launch.ts';
import { RunProgress } from './run-progress.tsx';
import { RunSetup } from './run-setup.tsx';
import './run.css';

export function RunView({ id, result: { resource } }: ViewProps): ReactNode {
  const { token } = useBridgeToken();
  const { link, runs } = useBridge();
  const entries = useWorkspace((workspace) => projectOf(workspace).resources);
  useEffect(connect, []);
  if (!token || link === 'lost') return <NoBridge wasLost={Boolean(token)} />;
  if (link === 'connecting') return <p className="placeholder">Connecting to the bridge…</p>;

  // A run whose resource has been renamed or closed must still be within reach of Cancel.
  const stray = runs.find(
    ({ name, state }) => state !== 'ended' && !entries.some((entry) => entry.name === name),
  );
  const run = stray ?? runs.find(({ name }) => name === resource.name);
  return (
    <div className="run">
      {(!run || run.state === 'ended') && <RunSetup id={id} resource={resource} lastRun={run} />}
      {run ? (
        <RunProgress key={run.id} run={run} />
      ) : (
        <p className="placeholder">
          Check hosts logs in to each host and changes nothing. Before a real run, you see its script and its
          hosts.
        </p>
      )}
    </div>
  );
}

function NoBridge({ wasLost }: { wasLost: boolean }): ReactNode {
  return (
    <div className="no-bridge">
      <h2>{wasLost ? "The bridge doesn't answer" : 'Running on real hosts needs the bridge'}</h2>
      <p>
        {wasLost
          ? 'It has stopped, which ends its runs, or it was started again and has a new address.'
          : "A browser can't speak SSH. The bridge is a small server on your machine that runs your own ssh for this page."}
      </p>
      <ol>
        <li>
          Run <code>kindling serve</code>, or <code>npm start</code> in a clone of Kindling.
        </li>
        <li>Open the address that it prints, with its token.</li>
        {!wasLost && (
          <li>
            Save this project as <code>kindling.json</code>, and open it there.
          </li>
        )}
      </ol>
      <p className="muted">
        Or stay in the terminal: <code>kindling install kindling.json</code>
      </p>
      {wasLost && <Button onClick={connect}>Try again</Button>}
    </div>
  );
}

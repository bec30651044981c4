import { type ReactNode, useEffect } from 'react';
import type { RunStatus } from '../../bridge/protocol.ts';
import { Button } from '../../forms/ui/button.tsx';
import { connect, useBridge } from './bridge.ts';
import { useBridgeToken } from './launch.ts';
import { RunHistory } from './run-history.tsx';
import type { RunExtras } from './run-progress.tsx';
import './run.css';

interface RunPaneProps extends RunExtras {
  runs: RunStatus[];
  /** Stands in for the runs until there is one. */
  hint: string;
  /** The kind's own settings and buttons, which show while none of its runs is going on. */
  children: ReactNode;
}

/** The Run tab of any kind. */
export function RunPane({ runs, hint, children, ...extras }: RunPaneProps): ReactNode {
  const { token } = useBridgeToken();
  const link = useBridge((bridge) => bridge.link);
  useEffect(connect, []);
  if (!token || link === 'lost') return <NoBridge wasLost={Boolean(token)} />;
  if (link === 'connecting') return <p className="placeholder">Connecting to the bridge…</p>;
  return (
    <div className="run">
      {runs.every(({ state }) => state === 'ended') && <div className="run-setup">{children}</div>}
      {runs.length > 0 ? <RunHistory runs={runs} {...extras} /> : <p className="placeholder">{hint}</p>}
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

import { Download, RotateCw, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { HostStatus, RunStatus } from '../../bridge/protocol.ts';
import { summarize } from '../../bridge/summary.ts';
import { Button, IconButton } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { actionOf } from '../../runners/registry.ts';
import { send } from './bridge.ts';
import { downloadLogs } from './download-logs.ts';
import { HostGrid, StateIcon } from './host-grid.tsx';
import { HostTerminal } from './host-terminal.tsx';
import { KeyConsent } from './key-consent.tsx';

const sameSettings = 'With the settings that this run began with';

export function RunProgress({ run }: { run: RunStatus }): ReactNode {
  const [picked, pick] = useState<string>();
  const heading = useRef<HTMLHeadingElement>(null);
  const { hosts, state: runState } = run;
  // Starting, retrying and ending each take away the button that had the focus.
  useEffect(() => {
    if (runState && document.activeElement === document.body) heading.current?.focus();
  }, [runState]);
  // Until the user picks a host, the terminal goes where there is most to see.
  const shown =
    hosts.find(({ host }) => host === picked) ??
    hosts.find(({ state }) => state === 'running') ??
    hosts.find(({ state }) => state === 'failed') ??
    hosts[0];
  return (
    <section className="run-progress" aria-label={actionOf(run).title}>
      <div className="toolbar">
        <div className="grow run-title">
          <h2 ref={heading} tabIndex={-1}>
            {actionOf(run).title}: {run.name}
          </h2>
          <p className="muted run-summary" role="status">
            {summarize(run)}
          </p>
        </div>
        {run.state === 'ended' ? <RetryButtons run={run} /> : <CancelButton run={run} />}
        <IconButton icon={Download} label="Download logs" onClick={() => void downloadLogs(run)} />
      </div>
      <KeyConsent run={run} />
      <HostGrid run={run} shown={shown?.host} onPick={pick} />
      {shown && <HostDetail run={run} status={shown} />}
    </section>
  );
}

function RetryButtons({ run: { id, hosts } }: { run: RunStatus }): ReactNode {
  const failed = hosts.filter(({ state }) => state === 'failed').length;
  const left = hosts.filter(({ state }) => state === 'skipped' || state === 'cancelled').length;
  return (
    <>
      {failed > 0 && (
        <Button
          icon={RotateCw}
          title={sameSettings}
          onClick={() => send({ type: 'retry', run: id, hosts: 'failed' })}
        >
          Retry {failed} failed
        </Button>
      )}
      {left > 0 && (
        <Button title={sameSettings} onClick={() => send({ type: 'retry', run: id, hosts: 'unfinished' })}>
          Run {failed + left} unfinished
        </Button>
      )}
    </>
  );
}

function CancelButton({ run: { id, action, state } }: { run: RunStatus }): ReactNode {
  const [asking, setAsking] = useState(false);
  function cancel(): void {
    send({ type: 'cancel', run: id });
    setAsking(false);
  }
  return (
    <>
      <Button
        icon={Square}
        variant="danger"
        disabled={state === 'cancelling'}
        onClick={action === 'check' ? cancel : () => setAsking(true)}
      >
        {state === 'cancelling' ? 'Cancelling…' : 'Cancel'}
      </Button>
      {asking && (
        <Dialog
          title="Cancel the run?"
          description="The script is ended on each host where it is running. A half-done install may remain there."
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button onClick={() => setAsking(false)}>Keep running</Button>
              <Button variant="danger" onClick={cancel}>
                Cancel the run
              </Button>
            </>
          }
        />
      )}
    </>
  );
}

function HostDetail({ run, status: { host, checks } }: { run: RunStatus; status: HostStatus }): ReactNode {
  return (
    <section className="host-detail" aria-label={`Log of ${host}`}>
      <h3 className="mono">{host}</h3>
      {checks && (
        <ul className="host-checks" aria-label="Checks">
          {checks.map(({ passed, text }) => (
            <li key={text}>
              <StateIcon state={passed ? 'done' : 'failed'} />
              {text}
            </li>
          ))}
        </ul>
      )}
      <HostTerminal run={run.id} host={host} />
    </section>
  );
}

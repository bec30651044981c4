import { Download, Square } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { HostStatus, RunStatus } from '../../bridge/protocol.ts';
import { summarize } from '../../bridge/summary.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button, IconButton } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { actionOf } from '../../runners/registry.ts';
import { send } from './bridge.ts';
import { downloadLogs } from './download-logs.ts';
import { HostGrid, StateIcon } from './host-grid.tsx';
import { HostTerminal } from './host-terminal.tsx';
import { KeyConsent } from './key-consent.tsx';

/** What a kind adds to the view of a run. */
export interface RunExtras {
  /** Buttons for a run that has ended. */
  actionsOf?(run: RunStatus): ReactNode;
  /** What to show of a host in place of its output, if anything. */
  detailOf?(run: RunStatus, host: string): ReactNode;
}

export function RunProgress({ run, actionsOf, detailOf }: RunExtras & { run: RunStatus }): ReactNode {
  const [picked, pick] = useState<string>();
  const heading = useRef<HTMLHeadingElement>(null);
  const { hosts, state: runState } = run;
  const followed = useFollowedHost(run);
  const shown = hosts.find(({ host }) => host === (picked ?? followed));
  // Starting, retrying and ending each take away the button that had the focus.
  useEffect(() => {
    if (runState && document.activeElement === document.body) heading.current?.focus();
  }, [runState]);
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
        {run.state === 'ended' ? actionsOf?.(run) : <CancelButton run={run} />}
        <IconButton icon={Download} label="Download logs" onClick={() => void downloadLogs(run)} />
      </div>
      {run.caveats.map((caveat) => (
        <Banner key={caveat} severity="advice">
          {caveat}
        </Banner>
      ))}
      <KeyConsent run={run} />
      <HostGrid run={run} shown={shown?.host} onPick={pick} />
      {shown && (
        <HostDetail run={run} status={shown}>
          {detailOf?.(run, shown.host)}
        </HostDetail>
      )}
    </section>
  );
}

/** Hosts can come and go faster than anyone reads, and each change draws the terminal anew. */
const lingerMs = 2000;

/** The host that has most to see, for as long as the user picks none. */
function useFollowedHost({ hosts, state }: RunStatus): string | undefined {
  const best = (
    hosts.find(({ state }) => state === 'running') ??
    hosts.find(({ state }) => state === 'failed') ??
    hosts[0]
  )?.host;
  const [followed, follow] = useState(best);
  const moveOn = useEffectEvent(() => follow(best));
  const hasEnded = state === 'ended';
  useEffect(() => {
    const timer = hasEnded ? undefined : setInterval(moveOn, lingerMs);
    return () => clearInterval(timer);
  }, [hasEnded]);
  if (hasEnded && followed !== best) follow(best);
  return followed;
}

function CancelButton({ run }: { run: RunStatus }): ReactNode {
  const { id, state } = run;
  const { risk } = actionOf(run);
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
        onClick={risk ? () => setAsking(true) : cancel}
      >
        {state === 'cancelling' ? 'Cancelling…' : 'Cancel'}
      </Button>
      {asking && (
        <Dialog
          title="Cancel the run?"
          description={`The script is ended on each host where it is running. ${risk}`}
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

interface HostDetailProps {
  run: RunStatus;
  status: HostStatus;
  children: ReactNode;
}

function HostDetail({ run, status: { host, checks }, children }: HostDetailProps): ReactNode {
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
      {children ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <div className="host-findings" tabIndex={0}>
          {children}
        </div>
      ) : (
        <HostTerminal run={run.id} host={host} />
      )}
    </section>
  );
}

import { useVirtualizer } from '@tanstack/react-virtual';
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleX,
  KeyRound,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react';
import { memo, type ReactNode, type Ref, useEffect, useRef, useState } from 'react';
import type { HostState, HostStatus, RunStatus } from '../../bridge/protocol.ts';
import { hasSucceeded, stateLabel } from '../../bridge/summary.ts';

const icons: Record<HostState, LucideIcon> = {
  queued: CircleDashed,
  connecting: LoaderCircle,
  asking: KeyRound,
  running: LoaderCircle,
  done: CircleCheck,
  'already-installed': CircleCheck,
  failed: CircleX,
  cancelled: Ban,
  skipped: CircleMinus,
};

export function StateIcon({ state }: { state: HostState }): ReactNode {
  const Icon = icons[state];
  return <Icon size={14} className="state-icon" data-state={state} aria-hidden />;
}

interface HostGridProps {
  run: RunStatus;
  shown?: string;
  onPick(host: string): void;
}

const rowHeight = 28;

/** Holds only the rows in view, and a few more for the keyboard to move into. */
export function HostGrid({ run, shown, onPick }: HostGridProps): ReactNode {
  const now = useClock(run.state !== 'ended');
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: run.hosts.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    paddingStart: rowHeight,
    overscan: 3,
  });
  const rows = virtualizer.getVirtualItems();
  const above = (rows[0]?.start ?? rowHeight) - rowHeight;
  const below = virtualizer.getTotalSize() - (rows.at(-1)?.end ?? rowHeight);
  const longestHost = Math.max(...run.hosts.map(({ host }) => host.length));
  return (
    <div ref={scroller} className="host-grid">
      <table
        aria-label="Hosts"
        aria-rowcount={run.hosts.length + 1}
        style={{ marginBlock: `${above}px ${below}px` }}
      >
        <thead>
          <tr aria-rowindex={1}>
            <th>
              {/* Keeps the column's width while rows come and go. */}
              <div className="mono" style={{ width: `${longestHost}ch` }} />
              Host
            </th>
            <th>State</th>
            <th>Step</th>
            <th>Time</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ index }) => {
            const { host, state, step, message, startedAt, endedAt = now } = run.hosts[index] as HostStatus;
            return (
              <HostRow
                key={host}
                ref={virtualizer.measureElement}
                index={index}
                host={host}
                state={state}
                label={stateLabel(state, run)}
                detail={message ?? (hasSucceeded(state) ? undefined : step)}
                time={startedAt === undefined ? undefined : duration(endedAt - startedAt)}
                isShown={host === shown}
                onPick={onPick}
              />
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

interface HostRowProps {
  ref: Ref<HTMLTableRowElement>;
  index: number;
  host: string;
  state: HostState;
  label: string;
  detail?: string;
  time?: string;
  isShown: boolean;
  onPick(host: string): void;
}

/** Its props are plain values, so that a status update redraws only the hosts that changed. */
const HostRow = memo(function HostRow({
  ref,
  index,
  host,
  state,
  label,
  detail,
  time,
  isShown,
  onPick,
}: HostRowProps): ReactNode {
  return (
    <tr ref={ref} data-index={index} aria-rowindex={index + 2}>
      <th scope="row">
        <button type="button" className="mono" aria-current={isShown} onClick={() => onPick(host)}>
          {host}
        </button>
      </th>
      <td>
        <span className="host-state">
          <StateIcon state={state} />
          {label}
        </span>
      </td>
      <td>{detail}</td>
      <td className="mono muted">{time}</td>
    </tr>
  );
});

function useClock(ticking: boolean): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = ticking ? setInterval(() => setNow(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
  return now;
}

function duration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

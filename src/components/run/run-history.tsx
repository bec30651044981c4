import { type ReactNode, useState } from 'react';
import type { RunStatus } from '../../bridge/protocol.ts';
import { isSame } from '../../formats/path.ts';
import { Button } from '../../forms/ui/button.tsx';
import { actionOf } from '../../runners/registry.ts';
import { type RunExtras, RunProgress } from './run-progress.tsx';

/** One of some runs: at first one that is going on, and then whichever the user picks or begins. */
export function RunHistory({ runs, ...extras }: RunExtras & { runs: RunStatus[] }): ReactNode {
  const newest = runs.at(-1);
  const [choice, choose] = useState({
    picked: runs.findLast(({ state }) => state !== 'ended')?.id,
    inPlaceOf: newest?.id,
  });
  const shown = runs.find(({ id }) => id === choice.picked && choice.inPlaceOf === newest?.id) ?? newest;
  const haveOneOwner = runs.every(({ owner }) => owner && isSame(owner, newest?.owner));
  return (
    <>
      {runs.length > 1 && (
        <nav className="toolbar run-history" aria-label="Runs">
          {runs.map((run) => (
            <Button
              key={run.id}
              variant="quiet"
              aria-current={run === shown}
              onClick={() => choose({ picked: run.id, inPlaceOf: newest?.id })}
            >
              Last {actionOf(run).title.toLowerCase()}
              {!haveOneOwner && ` of ${run.name}, on ${run.hosts[0]?.host}${run.hosts.length > 1 ? '…' : ''}`}
            </Button>
          ))}
        </nav>
      )}
      {shown && <RunProgress key={shown.id} run={shown} {...extras} />}
    </>
  );
}

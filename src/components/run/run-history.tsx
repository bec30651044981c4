import { type ReactNode, useState } from 'react';
import type { RunStatus } from '../../bridge/protocol.ts';
import { isSame } from '../../formats/path.ts';
import { Button } from '../../forms/ui/button.tsx';
import { actionOf } from '../../runners/registry.ts';
import { type RunExtras, RunProgress } from './run-progress.tsx';

/** One of some runs: the one that is going on or else the newest, until the user picks another. */
export function RunHistory({ runs, ...extras }: RunExtras & { runs: RunStatus[] }): ReactNode {
  const [choice, choose] = useState<{ picked: string; inPlaceOf?: string }>();
  const usual = runs.findLast(({ state }) => state !== 'ended') ?? runs.at(-1);
  const shown = runs.find(({ id }) => id === choice?.picked && choice.inPlaceOf === usual?.id) ?? usual;
  const haveOneOwner = runs.every(({ owner }) => owner && isSame(owner, usual?.owner));
  return (
    <>
      {runs.length > 1 && (
        <nav className="toolbar run-history" aria-label="Runs">
          {runs.map((run) => (
            <Button
              key={run.id}
              variant="quiet"
              aria-current={run === shown}
              onClick={() => choose({ picked: run.id, inPlaceOf: usual?.id })}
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

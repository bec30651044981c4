import { useEffect, useState } from 'react';
import type { RunStatus } from '../../bridge/protocol.ts';
import { findingsOn } from './bridge.ts';

/** What a run has found, by host. Unset until the run has ended and all of it has come. */
export function useFindings<Findings>(run: RunStatus | undefined): ReadonlyMap<string, Findings> | undefined {
  const [loaded, setLoaded] = useState<{ of: RunStatus; found: Map<string, Findings> }>();
  useEffect(() => {
    if (run?.state !== 'ended') return;
    let isWanted = true;
    void (async () => {
      const found = new Map<string, Findings>();
      // One at a time, since the bridge drops a page that falls behind.
      for (const { host, hasFindings } of run.hosts) {
        const findings = hasFindings && isWanted ? await findingsOn(run.id, host) : undefined;
        if (findings) found.set(host, findings as Findings);
      }
      if (isWanted) setLoaded({ of: run, found });
    })();
    return () => {
      isWanted = false;
    };
  }, [run]);
  return loaded && loaded.of.id === run?.id ? loaded.found : undefined;
}

import { Play, RotateCw, Stethoscope } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { HostState, RunStatus } from '../../../bridge/protocol.ts';
import { Button } from '../../../forms/ui/button.tsx';
import { dcosJob, type Install } from '../../../runners/dcos-agents/job.ts';
import { jobDigest } from '../../../runners/job.ts';
import type { ViewProps } from '../../kinds/kind-ui.ts';
import { useRenderings } from '../../state/renderings.ts';
import { send } from '../bridge.ts';
import { startRun, useRunsOf } from '../own-runs.ts';
import { RunPane } from '../run-pane.tsx';
import { ConfirmDialog } from './confirm-dialog.tsx';
import { Setup, usePlan } from './setup.tsx';

export function DcosRunView({ id, result }: ViewProps): ReactNode {
  const resource = useRenderings(({ resources }) => resources.get(id)) ?? result.resource;
  const runs = useRunsOf(id);
  const plan = usePlan(id, resource);
  const { install } = plan;
  const [confirming, setConfirming] = useState<Install>();
  const mode = install?.settings.dcos_install_mode ?? resource.values.dcos_install_mode;

  /** Goes by the form as it is now. What the user hasn't confirmed in that shape is confirmed first. */
  function retry(run: RunStatus, which: 'failed' | 'unfinished', hosts: string[]): void {
    if (!install) return;
    const listed = hosts.filter((host) => install.hosts.includes(host));
    const again = { ...install, hosts: listed.length > 0 ? listed : install.hosts };
    const job = dcosJob(run.action === 'check' ? 'check' : 'run', again);
    if (jobDigest(job) === run.digest && listed.length === hosts.length)
      send({ type: 'retry', run: run.id, hosts: which, ssh: install.ssh });
    else if (job.action === 'check') startRun(id, job);
    else setConfirming(again);
  }

  function retryButtons(run: RunStatus): ReactNode {
    const hostsIn = (...states: HostState[]): string[] =>
      run.hosts.filter(({ state }) => states.includes(state)).map(({ host }) => host);
    const [failed, unfinished] = [hostsIn('failed'), hostsIn('failed', 'skipped', 'cancelled')];
    return (
      <>
        {failed.length > 0 && (
          <Button icon={RotateCw} disabled={!install} onClick={() => retry(run, 'failed', failed)}>
            Retry {failed.length} failed
          </Button>
        )}
        {unfinished.length > failed.length && (
          <Button disabled={!install} onClick={() => retry(run, 'unfinished', unfinished)}>
            Run {unfinished.length} unfinished
          </Button>
        )}
      </>
    );
  }

  return (
    <RunPane
      runs={runs}
      hint="Check hosts logs in to each host and changes nothing. Before a real run, you see its script and its hosts."
      actionsOf={retryButtons}
    >
      <Setup plan={plan} hasSyntaxErrors={Boolean(resource.syntaxErrors)}>
        <Button
          icon={Stethoscope}
          disabled={!install}
          onClick={() => install && startRun(id, dcosJob('check', install))}
        >
          Check hosts
        </Button>
        <Button icon={Play} variant="primary" disabled={!install} onClick={() => setConfirming(install)}>
          {mode === 'upgrade' ? 'Upgrade…' : 'Install…'}
        </Button>
      </Setup>
      {confirming && (
        <ConfirmDialog
          install={confirming}
          runs={runs}
          onClose={() => setConfirming(undefined)}
          onConfirm={(chosen, pace) => startRun(id, dcosJob('run', chosen), pace)}
        />
      )}
    </RunPane>
  );
}

import { GitCompare, HardDrive, ScanSearch, Undo2, Upload } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { RunStatus } from '../../../bridge/protocol.ts';
import { offer } from '../../../forms/offers.ts';
import { Banner } from '../../../forms/ui/banner.tsx';
import { Button } from '../../../forms/ui/button.tsx';
import type { Drift, Survey } from '../../../runners/ignition/findings.ts';
import type { IgnitionJob } from '../../../runners/ignition/job.ts';
import { addressesIn, configsFor, refusalsOf } from '../../../runners/ignition/plan.ts';
import { jobDigest } from '../../../runners/job.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { ViewProps } from '../../kinds/kind-ui.ts';
import { goToProblem } from '../../state/navigation.ts';
import { startRun, useRunsOf } from '../own-runs.ts';
import { RunPane } from '../run-pane.tsx';
import { useFindings } from '../use-findings.ts';
import { reachOf, useAccess } from './access.ts';
import { AccessFields } from './access-fields.tsx';
import { DriftView, SurveyView } from './findings-views.tsx';
import { InstallDialog } from './install-dialog.tsx';
import { offersOf } from './offers.ts';
import { PushDialog } from './push-dialog.tsx';
import { RollbackDialog } from './rollback-dialog.tsx';
import { SecretFields, useSecrets } from './secrets.tsx';

/** Each change begins by reading the hosts anew, so that what the user confirms is how they are now. */
const readingBefore = { install: 'look', rollback: 'look', push: 'compare' } as const;
type Change = keyof typeof readingBefore;

export function IgnitionRunView({ id, result }: ViewProps): ReactNode {
  const values = result.resource.values as IgnitionValues;
  const [access, changeAccess] = useAccess(id);
  const addresses = addressesIn(values, result);
  const reach = reachOf(addresses, access);
  const { targets, where, problem } = reach;
  const secrets = useSecrets(id, result);
  const { rendering } = secrets;
  const runs = useRunsOf(id);
  const [looked, compared] = ['look', 'compare'].map((action) => runs.find((run) => run.action === action));
  const surveys = useFindings<Survey>(looked);
  const drifts = useFindings<Drift>(compared);
  const [wish, setWish] = useState<{ change: Change; earlierRuns: string[] }>();
  useEffect(() => surveys && offer(offersOf([...surveys.values()])), [surveys]);

  const refusalOf = (action: 'compare' | 'push' | 'install') =>
    rendering && refusalsOf(action, values, rendering)[0];
  const allows = (action: Change | 'compare'): boolean =>
    action === 'rollback' || (rendering !== undefined && !refusalOf(action));
  const refused = (['compare', 'push', 'install'] as const).find(refusalOf);
  const refusal = refused && refusalOf(refused);

  function readingJob(action: 'look' | 'compare'): IgnitionJob | undefined {
    if (!where) return undefined;
    if (action === 'look') return { ...where, action };
    const hidden = secrets.typed.size > 0 && { secrets: [...secrets.typed.values()] };
    return rendering && { ...where, action, ...configsFor(targets, rendering), ...hidden };
  }

  function isCurrent(run: RunStatus): boolean {
    const job = readingJob(run.action === 'look' ? 'look' : 'compare');
    return job !== undefined && jobDigest(job) === run.digest;
  }

  function read(action: 'look' | 'compare', change?: Change): void {
    const job = readingJob(action);
    if (job) startRun(id, job);
    setWish(change && { change, earlierRuns: runs.map((run) => run.id) });
  }

  function dialog(): ReactNode {
    if (!wish || !where) return null;
    const { change, earlierRuns } = wish;
    const [run, found] = change === 'push' ? [compared, drifts] : [looked, surveys];
    if (!run || earlierRuns.includes(run.id) || !found?.size || wasCancelled(run)) return null;
    // The form stays open to edits while the hosts are read.
    if (!isCurrent(run) || !allows(change))
      return (
        <Banner severity="warning">The config has changed since the hosts were read. Start again.</Banner>
      );
    const onClose = (): void => setWish(undefined);
    const onStart = (chosen: IgnitionJob): void => {
      startRun(id, chosen);
      onClose();
    };
    const props = { values, rendering: rendering ?? result, targets, where, onStart, onClose };
    if (change === 'push') return drifts && <PushDialog {...props} found={drifts} />;
    const Dialog = change === 'install' ? InstallDialog : RollbackDialog;
    return surveys && <Dialog {...props} found={surveys} />;
  }

  function detailOf(run: RunStatus, host: string): ReactNode {
    const [survey, drift] = [run === looked && surveys?.get(host), run === compared && drifts?.get(host)];
    if (survey) return <SurveyView survey={survey} />;
    return (
      drift && (
        <>
          {!isCurrent(run) && (
            <Banner severity="warning">The config has changed since this comparison.</Banner>
          )}
          <DriftView drift={drift} />
        </>
      )
    );
  }

  const button = (change: Change) => ({
    disabled: !where || !allows(change),
    onClick: () => read(readingBefore[change], change),
  });
  return (
    <RunPane
      runs={runs}
      hint="Look at hosts and Compare change nothing. Install is for hosts that run a rescue or live system, and Push for those that run this config. Both show you what they would do first."
      detailOf={detailOf}
    >
      <AccessFields addresses={addresses} access={access} reach={reach} onChange={changeAccess} />
      <SecretFields {...secrets} />
      {problem && <Banner severity="error">{problem}</Banner>}
      {refusal && (
        <Banner
          severity="warning"
          actions={
            (refusal.path || refusal.file) && (
              <Button onClick={() => goToProblem(id, refusal)}>Go to it</Button>
            )
          }
        >
          This config can't be {refused === 'install' ? 'installed' : 'installed or pushed'}.{' '}
          {refusal.message}
        </Banner>
      )}
      <div className="toolbar run-actions">
        <Button icon={ScanSearch} disabled={!where} onClick={() => read('look')}>
          Look at hosts
        </Button>
        <Button icon={HardDrive} {...button('install')}>
          Install…
        </Button>
        <span className="grow" />
        <Button icon={GitCompare} disabled={!where || !allows('compare')} onClick={() => read('compare')}>
          Compare
        </Button>
        <Button icon={Upload} {...button('push')}>
          Push…
        </Button>
        <Button icon={Undo2} {...button('rollback')}>
          Roll back…
        </Button>
      </div>
      {dialog()}
    </RunPane>
  );
}

function wasCancelled({ hosts }: RunStatus): boolean {
  return hosts.some(({ state }) => state === 'cancelled' || state === 'skipped');
}

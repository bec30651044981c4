import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { limits, type RunStatus } from '../../../bridge/protocol.ts';
import { hasSucceeded } from '../../../bridge/summary.ts';
import { counted } from '../../../formats/prose.ts';
import { Banner } from '../../../forms/ui/banner.tsx';
import { Button } from '../../../forms/ui/button.tsx';
import { Dialog } from '../../../forms/ui/dialog.tsx';
import { dcosJob, type Install } from '../../../runners/dcos-agents/job.ts';
import { scriptOf } from '../../../runners/dcos-agents/plan.ts';
import { jobDigest } from '../../../runners/job.ts';
import { actionOf } from '../../../runners/registry.ts';
import type { Pace } from '../../../runners/runner.ts';
import { upgradeStyle, variableOf } from '../../../schemas/dcos-agents/settings.ts';
import { Listing } from '../listing.tsx';

interface ConfirmDialogProps {
  install: Install;
  runs: RunStatus[];
  onConfirm(install: Install, pace: Pace): void;
  onClose(): void;
}

export function ConfirmDialog({ install, runs, onConfirm, onClose }: ConfirmDialogProps): ReactNode {
  const formId = useId();
  const [onlyUnfinished, setOnlyUnfinished] = useState(false);
  const { ssh, settings, deferred } = install;
  const job = dcosJob('run', install);
  // A run with other settings, such as another version, has finished nothing of this one.
  const earlier = runs.find(({ digest }) => digest === jobDigest(job))?.hosts ?? [];
  const finished = new Set(earlier.filter(({ state }) => hasSucceeded(state)).map(({ host }) => host));
  const unfinished = install.hosts.filter((host) => !finished.has(host));
  const hosts = onlyUnfinished ? unfinished : install.hosts;
  const isUpgrade = settings.dcos_install_mode === 'upgrade';
  const { pace } = actionOf(job);
  const count = counted(hosts.length, 'host');

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const chosen = new FormData(event.currentTarget);
    onConfirm(
      { ...install, hosts },
      {
        parallel: Number(chosen.get('parallel')),
        maxFailures: Number(chosen.get('maxFailures')) || undefined,
      },
    );
    onClose();
  }

  return (
    <Dialog
      wide
      title={`${isUpgrade ? 'Upgrade to' : 'Install'} DC/OS ${settings.dcos_version}?`}
      description={`This script will run on each host as ${ssh.os_user}, with sudo${ssh.bastion ? `, through ${ssh.bastion.host}` : ''}.`}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Not now</Button>
          <Button variant="primary" type="submit" form={formId}>
            {isUpgrade ? `Upgrade ${count}` : `Install on ${count}`}
          </Button>
        </>
      }
    >
      {isUpgrade && upgradeStyle(settings.dcos_version) === 'reinstall' && (
        <Banner severity="warning">An upgrade to 1.8 first removes DC/OS from each host.</Banner>
      )}
      <div className="run-confirm">
        <form id={formId} data-own-undo onSubmit={submit} onKeyDown={keepEnterFromStarting}>
          <label>
            Hosts at once
            <input
              name="parallel"
              type="number"
              required
              min={1}
              max={limits.parallel}
              defaultValue={pace.parallel}
            />
          </label>
          <label>
            Stop after failures
            <input
              name="maxFailures"
              type="number"
              min={1}
              max={limits.hosts}
              placeholder="Never"
              defaultValue={pace.maxFailures}
            />
          </label>
          {unfinished.length > 0 && unfinished.length < install.hosts.length && (
            <label className="run-choice">
              <input
                type="checkbox"
                checked={onlyUnfinished}
                onChange={() => setOnlyUnfinished(!onlyUnfinished)}
              />
              Leave out the hosts that the last run finished
            </label>
          )}
          <Listing title={count} text={hosts.join('\n')} />
          {deferred.length > 0 && (
            <Listing
              title="Environment"
              text={deferred.map((name) => `${variableOf(name)}=${settings[name]}`).join('\n')}
            />
          )}
        </form>
        <Listing title="Script" text={scriptOf(install).text} />
      </div>
    </Dialog>
  );
}

/** The dialog opens with the focus here, so a held Enter would confirm what nobody has read. */
function keepEnterFromStarting(event: { key: string; preventDefault(): void }): void {
  if (event.key === 'Enter') event.preventDefault();
}

import { type ReactNode, useState } from 'react';
import { counted } from '../../../formats/prose.ts';
import type { Survey } from '../../../runners/ignition/findings.ts';
import { systems } from '../../../runners/ignition/job.ts';
import { cautionsOf, configsFor, erasePhrase, nameOf } from '../../../runners/ignition/plan.ts';
import { ActionDialog, type ActionProps } from './action-dialog.tsx';
import { DiskFacts } from './findings-views.tsx';

export function InstallDialog({
  values,
  rendering,
  targets,
  where,
  found,
  onStart,
  onClose,
}: ActionProps<Survey>): ReactNode {
  const [picks, setPicks] = useState<ReadonlyMap<string, string>>(new Map());
  const [channel, setChannel] = useState('');
  const [reboot, setReboot] = useState(false);
  const [typed, setTyped] = useState('');
  const os = rendering.machines?.[0]?.os ?? 'flatcar';
  const { name, installer, channels } = systems[os];
  const chosen = targets.flatMap((target) => {
    const disk = found.get(target.host)?.disks.find(({ path }) => path === picks.get(target.host));
    return disk ? [{ ...target, disk: { path: disk.path, fingerprint: disk.fingerprint } }] : [];
  });
  const phrase = erasePhrase(chosen.length);

  /** What was typed was about other disks. */
  function pick(host: string, path: string): void {
    setPicks(new Map(picks).set(host, path));
    setTyped('');
  }

  function start(): void {
    onStart({
      ...where,
      action: 'install',
      hosts: chosen.map(({ host }) => host),
      os,
      configs: configsFor(chosen, rendering).configs,
      disks: Object.fromEntries(chosen.map(({ host, disk }) => [host, disk])),
      channel: channel || undefined,
      reboot,
    });
  }

  return (
    <ActionDialog
      action="install"
      title={`Install ${name}?`}
      description="Pick the disk for each host. All that it holds will be lost."
      cautions={cautionsOf('install', values, rendering)}
      unread={targets.filter(({ host }) => !found.has(host))}
      prompt={
        chosen.length > 0 && (
          <label className="run-choice grow" data-own-undo>
            <span>
              Type <strong>{phrase}</strong>
            </span>
            <input
              autoComplete="off"
              spellCheck={false}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </label>
        )
      }
      confirm={{
        label: chosen.length > 0 ? `Install on ${counted(chosen.length, 'host')}` : 'Install',
        isReady: chosen.length > 0 && typed.trim() === phrase,
        run: start,
      }}
      onClose={onClose}
    >
      {targets.map((target) => {
        const { host } = target;
        const survey = found.get(host);
        if (!survey) return null;
        const hasInstaller = survey.installers.includes(installer);
        return (
          <fieldset key={host}>
            <legend>
              {nameOf(target)} <span className="muted">runs {survey.system.name}</span>
            </legend>
            {!hasInstaller && <p className="severity warning">It has no {installer} on its PATH.</p>}
            <label className="run-choice">
              <input type="radio" name={host} checked={!picks.get(host)} onChange={() => pick(host, '')} />
              Leave this host alone
            </label>
            {survey.disks.map((disk) => (
              <label key={disk.path} className="run-choice">
                <input
                  type="radio"
                  name={host}
                  disabled={!hasInstaller || disk.use !== undefined}
                  checked={picks.get(host) === disk.path}
                  onChange={() => pick(host, disk.path)}
                />
                <DiskFacts disk={disk} />
              </label>
            ))}
          </fieldset>
        );
      })}
      <label className="run-choice">
        Channel
        <select value={channel} onChange={({ target }) => setChannel(target.value)}>
          <option value="">The installer's default</option>
          {channels.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
      </label>
      <label className="run-choice">
        <input type="checkbox" checked={reboot} onChange={() => setReboot(!reboot)} />
        Then reboot, and wait for each host to come back
      </label>
    </ActionDialog>
  );
}

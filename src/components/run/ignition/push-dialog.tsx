import { type ReactNode, useState } from 'react';
import { counted } from '../../../formats/prose.ts';
import type { Drift } from '../../../runners/ignition/findings.ts';
import { pushIdAt } from '../../../runners/ignition/job.ts';
import { affectedUnits, cautionsOf, configsFor, nameOf } from '../../../runners/ignition/plan.ts';
import { ActionDialog, type ActionProps } from './action-dialog.tsx';
import { Diff, DifferenceTitle, ReinstallOnly } from './findings-views.tsx';

export function PushDialog({
  values,
  rendering,
  targets,
  where,
  found,
  onStart,
  onClose,
}: ActionProps<Drift>): ReactNode {
  // What the user has ticked or cleared, by host and name. The rest goes by the default.
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const tick = (key: string, checked: boolean, disabled = false): ReactNode => (
    <input
      type="checkbox"
      checked={checked}
      disabled={disabled}
      onChange={() => setTicks(new Map(ticks).set(key, !checked))}
    />
  );
  const plans = targets.flatMap((target) => {
    const drift = found.get(target.host);
    if (!drift) return [];
    const chosen = drift.differences.filter(
      ({ name, obstacle }) => !obstacle && (ticks.get(`${target.host} ${name}`) ?? true),
    );
    const affected = affectedUnits(drift, (name) => chosen.some((one) => one.name === name));
    const restart = drift.units.filter(
      (unit) => ticks.get(`restart ${target.host} ${unit}`) ?? affected.includes(unit),
    );
    return [{ ...target, drift, chosen, restart }];
  });
  const changing = plans.filter(({ chosen }) => chosen.length > 0);

  function start(): void {
    const changes = changing.map(({ host, chosen, restart }) => [
      host,
      { differences: chosen.map(({ name, seen }) => ({ name, seen })), restart },
    ]);
    onStart({
      ...where,
      ...configsFor(changing, rendering),
      action: 'push',
      id: pushIdAt(new Date()),
      hosts: changing.map(({ host }) => host),
      changes: Object.fromEntries(changes),
    });
  }

  return (
    <ActionDialog
      action="push"
      title="Push these changes?"
      description="One host at a time, with a backup, stopping at the first failure. − is on the host, and + is in the config."
      cautions={cautionsOf('push', values, rendering)}
      unread={targets.filter(({ host }) => !found.has(host))}
      confirm={{
        label: `Push to ${counted(changing.length, 'host')}`,
        isReady: changing.length > 0,
        run: start,
      }}
      onClose={onClose}
    >
      {plans.map(({ drift, chosen, restart, ...target }) => (
        <fieldset key={target.host}>
          <legend>{nameOf(target)}</legend>
          {drift.differences.length === 0 && <p className="muted">No differences.</p>}
          {drift.differences.map((difference) => (
            <div key={difference.name}>
              {/* biome-ignore lint/a11y/noLabelWithoutControl: tick gives the input */}
              <label className="run-choice">
                {tick(
                  `${target.host} ${difference.name}`,
                  chosen.includes(difference),
                  Boolean(difference.obstacle),
                )}
                <DifferenceTitle difference={difference} />
              </label>
              <Diff lines={difference.diff} />
            </div>
          ))}
          <div className="run-restarts">
            {(chosen.length > 0 ? drift.units : []).map((unit) => (
              // biome-ignore lint/a11y/noLabelWithoutControl: tick gives the input
              <label key={unit} className="run-choice">
                {tick(`restart ${target.host} ${unit}`, restart.includes(unit))}
                Restart {unit}
              </label>
            ))}
          </div>
        </fieldset>
      ))}
      <ReinstallOnly parts={[...new Set(plans.flatMap(({ drift }) => drift.reinstallOnly))]} />
    </ActionDialog>
  );
}

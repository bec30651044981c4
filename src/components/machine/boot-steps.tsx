import { Check, OctagonX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '../../forms/ui/prose.tsx';
import { imageOf } from '../../machine/images/images.ts';
import { type BootStep, bootSteps, type Machine } from '../../schemas/machine.ts';
import type { ViewProps } from '../kinds/kind-ui.ts';
import { goToProblem } from '../state/navigation.ts';

const labels: Record<BootStep, string> = {
  fetch: 'Fetch',
  disks: 'Disks',
  mounts: 'Mounts',
  users: 'Users',
  files: 'Files',
  units: 'Units',
};

/** How far Ignition gets. */
export function BootSteps({ id, result, machine }: ViewProps & { machine: Machine }): ReactNode {
  const { faults = [], unseen = [], os } = machine;
  // A fault that rests on a sample, or was dismissed, is no problem, and so stops nothing here either.
  const [stop] = faults.flatMap(({ effect, message, step }) => {
    const problem =
      effect === 'boot-stops' && result.diagnostics.find((found) => found.message.endsWith(message));
    return problem ? [{ step, problem }] : [];
  });
  const stopsAt = stop ? bootSteps.indexOf(stop.step) : bootSteps.length;
  return (
    <section aria-label="First boot" className={`boot-steps ${stop ? 'stops' : ''}`}>
      <ol>
        {bootSteps.map((step, index) => (
          <li
            key={step}
            className={index < stopsAt ? 'done' : undefined}
            aria-current={index === stopsAt ? 'step' : undefined}
          >
            {index < stopsAt && <Check size={14} aria-hidden />}
            {index === stopsAt && <OctagonX size={14} aria-hidden />}
            {labels[step]}
          </li>
        ))}
      </ol>
      {stop ? (
        <>
          <button type="button" className="list-button" onClick={() => goToProblem(id, stop.problem)}>
            <span>
              <strong>The boot stops here.</strong> <Prose text={stop.problem.message} />
            </span>
          </button>
          <p className="muted">Below is the machine that it would be, once that is fixed.</p>
        </>
      ) : (
        <p className="muted">
          {os
            ? `Ignition gets through a rehearsal on what ${imageOf(os).name} ships.`
            : "Ignition gets through a rehearsal, but this system's image isn't known."}
          {unseen.length > 0 && ` Not seen: ${[...new Set(unseen)].join(', ')}.`}
        </p>
      )}
    </section>
  );
}

import { type ReactNode, useState } from 'react';
import type { ViewProps } from '../kinds/kind-ui.ts';
import { PlaceholderBanner } from '../panes/placeholder-banner.tsx';
import { BootSteps } from './boot-steps.tsx';
import { Disks } from './disks.tsx';
import { Files } from './files.tsx';
import { SizeMeter } from './size-meter.tsx';
import { Units } from './units.tsx';
import { Users } from './users.tsx';
import './machine.css';

/** What will be on the machine once it has booted. */
export default function MachineView({ id, result }: ViewProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const machines = result.machines ?? [];
  const machine = machines.find(({ node }) => node === picked) ?? machines[0];
  if (!machine) {
    return <p className="placeholder">The machine is shown here once the problems listed below are fixed.</p>;
  }
  const { disks = [], entries, units } = machine;
  const placeholders = result.files.find(({ path }) => path === machine.userDataFile)?.placeholders;
  // A short config reads best unfolded; a long one as a list.
  const open = entries.length + units.length <= 6;
  return (
    <div className="machine">
      {machine.node !== undefined && (
        <label className="toolbar">
          Node
          <select value={machine.node} onChange={(event) => setPicked(event.target.value)}>
            {machines.map(({ node }) => (
              <option key={node}>{node}</option>
            ))}
          </select>
        </label>
      )}
      {placeholders && <PlaceholderBanner id={id} names={placeholders} />}
      {machine.faults && <BootSteps id={id} result={result} machine={machine} />}
      <SizeMeter machine={machine} />
      {disks.length > 0 && <Disks disks={disks} />}
      <Users machine={machine} />
      <Files entries={entries} open={open} />
      <Units machine={machine} problems={result.diagnostics} open={open} />
    </div>
  );
}

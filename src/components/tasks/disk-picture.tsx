import type { ReactNode } from 'react';
import { Disks } from '../machine/disks.tsx';
import { useResult } from '../state/renderings.ts';
import '../machine/machine.css';

export function DiskPicture({ id }: { id: number }): ReactNode {
  const disks = useResult(id)?.machines?.[0]?.disks ?? [];
  return (
    disks.length > 0 && (
      <div className="machine task-picture">
        <Disks disks={disks} />
      </div>
    )
  );
}

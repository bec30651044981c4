import type { ReactNode } from 'react';
import { counted } from '../../../formats/prose.ts';
import type { Survey } from '../../../runners/ignition/findings.ts';
import { timeOfPush } from '../../../runners/ignition/job.ts';
import { lastPushOn, nameOf } from '../../../runners/ignition/plan.ts';
import { Listing } from '../listing.tsx';
import { ActionDialog, type ActionProps } from './action-dialog.tsx';

export function RollbackDialog({ targets, where, found, onStart, onClose }: ActionProps<Survey>): ReactNode {
  const last = lastPushOn(found);
  const reached = targets.filter(({ host }) => last?.paths.has(host));
  return (
    <ActionDialog
      action="rollback"
      title={last ? `Roll back the push of ${timeOfPush(last.id)}?` : 'There is no push to roll back'}
      description="Files and unit states go back to what they were. A unit that the push restarted is restarted, or stopped if it wasn't running."
      unread={targets.filter(({ host }) => !found.has(host))}
      confirm={{
        label: `Roll back ${counted(reached.length, 'host')}`,
        isReady: reached.length > 0,
        run: () =>
          last &&
          onStart({ ...where, action: 'rollback', id: last.id, hosts: reached.map(({ host }) => host) }),
      }}
      onClose={onClose}
    >
      {reached.map((target) => (
        <Listing
          key={target.host}
          title={nameOf(target)}
          text={last?.paths.get(target.host)?.join('\n') || 'Only unit states'}
        />
      ))}
    </ActionDialog>
  );
}

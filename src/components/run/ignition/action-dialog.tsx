import type { ReactNode } from 'react';
import { Banner } from '../../../forms/ui/banner.tsx';
import { Button } from '../../../forms/ui/button.tsx';
import { Dialog } from '../../../forms/ui/dialog.tsx';
import type { Rendering } from '../../../renderers/renderer.ts';
import type { IgnitionJob } from '../../../runners/ignition/job.ts';
import { nameOf, type Target } from '../../../runners/ignition/plan.ts';
import { scripts } from '../../../runners/ignition/scripts.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import { Listing } from '../listing.tsx';
import type { Reach } from './access.ts';

/** What the dialog of each action is given: the resource as it is now, and what was just found on its hosts. */
export interface ActionProps<Findings> {
  values: IgnitionValues;
  rendering: Rendering;
  targets: Target[];
  where: NonNullable<Reach['where']>;
  found: ReadonlyMap<string, Findings>;
  onStart(job: IgnitionJob): void;
  onClose(): void;
}

interface ActionDialogProps {
  action: keyof typeof scripts;
  title: string;
  description: string;
  cautions?: string[];
  /** The hosts that didn't answer just now. */
  unread: Target[];
  /** Stands before the buttons. */
  prompt?: ReactNode;
  confirm: { label: string; isReady: boolean; run(): void };
  children: ReactNode;
  onClose(): void;
}

export function ActionDialog({
  action,
  cautions = [],
  unread,
  prompt,
  confirm,
  children,
  ...dialog
}: ActionDialogProps): ReactNode {
  const leftOut =
    unread.length > 0 ? [`Left out, since they couldn't be read: ${unread.map(nameOf).join(', ')}.`] : [];
  return (
    <Dialog
      wide
      {...dialog}
      actions={
        <>
          {prompt}
          <Button onClick={dialog.onClose}>Not now</Button>
          <Button
            variant={action === 'install' ? 'danger' : 'primary'}
            disabled={!confirm.isReady}
            onClick={confirm.run}
          >
            {confirm.label}
          </Button>
        </>
      }
    >
      <div className="run-choices" data-own-undo>
        {[...leftOut, ...cautions].map((caution) => (
          <Banner key={caution} severity="warning">
            {caution}
          </Banner>
        ))}
        {children}
        <details>
          <summary>What runs on each host, as root</summary>
          <Listing title="Script" text={scripts[action]} />
        </details>
      </div>
    </Dialog>
  );
}

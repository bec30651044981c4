import type { ReactNode } from 'react';
import { hasErrors } from '../../formats/diagnostic.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import type { UpgradeNote } from '../../importers/importer.ts';
import { definitions } from '../../project/kinds/definitions.ts';
import type { RenderedFile } from '../../renderers/renderer.ts';
import type { UpgradeOffer } from '../engine/engine.worker.ts';
import { closeDialog, openDialog } from '../state/dialog.ts';
import { askAboutProject, changeInWorker, inLine } from '../state/queue.ts';
import { findView } from '../state/workspace.ts';
import { changesBetween, type FileChange } from './file-changes.ts';
import { FileDiffs } from './file-diffs.tsx';

export function offerUpgrade(id: number): void {
  void inLine(async () => {
    const offer = await askAboutProject((engine) => engine.offerUpgrade(id));
    openDialog(<UpgradeDialog id={id} offer={offer} />);
  });
}

function UpgradeDialog({ id, offer }: { id: number; offer?: UpgradeOffer }): ReactNode {
  const title = `Upgrade ${findView(id)?.name}`;
  if (!offer?.result) {
    const why =
      offer?.notes.map(({ why }) => why).join(' ') ??
      'Its target is current, so there is nothing to upgrade.';
    return <Dialog title={title} description={why} onClose={closeDialog} />;
  }
  const { notes, result: upgraded } = offer;
  const { before, after } = upgraded;
  const accept = (): void => {
    closeDialog();
    void inLine(async () => void (await changeInWorker((engine) => engine.edit(id, { type: 'upgrade' }))));
  };
  const target = definitions[upgraded.kind].targets.find((option) => option.id === upgraded.target)?.label;
  return (
    <Dialog
      wide
      title={title}
      description={`To ${target}. Nothing changes until you accept, and undo takes it back.`}
      onClose={closeDialog}
      actions={
        <Button variant="primary" onClick={accept}>
          Accept the upgrade
        </Button>
      }
    >
      {hasErrors(after.diagnostics) && (
        <Banner severity="error">The result has errors, which the form will show.</Banner>
      )}
      <Notes title="Can't carry over" notes={notes.filter(({ outcome }) => outcome === 'dropped')} open />
      <Notes
        title="Done differently"
        notes={notes.filter(({ outcome }) => outcome === 'changed')}
        open={notes.length < 6}
      />
      <FileDiffs changes={pairRenamed(before.files, after.files)} />
    </Dialog>
  );
}

function Notes({ title, notes, open }: { title: string; notes: UpgradeNote[]; open: boolean }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <details className="upgrade-notes" open={open}>
      <summary>
        <strong>{title}</strong> <span className="count">{notes.length}</span>
      </summary>
      <ul>
        {notes.map(({ what, why }, at) => (
          <li key={at}>
            <Prose text={what} />.{' '}
            <span className="muted">
              <Prose text={why} />
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** A config that changes its dialect also changes its name. It is still best read beside its old self. */
function pairRenamed(before: RenderedFile[], after: RenderedFile[]): FileChange[] {
  const changes = changesBetween(before, after);
  const gone = changes.find((change) => change.after === undefined && change.language === 'yaml');
  const fresh = changes.find((change) => change.before === undefined && change.language === 'yaml');
  if (!gone || !fresh) return changes;
  const renamed = {
    ...fresh,
    path: `${gone.path} → ${fresh.path}`,
    before: gone.before,
    userData: gone.userData,
  };
  return [renamed, ...changes.filter((change) => change !== gone && change !== fresh)];
}

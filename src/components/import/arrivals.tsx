import { sharePrefix } from '../../project/project.ts';
import { droppedFiles } from '../dropped-files.ts';
import { openDialog } from '../state/dialog.ts';
import type { ImportSource } from './import-dialog.tsx';
import { readFiles } from './read-files.ts';

let imports = 0;

export async function openImport(initial?: ImportSource): Promise<void> {
  // The dialog reports a refusal, but it may come before the dialog has loaded.
  if (initial instanceof Promise) initial.catch(() => undefined);
  const { ImportDialog } = await import('./import-dialog.tsx');
  openDialog(<ImportDialog key={++imports} initial={initial} />);
}

async function openShareLink(): Promise<void> {
  const fragment = location.hash;
  if (!fragment.startsWith(sharePrefix)) return;
  history.replaceState(null, '', location.pathname + location.search);
  const { SharedDialog } = await import('../dialogs/shared-dialog.tsx');
  openDialog(<SharedDialog fragment={fragment} />);
}

/** Takes in what is dropped or pasted where no field wants it, and share links. */
export function watchForArrivals(): void {
  addEventListener(
    'dragover',
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
  addEventListener('drop', (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    void openImport(droppedFiles(event.dataTransfer).then(readFiles));
  });
  addEventListener('paste', ({ target, clipboardData }) => {
    const text = clipboardData?.getData('text');
    const isWanted =
      target instanceof Element && target.closest('input, textarea, .monaco-editor, [role="dialog"]');
    if (text && !isWanted) void openImport(text);
  });
  addEventListener('hashchange', openShareLink);
  void openShareLink();
}

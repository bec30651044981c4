import { lazy, type ReactNode, Suspense, useState } from 'react';
import { toBytes } from '../../formats/bytes.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { fileNameOf } from '../../formats/file-path.ts';
import { Banner } from '../../forms/ui/banner.tsx';
import { Button } from '../../forms/ui/button.tsx';
import { Dialog } from '../../forms/ui/dialog.tsx';
import { Prose } from '../../forms/ui/prose.tsx';
import { filesOf } from '../../project/folder/working-copy.ts';
import { openImport } from '../import/arrivals.tsx';
import { closeDialog, openDialog } from '../state/dialog.ts';
import { useFolder } from './folder-state.ts';
import { currentSync } from './session.ts';

const PlainEditor = lazy(() =>
  import('./plain-editor.tsx').then(({ PlainEditor }) => ({ default: PlainEditor })),
);

/** A config in the tree that is no resource: one with a `problem`, or else one that has no source. */
export interface OtherFile {
  path: string;
  problem?: Diagnostic;
}

export function openOtherFile(file: OtherFile): void {
  openDialog(<OtherFileDialog {...file} />);
}

function OtherFileDialog({ path, problem }: OtherFile): ReactNode {
  const [{ file, base }] = useState(() => {
    const { copy } = useFolder.getState();
    const file = filesOf(copy).get(path);
    return { file, base: (copy.edits.get(path) ?? { base: file }).base };
  });
  const [text, setText] = useState(file?.text);
  if (!problem) {
    const convert = (): Promise<void> =>
      openImport(Promise.resolve([{ path: fileNameOf(path), bytes: toBytes(text ?? '') }]));
    return (
      <Dialog
        title={path}
        description="This is what a tool writes, and its source isn't in the folder. Kindling can make a source from it, as a new resource. The file stays as it is."
        onClose={closeDialog}
        actions={
          <Button variant="primary" onClick={convert}>
            Make a source
          </Button>
        }
      />
    );
  }
  if (text === undefined) return <Dialog title={path} description={problem.message} onClose={closeDialog} />;

  // Closing keeps what was typed, as unsaved work like any other.
  const close = (): void => {
    closeDialog();
    if (text !== file?.text) void currentSync()?.replaceEdits([[path, { base, ours: { ...file, text } }]]);
  };
  return (
    <Dialog
      wide
      title={path}
      description="Once this file can be read, its configs get their forms."
      onClose={close}
      actions={
        <Button variant="primary" onClick={close}>
          Done
        </Button>
      }
    >
      <Banner severity={problem.severity}>
        {problem.line && `Line ${problem.line}: `}
        <Prose text={problem.message} />
      </Banner>
      <Suspense fallback={<p className="placeholder">Loading the editor…</p>}>
        <PlainEditor path={path} initialText={file?.text ?? ''} line={problem.line} onChange={setText} />
      </Suspense>
    </Dialog>
  );
}

import { type ReactNode, useEffect, useRef, useState } from 'react';
import { editorOptions, monaco } from '../../forms/editor/monaco.ts';
import { useEditorTheme } from '../panes/editor-theme.ts';
import type { FileChange } from './file-changes.ts';

export function DiffEditor({
  change: { before = '', after = '', language },
}: {
  change: FileChange;
}): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [models, setModels] = useState<monaco.editor.IDiffEditorModel>();
  useEditorTheme();

  useEffect(() => {
    const editor = monaco.editor.createDiffEditor(container.current as HTMLElement, {
      ...editorOptions,
      readOnly: true,
      ignoreTrimWhitespace: false,
      renderSideBySideInlineBreakpoint: 860,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      hideUnchangedRegions: { enabled: true },
      wordWrap: 'on',
    });
    // Monaco drops these labels unless they are part of the latest change of options.
    const labels: monaco.editor.IDiffEditorConstructionOptions = {
      originalAriaLabel: 'Before',
      modifiedAriaLabel: 'After',
    };
    editor.updateOptions(labels);
    const created = { original: monaco.editor.createModel(''), modified: monaco.editor.createModel('') };
    const viewModel = editor.createViewModel(created);
    editor.setModel(viewModel);
    setModels(created);
    return () => {
      for (const part of [viewModel, editor, created.original, created.modified]) part.dispose();
    };
  }, []);

  useEffect(() => {
    if (!models) return;
    for (const [model, text] of [
      [models.original, before],
      [models.modified, after],
    ] as const) {
      monaco.editor.setModelLanguage(model, language);
      model.setValue(text);
    }
  }, [models, before, after, language]);

  return <div ref={container} className="editor diff" />;
}

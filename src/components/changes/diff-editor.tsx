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
  const [editor, setEditor] = useState<monaco.editor.IStandaloneDiffEditor>();
  useEditorTheme();

  useEffect(() => {
    const created = monaco.editor.createDiffEditor(container.current as HTMLElement, {
      ...editorOptions,
      readOnly: true,
      ignoreTrimWhitespace: false,
      renderSideBySideInlineBreakpoint: 860,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      hideUnchangedRegions: { enabled: true },
      wordWrap: 'on',
      // Side by side in one column, the two sets of numbers need a space between them.
      lineNumbersMinChars: 5,
    });
    // Monaco drops these labels unless they are part of the latest change of options.
    const labels: monaco.editor.IDiffEditorConstructionOptions = {
      originalAriaLabel: 'Before',
      modifiedAriaLabel: 'After',
    };
    created.updateOptions(labels);
    setEditor(created);
  }, []);

  // Monaco folds what is unchanged only in the first comparison of two models, so each pair of texts gets its own.
  useEffect(() => {
    if (!editor) return;
    const models = {
      original: monaco.editor.createModel(before, language),
      modified: monaco.editor.createModel(after, language),
    };
    const viewModel = editor.createViewModel(models);
    editor.setModel(viewModel);
    return () => {
      editor.setModel(null);
      for (const part of [viewModel, models.original, models.modified]) part.dispose();
    };
  }, [editor, before, after, language]);
  // Last, so that the editor has let go of its models by then.
  useEffect(() => () => editor?.dispose(), [editor]);

  return <div ref={container} className="editor diff" />;
}

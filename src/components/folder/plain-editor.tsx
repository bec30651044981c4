import { type ReactNode, useEffect, useRef } from 'react';
import { editorOptions, monaco } from '../../forms/editor/monaco.ts';
import { languageOf } from '../../renderers/language.ts';
import { useEditorTheme } from '../panes/editor-theme.ts';
import { PaneText } from '../panes/pane-text.ts';

interface PlainEditorProps {
  path: string;
  initialText: string;
  line?: number;
  onChange(text: string): void;
}

/** For a file that belongs to no resource. */
export function PlainEditor({ path, initialText, line = 1, onChange }: PlainEditorProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  useEditorTheme();
  useEffect(() => {
    let content = new PaneText(initialText);
    const editor = monaco.editor.create(container.current as HTMLElement, {
      ...editorOptions,
      value: content.shown,
      language: languageOf(path),
      ariaLabel: path,
    });
    editor.onDidChangeModelContent(({ changes }) => {
      content = content.edited(changes);
      onChange(content.text);
    });
    editor.setPosition({ lineNumber: line, column: 1 });
    editor.revealLineInCenter(line);
    editor.focus();
    return () => editor.dispose();
  }, [path, initialText, line, onChange]);
  return <div ref={container} className="editor other-file" />;
}

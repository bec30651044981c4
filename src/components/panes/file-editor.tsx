import { type ReactNode, useEffect, useRef, useState } from 'react';
import { editorOptions, monaco } from '../../forms/editor/monaco.ts';
import { useNavigation } from '../state/navigation.ts';
import { useEditorTheme } from './editor-theme.ts';
import './editor-assist.ts';
import { FilePane, type PaneFile } from './file-pane.ts';

export function FileEditor({ id, file }: { id: number; file: PaneFile }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const jump = useNavigation((navigation) => navigation.jump);
  const { path, language, role } = file;
  useEditorTheme();

  useEffect(() => {
    const created = monaco.editor.create(container.current as HTMLElement, {
      ...editorOptions,
      model: null,
      tabFocusMode: true,
      wordBasedSuggestions: 'off',
      quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
      acceptSuggestionOnEnter: 'smart',
      multiCursorModifier: 'ctrlCmd',
      readOnlyMessage: { value: 'This file follows from the others. Edit the form or a source file.' },
    });
    // Tab passes through, until the user starts to work in the text. Then it indents, and Escape is the way out.
    const indentWithTab = (isOn: boolean): void => created.updateOptions({ tabFocusMode: !isOn });
    const passingKeys = [
      monaco.KeyCode.Tab,
      monaco.KeyCode.Shift,
      monaco.KeyCode.Alt,
      monaco.KeyCode.Ctrl,
      monaco.KeyCode.Meta,
    ];
    created.onKeyDown(({ keyCode }) => passingKeys.includes(keyCode) || indentWithTab(true));
    created.onMouseDown(() => indentWithTab(true));
    created.onDidBlurEditorText(() => indentWithTab(false));
    const leave = (): void =>
      document.querySelector<HTMLElement>('.file-tabs [data-state="active"]')?.focus();
    created.addCommand(
      monaco.KeyCode.Escape,
      leave,
      '!suggestWidgetVisible && !findWidgetVisible && !editorHasSelection',
    );
    setEditor(created);
    return () => created.dispose();
  }, []);

  useEffect(() => {
    const pane = editor && new FilePane(editor, id, { path, language, role });
    return () => pane?.dispose();
  }, [editor, id, path, language, role]);

  useEffect(() => {
    if (!editor || !jump) return;
    const position = { lineNumber: jump.line, column: jump.column };
    editor.setPosition(position);
    editor.revealPositionInCenterIfOutsideViewport(position);
    if (jump.takeFocus) editor.focus();
    useNavigation.setState({ jump: undefined });
  }, [editor, jump]);

  return <div ref={container} className="editor" data-file={path} />;
}

import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isSame, type Path } from '../../formats/path.ts';
import { monaco } from '../../forms/editor/monaco.ts';
import { shownSeverity } from '../../forms/ui/severity.tsx';
import type { RenderedFile } from '../../renderers/renderer.ts';
import { ask, onTypedText } from '../engine/engine.ts';
import { typeInFile } from '../state/edits.ts';
import { goToField, openFileOf, useNavigation } from '../state/navigation.ts';
import { settled } from '../state/queue.ts';
import { type Result, useRenderings } from '../state/renderings.ts';
import { EmbeddedText } from './embedded-text.ts';
import { PaneText } from './pane-text.ts';
import { withTyping } from './with-typing.ts';

export type PaneFile = Pick<RenderedFile, 'path' | 'language' | 'role'>;

const markerSeverities = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  advice: monaco.MarkerSeverity.Info,
};

/** The pane behind each open model, for the providers that Monaco calls with only a model. */
export const panes = new WeakMap<monaco.editor.ITextModel, FilePane>();

/** One file of one resource in an editor, kept in step with the workspace in both directions. */
export class FilePane {
  readonly model: monaco.editor.ITextModel;
  readonly path: string;
  readonly embedded: EmbeddedText;
  content: PaneText;
  problems: Diagnostic[] = [];
  private readonly highlights: monaco.editor.IEditorDecorationsCollection;
  private readonly placeholders: monaco.editor.IEditorDecorationsCollection;
  private readonly listeners: monaco.IDisposable[];
  /** Edits made here that the workspace hasn't rendered yet. Until it has, its text is behind ours. */
  private unsettled = 0;
  /** The text that the workspace and this pane last agreed on. */
  private agreed = '';
  private isQueued = false;
  private isSyncing = false;

  constructor(
    private readonly editor: monaco.editor.IStandaloneCodeEditor,
    readonly id: number,
    file: PaneFile,
  ) {
    this.path = file.path;
    this.content = new PaneText(this.renderedText() ?? '');
    this.model = monaco.editor.createModel(this.content.shown, file.language);
    this.model.setEOL(monaco.editor.EndOfLineSequence.LF);
    panes.set(this.model, this);
    const readOnly = file.role !== 'source';
    editor.setModel(this.model);
    editor.updateOptions({
      readOnly,
      ariaLabel: file.path,
      // Compact Ignition is a single line.
      wordWrap: file.language === 'json' ? 'on' : 'off',
    });
    this.highlights = editor.createDecorationsCollection();
    this.placeholders = editor.createDecorationsCollection();
    this.embedded = new EmbeddedText(editor, this.model, file.path);
    this.listeners = [
      this.embedded,
      // Straight from the stores, so that a keystroke reaches the editor without waiting for React.
      {
        dispose: useRenderings.subscribe(
          (now, before) => now.results.get(id) === before.results.get(id) || this.refresh(),
        ),
      },
      {
        dispose: useNavigation.subscribe(
          (now, before) => now.field === before.field || void this.highlight(),
        ),
      },
      { dispose: onTypedText(({ typedIn, texts }) => typedIn === id && this.show(texts.get(this.path))) },
      this.model.onDidChangeContent(({ changes }) => this.isSyncing || void this.typed(changes)),
      editor.onMouseUp(({ target, event }) => {
        const inGutter = target.type === monaco.editor.MouseTargetType.GUTTER_LINE_NUMBERS;
        if (!target.position || !event.leftButton || !(inGutter || editor.getSelection()?.isEmpty())) return;
        // A plain click in a source file places the cursor, so there the field is shown but not focused.
        void this.showFieldAt(target.position, readOnly || inGutter || event.altKey);
      }),
      editor.addAction({
        id: 'kindling.field',
        label: 'Go to this line’s field',
        keybindings: [monaco.KeyMod.Alt | monaco.KeyCode.Enter],
        contextMenuGroupId: 'navigation',
        run: () => this.showFieldAt(editor.getPosition() ?? { lineNumber: 1, column: 1 }, true),
      }),
    ];
    this.refresh();
  }

  /** The field behind a line. A click beside the text counts as one on its nearest character. */
  fieldAt({ lineNumber, column }: monaco.IPosition): Promise<Path | undefined> {
    const indentation = /^[\s-]*/.exec(this.model.getLineContent(lineNumber))?.[0].length ?? 0;
    const last = this.model.getLineLastNonWhitespaceColumn(lineNumber) - 1;
    const offset = this.content.offsetAt({
      lineNumber,
      column: Math.max(Math.min(Math.max(column, indentation + 1), last), 1),
    });
    return ask((engine) => engine.fieldAt(this.id, this.path, offset));
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
    this.model.dispose();
  }

  /** Shows the workspace's text of this file, unless the user's typing is ahead of it. */
  private refresh(): void {
    if (!this.show(this.renderedText())) return;
    this.mark(this.result()?.diagnostics.filter(({ file }) => file === this.path) ?? []);
    this.markPlaceholders();
    void this.highlight();
  }

  private show(text: string | undefined): boolean {
    if (text === undefined || this.unsettled > 0) return false;
    this.agreed = text;
    if (text === this.content.text) return true;
    const next = new PaneText(text);
    const changes = this.content.changesTo(next);
    this.content = next;
    this.isSyncing = true;
    if (changes.length > 0) this.model.applyEdits(changes);
    this.isSyncing = false;
    return true;
  }

  /** An address or a number that stands in for a value looks just like a real one. */
  private markPlaceholders(): void {
    const ranges = openFileOf(this.result(), this.path)?.placeholderRanges ?? [];
    if (ranges.length === 0 && this.placeholders.length === 0) return;
    const options = {
      className: 'placeholder-value',
      hoverMessage: { value: 'This has a placeholder in it.' },
    };
    this.placeholders.set(
      ranges.slice(0, 1000).map(({ from, to }) => ({ range: this.content.rangeOf(from, to), options })),
    );
  }

  private async highlight(): Promise<void> {
    const { field } = useNavigation.getState();
    const spans = field?.length ? await ask((engine) => engine.spansOf(this.id, this.path, field)) : [];
    if (this.model.isDisposed()) return;
    const { text } = this.content;
    const ranges = spans
      .slice(0, 200)
      .map(({ from, to }) => this.content.rangeOf(from, text[to - 1] === '\n' ? to - 1 : to));
    // Compact JSON is one line, of which only a part is the field's.
    const isWholeLine = this.model.getLineCount() > 1;
    // Setting the same lines again would cost each keystroke another frame.
    if (!isWholeLine || !isSame(ranges.map(linesOf), this.highlights.getRanges().map(linesOf))) {
      this.highlights.set(
        ranges.map((range) => ({ range, options: { isWholeLine, className: 'field-lines' } })),
      );
    }
    const start = ranges[0] && monaco.Range.getStartPosition(ranges[0]);
    if (!start || this.editor.hasTextFocus()) return;
    if (!this.editor.getVisibleRanges().some((visible) => visible.containsPosition(start)))
      this.editor.revealPositionInCenter(start, monaco.editor.ScrollType.Immediate);
  }

  private result(): Result | undefined {
    return useRenderings.getState().results.get(this.id);
  }

  private renderedText(): string | undefined {
    const file = openFileOf(this.result(), this.path);
    return file?.path === this.path ? file.text : undefined;
  }

  private async showFieldAt(position: monaco.IPosition, takeFocus: boolean): Promise<void> {
    const field = await this.fieldAt(position);
    if (field) goToField(field, takeFocus);
  }

  private async typed(changes: monaco.editor.IModelContentChange[]): Promise<void> {
    this.content = this.content.edited(changes);
    if (this.isQueued) return;
    this.isQueued = true;
    this.unsettled++;
    await typeInFile(this.id, this.path, () => {
      this.isQueued = false;
      return this.mergedText();
    });
    await settled();
    this.unsettled--;
    if (!this.model.isDisposed()) this.refresh();
  }

  private mergedText(): string {
    const [base, typed] = [this.agreed, this.content.text];
    this.agreed = typed;
    return withTyping(this.id, this.path, base, typed);
  }

  private mark(problems: Diagnostic[]): void {
    if (problems.length === 0 && this.problems.length === 0) return;
    this.problems = problems;
    const markers = problems.map((problem) => {
      const { code, message, line = 1, column = 1 } = problem;
      const lineNumber = Math.min(line, this.model.getLineCount());
      const endColumn = this.model.getLineMaxColumn(lineNumber);
      const startColumn = column < endColumn ? column : 1;
      return {
        severity: markerSeverities[shownSeverity(problem)],
        code,
        message,
        startLineNumber: lineNumber,
        endLineNumber: lineNumber,
        startColumn,
        endColumn,
      };
    });
    monaco.editor.setModelMarkers(this.model, 'kindling', markers);
  }
}

function linesOf({ startLineNumber, endLineNumber }: monaco.IRange): number[] {
  return [startLineNumber, endLineNumber];
}

import type { Range } from '../../formats/spans.ts';
import { offsetsIn, positionsIn } from '../../formats/spans.ts';
import { monaco } from '../../forms/editor/monaco.ts';
import { tokensIn } from '../../machine/languages/assist.ts';
import { type Block, blocksIn } from '../../machine/languages/blocks.ts';
import { guessLanguage } from '../../machine/languages/choose.ts';

/** Colouring waits for a pause, so that it costs a keystroke nothing. */
const pause = 60;

/** A pane's files and units: the blocks of a config, or the whole of a local file. It keeps them coloured. */
export class EmbeddedText {
  private readonly colours: monaco.editor.IEditorDecorationsCollection;
  private readonly listeners: monaco.IDisposable[];
  private found?: { version: number; blocks: Block[] };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly editor: monaco.editor.IStandaloneCodeEditor,
    private readonly model: monaco.editor.ITextModel,
    private readonly path: string,
  ) {
    const later = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.colour(), pause);
    };
    this.colours = editor.createDecorationsCollection();
    this.listeners = [
      model.onDidChangeContent(later),
      editor.onDidScrollChange(later),
      editor.onDidLayoutChange(later),
    ];
    this.colour();
  }

  /** The block that a position is in, and the position's offset in that block's text. */
  at({ lineNumber, column }: monaco.IPosition): { block: Block; offset: number } | undefined {
    const block = this.blocks.findLast(({ firstLine }) => firstLine < lineNumber);
    if (!block || column <= block.margin || lineNumber > lastLineOf(block)) return undefined;
    return {
      block,
      offset: offsetsIn(block.text)({ line: lineNumber - block.firstLine, column: column - block.margin }),
    };
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const listener of this.listeners) listener.dispose();
  }

  private get blocks(): Block[] {
    const version = this.model.getVersionId();
    if (this.found?.version !== version) this.found = { version, blocks: this.findBlocks() };
    return this.found.blocks;
  }

  private findBlocks(): Block[] {
    const { model, path } = this;
    if (model.getLanguageId() === 'yaml') return blocksIn(model.getLinesContent());
    if (model.getLanguageId() !== 'plaintext') return [];
    const text = model.getValue();
    const language = guessLanguage(path, text);
    return language ? [{ language, text, firstLine: 0, margin: 0 }] : [];
  }

  private colour(): void {
    const visible = this.editor.getVisibleRanges();
    const [top, bottom] = [
      (visible[0]?.startLineNumber ?? 1) - 100,
      (visible.at(-1)?.endLineNumber ?? 1) + 100,
    ];
    const decorations = this.blocks
      .filter((block) => block.firstLine < bottom && lastLineOf(block) > top)
      .flatMap((block) => {
        const rangeOf = rangesIn(block);
        return tokensIn(block.language, block.text).map((token) => ({
          range: rangeOf(token),
          options: { inlineClassName: `token-${token.kind}` },
        }));
      });
    if (decorations.length > 0 || this.colours.length > 0) this.colours.set(decorations);
  }
}

/** A function from some characters of a block's text to their place in the pane. */
export function rangesIn({ text, firstLine, margin }: Block): (range: Range) => monaco.Range {
  const positionAt = positionsIn(text);
  return ({ from, to }) => {
    const [start, end] = [positionAt(from), positionAt(to)];
    return new monaco.Range(
      start.line + firstLine,
      start.column + margin,
      end.line + firstLine,
      end.column + margin,
    );
  };
}

function lastLineOf({ firstLine, text }: Block): number {
  return firstLine + text.split('\n').length;
}

import type { IPosition, IRange } from 'monaco-editor/editor';
import { newlineOf } from '../../formats/lines.ts';
import { sharedEnds, spliced } from '../../formats/splice.ts';

interface Change {
  range: IRange;
  text: string;
}

/**
 * A file's exact text, addressed as Monaco addresses it. Monaco hides a byte order mark and makes all
 * line ends alike, so its own copy can't be the one that is saved.
 */
export class PaneText {
  private starts?: number[];

  constructor(readonly text: string) {}

  /** The text as Monaco holds it. */
  get shown(): string {
    return this.text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  }

  offsetAt({ lineNumber, column }: IPosition): number {
    return (this.lineStarts[lineNumber - 1] ?? this.text.length) + column - 1;
  }

  positionAt(offset: number): IPosition {
    const line = Math.max(
      this.lineStarts.findLastIndex((start) => start <= offset),
      0,
    );
    return { lineNumber: line + 1, column: Math.max(offset - (this.lineStarts[line] ?? 0), 0) + 1 };
  }

  rangeOf(from: number, to: number): IRange {
    const [start, end] = [this.positionAt(from), this.positionAt(to)];
    return {
      startLineNumber: start.lineNumber,
      startColumn: start.column,
      endLineNumber: end.lineNumber,
      endColumn: end.column,
    };
  }

  /** After the changes of one Monaco event. New lines end as the file's first line does. */
  edited(changes: readonly Change[]): PaneText {
    const newline = newlineOf(this.text);
    const splices = changes.map(({ range, text }) => ({
      from: this.offsetAt({ lineNumber: range.startLineNumber, column: range.startColumn }),
      to: this.offsetAt({ lineNumber: range.endLineNumber, column: range.endColumn }),
      insert: text.replace(/\r?\n/g, newline),
    }));
    return new PaneText(spliced(this.text, splices));
  }

  /** Small changes that make Monaco show `next`, so that the cursor, the colours and the scroll position stay. */
  changesTo(next: PaneText): Change[] {
    const [old, wanted] = [this.shown.split('\n'), next.shown.split('\n')];
    if (old.length === wanted.length)
      return wanted.flatMap((line, at) =>
        line === old[at] ? [] : changeInLine(at + 1, old[at] ?? '', line),
      );

    // A line is left on both sides, so that the change has a start and an end.
    const [head, tail] = sharedEnds(old, wanted, Math.min(old.length, wanted.length) - 1);
    const range = {
      startLineNumber: head + 1,
      startColumn: 1,
      endLineNumber: old.length - tail,
      endColumn: (old.at(-1 - tail)?.length ?? 0) + 1,
    };
    return [{ range, text: wanted.slice(head, wanted.length - tail).join('\n') }];
  }

  private get lineStarts(): number[] {
    this.starts ??= [
      this.text.startsWith('\uFEFF') ? 1 : 0,
      ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    return this.starts;
  }
}

function changeInLine(lineNumber: number, old: string, wanted: string): Change {
  let [head, tail] = sharedEnds(old, wanted);
  // Monaco widens a range that ends inside a surrogate pair, but not its text.
  if (/[\uD800-\uDBFF]/.test(old.charAt(head - 1))) head--;
  if (/[\uDC00-\uDFFF]/.test(old.charAt(old.length - tail))) tail--;
  const range = {
    startLineNumber: lineNumber,
    startColumn: head + 1,
    endLineNumber: lineNumber,
    endColumn: old.length - tail + 1,
  };
  return { range, text: wanted.slice(head, wanted.length - tail) };
}

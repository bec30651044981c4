import { bisect } from './bisect.ts';
import { type Path, startsWith } from './path.ts';

/** UTF-16 offsets into a text; `to` is exclusive. */
export interface Range {
  from: number;
  to: number;
}

/** The characters that one field wrote. Spans nest. */
export interface Span extends Range {
  path: Path;
}

export interface SpannedText {
  text: string;
  spans: Span[];
}

export interface Position {
  line: number;
  column: number;
}

export function overlaps(a: Range, b: Range): boolean {
  return a.from < b.to && b.from < a.to;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

/** Builds a text, and records which field wrote each part. */
export class SpanWriter implements SpannedText {
  text = '';
  readonly spans: Span[] = [];

  write(text: string, field?: Path): void {
    this.within(field, () => {
      this.text += text;
    });
  }

  within(field: Path | undefined, writeParts: () => void): void {
    const from = this.text.length;
    writeParts();
    if (field) this.spans.push({ path: field, from, to: this.text.length });
  }
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** A function from a 1-based line and column in `text` to its offset. */
export function offsetsIn(text: string): (position: Position) => number {
  const lineStarts = lineStartsOf(text);
  return ({ line, column }) => Math.min((lineStarts[line - 1] ?? text.length) + column - 1, text.length);
}

/** A function from an offset in `text` to its 1-based line and column. */
export function positionsIn(text: string): (offset: number) => Position {
  const lineStarts = lineStartsOf(text);
  return (offset) => {
    const line = bisect(lineStarts.length, (at) => (lineStarts[at] ?? 0) <= offset) || 1;
    return { line, column: offset - (lineStarts[line - 1] ?? 0) + 1 };
  };
}

/** The innermost span at an offset. */
export function spanAt(spans: readonly Span[], offset: number): Span | undefined {
  let innermost: Span | undefined;
  for (const span of spans) {
    if (offset < span.from || offset >= span.to) continue;
    const gain = innermost ? innermost.to - innermost.from - (span.to - span.from) : 1;
    if (gain > 0 || (gain === 0 && span.path.length > (innermost?.path.length ?? 0))) innermost = span;
  }
  return innermost;
}

/** What a field wrote, itself or through the fields inside it. */
export function spansOf(spans: readonly Span[], field: Path): Span[] {
  const inside = spans.filter(({ path }) => startsWith(path, field));
  const own = inside.filter(({ path }) => path.length === field.length);
  return own.length > 0 ? own : inside;
}

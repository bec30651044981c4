import { lineStart, nextLine } from '../lines.ts';
import { offsetsIn, type Position, positionsIn, type Span, type SpannedText } from '../spans.ts';
import { spliced } from '../splice.ts';
import { templateSpans } from '../yaml/template-spans.ts';
import type { TemplateNode } from './ast.ts';

/** The body of a heredoc as a template file would have it, which is without the indentation of `<<-`. */
export class Heredoc {
  readonly text: string;
  private readonly from: number;
  private readonly to: number;
  private readonly indent: string;

  constructor(
    private readonly code: string,
    private readonly node: TemplateNode,
  ) {
    [this.from, this.to] = [nextLine(code, node.from), lineStart(code, node.to)];
    const body = code.slice(this.from, this.to);
    const indents = node.heredoc?.flush ? indentsIn(body).map(({ 0: indent }) => indent) : [];
    this.indent = indents.reduce((a, b) => (b.length < a.length ? b : a), indents[0] ?? '');
    this.text = withIndents(body, (indent) => indent.slice(this.indent.length));
  }

  /** The whole code, with another body. */
  replacedBy({ text, spans }: SpannedText): SpannedText {
    const { code, node, from, to, indent } = this;
    const whole = text === '' || text.endsWith('\n') ? text : `${text}\n`;
    const body = text === this.text ? code.slice(from, to) : withIndents(whole, (own) => indent + own);
    // A script in the text may have a heredoc of its own, whose last line would end this one.
    const lines = new Set(body.split('\n').map((line) => line.trim()));
    const old = node.heredoc?.marker ?? '';
    let marker = old;
    while (lines.has(marker)) marker += '_';
    const head = code.slice(0, node.from) + code.slice(node.from, from).replace(old, marker);
    const outward = offsetsBetween(whole, body);
    return {
      text: head + body + code.slice(to).replace(old, marker),
      spans: moved(spans, (offset) => head.length + outward(offset)),
    };
  }

  /** The spans of the code, as spans of `text`. */
  spansInside(spans: readonly Span[]): Span[] {
    const inward = offsetsBetween(this.code.slice(this.from, this.to), this.text);
    return moved(spans, (offset) => inward(offset - this.from));
  }

  offsetInCode(offset: number): number {
    return this.from + offsetsBetween(this.text, this.code.slice(this.from, this.to))(offset);
  }

  positionInCode({ line, column = 1 }: { line: number; column?: number }): Position {
    return positionsIn(this.code)(this.offsetInCode(offsetsIn(this.text)({ line, column })));
  }
}

/** Terraform leaves alone a line that is blank, or that goes on with an expression. */
function indentsIn(text: string): RegExpExecArray[] {
  const expressions = templateSpans(text);
  return [...text.matchAll(/(?<=^|\n)[ \t]*(?=[^ \t\r\n])/g)].filter(
    ({ index }) => !expressions.some(({ from, to }) => from < index && index < to),
  );
}

function withIndents(text: string, change: (indent: string) => string): string {
  return spliced(
    text,
    indentsIn(text).map(({ 0: indent, index }) => ({
      from: index,
      to: index + indent.length,
      insert: change(indent),
    })),
  );
}

/** For two texts whose lines differ only in how they are indented. */
function offsetsBetween(from: string, to: string): (offset: number) => number {
  const [positionAt, offsetAt] = [positionsIn(from), offsetsIn(to)];
  const [before, after] = [from.split('\n'), to.split('\n')];
  return (offset) => {
    const { line, column } = positionAt(offset);
    const added = (after[line - 1]?.length ?? 0) - (before[line - 1]?.length ?? 0);
    return offsetAt({ line, column: Math.max(1, column + added) });
  };
}

function moved(spans: readonly Span[], move: (offset: number) => number): Span[] {
  return spans.map((span) => ({ ...span, from: move(span.from), to: move(span.to) }));
}

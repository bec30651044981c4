import type { Range } from '../spans.ts';
import type { ExpressionNode, LoopHeader, TemplateNode, TemplatePart, TextPart } from './ast.ts';
import { readExpression, readLoopHeader } from './parse-expression.ts';
import { identifier, type Scanner } from './scanner.ts';

type Form = 'quoted' | 'lines';

type Sequence =
  | { type: 'interpolation'; expression: ExpressionNode }
  | { type: 'if'; condition: ExpressionNode }
  | ({ type: 'for' } & LoopHeader)
  | { type: 'else' }
  | { type: 'endif' }
  | { type: 'endfor' };

/** A template before its directives are paired up. */
type Piece = TextPart | (Range & Sequence);

/** Text is cut where Terraform cuts it, because `~` strips only the piece next to it. */
const literalText: Record<Form, RegExp> = {
  quoted: /[^$%"\\\r\n]+|[$%]/y,
  lines: /[^$%\n]*\n|[^$%\n]+|[$%](?:[ \t](?=\r?\n))?/y,
};
const escapedOpener = /\$\$\{|%%\{/y;
const legacyEscapedDollar = /\$\$/y;
const currentOpener = /[$%]\{~?/y;
const legacyOpener = /\$\{/y;
const heredocOpener = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy;
const wholeLine = /[^\n]*/y;
const escapeSequence = /\\(?:[nrt"\\]|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})/y;
const unescaped: Record<string, string> = { n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\' };
/** Unicode's white space, which unlike JavaScript's has U+0085 and lacks the byte order mark. */
const whiteSpace = /\p{White_Space}/u;

export function readQuoted(scanner: Scanner): TemplateNode {
  const from = scanner.at++;
  const pieces = readPieces(scanner, 'quoted', () => {
    const next = scanner.text[scanner.at];
    if (next === undefined || next === '\n' || next === '\r') {
      scanner.fail('This string is never closed. End it with `"`, or use a heredoc for several lines.', from);
    }
    return next === '"';
  });
  scanner.end = ++scanner.at;
  return { type: 'template', parts: pairUp(scanner, pieces), from, to: scanner.end };
}

export function readHeredoc(scanner: Scanner): TemplateNode {
  const { text, at: from } = scanner;
  const opener =
    scanner.match(heredocOpener) ??
    scanner.fail(
      'A heredoc starts with `<<NAME` or `<<-NAME`, and nothing may follow on the line, not even a space.',
    );
  const flush = opener.startsWith('<<-');
  const marker = opener.slice(flush ? 3 : 2).trimEnd();
  let lastLine = '';
  const pieces = readPieces(scanner, 'lines', () => {
    if (scanner.at === text.length) {
      scanner.fail(`This heredoc is never closed. End it with \`${marker}\` on a line of its own.`, from);
    }
    if (text[scanner.at - 1] !== '\n') return false;
    wholeLine.lastIndex = scanner.at;
    lastLine = wholeLine.exec(text)?.[0] ?? '';
    return lastLine.trim() === marker;
  });
  const markerIndent = lastLine.indexOf(marker);
  scanner.end = scanner.at + markerIndent + marker.length;
  scanner.at += lastLine.replace(/\r$/, '').length;
  if (flush) removeIndent(pieces, scanner.legacy ? markerIndent : undefined);
  return {
    type: 'template',
    parts: pairUp(scanner, pieces),
    heredoc: { marker, flush },
    from,
    to: scanner.end,
  };
}

/** A whole template file. */
export function readTemplate(scanner: Scanner): TemplateNode {
  const pieces = readPieces(scanner, 'lines', () => scanner.at === scanner.text.length);
  return { type: 'template', parts: pairUp(scanner, pieces), from: 0, to: scanner.at };
}

function readPieces(scanner: Scanner, form: Form, atEnd: () => boolean): Piece[] {
  const pieces: Piece[] = [];
  let stripsNext = false;
  while (!atEnd()) {
    const from = scanner.at;
    const opener = scanner.match(scanner.legacy ? legacyOpener : currentOpener);
    if (!opener) {
      const piece = readText(scanner, form);
      if (stripsNext) dropStart(piece, leadingSpace(piece.text));
      stripsNext = false;
      const previous = pieces.at(-1);
      // A backslash escape is part of the text around it, as far as `~` is concerned.
      if (form === 'quoted' && previous?.type === 'text') {
        previous.text += piece.text;
        previous.to = piece.to;
      } else {
        pieces.push(piece);
      }
      if (form === 'quoted' && piece.text === '') stripsNext = true;
      continue;
    }
    const previous = pieces.at(-1);
    if (opener.endsWith('~') && previous?.type === 'text') dropTrailingSpace(previous);
    scanner.nested(() => {
      if (scanner.skip() === scanner.text.length) scanner.unclosed(from, '}');
      const sequence = opener.startsWith('$') ? readInterpolation(scanner) : readDirective(scanner, from);
      stripsNext = Boolean(scanner.take('~}'));
      const literal = `To write \`${opener.slice(0, 2)}\` itself, double the \`${opener[0]}\``;
      if (!stripsNext && !scanner.sees('}') && scanner.at < scanner.text.length) {
        scanner.fail(`Expected \`}\` after this expression. ${literal}.`);
      }
      if (!stripsNext) scanner.close('}', from);
      pieces.push({ ...sequence, from, to: scanner.end });
    }, true);
  }
  return pieces;
}

function readText(scanner: Scanner, form: Form): TextPart {
  const from = scanner.at;
  scanner.count();
  const escaped = scanner.match(scanner.legacy ? legacyEscapedDollar : escapedOpener);
  if (escaped) return { type: 'text', text: escaped.slice(1), from: from + 1, to: scanner.at };
  const text = scanner.match(literalText[form]) ?? readEscape(scanner);
  return { type: 'text', text, from, to: scanner.at };
}

function readEscape(scanner: Scanner): string {
  const sequence =
    scanner.match(escapeSequence) ??
    scanner.fail(
      'Unknown escape. Write `\\\\` for a backslash; the others are \\n, \\r, \\t, \\" and \\uNNNN.',
    );
  return unescaped[sequence.charAt(1)] ?? String.fromCodePoint(Number.parseInt(sequence.slice(2), 16));
}

function readInterpolation(scanner: Scanner): Sequence {
  return { type: 'interpolation', expression: readExpression(scanner) };
}

function readDirective(scanner: Scanner, from: number): Sequence {
  const type = scanner.take(identifier);
  if (type === 'if') return { type, condition: readExpression(scanner) };
  if (type === 'for') return { type, ...readLoopHeader(scanner) };
  if (type === 'else' || type === 'endif' || type === 'endfor') return { type };
  return scanner.fail(
    '`%{` starts if, else, endif, for or endfor. To write `%{` itself, double the `%`.',
    from,
  );
}

function pairUp(scanner: Scanner, pieces: readonly Piece[]): TemplatePart[] {
  let next = 0;
  const readParts = (): TemplatePart[] => {
    const parts: TemplatePart[] = [];
    for (let piece = pieces[next]; piece; piece = pieces[next]) {
      if (piece.type === 'else' || piece.type === 'endif' || piece.type === 'endfor') break;
      next++;
      if (piece.type === 'if' || piece.type === 'for') parts.push(readDirectiveBody(piece));
      else if (piece.type === 'interpolation' || piece.text !== '') parts.push(piece);
    }
    return parts;
  };
  const readDirectiveBody = (opening: Piece & { type: 'if' | 'for' }): TemplatePart => {
    scanner.at = opening.from;
    const body = scanner.nested(readParts);
    const hasElse = opening.type === 'if' && pieces[next]?.type === 'else';
    if (hasElse) next++;
    const no = hasElse ? scanner.nested(readParts) : [];
    const closing = pieces[next++];
    if (closing?.type !== `end${opening.type}`) {
      scanner.fail(`This \`%{ ${opening.type} }\` needs an \`%{ end${opening.type} }\`.`, opening.from);
    }
    const { to } = closing;
    return opening.type === 'if' ? { ...opening, yes: body, no, to } : { ...opening, type: 'loop', body, to };
  };

  const { at } = scanner;
  const parts = readParts();
  const stray = pieces[next];
  if (stray) scanner.fail(`This \`%{ ${stray.type} }\` has nothing to close.`, stray.from);
  scanner.at = at;
  return parts;
}

/** `<<-` removes the smallest indentation; 0.11 removes the marker's, and only if every line has it. */
function removeIndent(pieces: readonly Piece[], markerIndent: number | undefined): void {
  const lineStarts = pieces.filter((piece, index) => {
    const previous = pieces[index - 1];
    const startsLine = !previous || (previous.type === 'text' && previous.text.endsWith('\n'));
    const isBlank = piece.type === 'text' && piece.text.endsWith('\n') && piece.text.trim() === '';
    return startsLine && (markerIndent !== undefined || !isBlank);
  });
  const indentOf = (piece: Piece): number =>
    piece.type === 'text' ? leadingSpace(piece.text.replace(/\r?\n$/, '')) : 0;
  const smallest = lineStarts.reduce((least, piece) => Math.min(least, indentOf(piece)), Infinity);
  const width = markerIndent ?? smallest;
  if (smallest < width) return;
  for (const piece of lineStarts) if (piece.type === 'text') dropStart(piece, width);
}

function leadingSpace(text: string): number {
  let length = 0;
  while (whiteSpace.test(text.charAt(length))) length++;
  return length;
}

function dropStart(piece: TextPart, length: number): void {
  piece.text = piece.text.slice(length);
  piece.from += length;
}

function dropTrailingSpace(piece: TextPart): void {
  let length = piece.text.length;
  while (whiteSpace.test(piece.text.charAt(length - 1))) length--;
  piece.to -= piece.text.length - length;
  piece.text = piece.text.slice(0, length);
}

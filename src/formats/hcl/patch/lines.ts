import { lineStart } from '../../lines.ts';
import type { Range } from '../../spans.ts';

const restOfLine = /(\s*,)?[ \t]*(?:\/\*.*?\*\/[ \t]*)?(?:(?:#|\/\/)[^\n]*)?\r?\n/y;
const commentLine = /^[ \t]*(?:#|\/\/)(?!.*\*\/)/;

/** The whole lines of a node, if it shares them with only its comma and a comment. */
export function ownLines(text: string, node: Range): (Range & { comma: boolean }) | undefined {
  let from = node.from;
  while (text[from - 1] === ' ' || text[from - 1] === '\t') from--;
  restOfLine.lastIndex = node.to;
  const rest = restOfLine.exec(text);
  if (!rest || !['\n', '\ufeff', undefined].includes(text[from - 1])) return undefined;
  return { from, to: node.to + rest[0].length, comma: rest[1] !== undefined };
}

/** Where the comment lines directly above a line start. */
export function commentsAbove(text: string, start: number): number {
  let from = start;
  while (from > 1 && commentLine.test(text.slice(lineStart(text, from - 1), from)))
    from = lineStart(text, from - 1);
  return from;
}

export function isBlank(text: string, from: number, to: number): boolean {
  return text.slice(from, to).trim() === '';
}

/** The lines of a text, each with its line end, but for those that are a heredoc's value. */
export function codeLines(text: string): { line: string; from: number }[] {
  let marker: string | undefined;
  return [...text.matchAll(/[^\n]*\n|[^\n]+/g)].flatMap(({ 0: line, index: from }) => {
    if (marker !== undefined && line.trim() !== marker) return [];
    marker = /<<-?([\w-]+)\r?\n/.exec(line)?.[1];
    return [{ line, from }];
  });
}

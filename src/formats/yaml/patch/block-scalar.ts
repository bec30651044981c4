import type { Splice } from '../../splice.ts';
import type { ScalarNode } from '../nodes.ts';
import { literalBlock } from '../style.ts';
import type { Source } from './source.ts';

/** New text for a `|` or `>` block, in which the lines that still apply stay as they are. */
export function editBlock(
  source: Source,
  node: ScalarNode,
  text: string,
  parent: number,
): Splice | undefined {
  const [head = '', ...old] = source.slice(node).split(/\r?\n/);
  const indicator = /^[|>][-+]?(\d)/.exec(head)?.[1];
  const firstText = old.find((line) => line.trim() !== '')?.search(/[^ ]/);
  const indent = indicator ? parent + Number(indicator) : (firstText ?? parent + source.layout.step);
  const block = indent > parent ? literalBlock(text, indent - parent) : undefined;
  if (!block) return undefined;

  const unindented = old.map((line) => line.slice(indent));
  const folded = node.style === 'folded' ? fold(block.lines, unindented) : undefined;
  const lines = folded ?? block.lines;
  const header = folded ? block.header.replace('|', '>') : block.header;
  const written = lines.map((line, at) => {
    const twin = [at, at + old.length - lines.length].find((index) => unindented[index] === line);
    return old[twin ?? -1] ?? (line && ' '.repeat(indent) + line);
  });
  const hasSameForm = header.replace(/\d/, '') === /^\S*/.exec(head)?.[0].replace(/\d/, '');
  const keepsHead = hasSameForm && (indicator !== undefined || !/\d/.test(header));
  const insert = [keepsHead ? head : head.replace(/^\S*/, header), ...written].join(source.layout.newline);
  return { from: node.from, to: node.to, insert };
}

/** Lines for a `>` block, broken where the old ones were. Indented lines don't fold, and are left to `|`. */
function fold(lines: string[], old: string[]): string[] | undefined {
  if (lines.some((line) => /^[ \t]/.test(line))) return undefined;
  let body = lines.join('\n').replace(/(?<=[^\n])\n+(?=[^\n])/g, '$&\n');
  let from = 0;
  old.forEach((line, at) => {
    const next = old[at + 1];
    if (!line || !next) return;
    const after = body.indexOf(`${line} `, from);
    const space = after < 0 ? body.indexOf(` ${next}`, from) : after + line.length;
    if (space < 1 || !/^\S \S$/.test(body.slice(space - 1, space + 2))) return;
    body = `${body.slice(0, space)}\n${body.slice(space + 1)}`;
    from = space;
  });
  return body.split('\n');
}

/**
 * A block that was just written or moved takes in the blank lines and indented comments that happen
 * to follow it. This edit puts them out of its reach.
 */
export function releaseSwallowed(source: Source, node: ScalarNode, text: string): Splice | undefined {
  if (node.text === text || !node.text.startsWith(text) || /^\s*[^\s#]/m.test(node.text.slice(text.length))) {
    return undefined;
  }
  const swallowed = node.text.slice(text.length).replace(/\n$/, '');
  const count = swallowed.split('\n').length - (text.endsWith('\n') ? 0 : 1);
  const lines = source.slice(node).split(/\r?\n/);
  const own =
    node.style === 'literal' ? text.replace(/\n$/, '').split('\n').length + 1 : lines.length - count;
  const margin = source.match(/ */y, source.lineStart(node.from));
  const comments = lines.slice(own).flatMap((line) => (line.trim() ? margin + line.trimStart() : []));
  return {
    from: node.from,
    to: node.to,
    insert: [...lines.slice(0, own), ...comments].join(source.layout.newline),
  };
}

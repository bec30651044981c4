import { lineEnd, lineStart } from '../lines.ts';
import type { Range } from '../spans.ts';
import { descendants, isBlockScalar, placeOf, type YamlNode } from './nodes.ts';

export interface Comment extends Range {
  /** With its `#`. */
  text: string;
  /** It follows a key or a value on its line. */
  isTrailing: boolean;
}

/** The comments of a text that has been read. A `#` inside a scalar is none. */
export function commentsIn(text: string, documents: readonly YamlNode[]): Comment[] {
  const scalars = documents
    .flatMap((root) => descendants(root))
    .flatMap((node) =>
      node.type === 'map' && !node.alias ? node.entries.map(({ keyNode }) => keyNode) : [node],
    )
    .filter((node) => node.type === 'scalar')
    // A block's header line can end in a comment.
    .map(
      (node): Range =>
        isBlockScalar(node) ? { from: lineEnd(text, node.from), to: node.to } : placeOf(node),
    )
    .sort((a, b) => a.from - b.from);

  const comments: Comment[] = [];
  let start = 0;
  for (const scalar of [...scalars, { from: text.length, to: text.length }]) {
    for (const { 0: found, index } of text.slice(start, Math.max(start, scalar.from)).matchAll(/#.*/g)) {
      const from = start + index;
      const isTrailing = text.slice(lineStart(text, from), from).trim() !== '';
      comments.push({ from, to: from + found.length, text: found.trimEnd(), isTrailing });
    }
    start = Math.max(start, scalar.to);
  }
  return comments;
}

import type { Path } from '../../path.ts';
import type { Range } from '../../spans.ts';
import type { WrittenValue } from '../write-value.ts';
import type { Container } from './container.ts';
import { Draft } from './draft.ts';
import { commentsAbove, ownLines } from './lines.ts';

/** Marks the copied text among the spans, so that it is followed through the edits. */
const copied: Path = [];

/** A child's text, with its comments, as it is after some changes. The container's own text stays as it is. */
export function patchedCopy(
  container: Container<Range>,
  child: Range,
  change: (draft: Draft) => void,
): WrittenValue {
  const draft = new Draft(container.draft.text, container.draft.syntax);
  draft.mark(withComments(container, child), copied);
  change(draft);
  const { text, spans } = draft.finish();
  const { from, to } = spans.find(({ path }) => path === copied) ?? child;
  const copy = text.slice(from, to);
  return {
    text: copy,
    spans: spans
      .filter(({ path }) => path !== copied)
      .map((span) => ({ ...span, from: span.from - from, to: span.to - from })),
    endsLine: /<<-?([\w-]+)\r?\n(?:.*\r?\n)*[ \t]*\1$/.test(copy),
  };
}

/** A child with the comments above it and at the end of its line. */
export function withComments({ kind, draft: { text }, inside }: Container<Range>, child: Range): Range {
  const lines = ownLines(text, child);
  if (!lines) return child;
  const above = commentsAbove(text, lines.from);
  // A comment that heads the file is about the file.
  const start = kind === 'file' && above <= inside.from ? lines.from : above;
  const from = start === lines.from ? child.from : start + text.slice(start, child.from).search(/\S/);
  // Where a comma may follow, a comment at the end would hide it.
  const takesRemark = kind === 'file' || kind === 'block';
  return { from, to: takesRemark ? child.to + text.slice(child.to, lines.to).trimEnd().length : child.to };
}

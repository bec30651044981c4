import { indentAt, lineStart, nextLine } from '../../lines.ts';
import type { Range, SpannedText } from '../../spans.ts';
import { join, type WriteContext, type WrittenValue } from '../write-value.ts';
import type { Container } from './container.ts';
import type { Move } from './edits.ts';
import { commentsAbove, isBlank, ownLines } from './lines.ts';

export interface Addition {
  /** The child that it goes next to; without one, it goes first or last. */
  anchor?: Range;
  side: 'before' | 'after';
  /** Starts at the child itself, without its indentation. */
  write(context: WriteContext): WrittenValue;
  /** Wants an empty line between itself and its neighbour. */
  apart?: boolean;
}

export interface Rearrangement {
  removed: Range[];
  /** Those of the removed that were rows of the form. */
  rows?: ReadonlySet<Range>;
  added: Addition[];
  /** Each is a permutation of some children that stay. */
  reorderings: Move[][];
}

/** The moves that bring children into the order of `wanted`, given that they stand in the order of `current`. */
export function reordering(current: readonly Range[], wanted: readonly Range[]): Move[] {
  return current.flatMap((slot, index) => {
    const source = wanted[index];
    return source && source !== slot ? [{ slot, source }] : [];
  });
}

/** Removes, adds and reorders the children of a container, in the layout that it has. */
export function rearrange(container: Container<Range>, changes: Rearrangement): void {
  const { kind, draft, children, inside } = container;
  const { removed, reorderings } = changes;
  const slots = new Map(reorderings.flat().map(({ slot, source }) => [source, slot]));
  if (removed.length + changes.added.length + slots.size === 0) return;
  const added = changes.added.map((one) => ({
    ...one,
    anchor: one.anchor && (slots.get(one.anchor) ?? one.anchor),
  }));
  const isLined = children.every((child) => ownLines(draft.text, child));
  const hasLines = kind === 'file' || draft.text.slice(inside.from, inside.to).includes('\n');
  const arrange = kind === 'file' || (isLined && hasLines) ? rearrangeLines : rearrangeInline;
  arrange(container, { ...changes, added, reorderings: reorderings.filter((moves) => moves.length > 0) });
}

function rearrangeLines(
  container: Container<Range>,
  { removed, rows, added, reorderings }: Rearrangement,
): void {
  const { kind, draft, children, inside, context } = container;
  const { text } = draft;
  const linesOf = (child: Range): Range => ownLines(text, child) ?? child;
  const withComments = (child: Range): Range => {
    const { from, to } = linesOf(child);
    return { from: commentsAbove(text, from), to };
  };
  const gone = new Set(removed);
  const last = children.at(-1);
  const usesCommas =
    kind === 'list' || (kind === 'object' && children.some((child) => ownLines(text, child)?.comma));

  const lastGainsFollower =
    reorderings.length > 0 || added.some(({ anchor = last, side }) => anchor === last && side === 'after');
  if (usesCommas && last && !gone.has(last) && !ownLines(text, last)?.comma && lastGainsFollower) {
    // It may have become a heredoc, or stopped being one.
    const written =
      draft.edits.findLast((edit) => edit.to === last.to)?.insert.text ?? text.slice(last.from, last.to);
    draft.insert(last.to, endsInMarker(written) ? `\n${context.indent},` : ',');
  }

  const start = kind === 'file' ? inside.from : nextLine(text, inside.from);
  const end = kind === 'file' ? inside.to : lineStart(text, inside.to);
  // A comment above a block or a row is about that one, unless it heads the file or a run of them.
  const withOwnComments = (child: Range): Range => {
    const whole = withComments(child);
    const previous = children.findLast(({ to }) => to <= child.from);
    const isRow = rows?.has(child);
    const next = nextLine(text, whole.to);
    const isOwn =
      ('body' in child || isRow) &&
      (previous ? whole.from >= previous.to : kind !== 'file' || whole.from > start) &&
      (whole.to >= end || isBlank(text, whole.to, next) || (isRow && commentsAbove(text, next) < next));
    return isOwn ? whole : linesOf(child);
  };
  const cuts = removalRanges(text, removed.map(withOwnComments), { from: start, to: end });
  for (const cut of cuts) draft.replace(cut);
  for (const moves of reorderings) {
    draft.permute(
      moves.map(({ slot, source }) => ({ slot: withComments(slot), source: withComments(source) })),
    );
  }

  const isEmptied = isBlank(text, start, end) || cuts.some(({ from, to }) => from === start && to === end);
  const isBare = kind === 'file' ? isEmptied : gone.size === children.length;
  const endsInGap = isBlank(text, lineStart(text, end - 1), end) && cuts.at(-1)?.to !== end;
  added.forEach(({ anchor, side, write, apart }, index) => {
    const value = write(context);
    const comma = value.endsLine ? (kind === 'list' ? `\n${context.indent},` : '') : ',';
    const line = join([context.indent, value, usesCommas ? comma : '', '\n']);
    if (side === 'before' && !isBare) {
      draft.insert(anchor ? withComments(anchor).from : start, line, apart ? '\n' : '');
    } else {
      const hasRoom = index === 0 && (isBare || (!anchor && endsInGap));
      draft.insert(anchor ? linesOf(anchor).to : end, apart && !hasRoom ? '\n' : '', line);
    }
  });
}

/** Takes an empty line along where two would meet, or where one would touch a bracket. */
function removalRanges(text: string, lines: readonly Range[], bounds: Range): Range[] {
  const merged: Range[] = [];
  for (const { from, to } of lines.toSorted((a, b) => a.from - b.from)) {
    const previous = merged.at(-1);
    if (previous && isBlank(text, previous.to, from)) previous.to = Math.max(previous.to, to);
    else merged.push({ from, to });
  }
  return merged.map(({ from, to }) => {
    const above = from > bounds.from ? lineStart(text, from - 1) : from;
    const below = to < bounds.to ? nextLine(text, to) : to;
    if (!isBlank(text, above, from) || !isBlank(text, to, below)) return { from, to };
    return below > to ? { from, to: below } : { from: above, to };
  });
}

function rearrangeInline(container: Container<Range>, { removed, added, reorderings }: Rearrangement): void {
  const { kind, draft, inside } = container;
  const { text } = draft;
  const context = { ...container.context, quoted: kind !== 'block' };
  // A heredoc's marker can't share its line, so the newline counts as part of it.
  const extent = ({ from, to }: Range): Range => ({
    from,
    to: endsInMarker(text.slice(from, to)) ? nextLine(text, to) : to,
  });
  const gone = new Set(removed);
  const children = container.children.map((child) => ({ ...extent(child), stays: !gone.has(child) }));
  const first = children.find(({ stays }) => stays);
  const last = children.findLast(({ stays }) => stays);
  const outerIndent = indentAt(text, inside.from - 1);
  const separator = kind === 'block' || (kind === 'object' && !first) ? `\n${context.indent}` : ', ';
  const write = (addition: Addition): SpannedText => {
    const value = addition.write(
      separator === ', ' ? { ...context, indent: outerIndent } : container.context,
    );
    return join([value, value.endsLine && separator === ', ' ? '\n' : '']);
  };

  if (!first || !last) {
    const comment = children.length === 0 ? text.slice(inside.from, inside.to).trimEnd() : '';
    const pieces = added.flatMap((addition, index) => [
      index === 0 && separator === ', ' ? '' : separator,
      write(addition),
    ]);
    draft.replace(
      inside,
      comment,
      ...pieces,
      added.length > 0 && separator !== ', ' ? `\n${outerIndent}` : '',
    );
    return;
  }

  const opensUp = kind === 'block' && added.length > 0;
  const head = { from: inside.from, to: children[0]?.from ?? first.from };
  const tail = { from: children.at(-1)?.to ?? last.to, to: inside.to };
  const isSpace = ({ from, to }: Range): boolean => !text.slice(from, to).includes('\n');
  if (opensUp && isSpace(head)) draft.replace(head, text.slice(head.from, head.to).trimEnd(), separator);
  for (const addition of added) {
    const { anchor, side } = addition;
    if (side === 'after') draft.insert(anchor ? extent(anchor).to : last.to, separator, write(addition));
    else draft.insert((anchor ?? first).from, write(addition), separator);
  }
  children.forEach(({ from, stays }, index) => {
    if (!stays && from < last.from) draft.replace({ from, to: children[index + 1]?.from ?? from });
  });
  if (last.to < tail.from) draft.replace({ from: last.to, to: tail.from });
  if (opensUp && isSpace(tail))
    draft.replace(tail, text.slice(tail.from, tail.to).trimEnd(), `\n${outerIndent}`);
  for (const moves of reorderings) {
    draft.permute(moves.map(({ slot, source }) => ({ slot: extent(slot), source: extent(source) })));
  }
}

function endsInMarker(written: string): boolean {
  return written.startsWith('<<');
}

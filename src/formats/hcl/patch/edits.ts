import { bisect } from '../../bisect.ts';
import type { Range, Span, SpannedText } from '../../spans.ts';
import { join } from '../write-value.ts';

export interface Edit extends Range {
  insert: SpannedText;
}

/** The text at `source` goes where `slot` is. */
export interface Move {
  slot: Range;
  source: Range;
}

export interface Edited extends SpannedText {
  /** Where a range of the old text is now. What was inserted at either edge stays outside it. */
  follow(range: Range): Range;
}

/** Applies edits that don't overlap. Insertions at one place keep their order. */
export function applyEdits({ text, spans }: SpannedText, edits: readonly Edit[]): Edited {
  const sorted = edits.toSorted((a, b) => a.from - b.from || a.to - b.to);
  const pieces: (string | SpannedText)[] = [];
  const shifts = [0];
  let copied = 0;
  let shift = 0;
  for (const { from, to, insert } of sorted) {
    pieces.push(text.slice(copied, from), insert);
    shift += insert.text.length - (to - from);
    shifts.push(shift);
    copied = to;
  }
  const shiftAfter = (isPassed: (edit: Edit) => boolean): number =>
    shifts[bisect(sorted.length, (at) => isPassed(sorted[at] as Edit))] ?? 0;
  const follow = ({ from, to }: Range): Range => ({
    from: from + shiftAfter((edit) => edit.to <= from),
    to: to + shiftAfter((edit) => edit.from < to),
  });
  const result = join([...pieces, text.slice(copied)]);
  const followed = spans.map((span) => ({ path: span.path, ...follow(span) }));
  return { text: result.text, spans: [...followed, ...result.spans], follow };
}

/** Applies one permutation. The text keeps its length, so all that is outside the slots' extent stays put. */
export function applyMoves({ text, spans }: SpannedText, moves: readonly Move[]): SpannedText {
  const carried = new Set<Span>();
  const edits = moves.map(({ slot, source: { from, to } }) => {
    const inside = spans.filter((span) => span.from >= from && span.to <= to);
    for (const span of inside) carried.add(span);
    const moved = inside.map(({ path, ...span }) => ({ path, from: span.from - from, to: span.to - from }));
    return { ...slot, insert: { text: text.slice(from, to), spans: moved } };
  });
  return applyEdits({ text, spans: spans.filter((span) => !carried.has(span)) }, edits);
}

import type { Range } from './spans.ts';

export interface Splice extends Range {
  insert: string;
}

/** Every offset is one of the text as it is given. Of two inserts at one offset, the later comes out first. */
export function spliced(text: string, splices: readonly Splice[]): string {
  return splices
    .toSorted((a, b) => b.from - a.from)
    .reduce((current, { from, to, insert }) => current.slice(0, from) + insert + current.slice(to), text);
}

/** How many items or characters two sequences share at their start, and of the rest, at their end: `most` in all. */
export function sharedEnds<Item>(
  a: ArrayLike<Item>,
  b: ArrayLike<Item>,
  most = Math.min(a.length, b.length),
): [start: number, end: number] {
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [start, end];
}

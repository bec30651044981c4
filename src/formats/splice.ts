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

import { diffArrays } from 'diff';

export type Side = 'ours' | 'theirs';

/** Lines that both sides changed, each in its own way. */
export interface Clash extends Record<Side, string[]> {
  /** Where it starts in our text, from 1. */
  line: number;
}

export interface TextMerge {
  /** In order: lines that are settled, and clashes. */
  parts: (string[] | Clash)[];
  /** Joins the lines, with the line ends and byte order mark that the file should have. */
  join(lines: readonly string[]): string;
}

/** What one side put in place of the base's lines from `start` up to `end`. */
interface Hunk {
  side: Side;
  start: number;
  end: number;
  lines: string[];
  /** One line got a new value and kept its place in the structure, so its neighbours are free to change. */
  isNewValue?: boolean;
}

/** Past this many changed lines a file counts as rewritten, which keeps the comparison quick. */
const maxEditLength = 2000;
const byteOrderMark = '\uFEFF';

/**
 * A three-way merge by lines, like git's. Unlike git, it also merges changes to neighbouring lines
 * where one of them is only a new value, and a change of line ends with any other change.
 */
export function mergeText(baseText: string, ourText: string, theirText: string): TextMerge {
  const [base, ours, theirs] = [split(baseText), split(ourText), split(theirText)];
  const hunks = [...hunksOf('ours', base.lines, ours.lines), ...hunksOf('theirs', base.lines, theirs.lines)];
  const parts: TextMerge['parts'] = [];
  let [done, ourLine] = [0, 1];
  for (const group of groupsOf(hunks)) {
    const start = Math.min(...group.map((hunk) => hunk.start));
    const end = Math.max(...group.map((hunk) => hunk.end));
    const versionOf = (side: Side): string[] =>
      group
        .filter((hunk) => hunk.side === side)
        .reduceRight(
          (lines, hunk) => [
            ...lines.slice(0, hunk.start - start),
            ...hunk.lines,
            ...lines.slice(hunk.end - start),
          ],
          base.lines.slice(start, end),
        );
    const versions = { ours: versionOf('ours'), theirs: versionOf('theirs') };
    const isSettled = group.length === 1 || JSON.stringify(versions.ours) === JSON.stringify(versions.theirs);
    ourLine += start - done;
    parts.push(
      base.lines.slice(done, start),
      isSettled ? versions[group[0].side] : { ...versions, line: ourLine },
    );
    ourLine += versions.ours.length;
    done = end;
  }
  parts.push(base.lines.slice(done));

  const { mark } = ours.mark === base.mark ? theirs : ours;
  const { lineEnd } = ours.lineEnd === base.lineEnd ? theirs : ours;
  return { parts, join: (lines) => mark + lines.join(lineEnd) };
}

export function clashesOf({ parts }: TextMerge): Clash[] {
  return parts.filter((part): part is Clash => !Array.isArray(part));
}

/** The merged text, with the lines that `choose` gives for each clash. */
export function mergedText(
  merge: TextMerge,
  choose: (clash: Clash) => string[] = ({ ours }) => ours,
): string {
  return merge.join(merge.parts.flatMap((part) => (Array.isArray(part) ? part : choose(part))));
}

/** Where line ends are mixed, a carriage return stays part of its line. */
function split(text: string): { mark: string; lineEnd: string; lines: string[] } {
  const mark = text.startsWith(byteOrderMark) ? byteOrderMark : '';
  const lineEnd = text.includes('\r\n') && !/(?<!\r)\n/.test(text) ? '\r\n' : '\n';
  return { mark, lineEnd, lines: text.slice(mark.length).split(lineEnd) };
}

function hunksOf(side: Side, base: string[], lines: string[]): Hunk[] {
  const changes = diffArrays(base, lines, { maxEditLength });
  if (!changes) return [{ side, start: 0, end: base.length, lines }];
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of changes) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const last = hunks.at(-1);
    if (last?.end === start) Object.assign(last, added ? { lines: value } : { end: at });
    else hunks.push({ side, start, end: at, lines: added ? value : [] });
  }
  return hunks.flatMap((hunk) => asNewValues(hunk, base) ?? hunk);
}

function asNewValues({ side, start, end, lines }: Hunk, base: string[]): Hunk[] | undefined {
  if (lines.length !== end - start || lines.some((line, at) => keyOf(line) !== keyOf(base[start + at] ?? '')))
    return undefined;
  return lines.map((line, at) => ({
    side,
    start: start + at,
    end: start + at + 1,
    lines: [line],
    isNewValue: true,
  }));
}

/** What places a line in YAML, HCL or a unit: its indentation, any dash, and any key. */
function keyOf(line: string): string | undefined {
  return /^\s*(- +)?([\w."-]+(?= *[:=]))?/.exec(line)?.[0];
}

/** Hunks in order, with those that get in each other's way together. */
function groupsOf(hunks: Hunk[]): [Hunk, ...Hunk[]][] {
  const groups: [Hunk, ...Hunk[]][] = [];
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = groups.at(-1);
    if (last?.some((earlier) => collide(earlier, hunk))) last.push(hunk);
    else groups.push([hunk]);
  }
  return groups;
}

/** Lines added at the end of an entry that the other side removed would join the entry before it. */
function collide(earlier: Hunk, later: Hunk): boolean {
  if (earlier.side === later.side || later.start > earlier.end) return false;
  return later.start < earlier.end || !(earlier.isNewValue || later.isNewValue);
}

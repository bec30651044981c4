import { nextLine } from '../../lines.ts';
import type { Range } from '../../spans.ts';
import type { Splice } from '../../splice.ts';
import { childrenOf, type ListNode, type MapNode, placeOf } from '../nodes.ts';
import type { YamlTree } from '../tree.ts';
import type { Source } from './source.ts';

export type Collection = ListNode | MapNode;

/** An entry or item of the text, with edits inside it. */
export interface OldMember {
  index: number;
  edits: Splice[];
}

export interface NewMember {
  key?: string;
  tree: YamlTree;
}

export type Member = OldMember | NewMember;

/**
 * The edits that give a collection these members, in this order. There must be at least one.
 * Members that are rows of the form own the comments right above them.
 */
export function arrange(
  source: Source,
  node: Collection,
  members: Member[],
  areRows = node.type === 'list',
): Splice[] {
  const old = members.filter((member, at): member is OldMember => 'index' in member && member.index === at);
  if (old.length === members.length && old.length === childrenOf(node).length) {
    return old.flatMap(({ edits }) => edits);
  }
  return [node.flow ? arrangeFlow(source, node, members) : arrangeBlock(source, node, members, areRows)];
}

export function columnOf(source: Source, node: Collection): number {
  return node.type === 'map' ? source.keyColumn(node) : source.column(node.from);
}

/** Members move with their own comments. The blank lines and other comments between them stay put. */
function arrangeBlock(source: Source, node: Collection, members: Member[], areRows: boolean): Splice {
  const column = columnOf(source, node);
  const ranges = blockRanges(source, node, areRows);
  const gaps = ranges.map(({ from }, at) => {
    const previous = ranges[at - 1];
    return previous
      ? source.slice({ from: nextLine(source.text, previous.to), to: source.lineStart(from) })
      : '';
  });
  const usualGap = node.type === 'list' && !gaps[1]?.includes('#') ? (gaps[1] ?? '') : '';
  const staying = new Set(members.flatMap((member) => ('index' in member ? member.index : [])));
  const placed = new Set<number>();
  const { newline } = source.layout;
  const indent = ' '.repeat(column);
  let passed = 0;

  const nextGap = (): string => {
    let comments = '';
    for (; passed < gaps.length && !staying.has(passed); passed++) {
      if (gaps[passed]?.includes('#')) comments += gaps[passed];
    }
    const own = passed === 0 ? usualGap : (gaps[passed] ?? '');
    passed++;
    return comments + own;
  };

  let insert = '';
  for (const member of members) {
    const isFirstUse = 'index' in member && !placed.has(member.index);
    const gap = isFirstUse ? nextGap() : usualGap;
    if (insert !== '') insert += newline + gap + indent;
    else if (gap.includes('#')) insert += gap.trimStart() + indent;
    if ('index' in member) {
      placed.add(member.index);
      insert += source.edited(member.edits, ranges[member.index]);
    } else {
      const { key, tree } = member;
      insert += source.write((out) =>
        key === undefined ? out.item(tree, column) : out.entry(key, tree, column),
      );
    }
  }
  const leftOver = nextGap().trimEnd();
  if (leftOver) insert += newline + leftOver;
  return { from: ranges[0]?.from ?? node.from, to: ranges.at(-1)?.to ?? node.to, insert };
}

/** From each member's first character, or the comment above a row, to the end of its last line. */
export function blockRanges(source: Source, node: Collection, areRows: boolean): Range[] {
  const column = columnOf(source, node);
  const deeperComments = new RegExp(String.raw`(?:\r?\n {${column + 1},}#[^\r\n]*)*`, 'y');
  const ownComment = new RegExp(` {${column}}#`, 'y');
  // A comment on the text's first line is about the file.
  let floor = source.lineEnd(0);
  return childrenOf(node).map((value, at) => {
    const head = node.type === 'list' ? node.dashes[at] : placeOf(node.entries[at]?.keyNode ?? value).from;
    let line = source.lineStart(head ?? value.from);
    const ownsComments = areRows && source.match(/ */y, line).length === column;
    while (ownsComments && line > floor) {
      const above = source.lineStart(line - 1);
      if (above <= floor || !source.match(ownComment, above)) break;
      line = above;
    }
    floor = source.lineEnd(placeOf(value).to);
    floor += source.match(deeperComments, floor).length;
    return { from: line + column, to: floor };
  });
}

interface FlowPart extends Range {
  /** The space, and comment lines, before the member. */
  lead: string;
  /** A comment on its line. */
  remark: string;
}

function arrangeFlow(source: Source, node: Collection, members: Member[]): Splice {
  const { parts, hasLastComma, close } = flowParts(source, node);
  const spaceOf = (lead = ''): string => /(?:\r?\n)?[ \t]*$/.exec(lead)?.[0] ?? '';
  const opening = spaceOf(parts[0]?.lead);
  const between = parts[1] ? spaceOf(parts[1].lead) : opening || ' ';
  let insert = '';
  let isInComment = false;
  const add = (space: string, text: string): void => {
    const breaksLine = /^[ \t]*\r?\n/.test(space);
    if (isInComment && !breaksLine) insert += source.layout.newline + ' '.repeat(source.column(node.from));
    insert += space + text;
  };
  members.forEach((member, at) => {
    const part = 'index' in member ? parts[member.index] : undefined;
    const text =
      'index' in member
        ? source.edited(member.edits, part)
        : source.write((out) => out.flowMember(member.key, member.tree));
    const comma = at < members.length - 1 || hasLastComma ? ',' : '';
    const space = at === 0 ? opening : between;
    add(part?.lead.includes('#') ? part.lead : space, text + comma + (part?.remark ?? ''));
    isInComment = Boolean(part?.remark);
  });
  add(close, '');
  return { from: node.from + 1, to: node.to - 1, insert };
}

function flowParts(
  source: Source,
  node: Collection,
): { parts: FlowPart[]; hasLastComma: boolean; close: string } {
  let at = node.from + 1;
  let hasLastComma = false;
  const take = (pattern: RegExp): string => {
    const taken = source.match(pattern, at);
    at += taken.length;
    return taken;
  };
  const parts = childrenOf(node).map((value): FlowPart => {
    const lead = take(/(?:\s|#[^\r\n]*)*/y);
    const range = { from: at, to: placeOf(value).to };
    at = range.to;
    const comma = take(/(?:\s|#[^\r\n]*[\r\n])*,/y);
    hasLastComma = comma !== '';
    const remark = take(/[ \t]*#[^\r\n]*/y) || (/[ \t]*#[^\r\n]*/.exec(comma)?.[0] ?? '');
    return { ...range, lead, remark };
  });
  return { parts, hasLastComma, close: source.slice({ from: at, to: node.to - 1 }) };
}

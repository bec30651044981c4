import { indentAt, lineStart } from '../../lines.ts';
import type { Path } from '../../path.ts';
import type { Range, SpannedText } from '../../spans.ts';
import type { BlockNode } from '../ast.ts';
import type { HclBlock, HclItem } from '../tree.ts';
import { sourceOf } from '../values.ts';
import { writeComment, writeItems } from '../write.ts';
import { join } from '../write-value.ts';
import { blockContainer } from './container.ts';
import { withComments } from './copy.ts';
import { applyEdits } from './edits.ts';
import type { Addition } from './layout.ts';
import { codeLines, commentsAbove } from './lines.ts';
import { type Found, locate } from './match.ts';
import { unclaimedAt } from './unclaimed.ts';

type Copy = (place: Found, before: HclBlock, after: HclBlock) => Addition['write'];

/** Marks where the carried text goes, among the spans of the new wrapper. */
const slot: Path = [];

/**
 * Replaces a block by one that wraps it, or by one that it wrapped, as a deployment's `spec` does a pod's.
 * The part that they share keeps its text. What else the user had in a wrapper that goes stays as a comment.
 */
export function rewrap(outer: Found<BlockNode>, before: HclBlock, after: HclBlock, copy: Copy): void {
  const { draft, context } = outer.container;
  const part = before.part ?? after.part;
  const old = findPart(outer, before, part);
  const now = partIn(after, part);
  const written = writeItems([old && now ? withSlot(after, now) : after], context);
  const edits = [
    { from: 0, to: context.indent.length, insert: join([]) },
    { from: written.text.length - 1, to: written.text.length, insert: join([]) },
  ];
  const gap = written.spans.find(({ path }) => path === slot);
  if (old && now && gap) {
    const carried = copy(old.place, old.block, now)(context);
    const indents = [indentAt(draft.text, old.place.node.from), indentAt(written.text, gap.from)] as const;
    edits.push({ from: gap.from, to: gap.to, insert: reindented(carried, ...indents) });
  }
  const { text, spans } = applyEdits(written, edits);
  const isWrapped = old?.place.node === outer.node;
  const leftOver = isWrapped ? '' : leftOverIn(outer, before, old?.place.node);
  // The carried text has the comments above it and beside it.
  draft.replace(
    isWrapped ? withComments(outer.container, outer.node) : outer.node,
    leftOver &&
      `${writeComment(`Left over from the former ${before.name}:\n${leftOver}`, context.indent).trimStart()}\n${context.indent}`,
    { text, spans: spans.filter(({ path }) => path !== slot) },
  );
}

function partIn(item: HclItem, part: string | undefined): HclBlock | undefined {
  if (item.type !== 'block') return undefined;
  return item.part === part ? item : item.body.map((child) => partIn(child, part)).find(Boolean);
}

function withSlot(block: HclBlock, part: HclBlock): HclBlock {
  if (block === part) return { ...part, body: [], field: slot };
  return { ...block, body: block.body.map((item) => (item.type === 'block' ? withSlot(item, part) : item)) };
}

function findPart(
  place: Found<BlockNode>,
  block: HclBlock,
  part: string | undefined,
): { place: Found<BlockNode>; block: HclBlock } | undefined {
  if (block.part === part) return { place, block };
  const container = blockContainer(place.node, place.container);
  for (const [item, [found]] of locate(block.body, [container])) {
    if (item.type === 'block' && found?.node.type === 'block' && partIn(item, part)) {
      return findPart({ container, node: found.node }, item, part);
    }
  }
  return undefined;
}

function reindented(copy: SpannedText, from: string, to: string): SpannedText {
  // Spaces before a heredoc's closing marker mean nothing, so that line moves too.
  const lines = codeLines(copy.text).filter(
    ({ line, from: at }) => at > 0 && line.trim() && line.startsWith(from),
  );
  return applyEdits(
    copy,
    lines.map(({ from: at }) => ({ from: at, to: at + from.length, insert: join([to]) })),
  );
}

/** The user's own settings and comments in a wrapper, but for values that its neighbours repeat, such as labels. */
function leftOverIn(outer: Found<BlockNode>, wrapper: HclBlock, carried: BlockNode | undefined): string {
  const { draft, inside } = outer.container;
  const { text } = draft;
  const squeezed = (range: Range): string => sourceOf(range, draft).replace(/\s/g, '');
  const around =
    squeezed({ from: inside.from, to: outer.node.from }) + squeezed({ from: outer.node.to, to: inside.to });
  const taken = carried ? [{ from: commentsAbove(text, lineStart(text, carried.from)), to: carried.to }] : [];
  const isIn = (ranges: Range[], offset: number): boolean =>
    ranges.some(({ from, to }) => from <= offset && offset < to);
  const own = unclaimedAt(outer, wrapper)
    .map(({ node }) => node)
    .filter((node) => !isIn(taken, node.from))
    .filter(
      (node) =>
        node.type === 'block' || node.value.type !== 'object' || !around.includes(squeezed(node.value)),
    )
    .map((node) => withComments(outer.container, node));
  const ours = writeItems([wrapper], { ...outer.container.context, indent: '' }).text;
  const comments = [
    ...sourceOf(outer.node, draft).matchAll(/"(?:\\.|[^"\\\n])*"|(?:#|\/\/)[^\r\n]*|\/\*.*?\*\//gs),
  ]
    .map(({ 0: found, index }) => ({
      found,
      from: outer.node.from + index,
      to: outer.node.from + index + found.length,
    }))
    .filter(({ found, from }) => !found.startsWith('"') && !isIn([...taken, ...own], from))
    .filter(({ found }) => !ours.includes(`${found}\n`) && !around.includes(found.replace(/\s/g, '')));
  return [...own, ...comments]
    .sort((a, b) => a.from - b.from)
    .map((range) => sourceOf(range, draft).replaceAll(`\n${indentAt(text, range.from)}`, '\n'))
    .join('\n');
}

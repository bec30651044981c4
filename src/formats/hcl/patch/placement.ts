import { addTo } from '../../groups.ts';
import type { HclItem } from '../tree.ts';
import { writeItems } from '../write.ts';
import { join, type WriteContext, type WrittenValue, writeKey, writeValue } from '../write-value.ts';
import type { Container } from './container.ts';
import type { Move } from './edits.ts';
import { type Addition, reordering } from './layout.ts';
import { ownLines } from './lines.ts';
import { type Found, groupOf } from './match.ts';

/** The items that keep their place in the text, in their new order. */
type Staying = ReadonlyMap<HclItem, Found>;

/** Only the order among blocks of one kind, an object's entries and other rows is the user's to change. */
export function reorderings(
  containers: readonly Container[],
  staying: Staying,
  oldIndexOf: (item: HclItem) => number,
  isRow: (item: HclItem) => boolean,
): Move[][] {
  const groups = new Map<string, { node: Found['node']; oldIndex: number }[]>();
  for (const [item, found] of staying) {
    if (
      !containers.includes(found.container) ||
      (item.type !== 'block' && found.container.kind !== 'object' && !isRow(item))
    )
      continue;
    addTo(groups, groupOf(item), { node: found.node, oldIndex: oldIndexOf(item) });
  }
  return [...groups.values()]
    .filter((group) => group.some(({ oldIndex }, index) => oldIndex < (group[index - 1]?.oldIndex ?? 0)))
    .map((group) => {
      const wanted = group.map(({ node }) => node);
      return reordering(
        wanted.toSorted((a, b) => a.from - b.from),
        wanted,
      );
    });
}

/** The containers that rows can move between, such as a file's `locals` blocks. They must have a line for each. */
export function peersOf(container: Container, all: readonly Container[]): Container[] {
  const peers = all.filter(({ draft }) => draft === container.draft);
  const isLined = ({ draft, children }: Container): boolean =>
    children.every((child) => ownLines(draft.text, child));
  return peers.length > 1 && peers.every(isLined) ? peers : [container];
}

/** Where each new item goes; a copy brings its own text. A new comment goes in only with the new item below it. */
export function additions(
  items: readonly HclItem[],
  fresh: ReadonlyMap<HclItem, Addition['write'] | undefined>,
  staying: Staying,
  homeOf: (item: HclItem) => Container | undefined,
): [Container, Addition][] {
  return items.flatMap((item, index): [Container, Addition][] => {
    const home = fresh.has(item) && item.type !== 'comment' ? homeOf(item) : undefined;
    if (!home) return [];
    const neighbours = (others: HclItem[]): HclItem[] =>
      others.filter((other) => staying.has(other) && homeOf(other) === home);
    const { neighbour, side } = placeFor(
      item,
      neighbours(items.slice(0, index)),
      neighbours(items.slice(index + 1)),
    );
    const { container = home, node: anchor } = (neighbour && staying.get(neighbour)) ?? {};
    const [previous, next] = [items[index - 1], items[index + 1]];
    const comment = previous?.type === 'comment' && fresh.has(previous) ? previous : undefined;
    const isLastAboveBlocks =
      !neighbour &&
      container.children[0]?.type === 'block' &&
      !(next?.type === 'attribute' && fresh.has(next));
    const write: Addition['write'] =
      fresh.get(item) ?? ((context) => writeNew(item, comment, container, context));
    return [[container, { anchor, side, write, apart: item.type !== 'attribute' || isLastAboveBlocks }]];
  });
}

/** Next to one of its own kind. Failing that, an attribute goes first, and a block stays among its neighbours. */
function placeFor(
  item: HclItem,
  above: HclItem[],
  below: HclItem[],
): { neighbour?: HclItem; side: Addition['side'] } {
  const group = groupOf(item);
  const previous = above.findLast((other) => groupOf(other) === group);
  if (previous) return { neighbour: previous, side: 'after' };
  const next = below.find((other) => groupOf(other) === group);
  if (next || item.type === 'attribute') return { neighbour: next, side: 'before' };
  return { neighbour: above.findLast(({ type }) => type === 'block'), side: 'after' };
}

function writeNew(
  item: HclItem,
  comment: HclItem | undefined,
  container: Container,
  context: WriteContext,
): WrittenValue {
  if (item.type === 'attribute' && (!comment || container.kind === 'object')) {
    const value = writeValue(item.value, context);
    return { ...value, ...join([nameIn(container, item.name), ' = ', value], item.field) };
  }
  const { text, spans } = writeItems(comment ? [comment, item] : [item], context);
  const cut = text.length - text.trimStart().length;
  return {
    text: text.trim(),
    spans: spans.map(({ path, from, to }) => ({ path, from: Math.max(0, from - cut), to: to - cut })),
  };
}

export function nameIn({ kind, draft }: Container, name: string): string {
  return kind === 'object' || draft.syntax === '0.11' ? writeKey(name, draft.syntax) : name;
}

import { samePath } from '../../path.ts';
import type { Range } from '../../spans.ts';
import { patchYaml } from '../../yaml/patch.ts';
import { sequence } from '../../yaml/tree.ts';
import type { AttributeNode, BlockNode } from '../ast.ts';
import { quote } from '../strings.ts';
import type { HclAttribute, HclBlock, HclItem } from '../tree.ts';
import { scalarOf, unwrap } from '../values.ts';
import { writeKey, writeValue } from '../write-value.ts';
import { blockContainer, type Container, objectContainer } from './container.ts';
import { patchedCopy } from './copy.ts';
import { type Addition, type Rearrangement, rearrange } from './layout.ts';
import { fingerprint, holds, settingsOf } from './likeness.ts';
import { type HclLineage, isRow } from './lineage.ts';
import { alreadyInText, covers, type Found, locate, sourceText } from './match.ts';
import { additions, nameIn, peersOf, reorderings } from './placement.ts';
import { rewrap } from './rewrap.ts';
import { asAttributes, isObject, patchValue } from './value.ts';

export interface BodyOutcome {
  relabelled: { before: HclBlock; after: HclBlock }[];
  /** Unchanged, and not in the text. */
  absent: HclItem[];
}

/**
 * Carries the difference between two bodies into the text. Its containers are read as one body.
 * `homeOf` says where a new item goes that has no neighbour to go by. Only items with one home are neighbours.
 * A block whose home has changed moves there.
 */
export function patchBody(
  containers: readonly Container[],
  oldItems: readonly HclItem[],
  newItems: readonly HclItem[],
  lineage: HclLineage,
  homeOf: (item: HclItem) => Container | undefined = () => containers[0],
): BodyOutcome {
  const after = newItems.filter(({ type }) => type !== 'blank');
  const unread = alreadyInText(after, oldItems, containers);
  const before = [...oldItems.filter(({ type }) => type !== 'blank'), ...unread];
  const places = locate(before, containers);
  const earlier = lineage.items(before, after);
  const isKnownRow = (item: HclItem): boolean => !lineage.isGuess && 'field' in item && isRow(item.field);
  const rows = new Set(
    earlier.spare
      .filter(isKnownRow)
      .flatMap((item) => places.get(item) ?? [])
      .map(({ node }) => node),
  );
  const plans = new Map<Container, Rearrangement>();
  const planFor = (container: Container): Rearrangement => {
    const plan = plans.get(container) ?? { removed: [], rows, added: [], reorderings: [] };
    plans.set(container, plan);
    return plan;
  };
  const remove = ({ container, node }: Found): void => {
    planFor(container).removed.push(node);
  };

  const outcome: BodyOutcome = { relabelled: [], absent: [] };
  const staying = new Map<HclItem, Found>();
  const fresh = new Map<HclItem, Addition['write'] | undefined>();
  for (const item of after) {
    const was = earlier.pairs.get(item);
    const found = (was && places.get(was)) ?? [];
    const isRehomed =
      was?.type === 'block' && !lineage.isGuess && ![undefined, homeOf(item)].includes(homeOf(was));
    if (isRehomed && found[0] && !found[1] && found[0].container !== homeOf(item)) {
      remove(found[0]);
      fresh.set(item, copyOf(found[0], was, item, lineage));
    } else if (was && found[0]) {
      staying.set(item, found[0]);
      patchItem(found, was, item, lineage, remove);
      if (was.type === 'block' && item.type === 'block' && !samePath(was.labels, item.labels)) {
        outcome.relabelled.push({ before: was, after: item });
      }
    } else if (was && (item.type === 'comment' || settingsOf(was) === settingsOf(item))) {
      outcome.absent.push(item);
    } else if (item.type === 'raw' ? item.source.trim() !== '' : !('unwritten' in item)) {
      const original = earlier.copies?.get(item);
      const [place] = (original && places.get(original)) ?? [];
      fresh.set(item, original && place && copyOf(place, original, item, lineage));
    }
  }
  for (const item of earlier.spare)
    if (!unread.includes(item)) removeItem(places.get(item) ?? [], item, lineage, remove);

  const oldOrder = new Map<HclItem | undefined, number>(before.map((item, index) => [item, index]));
  const oldIndexOf = (item: HclItem): number => oldOrder.get(earlier.pairs.get(item)) ?? 0;
  for (const container of containers) {
    const peers = lineage.isGuess ? [container] : peersOf(container, containers);
    const moves = peers[0] === container ? reorderings(peers, staying, oldIndexOf, isKnownRow) : [];
    if (moves.length === 0) continue;
    planFor(container).reorderings.push(...moves);
    peers.forEach(keepAligned);
  }
  for (const [container, addition] of additions(after, fresh, staying, homeOf))
    planFor(container).added.push(addition);

  for (const [container, plan] of plans) {
    rearrange(withSourceRanges(container, [...places.values()].flat()), plan);
    if (plan.added.length + plan.removed.length + plan.reorderings.length > 0) keepAligned(container);
  }
  return outcome;
}

function copyOf(
  { container, node }: Found,
  before: HclItem,
  after: HclItem,
  lineage: HclLineage,
): Addition['write'] {
  return () =>
    patchedCopy(container, node, (draft) =>
      patchItem([{ container: { ...container, draft }, node }], before, after, lineage, () => {}),
    );
}

function patchItem(
  found: readonly Found[],
  before: HclItem,
  after: HclItem,
  lineage: HclLineage,
  remove: (found: Found) => void,
): void {
  const [first, ...others] = found;
  if (!first) return;
  const { container, node } = first;
  const { draft, context } = container;
  if (before.type === 'attribute' && after.type === 'attribute') {
    patchAttribute(first, before, after, lineage);
  } else if (before.type === 'block' && after.type === 'block') {
    if (before.part !== after.part && node.type === 'block') {
      rewrap({ container, node }, before, after, (place, was, is) => copyOf(place, was, is, lineage));
      return;
    }
    relabel(first, before, after);
    patchBody(found.flatMap(bodyOf), before.body, after.body, lineage);
  } else if (
    (before.type === 'raw' || before.type === 'comment') &&
    (after.type === 'raw' || after.type === 'comment')
  ) {
    const source = sourceText(after, context.indent);
    if (source !== sourceText(before, context.indent)) {
      draft.replace(node, source);
      others.forEach(remove);
      if (after.type === 'raw') draft.mark(node, after.field);
      return;
    }
  }
  if ('field' in after) for (const place of found) place.container.draft.mark(place.node, after.field);
}

function relabel({ container: { draft }, node }: Found, before: HclBlock, after: HclBlock): void {
  if (node.type !== 'block') return;
  node.labelRanges.forEach((label, at, { length }) => {
    const name = after.labels[at];
    if (at === length - 1) draft.mark(label, after.labelField);
    if (name !== undefined && name !== before.labels[at]) {
      draft.replace(label, draft.text[label.from] === '"' ? quote(name) : writeKey(name, 'current'));
    }
  });
}

function patchAttribute(found: Found, before: HclAttribute, after: HclAttribute, lineage: HclLineage): void {
  const { container, node } = found;
  const { draft, context } = container;
  if (node.type === 'attribute' || node.type === 'entry') {
    const isWiring = before.wiring && after.wiring;
    if (isWiring && (fingerprint(before) === fingerprint(after) || !holds(node.value, before.value, draft)))
      return;
    if (before.name !== after.name) {
      const name =
        draft.text[node.from] === '"' ? quote(after.name, draft.syntax) : nameIn(container, after.name);
      draft.replace({ from: node.from, to: node.nameTo }, name);
      keepAligned(container);
    }
    const editCount = draft.edits.length;
    const site = { node: node.value, draft, context, lineage };
    const text = after.yaml && scalarOf(node.value, draft);
    if (after.yaml && typeof text === 'string') {
      patchValue(site, text, patchYaml(text, before.yaml ?? sequence([]), after.yaml, lineage.yaml).text);
    } else {
      patchValue(site, before.value, after.value);
    }
    // A value that spreads over lines, or stops doing so, parts or joins the runs of aligned signs around it.
    const changesLines = draft.edits
      .slice(editCount)
      .some(({ from, to, insert }) => (draft.text.slice(from, to) + insert.text).includes('\n'));
    if (changesLines) keepAligned(container);
  } else if (before.name === after.name && isObject(before.value) && isObject(after.value)) {
    // Terraform 0.11 takes `tags { … }` for `tags = { … }`.
    if (node.type === 'block' && context.syntax !== draft.syntax) draft.insert(node.open, '= ');
    patchBody(bodyOf(found), asAttributes(before.value), asAttributes(after.value), lineage);
  } else if (fingerprint(before) !== fingerprint(after)) {
    draft.replace(node, nameIn(container, after.name), ' = ', writeValue(after.value, context));
  }
}

/** A block that no field stands for went only because it was empty, so it stays while it holds the user's own. */
function removeItem(
  found: readonly Found[],
  item: HclItem,
  lineage: HclLineage,
  remove: (found: Found) => void,
): void {
  for (const place of found) {
    const { node } = place;
    const isWrapper =
      item.type === 'block' &&
      item.labels.length === 0 &&
      !item.key &&
      (!item.field || item.name === 'locals');
    if (isWrapper && node.type === 'block' && holdsMore(node, item))
      patchBody(bodyOf(place), item.body, [], lineage);
    else if (
      item.type === 'attribute' &&
      isObject(item.value) &&
      node.type === 'attribute' &&
      sharesEntries(node, item)
    )
      patchBody(bodyOf(place), asAttributes(item.value), [], lineage);
    else remove(place);
  }
}

function holdsMore(node: BlockNode, block: HclBlock): boolean {
  if (block.body.some(({ type }) => type === 'raw')) return false;
  return node.body.some((child) => {
    const known = block.body.find((item) => 'name' in item && item.name === child.name);
    if (known?.type === 'attribute' && child.type === 'attribute') return sharesEntries(child, known);
    return (
      !known || (known.type === 'block' && !known.field && child.type === 'block' && holdsMore(child, known))
    );
  });
}

function sharesEntries({ value: node }: AttributeNode, { shared, value }: HclAttribute): boolean {
  const inner = unwrap(node);
  return (
    shared === true &&
    isObject(value) &&
    inner.type === 'object' &&
    inner.entries.length > value.entries.length
  );
}

function bodyOf({ container, node }: Found): Container[] {
  if (node.type === 'block') return [blockContainer(node, container)];
  const value = node.type && unwrap(node.value);
  return value?.type === 'object' ? [objectContainer(value, container.draft, container.context)] : [];
}

/** For layout, a stretch of raw HCL is one child in place of those that it covers. */
function withSourceRanges(container: Container, places: readonly Found[]): Container<Range> {
  const stretches = places.filter((place) => place.container === container && !place.node.type);
  const others = container.children.filter(
    (node) => !stretches.some((stretch) => covers(stretch, { container, node })),
  );
  return {
    ...container,
    children: [...others, ...stretches.map(({ node }) => node)].sort((a, b) => a.from - b.from),
  };
}

function keepAligned({ kind, draft, children, inside }: Container): void {
  if (kind !== 'file') draft.keepAligned(inside.from - 1, children);
}

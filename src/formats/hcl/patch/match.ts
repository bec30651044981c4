import { countEach, groupBy } from '../../groups.ts';
import { Pairing } from '../../pairing.ts';
import { rememberEach } from '../../remember.ts';
import type { Range } from '../../spans.ts';
import type { BlockNode, Member } from '../ast.ts';
import { addressOf } from '../module.ts';
import { parseHcl } from '../parse.ts';
import type { HclBlock, HclComment, HclItem, HclRaw } from '../tree.ts';
import { expressionOf, findAttribute, sourceOf, unwrap } from '../values.ts';
import { writeComment } from '../write.ts';
import type { Container } from './container.ts';
import { holds, itemLeaves, lazily, leavesKey, likeness, nodeLeaves } from './likeness.ts';
import { ownLines } from './lines.ts';

/** A place in the text. Raw HCL and comments have a range but no one node. */
export interface Found<Node extends Range = Member | (Range & { type?: undefined })> {
  container: Container;
  node: Node;
}

/** What a block shares with its siblings in a list: all but the label that names it. */
export function groupOf(item: HclItem): string {
  return item.type === 'block' ? JSON.stringify([item.name, ...item.labels.slice(0, -1)]) : item.type;
}

/** Where the text has each item. A `locals` block or raw HCL can be in several places. */
export function locate(items: readonly HclItem[], containers: readonly Container[]): Map<HclItem, Found[]> {
  const members = containers.flatMap((container) =>
    candidatesIn(container, items).map((node) => ({ container, node })),
  );
  const places = new Map<HclItem, Found[]>();
  const claimed: Found[] = [];
  for (const item of items) {
    if (item.type !== 'raw' && item.type !== 'comment') continue;
    const found = locateSource(item, containers, members, claimed);
    claimed.push(...found);
    if (found.length > 0) places.set(item, found);
  }
  const leavesOf = lazily(itemLeaves);
  const leavesOfNode = lazily(({ node, container }: Found<Member>) =>
    node.type === 'block' ? nodeLeaves(node, container.draft) : [],
  );
  for (const item of items) {
    if (item.type !== 'block' || !item.key) continue;
    const [found] = members
      .filter((member) => hasKeyOf(item, member) && !claimed.some((other) => covers(other, member)))
      .sort((a, b) => likeness(leavesOf(item), leavesOfNode(b)) - likeness(leavesOf(item), leavesOfNode(a)));
    if (!found) continue;
    places.set(item, [found]);
    claimed.push(found);
  }
  const free = members.filter((member) => !claimed.some((other) => covers(other, member)));
  const named = items
    .filter((item) => item.type === 'attribute' || item.type === 'block')
    .filter((item) => item.type === 'attribute' || !item.key);
  const isOnly = onlyOnes(named.map(identityOf), free.map(identityOfNode));
  const pairing = new Pairing(named, free)
    .byKey((item) => (isOnly(identityOf(item)) ? identityOf(item) : undefined), identityOfNode)
    .byKey(
      (item) => `${identityOf(item)} ${leavesKey(leavesOf(item))}`,
      (member) => `${identityOfNode(member)} ${leavesKey(leavesOfNode(member))}`,
    )
    .byScore((item, member) =>
      item.name === member.node.name && identityOf(item) === identityOfNode(member)
        ? likeness(leavesOf(item), leavesOfNode(member))
        : 0,
    );
  const [wanting, spare] = [
    countEach(pairing.unpaired.map(identityOf)),
    countEach(pairing.spare.map(identityOfNode)),
  ];
  pairing.byKey((item) => {
    const key = identityOf(item);
    return wanting.get(key) === spare.get(key) ? key : undefined;
  }, identityOfNode);
  for (const [item, member] of pairing.pairs) places.set(item, [member]);

  // Terraform joins these, so a setting may be in any of them.
  for (const name of containers[0]?.kind === 'file' ? ['locals', 'terraform'] : []) {
    const [block, another] = named.filter(
      (item): item is HclBlock => item.type === 'block' && item.name === name,
    );
    const all = free.filter(
      (member): member is Found<BlockNode> => member.node.type === 'block' && member.node.name === name,
    );
    if (block && !another && all.length > 0) places.set(block, all);
    for (const own of another ? named : []) {
      if (own.type !== 'block' || own.name !== name || !own.shared) continue;
      const names = new Set(own.body.map((item) => 'name' in item && item.name));
      places.set(
        own,
        all.filter(({ node }) => node.body.some((child) => names.has(child.name))),
      );
    }
  }
  return places;
}

const byIdentity = rememberEach((children: readonly Member[]) =>
  groupBy(children, (node) => identityOfNode({ node })),
);

/** A file can have thousands of blocks, and as many resources that each look for a few of them. */
function candidatesIn({ kind, children }: Container, items: readonly HclItem[]): readonly Member[] {
  if (kind !== 'file' || items.some(({ type }) => type === 'raw')) return children;
  const known = byIdentity(children);
  return [...new Set(items.map(identityOf))]
    .flatMap((key) => known.get(key) ?? [])
    .sort((a, b) => a.from - b.from);
}

/**
 * Earlier selves for new items that the text has but the old tree left out, where a second one would be an error.
 * An attribute is then overwritten, a block of settings is added to, and any other block is left as it is.
 */
export function alreadyInText(
  after: readonly HclItem[],
  before: readonly HclItem[],
  containers: readonly Container[],
): HclItem[] {
  const known = new Set(before.map(identityOf));
  return after.flatMap((item): HclItem[] => {
    if ((item.type !== 'attribute' && item.type !== 'block') || known.has(identityOf(item))) return [];
    for (const container of containers) {
      const node = container.children.find(
        (child) => child.name === item.name && hasKeyOf(item, { container, node: child }),
      );
      if (!node) continue;
      if (item.type === 'attribute') {
        if (node.type === 'block') return [];
        if (item.yields) return [item];
        const isAddedTo = item.shared && unwrap(node.value).type === 'object';
        return [
          {
            ...item,
            wiring: false,
            value: isAddedTo ? { entries: [] } : expressionOf(node.value, container.draft),
          },
        ];
      }
      if (item.shared || item.name === 'terraform' || item.name === 'required_providers')
        return [{ ...item, body: [] }];
      const isUsersOwn = item.labelField !== undefined || typeof item.field?.at(-1) === 'number';
      return addressOf(item) !== undefined && !isUsersOwn ? [item] : [];
    }
    return [];
  });
}

/** Whether a node has an item's name and labels, and the same value, or none, for the attribute that is its key. */
function hasKeyOf(item: HclItem, member: Found<Member>): boolean {
  if (identityOfNode(member) !== identityOf(item)) return false;
  if (item.type !== 'block' || !item.key || member.node.type !== 'block') return true;
  const ours = item.body.find((child) => child.type === 'attribute' && child.name === item.key);
  const theirs = findAttribute(member.node, item.key);
  return ours?.type === 'attribute' && theirs
    ? holds(theirs.value, ours.value, member.container.draft)
    : !ours && !theirs;
}

export function covers(outer: Found, inner: Found): boolean {
  return (
    outer.container === inner.container &&
    outer.node.from <= inner.node.from &&
    inner.node.to <= outer.node.to
  );
}

export function sourceText(item: HclRaw | HclComment, indent: string): string {
  return (item.type === 'raw' ? item.source : writeComment(item.text, indent)).trim();
}

/** The source as one stretch of whole lines, or else each of its attributes and blocks wherever they are. */
function locateSource(
  item: HclRaw | HclComment,
  containers: readonly Container[],
  members: readonly Found<Member>[],
  claimed: readonly Found[],
): Found[] {
  const isFree = (found: Found): boolean => !claimed.some((other) => covers(other, found));
  for (const container of containers) {
    const { draft, inside, children, context } = container;
    const source = sourceText(item, context.indent).replace(/\r?\n/g, draft.newline);
    if (source === '') return [];
    const splitsChild = (offset: number): boolean =>
      children.some(({ from, to }) => from < offset && offset < to);
    for (
      let from = draft.text.indexOf(source, inside.from);
      from >= 0;
      from = draft.text.indexOf(source, from + 1)
    ) {
      const node = { from, to: from + source.length };
      if (node.to > inside.to) break;
      if (
        ownLines(draft.text, node) &&
        !splitsChild(from) &&
        !splitsChild(node.to) &&
        isFree({ container, node })
      ) {
        return [{ container, node }];
      }
    }
  }
  const parsed = item.type === 'raw' ? parseHcl(item.source) : undefined;
  if (!parsed || parsed.error) return [];
  const squeezed = (text: string): string => text.replace(/\s+/g, '');
  const { pairs } = new Pairing(parsed.body, members.filter(isFree)).byKey(
    (node) => squeezed(sourceOf(node, parsed)),
    ({ node, container }) => squeezed(sourceOf(node, container.draft)),
  );
  return [...pairs.values()];
}

export function identityOf(item: HclItem): string | undefined {
  if (item.type === 'block') return identity(item.name, item.labels);
  return item.type === 'attribute' ? identity(item.name, []) : undefined;
}

function identityOfNode({ node }: { node: Member }): string | undefined {
  return node.name === undefined ? undefined : identity(node.name, node.type === 'block' ? node.labels : []);
}

function identity(name: string, labels: readonly string[]): string {
  return [name, ...labels].join('\0');
}

type Keys = readonly (string | undefined)[];

/** Whether a key occurs just once on each side. */
export function onlyOnes(left: Keys, right: Keys): (key: string | undefined) => boolean {
  const counts = [countEach(left), countEach(right)];
  return (key) => counts.every((count) => count.get(key) === 1);
}

import { Pairing } from '../../pairing.ts';
import { isRecord } from '../../path.ts';
import type { ExpressionNode, ListNode } from '../ast.ts';
import type { HclAttribute, HclList, HclObject, HclValue } from '../tree.ts';
import { argumentsOf, entriesOf, itemsOf, unwrap } from '../values.ts';
import { join, writeValue } from '../write-value.ts';
import { patchBody } from './body.ts';
import { listContainer, objectContainer } from './container.ts';
import { patchedCopy } from './copy.ts';
import { type Addition, rearrange, reordering } from './layout.ts';
import { fingerprint, lazily, leavesKey, likeness, nodeLeaves, valueLeaves } from './likeness.ts';
import type { ListItem } from './lineage.ts';
import { replaceValue, rewriteValue, type Site } from './scalar.ts';

/** Changes as little of a value's text as the difference allows, and marks the fields inside it. */
export function patchValue(site: Site, before: HclValue, after: HclValue): void {
  const node = unwrap(site.node);
  const inner = { ...site, inCode: site.inCode || (node !== site.node && site.node.type === 'template') };
  const isBracketed =
    node === site.node && node.type === (isList(after) ? 'list' : isObject(after) && 'object');
  if (
    site.context.syntax !== site.draft.syntax &&
    !(isBracketed && isList(before) === isList(after) && isObject(before) === isObject(after))
  ) {
    rewriteValue(site, after);
  } else if (isList(before) && isList(after) && node.type === 'list') {
    patchList(inner, node, before.items, after.items);
  } else if (isObject(before) && isObject(after) && node.type === 'object') {
    patchBody(
      [objectContainer(node, site.draft, site.context)],
      asAttributes(before),
      asAttributes(after),
      site.lineage,
    );
  } else if (!patchArguments(inner, before, after) && fingerprint(before) !== fingerprint(after)) {
    replaceValue(site, before, after);
  }
}

export function isObject(value: HclValue): value is HclObject {
  return isRecord(value) && 'entries' in value;
}

export function asAttributes({ entries }: HclObject): HclAttribute[] {
  return entries.map(({ key, value, field }) => ({ type: 'attribute', name: key, value, field }));
}

function isList(value: HclValue): value is HclList {
  return isRecord(value) && 'items' in value;
}

/** Goes into a call whose arguments stay in place. 0.11 writes lists and objects as calls too. */
function patchArguments(site: Site, before: HclValue, after: HclValue): boolean {
  const old = asCall(before, site.node);
  const now = asCall(after, site.node);
  if (!old?.nodes || old.shape !== now?.shape || old.nodes.length !== old.args.length) return false;
  old.nodes.forEach((node, index) => {
    const [was, is] = [old.args[index], now.args[index]];
    if (!was || !is) return;
    site.draft.mark(node, is.field);
    patchValue({ ...site, node }, was.value, is.value);
  });
  return true;
}

function asCall(
  value: HclValue,
  node: ExpressionNode,
): { shape: string; args: readonly ListItem[]; nodes?: ExpressionNode[] } | undefined {
  if (isList(value)) return { shape: `list ${value.items.length}`, args: value.items, nodes: itemsOf(node) };
  if (isObject(value)) {
    const entries = entriesOf(node) ?? [];
    const nodes = value.entries.flatMap(({ key }) => entries.find(({ name }) => name === key)?.value ?? []);
    const shape = JSON.stringify(value.entries.map(({ key }) => key));
    return { shape, args: value.entries, nodes: entries.length > 0 ? nodes : undefined };
  }
  if (typeof value !== 'object' || !('call' in value)) return undefined;
  const args = value.args.map((arg) => ({ value: arg }));
  return { shape: `${value.call}(${args.length})`, args, nodes: argumentsOf(node, value.call) };
}

function patchList(
  site: Site,
  list: ListNode,
  before: readonly ListItem[],
  after: readonly ListItem[],
): void {
  const { draft } = site;
  const container = listContainer(list, draft, site.context);
  const leavesOf = lazily(({ value }: ListItem) => valueLeaves(value));
  const leavesOfNode = lazily((node: ExpressionNode) => nodeLeaves(node, draft));
  const anything = (): string => '';
  const nodes = new Pairing(before, list.items)
    .byKey(
      (item) => leavesKey(leavesOf(item)),
      (node) => leavesKey(leavesOfNode(node)),
    )
    .byScore((item, node) => likeness(leavesOf(item), leavesOfNode(node)));
  if (before.length === list.items.length) nodes.byKey(anything, anything);

  const content = ({ value }: ListItem): string => fingerprint(value);
  const earlier = site.lineage.listItems(before, after);

  const wanted: ExpressionNode[] = [];
  const added: Addition[] = [];
  const context = {
    ...container.context,
    quoted: !draft.text.slice(list.from, list.items[0]?.from).includes('\n'),
  };
  for (const item of after) {
    const was = earlier.pairs.get(item);
    const node = was && nodes.pairs.get(was);
    if (was && node) {
      draft.mark(node, item.field);
      patchValue({ ...site, node, context }, was.value, item.value);
      wanted.push(node);
    } else if (!was || content(was) !== content(item)) {
      const anchor = wanted.at(-1);
      const original = earlier.copies?.get(item);
      const source = original && nodes.pairs.get(original);
      const write: Addition['write'] = (where) => {
        if (original && source) {
          return patchedCopy(container, source, (draft) => {
            draft.mark(source, item.field);
            patchValue({ ...site, draft, node: source, context }, original.value, item.value);
          });
        }
        const value = writeValue(item.value, where);
        return { ...value, ...join([value], item.field) };
      };
      added.push({ anchor, side: anchor || before.length === 0 ? 'after' : 'before', write });
    }
  }

  const removed = earlier.spare.flatMap((item) => nodes.pairs.get(item) ?? []);
  const staying = new Set(wanted);
  const current = before.flatMap((item) => nodes.pairs.get(item) ?? []).filter((node) => staying.has(node));
  const isReordered = reordering(current, wanted).length > 0;
  const moves = isReordered
    ? reordering(
        current.toSorted((a, b) => a.from - b.from),
        wanted,
      )
    : [];
  rearrange(container, {
    removed,
    rows: new Set(site.lineage.isGuess ? [] : removed),
    added,
    reorderings: [moves],
  });
}

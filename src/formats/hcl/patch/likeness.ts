import type { BodyNode, ExpressionNode, HclSource } from '../ast.ts';
import { parseExpression } from '../parse.ts';
import type { HclItem, HclValue } from '../tree.ts';
import { entriesOf, itemsOf, scalarOf } from '../values.ts';
import { writeValue } from '../write-value.ts';

/** Each value inside something, with the way to it. Trees and parsed text are compared in this form. */
export type Leaves = ReadonlySet<string>;

/** Equal for two parts of a tree that write the same text, whichever fields they come from. */
export function fingerprint(part: HclItem | HclValue): string {
  return JSON.stringify(part, (key, value: unknown) =>
    key === 'field' || key === 'labelField' || key === 'yaml' ? undefined : value,
  );
}

/** The fingerprint of an item apart from its wiring. */
export function settingsOf(item: HclItem): string {
  if (item.type === 'block') return JSON.stringify([item.name, item.labels, item.body.map(settingsOf)]);
  return item.type === 'attribute' && item.wiring ? '' : fingerprint(item);
}

/** Whether the text has a value, or a list or an object that includes it. */
export function holds(node: ExpressionNode, value: HclValue, source: HclSource): boolean {
  const leaves = new Set(nodeLeaves(node, source));
  return leavesOnceRead(value).every((leaf) => leaves.has(leaf));
}

/** Some code reads back as something simpler, such as `[ami]` as a list. */
function leavesOnceRead(value: HclValue): string[] {
  if (typeof value !== 'object') return valueLeaves(value);
  const text = `${writeValue(value, { syntax: 'current', indent: '' }).text}\n`;
  const parsed = parseExpression(text);
  return parsed.error ? valueLeaves(value) : nodeLeaves(parsed.node, { text, syntax: 'current' });
}

/** From 0, for nothing in common, to 1. */
export function likeness(a: Leaves, b: Leaves): number {
  let shared = 0;
  for (const leaf of a) if (b.has(leaf)) shared++;
  return shared / Math.max(a.size, b.size, 1);
}

export function leavesKey(leaves: Leaves): string {
  return [...leaves].sort().join('\n');
}

/** Works out each one's leaves once, and only if asked. */
export function lazily<Item>(leavesOf: (item: Item) => string[]): (item: Item) => Leaves {
  const known = new Map<Item, Leaves>();
  return (item) => {
    const leaves = known.get(item) ?? new Set(leavesOf(item));
    known.set(item, leaves);
    return leaves;
  };
}

export function itemLeaves(item: HclItem): string[] {
  if (item.type === 'block') return under(item.name, item.body.flatMap(itemLeaves));
  return item.type === 'attribute' ? under(item.name, valueLeaves(item.value)) : [];
}

export function valueLeaves(value: HclValue): string[] {
  if (typeof value !== 'object') return [String(value)];
  if ('items' in value) return value.items.flatMap((item) => valueLeaves(item.value));
  if ('entries' in value) return value.entries.flatMap((entry) => under(entry.key, valueLeaves(entry.value)));
  return [writeValue(value, { syntax: 'current', indent: '' }).text.replace(/[\s,]/g, '')];
}

export function nodeLeaves(node: BodyNode | ExpressionNode, source: HclSource): string[] {
  if (node.type === 'block')
    return under(
      node.name,
      node.body.flatMap((item) => nodeLeaves(item, source)),
    );
  if (node.type === 'attribute') return under(node.name, nodeLeaves(node.value, source));
  return (
    itemsOf(node)?.flatMap((item) => nodeLeaves(item, source)) ??
    entriesOf(node)?.flatMap(({ name, value }) => under(name, nodeLeaves(value, source))) ??
    valueLeaves(scalarOf(node, source))
  );
}

function under(name: string, leaves: readonly string[]): string[] {
  return leaves.map((leaf) => `${name}/${leaf}`);
}

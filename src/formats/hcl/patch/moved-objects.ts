import { samePath } from '../../path.ts';
import type { HclAttribute, HclBlock, HclFile, HclItem } from '../tree.ts';
import { expressionOf } from '../values.ts';
import { blockContainer, type Container } from './container.ts';
import { fingerprint } from './likeness.ts';
import { locate } from './match.ts';
import { isObject } from './value.ts';

interface Placed {
  block: HclBlock;
  item: HclAttribute;
}

/**
 * The new trees, with the user's own text for an object that passes unchanged to another kind of block,
 * as a table does from `for_each` to `locals`.
 */
export function withMovedObjects(
  files: readonly Container[],
  before: readonly HclFile[],
  after: readonly HclFile[],
): readonly HclFile[] {
  const [old, now] = [objectsIn(before), objectsIn(after)];
  const isSameField = (a: Placed, b: Placed): boolean => samePath(a.item.field ?? [], b.item.field ?? []);
  const carried = new Map<HclItem, HclItem>();
  for (const is of now) {
    if (old.some((was) => isSameField(was, is) && was.block.name === is.block.name)) continue;
    const was = old.find(
      (other) => isSameField(other, is) && fingerprint(other.item.value) === fingerprint(is.item.value),
    );
    if (!was) continue;
    const bodies = (locate([was.block], files).get(was.block) ?? []).flatMap(({ container, node }) =>
      node.type === 'block' ? [blockContainer(node, container)] : [],
    );
    const [found] = locate([was.item], bodies).get(was.item) ?? [];
    if (found?.node.type === 'attribute')
      carried.set(is.item, { ...is.item, value: expressionOf(found.node.value, found.container.draft) });
  }
  const withText = (item: HclItem): HclItem =>
    item.type === 'block' ? { ...item, body: item.body.map((child) => carried.get(child) ?? child) } : item;
  return carried.size > 0 ? after.map((file) => ({ ...file, body: file.body.map(withText) })) : after;
}

function objectsIn(files: readonly HclFile[]): Placed[] {
  const blocks = files.flatMap(({ body }) => body).filter((item) => item.type === 'block');
  return blocks.flatMap((block) =>
    block.body.flatMap((item) =>
      item.type === 'attribute' && item.field && isObject(item.value) ? [{ block, item }] : [],
    ),
  );
}

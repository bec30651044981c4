import type { HclAttribute, HclBlock } from '../../formats/hcl/tree.ts';

/** One of several blocks of its type, known by an attribute. */
export function knownBy(key: string, block: HclBlock): HclBlock {
  return { ...block, key };
}

/** A block or an object that may also hold settings of the user's own. */
export function shared<Item extends HclBlock | HclAttribute | undefined>(item: Item): Item {
  return item && { ...item, shared: true };
}

/** A field's second place, which follows the first unless the user has set them apart. */
export function echo(attribute: HclAttribute | undefined): HclAttribute | undefined {
  return attribute && { ...attribute, wiring: true };
}

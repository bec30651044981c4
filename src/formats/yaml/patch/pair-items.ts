import { Pairing } from '../../pairing.ts';
import { rememberEach } from '../../remember.ts';
import type { YamlTree } from '../tree.ts';
import { factsOf, likeness, sameTree } from './compare.ts';

/** Past this many comparisons, changed items are paired in order instead of by likeness. */
const maxComparisons = 250_000;

/** For each item of `after`, the index of the item of `before` that it once was. Rows have no ids. */
export function pairItems(before: readonly YamlTree[], after: readonly YamlTree[]): (number | undefined)[] {
  const pairing = new Pairing([...after.keys()], [...before.keys()]);
  const pairIfSame = (is: number, was: number): boolean =>
    after[is] !== undefined && sameTree(after[is], before[was]) && pairing.pair(is, was);
  for (let index = 0; pairIfSame(index, index); index++);
  for (let back = 1; pairIfSame(after.length - back, before.length - back); back++);

  const facts = rememberEach((tree: YamlTree) => factsOf(tree));
  pairing
    .byKey(
      (is) => signature(after[is]),
      (was) => signature(before[was]),
    )
    .byScore((is, was) => {
      const shared = likeness(facts(after[is] as YamlTree), facts(before[was] as YamlTree));
      // Of those that are as alike, the nearest.
      return shared && shared + 1 / (2 + Math.abs(is - was));
    }, maxComparisons);

  // What took the place of an item of the same shape is that item, edited.
  for (const is of pairing.unpaired) {
    const was = (pairing.pairs.get(is - 1) ?? is - 1) + 1;
    if (shapeOf(after[is]) === shapeOf(before[was])) pairing.pair(is, was);
  }
  return after.map((_, is) => pairing.pairs.get(is));
}

/** Whether `item`, which stands right after `original`, began as a duplicate of it. */
export function isCopyOf(original: YamlTree, item: YamlTree): boolean {
  if (item.type !== 'map') return false;
  const facts = factsOf(original);
  return sameTree(original, item) || likeness(facts, factsOf(item)) >= Math.max(2, facts.size - 1);
}

function signature(tree: YamlTree | undefined): string {
  return JSON.stringify(tree, ['value', 'source', 'items', 'entries', 'key']);
}

/** A map's first key, which in most lists is the one that names the row. */
function shapeOf(tree: YamlTree | undefined): string | undefined {
  return tree?.type === 'map' ? `${tree.entries[0]?.key}:` : tree?.type;
}

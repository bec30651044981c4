import type { BlockNode, BodyNode, HclDocument, Member } from '../ast.ts';
import type { HclBlock, HclItem } from '../tree.ts';
import { blockContainer, fileContainer } from './container.ts';
import { Draft } from './draft.ts';
import { holds } from './likeness.ts';
import { type Found, locate } from './match.ts';

export interface Unclaimed {
  node: BodyNode;
  parent: BlockNode;
}

/** What a block of the text has that its tree doesn't say, at any depth. A patch leaves all this as it is. */
export function unclaimedIn({ text, syntax }: HclDocument, node: BlockNode, block: HclBlock): Unclaimed[] {
  return unclaimedAt({ container: fileContainer(new Draft(text, syntax)), node }, block);
}

export function unclaimedAt({ container, node: parent }: Found<BlockNode>, block: HclBlock): Unclaimed[] {
  const inside = blockContainer(parent, container);
  const items = new Map<Member | undefined, HclItem>(
    [...locate(block.body, [inside])].map(([item, [found]]) => [found?.node.type && found.node, item]),
  );
  return parent.body.flatMap((node): Unclaimed[] => {
    const item = items.get(node);
    if (item?.type === 'block' && node.type === 'block')
      return unclaimedAt({ container: inside, node }, item);
    const isClaimed =
      item?.type === 'attribute' &&
      node.type === 'attribute' &&
      (!item.wiring || holds(node.value, item.value, container.draft));
    return isClaimed ? [] : [{ node, parent }];
  });
}

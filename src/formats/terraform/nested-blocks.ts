import type { BlockNode } from '../hcl/ast.ts';
import { findAttribute, findBlocks, sourceOf } from '../hcl/values.ts';
import { Unknown } from '../template/unknown.ts';
import { loopEntries } from '../template/values.ts';
import type { Scope } from './scope.ts';

export interface NestedBlocks {
  blocks: Scope[];
  /** A `dynamic` block may make more. */
  unknown?: Unknown;
}

/** The blocks of a name in a block, in order, with those that `dynamic` blocks make. */
export function nestedBlocks(scope: Scope, name: string): NestedBlocks {
  const found = (scope.block?.body ?? []).map((item): NestedBlocks => {
    if (item.type !== 'block') return { blocks: [] };
    if (item.name === 'dynamic' && item.labels[0] === name) return generated(scope, item, name);
    return { blocks: item.name === name ? [scope.inside(item)] : [] };
  });
  return {
    blocks: found.flatMap(({ blocks }) => blocks),
    unknown: found.find(({ unknown }) => unknown)?.unknown,
  };
}

function generated(scope: Scope, dynamic: BlockNode, name: string): NestedBlocks {
  const [content] = findBlocks(dynamic, 'content');
  const forEach = scope.inside(dynamic).code('for_each');
  if (!content || !forEach) return { blocks: [] };
  const entries = scope.evaluate(forEach, undefined, (value) =>
    value instanceof Unknown ? value : loopEntries(value),
  );
  if (entries instanceof Unknown) return { blocks: [], unknown: entries };
  const iterator = findAttribute(dynamic, 'iterator')?.value;
  const bound = iterator ? sourceOf(iterator, forEach.file) : name;
  const pairs = entries as ReturnType<typeof loopEntries>;
  return { blocks: pairs.map(([key, value]) => scope.inside(content, { [bound]: { key, value } })) };
}

import { indentAt } from '../../lines.ts';
import type { Range } from '../../spans.ts';
import type { BlockNode, ExpressionNode, ListNode, Member, ObjectNode } from '../ast.ts';
import { indentStep } from '../format.ts';
import { contextInside } from '../write.ts';
import type { WriteContext } from '../write-value.ts';
import type { Draft } from './draft.ts';

/** A file, block, object or list in the text. */
export interface Container<Child extends Range = Member> {
  kind: 'file' | 'block' | 'object' | 'list';
  draft: Draft;
  children: readonly Child[];
  /** Between the brackets. */
  inside: Range;
  /** How to write a new child. */
  context: WriteContext;
}

/** With another `syntax` than the text's, each value that a tree stands for is written again in that one. */
export function fileContainer(draft: Draft, syntax = draft.syntax): Container {
  const inside = { from: draft.text.startsWith('\ufeff') ? 1 : 0, to: draft.text.length };
  return { kind: 'file', draft, children: draft.body, inside, context: { syntax, indent: '' } };
}

export function blockContainer(node: BlockNode, { draft, context }: Container): Container {
  return bracketed(
    'block',
    { from: node.open, to: node.to },
    node.body,
    draft,
    contextInside(node.name, context),
  );
}

export function objectContainer(node: ObjectNode, draft: Draft, context: WriteContext): Container {
  return bracketed('object', node, node.entries, draft, context);
}

export function listContainer(
  node: ListNode,
  draft: Draft,
  context: WriteContext,
): Container<ExpressionNode> {
  return bracketed('list', node, node.items, draft, context);
}

function bracketed<Child extends Range>(
  kind: Container['kind'],
  { from, to }: Range,
  children: readonly Child[],
  draft: Draft,
  context: WriteContext,
): Container<Child> {
  const [first] = children;
  const startsLower = first && draft.text.slice(from, first.from).includes('\n');
  const indent = startsLower ? indentAt(draft.text, first.from) : indentAt(draft.text, from) + indentStep;
  return { kind, draft, children, inside: { from: from + 1, to: to - 1 }, context: { ...context, indent } };
}

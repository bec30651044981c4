import type { Expression, Interpolated } from '../expression.ts';
import type { Range } from '../spans.ts';
import {
  type AttributeNode,
  type BlockNode,
  type BodyNode,
  type EntryNode,
  type ExpressionNode,
  type HclSource,
  plainText,
  wrappedIn,
} from './ast.ts';
import { formatExpression } from './format.ts';
import { mergeParts } from './strings.ts';

/** What one form field can hold. */
export type HclScalar = string | number | boolean | Expression | Interpolated;

interface HasBody {
  body: readonly BodyNode[];
}

/** The blocks directly in a file or block that have this name, and whose labels start with these. */
export function findBlocks({ body }: HasBody, name: string, ...labels: string[]): BlockNode[] {
  return body.filter(
    (item): item is BlockNode =>
      item.type === 'block' &&
      item.name === name &&
      labels.every((label, index) => item.labels[index] === label),
  );
}

export function findAttribute({ body }: HasBody, name: string): AttributeNode | undefined {
  return body.find((item): item is AttributeNode => item.type === 'attribute' && item.name === name);
}

/** An argument that is text with nothing inserted into it. */
export function plainArgument(block: HasBody, name: string): string | undefined {
  const node = findAttribute(block, name)?.value;
  return node && plainText(node);
}

export function sourceOf({ from, to }: Range, { text }: HclSource): string {
  return text.slice(from, to);
}

/** Looks through parentheses, and through `"${…}"` around a whole value. */
export function unwrap(node: ExpressionNode): ExpressionNode {
  const inner = node.type === 'group' ? node.inner : wrappedIn(node);
  return inner ? unwrap(inner) : node;
}

/** The arguments, if this is a call of that function. */
export function argumentsOf(node: ExpressionNode, name: string): ExpressionNode[] | undefined {
  const inner = unwrap(node);
  return inner.type === 'call' && inner.name === name && !inner.spread ? inner.args : undefined;
}

/** The items of `[…]`, or of 0.11's `list(…)`. */
export function itemsOf(node: ExpressionNode): ExpressionNode[] | undefined {
  const inner = unwrap(node);
  return inner.type === 'list' ? inner.items : argumentsOf(inner, 'list');
}

/** The entries of `{…}`, or of 0.11's `map(…)`, unless a key is computed. */
export function entriesOf(node: ExpressionNode): (EntryNode & { name: string })[] | undefined {
  const inner = unwrap(node);
  const entries = inner.type === 'object' ? inner.entries : pairs(argumentsOf(inner, 'map'));
  return entries?.every((entry): entry is EntryNode & { name: string } => entry.name !== undefined)
    ? entries
    : undefined;
}

/** The inverse of the writer. Whatever isn't text, a number or a boolean is an expression, lists included. */
export function scalarOf(node: ExpressionNode, source: HclSource): HclScalar {
  const inner = unwrap(node);
  return literalOf(inner, source) ?? stringOf(inner, source) ?? expressionOf(node, source);
}

/** Any value as code, without the `"${…}"` around it. */
export function expressionOf(node: ExpressionNode, source: HclSource): Expression {
  const code = sourceOf(wrappedIn(node) ?? node, source);
  if (!code.includes('\n')) return { expr: code };
  return { expr: source.syntax === '0.11' ? code.replaceAll('\r\n', '\n') : formatExpression(code, '').text };
}

function literalOf(node: ExpressionNode, source: HclSource): number | boolean | undefined {
  if (node.type === 'unary' && node.operator === '-') {
    const magnitude = literalOf(node.operand, source);
    return typeof magnitude === 'number' ? 0 - magnitude : undefined;
  }
  if (node.type !== 'literal' || node.value === null) return undefined;
  // Terraform's numbers are wider than ours; one that we would round stays code.
  const exact = typeof node.value === 'boolean' || String(node.value) === sourceOf(node, source);
  return exact || (Number.isFinite(node.value) && node.to - node.from <= 15) ? node.value : undefined;
}

function stringOf(node: ExpressionNode, source: HclSource): string | Interpolated | undefined {
  const [chomped] = argumentsOf(node, 'chomp') ?? [];
  const template = chomped?.type === 'template' && chomped.heredoc ? chomped : node;
  if (template.type !== 'template') return undefined;
  const found: Interpolated['parts'] = [];
  for (const part of template.parts) {
    if (part.type === 'text') found.push(part.text);
    else if (part.type !== 'interpolation') return undefined;
    else found.push(plainText(part.expression) ?? expressionOf(part.expression, source));
  }
  const parts = mergeParts(found);
  if (template === chomped) {
    const last = parts.at(-1) ?? '';
    const kept = typeof last === 'string' ? withoutFinalNewlines(last) : '';
    // With an expression last, chomp would also act on that expression's value.
    if (kept === '' && parts.length > 1) return undefined;
    parts.splice(-1, 1, kept);
  }
  return parts.every((part) => typeof part === 'string') ? parts.join('') : { parts };
}

export function withoutFinalNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end--;
  return text.slice(0, end);
}

function pairs(args: readonly ExpressionNode[] | undefined): EntryNode[] | undefined {
  if (!args || args.length % 2 === 1) return undefined;
  return args.flatMap((key, index): EntryNode[] => {
    const value = args[index + 1];
    if (index % 2 === 1 || !value) return [];
    return [
      { type: 'entry', key, name: plainText(key), nameTo: key.to, value, from: key.from, to: value.to },
    ];
  });
}

/** A value for a text field that may hold an expression. A number or a boolean there is code. */
export function textOrCode(node: ExpressionNode, source: HclSource): Exclude<HclScalar, number | boolean> {
  const value = scalarOf(node, source);
  return typeof value === 'number' || typeof value === 'boolean' ? expressionOf(node, source) : value;
}

import type { Range } from '../spans.ts';
import { spliced } from '../splice.ts';
import { childrenOf, type SyntaxNode } from './ast.ts';
import { parseExpression, parseHcl } from './parse.ts';

/** A dotted name such as `coder_agent.main.token`, up to its first index or splat. */
export interface Reference extends Range {
  names: string[];
  /** Where each of the names ends. */
  ends: number[];
}

/** How many of a dotted name's parts say what is declared, as `var.disks` does in `var.disks.root.size`. */
export function addressLength([first]: readonly string[]): number {
  return first === 'data' || first === 'ephemeral' ? 3 : 2;
}

/** The address of the block or the local that a dotted name starts with. */
export function addressIn(names: readonly string[]): string {
  return names.slice(0, addressLength(names)).join('.');
}

/** What a node refers to, in the order of the text. Names that a `for` binds are left out. */
export function referencesOf(root: SyntaxNode): Reference[] {
  const found: Reference[] = [];
  const visit = (node: SyntaxNode, bound: readonly (string | undefined)[]): void => {
    const reference = dottedName(node);
    if (reference) {
      if (!bound.includes(reference.names[0])) found.push(reference);
      return;
    }
    const loop = node.type === 'for' || node.type === 'loop' ? node : undefined;
    const inside = loop ? [...bound, loop.keyName, loop.valueName] : bound;
    for (const child of childrenOf(node)) visit(child, child === loop?.collection ? bound : inside);
  };
  visit(root, []);
  return found;
}

/** The references in an expression, or in attributes and blocks. None where the source doesn't parse. */
export function references(source: string): Reference[] {
  const expression = parseExpression(source);
  if (!expression.error) return referencesOf(expression.node);
  const document = parseHcl(source);
  return document.error ? [] : document.body.flatMap(referencesOf);
}

/** Renames, say, `coder_agent.main` wherever a reference starts with it. Text and comments stay. */
export function renameReference(source: string, oldName: string, newName: string): string {
  const oldNames = oldName.split('.');
  const renames = references(source)
    .filter(({ names }) => oldNames.every((name, index) => names[index] === name))
    .map(({ from, ends }) => ({ from, to: ends[oldNames.length - 1] as number, insert: newName }));
  return spliced(source, renames);
}

export function dottedName(node: SyntaxNode): Reference | undefined {
  const { from, to } = node;
  if (node.type === 'variable') return { names: [node.name], ends: [to], from, to };
  if (node.type !== 'member') return undefined;
  const start = dottedName(node.object);
  return start && { names: [...start.names, node.name], ends: [...start.ends, to], from, to };
}

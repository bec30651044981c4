import type { Expression } from '../../formats/expression.ts';
import type { BodyNode, ExpressionNode } from '../../formats/hcl/ast.ts';
import type { Module, ModuleFile } from '../../formats/hcl/module.ts';
import { entriesOf, expressionOf, type HclScalar, textOrCode } from '../../formats/hcl/values.ts';
import type { MapRow } from '../../schemas/builders.ts';
import type { Kept } from '../../schemas/resource.ts';

/** One reading of a module: what is left to read, and what has been found to have no form. */
export interface Reader extends Pick<Module, 'blocks'> {
  target: string;
  main: string;
  kept: Kept[];
}

function headerOf(node: BodyNode): string {
  return node.type === 'block'
    ? [node.name, ...node.labels.map((label) => `"${label}"`)].join(' ')
    : node.name;
}

export function keep({ kept }: Reader, file: ModuleFile, node: BodyNode, parent?: BodyNode): void {
  const what = parent ? `${headerOf(node)} in ${headerOf(parent)}` : headerOf(node);
  kept.push({ file: file.path, line: file.place(node.from).line, what });
}

/** Spread into a row: the name of its file, unless that is the main one. */
export function fileOf({ main }: Reader, { path }: ModuleFile): { file?: string } {
  return path === main ? {} : { file: path };
}

export function readMap(
  node: ExpressionNode,
  file: ModuleFile,
): MapRow<Exclude<HclScalar, number | boolean>>[] | Expression {
  const entries = entriesOf(node);
  if (!entries || new Set(entries.map(({ name }) => name)).size < entries.length)
    return expressionOf(node, file);
  return entries.map(({ name, value }) => ({ key: name, value: textOrCode(value, file) }));
}

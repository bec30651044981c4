import {
  type Expression,
  escapeTemplate,
  type Interpolated,
  isExpression,
} from '../../formats/expression.ts';
import type { ExpressionNode } from '../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleBlock, type ModuleFile } from '../../formats/hcl/module.ts';
import { entriesOf, expressionOf, findAttribute, scalarOf, sourceOf } from '../../formats/hcl/values.ts';
import { isRecord } from '../../formats/path.ts';
import { evaluateExpression } from '../../formats/template/render.ts';
import type { TemplateObject, TemplateValue } from '../../formats/template/types.ts';
import { inputName } from '../../renderers/templating/hcl.ts';
import type { TemplateNode, TemplateVariable } from '../../schemas/templating/template.ts';
import type { Argument } from './contents.ts';

/** What the module itself says about its values: the defaults of variables, and the locals that follow. */
export function knownValues(module: Module): TemplateObject {
  const known: { var: TemplateObject; local: TemplateObject } = {
    var: Object.create(null),
    local: Object.create(null),
  };
  for (const block of blocksOf(module, 'variable')) {
    const value = evaluateIn(findAttribute(block, 'default')?.value, block.file, {});
    if (value !== undefined) known.var[block.labels[0] ?? ''] = value;
  }
  const locals = localsOf(module);
  // Locals refer to each other in any order; real ones are rarely more than a few deep.
  for (let depth = 0; depth < 4; depth++) {
    for (const { name, value: code, file } of locals.filter((local) => !(local.name in known.local))) {
      const value = evaluateIn(code, file, known);
      if (value !== undefined) known.local[name] = value;
    }
  }
  return known;
}

function localsOf(module: Module): Argument[] {
  return blocksOf(module, 'locals').flatMap(({ body, file }) =>
    body.flatMap((item) => (item.type === 'attribute' ? [{ name: item.name, value: item.value, file }] : [])),
  );
}

/** The local that a block's `for_each` names. */
export function tableOf(block: ModuleBlock, module: Module): Argument | undefined {
  const forEach = findAttribute(block, 'for_each');
  return (
    forEach && localsOf(module).find(({ name }) => sourceOf(forEach.value, block.file) === `local.${name}`)
  );
}

/** `known`, as the first of a block's instances sees it, or the one with the given key. */
export function instanceValues(block: ModuleBlock, known: TemplateObject, eachKey?: string): TemplateObject {
  if (findAttribute(block, 'count')) return { ...known, count: { index: 0 } };
  const all = evaluateIn(findAttribute(block, 'for_each')?.value, block.file, known);
  const key = eachKey ?? (Array.isArray(all) ? all[0] : Object.keys(all ?? {})[0]);
  if (key === undefined) return known;
  const value = isRecord(all) ? all[String(key)] : key;
  return { ...known, each: value === undefined ? { key } : { key, value } };
}

/** The rows of a `for_each` that is written out, where each of its values is passed under its own name. */
export function readNodes(
  block: ModuleBlock,
  passed: readonly Argument[],
  table?: Argument,
): TemplateNode[] | undefined {
  const forEach = table ?? findAttribute(block, 'for_each');
  const isPassed = (key: string): boolean =>
    passed.some(({ name, value, file }) => name === key && sourceOf(value, file) === `each.value.${key}`);
  const nodes = (forEach && entriesOf(forEach.value))?.map(({ name, value }) => {
    const cells = entriesOf(value);
    if (!cells?.every((cell) => isPassed(cell.name)) || !/^[A-Za-z0-9][\w.-]*$/.test(name)) return undefined;
    const values = cells.map((cell) => ({
      key: cell.name,
      value: textOf(cell.value, (table ?? block).file),
    }));
    return values.length > 0 ? { name, values } : { name };
  });
  return nodes?.length && nodes.every((node) => node !== undefined) ? nodes : undefined;
}

/** One row for each name, the first where two templates are given different values. */
export function readVariables(
  passed: readonly Argument[],
  module: Module,
  known: TemplateObject,
  nodes: readonly TemplateNode[] | undefined,
): TemplateVariable[] {
  const bareInputs = blocksOf(module, 'variable').flatMap(({ body, labels }) =>
    body.length === 0 ? labels : [],
  );
  const firsts = passed.filter(
    ({ name }, index) => passed.findIndex((other) => other.name === name) === index,
  );
  return firsts.map(({ name, value: node, file }) => {
    const value = textOf(node, file);
    const code = isExpression(value) ? value.expr : undefined;
    if (nodes && code === `each.value.${name}`) return { name };
    if (code === `var.${inputName(name)}` && bareInputs.includes(inputName(name))) return { name };
    const isKnown = evaluateIn(node, file, nodes ? { each: { key: '' } } : {}) !== undefined;
    const sample = isKnown ? undefined : evaluateIn(node, file, known);
    return sample === undefined ? { name, value } : { name, value, sample: sampleOf(sample) };
  });
}

export function sampleOf(value: TemplateValue): string | Expression {
  return typeof value === 'string' ? value : { expr: escapeTemplate(JSON.stringify(value)) };
}

/** A value for a text field that may hold an expression. */
export function textOf(node: ExpressionNode, file: ModuleFile): string | Expression | Interpolated {
  const value = scalarOf(node, file);
  return typeof value === 'number' || typeof value === 'boolean' ? expressionOf(node, file) : value;
}

function evaluateIn(
  node: ExpressionNode | undefined,
  file: ModuleFile,
  known: TemplateObject,
): TemplateValue | undefined {
  return node && evaluateExpression(`${sourceOf(node, file)}\n`, known).value;
}

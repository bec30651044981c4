import { isExpression } from '../../formats/expression.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { entriesOf, findAttribute, scalarOf, sourceOf, textOrCode } from '../../formats/hcl/values.ts';
import { inputName } from '../../renderers/templating/hcl.ts';
import type { TemplateNode, TemplateValues, TemplateVariable } from '../../schemas/templating/template.ts';
import type { Argument } from './contents.ts';

type Cell = NonNullable<TemplateNode['values']>[number];

function localsOf(module: Module): Argument[] {
  return blocksOf(module, 'locals').flatMap(({ body, file }) =>
    body.flatMap((item) => (item.type === 'attribute' ? [{ name: item.name, value: item.value, file }] : [])),
  );
}

/** The local that a block's `for_each` names. */
function tableOf(block: ModuleBlock, module: Module): Argument | undefined {
  const forEach = findAttribute(block, 'for_each');
  return (
    forEach && localsOf(module).find(({ name }) => sourceOf(forEach.value, block.file) === `local.${name}`)
  );
}

/** The rows of a `for_each` that is written out, where each of its values is passed under its own name. */
function readNodes(
  block: ModuleBlock,
  passed: readonly Argument[],
  module: Module,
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
      value: textOrCode(cell.value, (table ?? block).file),
    }));
    return values.length > 0 ? { name, values } : { name };
  });
  return nodes?.length && nodes.every((node) => node !== undefined) ? withGaps(nodes, module) : undefined;
}

/** An empty cell in a column that others fill is written as an input variable, and must read back as empty. */
function withGaps(nodes: readonly TemplateNode[], module: Module): TemplateNode[] {
  const inputs = blocksOf(module, 'variable').flatMap(({ labels, body }) => (body.length > 0 ? [] : labels));
  const isInput = ({ key = '', value }: Cell): boolean =>
    isExpression(value) && value.expr === `var.${inputName(key)}` && inputs.includes(inputName(key));
  const cells = nodes.flatMap(({ values = [] }) => values);
  const filled = new Set(cells.flatMap((cell) => (isInput(cell) ? [] : [cell.key])));
  return nodes.map(({ name, values: all = [] }) => {
    const values = all.filter((cell) => !isInput(cell) || !filled.has(cell.key));
    return values.length > 0 ? { name, values } : { name };
  });
}

/** One row for each name, the first where two templates are given different values. */
function readVariables(
  passed: readonly Argument[],
  module: Module,
  nodes: readonly TemplateNode[] | undefined,
): TemplateVariable[] {
  const inputs = new Map(blocksOf(module, 'variable').map((block) => [block.labels[0], block]));
  const firsts = passed.filter(
    ({ name }, index) => passed.findIndex((other) => other.name === name) === index,
  );
  return firsts.map(({ name, value: node, file }) => {
    const value = textOrCode(node, file);
    const code = isExpression(value) ? value.expr : undefined;
    if (nodes && code === `each.value.${name}`) return { name };
    const input = code === `var.${inputName(name)}` ? inputs.get(inputName(name)) : undefined;
    // A block that says more is the user's own, and must not go with the row.
    const sensitive = input?.body.length === 1 && findAttribute(input, 'sensitive');
    if (sensitive && scalarOf(sensitive.value, input.file) === true) return { name, secret: true };
    return input?.body.length === 0 ? { name } : { name, value };
  });
}

/** The form's template settings, from what a block passes to its templates. */
export function readTemplateValues(block: ModuleBlock, passed: Argument[], module: Module): TemplateValues {
  const table = tableOf(block, module);
  const nodes = readNodes(block, passed, module, table);
  const variables = readVariables(passed, module, nodes);
  return {
    enabled: true,
    ...(variables.length > 0 && { variables }),
    ...(nodes && { nodes }),
    ...(nodes && table && { table: table.name }),
  };
}

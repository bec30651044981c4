import {
  attribute,
  blank,
  block,
  call,
  expr,
  type HclBlock,
  type HclItem,
  type HclObject,
  type HclSyntax,
  type HclValue,
} from '../../formats/hcl/tree.ts';
import { isSame, type Path } from '../../formats/path.ts';
import { rememberEach } from '../../formats/remember.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import { type Node, namesSetBy, nodesOf } from './nodes.ts';

/** A file beside the Terraform code, wherever the module is called from. */
export function modulePath(file: string): HclValue {
  return { parts: [expr('path.module'), `/${file}`] };
}

/** The value for `for_each`. */
export function nodesMap(template: TemplateValues | undefined): HclValue | undefined {
  const table = tableOf(template);
  return table && template?.table ? expr(`local.${template.table}`) : table;
}

/** Each node's name, and the variables that the table sets. */
function tableOf(template: TemplateValues = {}): HclObject | undefined {
  const nodes = nodesOf(template);
  if (nodes.length === 0) return undefined;
  const names = perNodeNames(template);
  const row = (node: Node): HclObject => ({
    entries: templateArguments(template, node).entries.filter(({ key }) => names.has(key)),
  });
  return { entries: nodes.map((node) => ({ key: node.name, value: row(node), field: node.field })) };
}

/**
 * The variables that a template is given. Those of the nodes table come from `each.value`,
 * or, where there is no `for_each`, are written out for one `node`.
 */
export function templateArguments(template: TemplateValues = {}, node?: Node): HclObject {
  const perNode = perNodeNames(template);
  const entries = (template.variables ?? []).flatMap(({ name, value }, index): HclObject['entries'] => {
    if (!name) return [];
    const field: Path = ['template', 'variables', index, 'value'];
    if (!node && perNode.has(name)) return [{ key: name, value: expr(`each.value.${name}`), field }];
    const cell = node?.values?.findIndex(({ key, value }) => key === name && value !== undefined) ?? -1;
    const own = node?.values?.[cell]?.value;
    if (node && own !== undefined) {
      return [{ key: name, value: own, field: [...node.field, 'values', cell, 'value'] }];
    }
    const isNodeName = typeof value === 'object' && 'expr' in value && value.expr === 'each.key';
    return [
      { key: name, value: node && isNodeName ? node.name : (value ?? expr(`var.${inputName(name)}`)), field },
    ];
  });
  return { entries };
}

/** Declares the variables that lack a value on at least one node, and the table where it has a name. */
export function inputVariables(template: TemplateValues = {}, syntax: HclSyntax = 'current'): HclItem[] {
  if (!template.enabled) return [];
  const nodes = nodesOf(template);
  const inputs = (template.variables ?? []).flatMap(({ name, value, secret }, index): HclItem[] => {
    if (!name || value !== undefined) return [];
    if (nodes.length > 0 && nodes.every((node) => namesSetBy(node).includes(name))) return [];
    // Terraform 0.11 has no `sensitive`.
    const sensitive = secret && syntax === 'current' ? true : undefined;
    const items = [attribute('sensitive', sensitive, ['template', 'variables', index, 'secret'])];
    return [block('variable', [inputName(name)], items, ['template', 'variables', index, 'name']), blank];
  });
  const table = template.table && attribute(template.table, tableOf(template), ['template', 'nodes']);
  return table ? [...inputs, block('locals', [], [table]), blank] : inputs;
}

const reservedNames = [
  'count',
  'depends_on',
  'for_each',
  'lifecycle',
  'locals',
  'providers',
  'source',
  'version',
];

/** The input variable that supplies a template variable. Terraform keeps some names for module blocks. */
export function inputName(name: string): string {
  return reservedNames.includes(name) ? `${name}_value` : name;
}

/** A source's text in current Terraform: `templatefile(…)` with `variables`, and `file(…)` without. */
export function readFile(path: HclValue, variables?: HclValue): HclValue {
  return variables ? call('templatefile', path, variables) : call('file', path);
}

/** Terraform 0.11 has no `templatefile`. The text is `data.template_file.LABEL.rendered`. */
export function templateFileBlock(label: string, text: HclValue, variables: HclValue): HclBlock {
  const isEmpty = isSame(variables, { entries: [] });
  return block(
    'data',
    ['template_file', label],
    [attribute('template', text), blank, !isEmpty && attribute('vars', variables)],
  );
}

/** From 2.0 on, `template_file` reads the same template language as `templatefile`, on 0.11 too. */
export const templateProviderPin = block('provider', ['template'], [attribute('version', '~> 2.1')]);

const perNodeNames = rememberEach(
  (template: TemplateValues) => new Set(nodesOf(template).flatMap(namesSetBy)),
);

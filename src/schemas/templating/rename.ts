import { isExpression } from '../../formats/expression.ts';
import { renameReference } from '../../formats/hcl/references.ts';
import { getIn, isRecord, type Path } from '../../formats/path.ts';
import { templateSpans } from '../../formats/yaml/template-spans.ts';
import type { ConfigFileValues } from './config-file.ts';
import type { TemplateValues } from './template.ts';

/** The nodes table, with one of its columns renamed. */
export function renameColumn(template: TemplateValues, previous: string, name: string): TemplateValues {
  const nodes = template.nodes?.map((node) => ({
    ...node,
    ...(node.values && {
      values: node.values.map((cell) => (cell.key === previous ? { ...cell, key: name } : cell)),
    }),
  }));
  return nodes ? { ...template, nodes } : template;
}

/** Points the variables' values at the nodes table's new name. */
export function followTable(template: TemplateValues, previous: string): TemplateValues {
  const { table, variables } = template;
  if (!table || !previous || !variables) return template;
  return { ...template, variables: renameVariable(variables, `local.${previous}`, `local.${table}`) };
}

/** Template source, or a form's values that hold some, with a variable renamed. */
export function renameVariable<Held>(held: Held, previous: string, name: string): Held {
  const inner = (value: unknown): unknown => renameVariable(value, previous, name);
  if (typeof held === 'string') return renameInText(held, previous, name) as Held;
  if (isExpression(held)) return { expr: renameReference(held.expr, previous, name) } as Held;
  if (Array.isArray(held)) return held.map(inner) as Held;
  if (!isRecord(held)) return held;
  return Object.fromEntries(Object.entries(held).map(([key, value]) => [key, inner(value)])) as Held;
}

const aroundExpression = /^(\$\{~?|%\{~?\s*(?:if|for\s[^}]*?\sin)\b)(.*?)(~?\})$/s;

function renameInText(text: string, previous: string, name: string): string {
  return templateSpans(text).reduceRight((renamed, { from, to }) => {
    const [, open, code, close] = aroundExpression.exec(text.slice(from, to)) ?? [];
    if (code === undefined) return renamed;
    return `${renamed.slice(0, from)}${open}${renameReference(code, previous, name)}${close}${renamed.slice(to)}`;
  }, text);
}

/** For `Definition.rename`, where the config's fields stand beside `template`. */
export function renameInConfigFile<V extends ConfigFileValues>(values: V, path: Path, previous: string): V {
  if (path.at(-1) === 'table') return { ...values, template: followTable(values.template ?? {}, previous) };
  const name = getIn(values, path);
  const { template, terraform, runsOn, ...config }: V & { runsOn?: unknown } = values;
  if (!template?.enabled || typeof name !== 'string' || !name || !previous) return values;
  return {
    ...values,
    ...renameVariable(config, previous, name),
    template: renameColumn(template, previous, name),
  };
}

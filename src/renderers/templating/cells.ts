import type { Diagnostic } from '../../formats/diagnostic.ts';
import { hasTemplateSyntax, isExpression } from '../../formats/expression.ts';
import { getIn, type Path } from '../../formats/path.ts';
import { freeVariables } from '../../formats/template/render.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import { nodesOf } from './nodes.ts';

/** A problem that other nodes don't have comes from this node's own value, so it is shown at that cell. */
export function atCellsAtFault<NodeResult extends { node?: string; diagnostics: Diagnostic[] }>(
  results: readonly NodeResult[],
  values: { template?: TemplateValues },
): NodeResult[] {
  const keyOf = ({ code, path }: Diagnostic): string => `${code} ${path}`;
  const keys = results.map(({ diagnostics }) => new Set(diagnostics.map(keyOf)));
  const isOnAll = (problem: Diagnostic): boolean => keys.every((found) => found.has(keyOf(problem)));
  return results.map((result) => ({
    ...result,
    diagnostics: result.diagnostics.map((found) => {
      const problem = sparingReferences(found, values, result.node);
      const { path } = problem;
      const cell = path && !isOnAll(problem) ? cellIn(values, result.node, getIn(values, path)) : undefined;
      return path && cell ? { ...problem, path: cell, related: [path] } : problem;
    }),
  }));
}

/** The real tool's fix is for the filled-in text, and would put one node's value in place of the reference to it. */
function sparingReferences(
  problem: Diagnostic,
  values: { template?: TemplateValues },
  node: string | undefined,
): Diagnostic {
  const { fix, ...unfixed } = problem;
  if (!fix?.edits || !values.template?.enabled) return problem;
  const edits = fix.edits.flatMap(({ path, value }) => {
    const source = sourceOf(getIn(values, path)) ?? '';
    if (value === undefined || !hasTemplateSyntax(source) || hasTemplateSyntax(sourceOf(value) ?? ''))
      return { path, value };
    const cell =
      /^\$\{\s*[\w-]+\s*\}$/.test(source) && typeof value === 'string' && cellIn(values, node, source);
    return cell && typeof getIn(values, cell) === 'string' ? { path: cell, value } : [];
  });
  return edits.length === fix.edits.length ? { ...problem, fix: { ...fix, edits } } : unfixed;
}

function sourceOf(value: unknown): string | undefined {
  if (isExpression(value)) return `\${${value.expr}}`;
  return typeof value === 'string' ? value : undefined;
}

/** Unset where a field's value draws on none of the node's cells, or on several. */
function cellIn(
  { template }: { template?: TemplateValues },
  name: string | undefined,
  value: unknown,
): Path | undefined {
  const text = sourceOf(value);
  const node = nodesOf(template).find((row) => row.name === name);
  if (!node || text === undefined) return undefined;
  const used = freeVariables(text);
  const [index, other] = (node.values ?? []).flatMap(({ key = '' }, at) => (used.includes(key) ? at : []));
  return index === undefined || other !== undefined ? undefined : [...node.field, 'values', index, 'value'];
}

import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import { getIn, type Path } from '../../formats/path.ts';
import { freeVariables } from '../../formats/template/render.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import { nodesOf } from './nodes.ts';

/** A problem that other nodes don't have comes from this node's own value, so it is shown at that cell. */
export function atCellsAtFault<Report extends { node?: string; diagnostics: Diagnostic[] }>(
  reports: readonly Report[],
  values: { template?: TemplateValues },
): Report[] {
  const keyOf = ({ code, path }: Diagnostic): string => `${code} ${path}`;
  const keys = reports.map(({ diagnostics }) => new Set(diagnostics.map(keyOf)));
  const isOnAll = (problem: Diagnostic): boolean => keys.every((found) => found.has(keyOf(problem)));
  return reports.map((report) => ({
    ...report,
    diagnostics: report.diagnostics.map((problem) => {
      const { path } = problem;
      const cell = path && !isOnAll(problem) ? cellIn(values, report.node, getIn(values, path)) : undefined;
      return path && cell ? { ...problem, path: cell, related: [path] } : problem;
    }),
  }));
}

/** Unset where a field's value draws on none of the node's cells, or on several. */
function cellIn(
  { template }: { template?: TemplateValues },
  name: string | undefined,
  value: unknown,
): Path | undefined {
  const text = isExpression(value) ? `\${${value.expr}}` : value;
  const node = nodesOf(template).find((row) => row.name === name);
  if (!node || typeof text !== 'string') return undefined;
  const used = freeVariables(text);
  const [index, other] = (node.values ?? []).flatMap(({ key = '' }, at) => (used.includes(key) ? at : []));
  return index === undefined || other !== undefined ? undefined : [...node.field, 'values', index, 'value'];
}

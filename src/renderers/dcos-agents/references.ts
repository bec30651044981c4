import { references } from '../../formats/hcl/references.ts';
import { blank, block, type HclItem } from '../../formats/hcl/tree.ts';
import type { DcosAgentsValues } from '../../schemas/dcos-agents/resource.ts';
import { expressionsIn } from '../../schemas/expressions.ts';

/** The dotted names in the expressions among some values, each as its parts. */
export function referencesIn(value: unknown): string[][] {
  return expressionsIn(value).flatMap(({ source }) => references(source).map(({ names }) => names));
}

/** Declares each `var.NAME` that the values refer to. */
export function declaredVariables(values: DcosAgentsValues): HclItem[] {
  const names = referencesIn(values).flatMap(([root, name]) => (root === 'var' && name ? [name] : []));
  return [...new Set(names)].sort().flatMap((name) => [block('variable', [name], []), blank]);
}

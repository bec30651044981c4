import { type Instances, topBlockOf } from '../../checks/coder-template/workspace/instances.ts';
import { textOf } from '../../checks/coder-template/workspace/shown.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isInterpolated } from '../../formats/expression.ts';
import type { ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute, findBlocks, scalarOf } from '../../formats/hcl/values.ts';
import { getIn, type Values } from '../../formats/path.ts';
import { spanAt } from '../../formats/spans.ts';
import { nestedBlocks } from '../../formats/terraform/nested-blocks.ts';
import type { Scope } from '../../formats/terraform/scope.ts';
import { argumentsFor, attributeNames, kindOf } from '../../schemas/coder-template/blocks.ts';
import { coder2 } from '../../schemas/coder-template/common.ts';
import { childOf, type Field, type GroupField } from '../../schemas/field.ts';
import { fit } from '../../schemas/fit.ts';
import { refusal } from './validate-attributes.ts';
import { checkPattern } from './validate-patterns.ts';

/** What the checks of the text have said already. */
const ofShape = ['required', 'wrong-type'];
const unknown = { expr: 'unknown' };

/**
 * The form's rules again, on what each of the provider's blocks evaluates to. That reaches what the form can't:
 * locals, `for_each`, `dynamic` blocks, raw HCL, blocks that have no form, and those inside modules.
 */
export function checkValues({ instances }: Instances): Diagnostic[] {
  const judged = new Set<ModuleBlock>();
  return instances.flatMap(({ scope }) => {
    const { block } = scope;
    const group = block && !judged.has(block) && argumentsFor(block);
    const values = group && valuesOf(scope, group);
    if (!values) return [];
    const found = [
      ...fit(group, values, coder2).diagnostics,
      ...(block.labels[0] === 'coder_parameter' ? checkPattern(values) : []),
    ].filter(({ severity, code }) => severity === 'error' && !ofShape.includes(code));
    // One instance's faults stand for those of the rest.
    if (found.length > 0 && !scope.module.call) judged.add(block);
    return found.map((problem) => placed(problem, values, scope, block));
  });
}

function placed(
  { code, message, path = [] }: Diagnostic,
  values: Values,
  scope: Scope,
  block: ModuleBlock,
): Diagnostic {
  const [name = ''] = path.map(String);
  const top = topBlockOf(scope) ?? block;
  const value = getIn(values, path);
  const given =
    typeof value === 'object' || value === undefined ? '' : `${path.at(-1)} is ${JSON.stringify(value)}. `;
  const text = `${top === block ? '' : `In the module's ${block.labels[0]}, `}${given}${message}`;
  const [nested] = [...findBlocks(top, name), ...findBlocks(top, 'dynamic', name)];
  const problem = refusal(code, text, top.file, findAttribute(top, name) ?? nested ?? top);
  // At the form's own field, so that a fault that the form has found too is listed once.
  const row = top === block && kindOf(block) && spanAt(block.file.spans, block.from)?.path;
  const hasField = row && row[0] !== 'raw' && findBlocks(block, 'dynamic', name).length === 0;
  return hasField ? { ...problem, path: [...row, ...path] } : problem;
}

/** A block as the form would hold it. Unset where it isn't known which nested blocks it has. */
function valuesOf(scope: Scope, group: GroupField): Values | undefined {
  const values: Values = {};
  for (const name of attributeNames(group, coder2)) {
    const field = childOf(group, name);
    const inner = field?.control === 'list' ? field.item : field;
    if (inner?.control !== 'group') {
      const value = field && argumentOf(scope, name, field);
      if (value !== undefined) values[name] = value;
      continue;
    }
    const nested = nestedBlocks(scope, name);
    const rows = nested.blocks.map((block) => valuesOf(block, inner));
    if (nested.unknown || rows.includes(undefined)) return undefined;
    if (rows.length > 0) values[name] = inner === field ? rows[0] : rows;
  }
  return values;
}

function argumentOf(scope: Scope, name: string, { control }: Field): unknown {
  const code = scope.code(name);
  // No rule reads a script or a map, and they take the longest to evaluate.
  if (!code || control === 'map') return undefined;
  const written = scalarOf(code.node, code.file);
  const ifUnknown = typeof written === 'string' || isInterpolated(written) ? written : unknown;
  const value = control === 'code' ? undefined : scope.evaluate(code);
  if (value === null) return undefined;
  const text = typeof value === 'object' ? undefined : textOf(value);
  if (text === undefined) return control === 'number' || control === 'toggle' ? unknown : ifUnknown;
  if (control === 'number') return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : unknown;
  if (control === 'toggle') return text === 'true' || text === 'false' ? text === 'true' : unknown;
  return text;
}

import type { ExpressionNode, TemplatePart } from '../hcl/ast.ts';
import type { Budget } from './budget.ts';
import type { Fault } from './faults.ts';
import type { FunctionTable } from './functions/define.ts';
import type { TemplateObject, TemplateValue } from './types.ts';
import type { Unknown } from './unknown.ts';

type Printed = Extract<TemplatePart, { type: 'text' | 'interpolation' }>;

/** Where a template's text goes. */
export interface Output {
  /** With `unknown`, the text is a placeholder for it. */
  write(text: string, part: Printed, unknown?: Unknown): void;
  /** Told of a part that has no value. Throwing stops the template; returning goes on to the next part. */
  fail(fault: Fault): void;
  /** Told of each condition and each loop's collection that is unknown. */
  guess?(node: ExpressionNode): void;
}

/** What the code's names mean. */
export interface Environment {
  variables?: TemplateObject;
  /** The value of a dotted name, such as `var.region`. Unset where it has too few or too many parts to be one. */
  resolve?(names: readonly string[]): TemplateValue | undefined;
  /** Values for what has none, by its source text. */
  samples?: TemplateObject;
  /** Beside those that templates have. */
  functions?: FunctionTable;
  /** What we can't evaluate is then an `Unknown`, not a fault. */
  allowsUnknowns?: boolean;
  budget?: Budget;
}

/** The names that loops have bound, innermost first. */
export interface Scope {
  name: string | undefined;
  value: TemplateValue;
  outer?: Scope;
}

export function binding(name: string | undefined, scope?: Scope): Scope | undefined {
  let level = scope;
  while (level && level.name !== name) level = level.outer;
  return level;
}

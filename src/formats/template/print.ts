import type { ExpressionNode, TemplatePart } from '../hcl/ast.ts';
import { faultSteps } from './budget.ts';
import type { Output, Scope } from './environment.ts';
import type { Evaluator } from './evaluate.ts';
import { checkLength, Fault } from './faults.ts';
import { withPlaceholders } from './placeholders.ts';
import { Unknown } from './unknown.ts';
import { asText, toBoolean } from './values.ts';

/** Writes a template's text, with its `${…}` filled in and its `%{…}` followed. */
export function print(
  evaluator: Evaluator,
  parts: readonly TemplatePart[],
  output: Output,
  scope?: Scope,
): void {
  for (const part of parts) {
    try {
      evaluator.budget.spend(part.type === 'text' ? 1 : 4);
      printPart(evaluator, part, output, scope);
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      fault.range ??= part;
      output.fail(fault);
      evaluator.budget.spend(faultSteps);
    }
  }
}

/** The value of a quoted string or a heredoc. Its first fault is the whole string's. */
export function printString(evaluator: Evaluator, parts: readonly TemplatePart[], scope?: Scope): string {
  let text = '';
  const write = (piece: string): void => {
    checkLength(text.length + piece.length);
    text += piece;
  };
  const fail = (fault: Fault): never => {
    throw fault;
  };
  print(evaluator, parts, { write, fail }, scope);
  evaluator.budget.spendOn(text);
  return text.normalize();
}

function printPart(evaluator: Evaluator, part: TemplatePart, output: Output, scope?: Scope): void {
  const { guesses } = evaluator;
  if (part.type === 'text') {
    output.write(part.text, part);
  } else if (part.type === 'interpolation') {
    const value = evaluator.evaluateAsText(part.expression, scope);
    const unknown = value instanceof Unknown ? value : undefined;
    output.write(asText(withPlaceholders(guesses.assume(value, asText))), part, unknown);
  } else if (part.type === 'if') {
    const condition = evaluator.evaluate(part.condition, scope);
    const taken = toBoolean(guesses.assume(condition, toBoolean)) ? part.yes : part.no;
    print(evaluator, taken, condition instanceof Unknown ? guessing(output, part.condition) : output, scope);
  } else {
    const collection = evaluator.evaluate(part.collection, scope);
    const bodyOutput = collection instanceof Unknown ? guessing(output, part.collection) : output;
    for (const inner of evaluator.iterate(part, collection, scope))
      print(evaluator, part.body, bodyOutput, inner);
  }
}

/** For the parts that only a guess leads to, and that Terraform may never reach. */
function guessing(output: Output, node: ExpressionNode): Output {
  output.guess?.(node);
  return {
    ...output,
    fail: (fault) => (fault.code === 'template-value' ? undefined : output.fail(fault)),
  };
}

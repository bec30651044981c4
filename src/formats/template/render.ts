import { bisect } from '../bisect.ts';
import { descendants, type HclSource, type SyntaxNode } from '../hcl/ast.ts';
import { parseExpression, parseTemplate, type SyntaxProblem } from '../hcl/parse.ts';
import { referencesOf } from '../hcl/references.ts';
import type { HclSyntax } from '../hcl/tree.ts';
import { sourceOf } from '../hcl/values.ts';
import { positionsIn, type Range } from '../spans.ts';
import { Budget } from './budget.ts';
import type { Output } from './environment.ts';
import { Evaluator } from './evaluate.ts';
import { checkLength, Fault, missingVariable } from './faults.ts';
import { print } from './print.ts';
import type { Evaluated, Insertion, RenderedTemplate, TemplateObject, TemplateProblem } from './types.ts';
import type { Unknown } from './unknown.ts';

const maxProblems = 100;

/** A stretch of output that starts at `at`, and the part of the template that wrote it. */
interface Stretch extends Range {
  at: number;
  copied: boolean;
}

/** Gives the text for an unknown value, which stands after the output so far and before the template's rest. */
export type Placeholder = (place: { unknown: Unknown; text: string; before: string; rest: string }) => string;

/**
 * The text that `templatefile` gives. `samples` stand in for expressions that we can't evaluate, and are keyed
 * by their source text. With `placeholder`, what has no sample is no problem, and the preview goes on.
 */
export function renderTemplate(
  template: string,
  variables: TemplateObject,
  samples: TemplateObject = {},
  syntax: HclSyntax = 'current',
  placeholder?: Placeholder,
): RenderedTemplate {
  const parsed = parseTemplate(template, syntax);
  if (parsed.error)
    return {
      insertions: [],
      causes: [],
      guessed: [],
      problems: [syntaxProblem(parsed.error)],
      sourceOffset: () => 0,
    };

  const source = { text: template, syntax };
  const evaluator = new Evaluator(source, { variables, samples, allowsUnknowns: placeholder !== undefined });
  const faults = new Map<number | undefined, Fault>();
  const insertions: Insertion[] = [];
  const stretches: Stretch[] = [];
  const guessed = new Set<string>();
  let text = '';
  const output: Output = {
    write(piece, part, unknown) {
      const at = text.length;
      checkLength(at + piece.length);
      // Terraform keeps all text in Unicode's composed form.
      const { from, to } = part;
      const place = unknown && { unknown, text: piece, before: text, rest: template.slice(to) };
      const value = ((place && placeholder?.(place)) ?? piece).normalize();
      text += value;
      stretches.push({ at, from, to, copied: part.type === 'text' });
      if (part.type === 'text') return;
      const expression = sourceOf(part.expression, source);
      insertions.push({
        from: at,
        to: text.length,
        expression,
        value,
        source: { from, to },
        ...(unknown && { causes: unknown.causes }),
      });
    },
    guess: (node) => guessed.add(sourceOf(node, source)),
    fail(fault) {
      faults.set(fault.range?.from, fault);
      if (fault.code === 'template-limit' || faults.size >= maxProblems) throw fault;
    },
  };
  try {
    print(evaluator, parsed.node.parts, output);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    faults.set(fault.range?.from, fault);
  }
  const found = [...faults.values()];
  const problems = toProblems(
    [...found, ...unreachedVariables(parsed.node, variables, evaluator, found)],
    source,
  );
  return {
    text: problems.length === 0 ? text : undefined,
    insertions,
    problems,
    causes: evaluator.guesses.unknown?.causes ?? [],
    guessed: [...guessed],
    sourceOffset: (offset) => traceBack(stretches, offset),
  };
}

/** The value of one expression, such as `[for n in range(3) : "node-${n}"]`. */
export function evaluateExpression(
  expression: string,
  variables: TemplateObject = {},
  samples: TemplateObject = {},
  syntax: HclSyntax = 'current',
): Evaluated {
  const parsed = parseExpression(expression, syntax);
  if (parsed.error) return { problems: [syntaxProblem(parsed.error)] };
  const source = { text: expression, syntax };
  try {
    const value = new Evaluator(source, { variables, samples }).evaluate(parsed.node);
    // Shared parts can make a value far larger than the work of building it.
    new Budget().spendOn(value);
    return { value, problems: [] };
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    return { problems: toProblems([fault], source) };
  }
}

/** The variables that a template needs, in the order of their first use. None where it doesn't parse. */
export function freeVariables(template: string, syntax: HclSyntax = 'current'): string[] {
  const parsed = parseTemplate(template, syntax);
  return parsed.error
    ? []
    : [...new Set(referencesOf(parsed.node).flatMap(({ names }) => names.slice(0, 1)))];
}

/** `templatefile` refuses a missing variable even in a branch that isn't taken. */
function unreachedVariables(
  root: SyntaxNode,
  variables: TemplateObject,
  evaluator: Evaluator,
  faults: Fault[],
): Fault[] {
  const missing = referencesOf(root).filter(({ names: [name = ''] }) => !Object.hasOwn(variables, name));
  if (missing.length === 0) return [];
  const reported = new Set<Range | undefined>(
    faults.filter((fault) => fault.wantsSample).map(({ range }) => range),
  );
  const isCovered = (node: SyntaxNode): boolean =>
    node !== root && (reported.has(node) || evaluator.sampleFor(node) !== undefined);
  const uncovered = new Set(
    descendants(root, (node) => !isCovered(node))
      .filter((node) => node.type === 'variable' && !isCovered(node))
      .map(({ from }) => from),
  );
  return missing
    .filter(({ from }) => uncovered.has(from))
    .slice(0, maxProblems)
    .map((reference) => missingVariable(reference.names[0] ?? '', reference));
}

function toProblems(faults: readonly Fault[], source: HclSource): TemplateProblem[] {
  if (faults.length === 0) return [];
  const positionOf = positionsIn(source.text);
  const asked = new Set<string>();
  return faults
    .toSorted((a, b) => (a.range?.from ?? 0) - (b.range?.from ?? 0))
    .flatMap(({ code, message, wantsSample, range: { from, to } = { from: 0, to: 0 } }) => {
      const problem = { code, message, from, to, ...positionOf(from) };
      if (!wantsSample) return [problem];
      const expression = sourceOf({ from, to }, source);
      if (asked.has(expression)) return [];
      asked.add(expression);
      return [{ ...problem, expression }];
    });
}

function syntaxProblem({ message, offset, line, column }: SyntaxProblem): TemplateProblem {
  return { code: 'template-syntax', message, from: offset, to: offset + 1, line, column };
}

function traceBack(stretches: readonly Stretch[], offset: number): number {
  const begun = bisect(stretches.length, (index) => (stretches[index]?.at ?? 0) <= offset);
  const stretch = stretches[Math.max(begun - 1, 0)];
  if (!stretch) return 0;
  return stretch.copied ? Math.min(stretch.from + offset - stretch.at, stretch.to) : stretch.from;
}

import { Fault } from './faults.ts';
import type { TemplateValue } from './types.ts';
import { Unknown } from './unknown.ts';

const charactersPerStep = 32;
const stepsPerCall = 20;
/** Throwing is far slower than any other step. */
export const faultSteps = 100;
const maxValueDepth = 500;
/** Expressions inside expressions, through any number of locals and modules. The call stack holds about twice this. */
const maxNesting = 600;
/** These are common inside loops over the same list, and don't go through it. */
const glanceAtACollection = new Set(['element', 'length', 'lookup']);
const goByCharacter = new Set([
  'length',
  'lower',
  'parseint',
  'strrev',
  'substr',
  'title',
  'trim',
  'upper',
  'urlencode',
]);

/** Counts work rather than time, so that a template is accepted or refused alike on every machine. */
export class Budget {
  private readonly millions: number;
  private left: number;
  private nesting = 0;

  constructor(millionsOfSteps = 1) {
    this.millions = millionsOfSteps;
    this.left = millionsOfSteps * 1_000_000;
  }

  spend(steps = 1): void {
    this.left -= steps;
    if (this.left >= 0) return;
    const limit = this.millions === 1 ? 'a' : this.millions;
    throw new Fault('template-limit', `This takes more than ${limit} million steps. Make its loops shorter.`);
  }

  /** Each call is matched by one of `leave`, even where it throws. */
  enter(levels = 1): void {
    this.nesting += levels;
    if (this.nesting > maxNesting) throw new Fault('template-limit', 'These values are nested too deeply.');
    this.spend();
  }

  leave(levels = 1): void {
    this.nesting -= levels;
  }

  /** `undefined` on an error of Terraform's own. What we merely don't know is never taken for an error. */
  attempt<Result>(
    compute: () => Result,
    forgives = (fault: Fault): boolean => fault.code === 'template-value',
    cost = faultSteps,
  ): Result | undefined {
    try {
      return compute();
    } catch (fault) {
      if (!(fault instanceof Fault && forgives(fault))) throw fault;
      this.spend(cost);
      return undefined;
    }
  }

  /** Pays for a function call, before it is made. */
  spendOnCall(name: string, args: TemplateValue[]): void {
    this.spend(stepsPerCall);
    const [first] = args;
    if (glanceAtACollection.has(name) && typeof first === 'object') return;
    this.spendOn(args);
    if (goByCharacter.has(name) && typeof first === 'string') this.spend(first.length * 2);
  }

  /** Pays for going through a whole value. */
  spendOn(value: TemplateValue, depth = 0): void {
    if (depth > maxValueDepth) throw new Fault('template-limit', 'This value is nested too deeply.');
    this.spend(typeof value === 'string' ? 1 + value.length / charactersPerStep : 1);
    if (typeof value !== 'object' || value === null) return;
    const parts = value instanceof Unknown ? [value.standIn ?? null] : value;
    for (const part of Array.isArray(parts) ? parts : Object.entries(parts).flat())
      this.spendOn(part, depth + 1);
  }
}

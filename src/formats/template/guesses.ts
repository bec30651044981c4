import type { Budget } from './budget.ts';
import type { Fault } from './faults.ts';
import { anyValue, type Converter, type TemplateFunction } from './functions/define.ts';
import { guessesAt, withPlaceholders } from './placeholders.ts';
import type { TemplateValue } from './types.ts';
import { bothUnknown, dependingOn, Unknown, unknownAmong, unknownIn } from './unknown.ts';
import { asText, lookUp, own, toNumber } from './values.ts';

/** Lets an evaluation go on past unknown values, and keeps count of what it has had to guess at. */
export class Guesses {
  private readonly budget: Budget;
  /** What the expression in hand, or the whole of a template, rests on. */
  unknown?: Unknown;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** A known value as it is. An unknown one is taken for the first thing that `converter` accepts. */
  assume(value: TemplateValue, converter: Converter): TemplateValue {
    if (!(value instanceof Unknown)) return value;
    this.unknown = bothUnknown(this.unknown, value);
    const isRefused = (fault: Fault): boolean => fault.code !== 'template-limit';
    const accepts = (guess: TemplateValue): boolean =>
      this.budget.attempt(() => [converter(withPlaceholders(guess))], isRefused, 1) !== undefined;
    if (value.standIn !== undefined && accepts(value.standIn)) return value.standIn;
    return guessesAt(value).find(accepts) ?? null;
  }

  /** Likewise, with a placeholder for every unknown inside it. */
  assumeWhole(value: TemplateValue, converter: Converter): TemplateValue {
    const unknown = unknownIn(value);
    if (!unknown) return value;
    this.unknown = bothUnknown(this.unknown, unknown);
    return withPlaceholders(converter === anyValue ? value : this.assume(value, converter));
  }

  /** An attribute or an item, where the whole or the key may be unknown. */
  partOf(whole: TemplateValue, key: TemplateValue): TemplateValue {
    if (!(whole instanceof Unknown))
      return key instanceof Unknown ? this.anyPartOf(whole, key) : lookUp(whole, key);
    const { attributes = {}, standIn = null } = whole;
    const attribute = typeof key === 'string' ? own(attributes, key) : undefined;
    if (attribute !== undefined) return attribute;
    const guessed = standIn === null ? undefined : this.budget.attempt(() => this.partOf(standIn, key));
    if (guessed !== undefined) return dependingOn(whole, guessed);
    if (key instanceof Unknown) return dependingOn(key, whole.anyItem());
    return whole.part(typeof key === 'number' ? key : asText(key));
  }

  call(callee: TemplateFunction, values: TemplateValue[]): TemplateValue {
    const run = (args: TemplateValue[]): TemplateValue => callee.apply(args, this.budget);
    if (!unknownAmong(values)) return run(values);
    if (callee.keepsUnknowns) {
      const asTheyAre = this.budget.attempt(() => run(values));
      if (asTheyAre !== undefined) return asTheyAre;
    }
    this.budget.spendOn(values);
    return run(values.map((value, index) => this.assumeWhole(value, callee.converterAt(index))));
  }

  /** Where the key's placeholder names no part, the first will do. */
  private anyPartOf(whole: TemplateValue, key: Unknown): TemplateValue {
    const guess = this.assume(key, Array.isArray(whole) ? toNumber : asText);
    const [first] = typeof whole === 'object' ? Object.values(whole ?? {}) : [];
    return first === undefined
      ? lookUp(whole, guess)
      : (this.budget.attempt(() => lookUp(whole, guess)) ?? first);
  }
}

import type { Position, Range } from '../spans.ts';
import type { Cause, Unknown } from './unknown.ts';

/** A Terraform value, as JSON has it, or one that only Terraform knows. */
export type TemplateValue = string | number | boolean | null | TemplateValue[] | TemplateObject | Unknown;

export type TemplateObject = { [key: string]: TemplateValue };

export interface TemplateProblem extends Range, Position {
  /**
   * `template-syntax` and `template-value`: Terraform would refuse it too. `template-limit`: too much work or
   * output. `template-variable` and `template-function`: we have no value for `expression`; a sample gives one.
   */
  code: 'template-syntax' | 'template-value' | 'template-limit' | 'template-variable' | 'template-function';
  message: string;
  /** The key under which a sample would stand in. */
  expression?: string;
}

/** Where one `${…}` of the template landed in the output. A loop lands it many times. */
export interface Insertion extends Range {
  expression: string;
  value: string;
  /** The `${…}` in the template. */
  source: Range;
  /** Set where the value is a placeholder, or holds one. */
  causes?: readonly Cause[];
}

export interface RenderedTemplate {
  /** Absent when there are problems. */
  text?: string;
  insertions: Insertion[];
  problems: TemplateProblem[];
  /** The missing values that the text depends on, be it only through an `if` or a `for`. */
  causes: readonly Cause[];
  /** The conditions and the loops' collections that were guessed at. */
  guessed: string[];
  /** Where in the template an offset of the output came from. Inserted text leads to its `${`. */
  sourceOffset(outputOffset: number): number;
}

export type Evaluated =
  { value: TemplateValue; problems: [] } | { value?: undefined; problems: TemplateProblem[] };

import type { Range } from '../spans.ts';
import type { TemplateProblem } from './types.ts';

const maxOutputLength = 16 * 2 ** 20;

/** Why an expression has no value. Not an `Error`: `try` throws these by the thousand, and stacks are slow. */
export class Fault {
  readonly code: TemplateProblem['code'];
  message: string;
  /** The innermost expression that the fault has passed through. */
  range?: Range;

  constructor(code: TemplateProblem['code'], message: string, range?: Range) {
    this.code = code;
    this.message = message;
    this.range = range;
  }

  get wantsSample(): boolean {
    return this.code === 'template-variable' || this.code === 'template-function';
  }
}

/** Terraform would refuse this too. */
export function invalid(message: string): never {
  throw new Fault('template-value', message);
}

/** Terraform has an answer, but we can't be sure of it. */
export function unsupported(what: string): never {
  throw new Fault('template-function', `Kindling can't evaluate ${what}.`);
}

export function checkLength(length: number): void {
  if (length > maxOutputLength) throw new Fault('template-limit', 'This gives more than 16 MB of text.');
}

export function missingVariable(name: string, range?: Range): Fault {
  return new Fault('template-variable', `The template has no variable \`${name}\`.`, range);
}

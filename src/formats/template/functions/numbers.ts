import { invalid, unsupported } from '../faults.ts';
import { asList, asText, toArray, toInteger, toNumber } from '../values.ts';
import { type FunctionTable, fixed, orNull, variadic } from './define.ts';

/** Terraform's own limit. */
const maxRange = 1024;

export const numberFunctions: FunctionTable = {
  abs: fixed([toNumber], (number) => Math.abs(number)),
  ceil: fixed([toNumber], (number) => Math.ceil(number) || 0),
  floor: fixed([toNumber], (number) => Math.floor(number) || 0),
  max: variadic([toNumber], toNumber, (first, others) => others.reduce((a, b) => Math.max(a, b), first)),
  min: variadic([toNumber], toNumber, (first, others) => others.reduce((a, b) => Math.min(a, b), first)),
  parseint: fixed([asText, toInteger], (text, base) => {
    if (base < 2 || base > 36) unsupported(`numbers in base ${base}`);
    const digits = [...text.replace(/^[-+]/, '')];
    if (digits.length === 0 || digits.some((digit) => Number.isNaN(Number.parseInt(digit, base)))) {
      invalid(`${JSON.stringify(text)} isn't a whole number in base ${base}.`);
    }
    return Number.parseInt(text, base) || 0;
  }),
  pow: fixed([toNumber, toNumber], (base, exponent) => base ** exponent),
  range: variadic([toNumber], toNumber, (first, [second, third, extra]) => {
    if (extra !== undefined) invalid('It takes 3 arguments at most.');
    const [start, limit] = second === undefined ? [0, first] : [first, second];
    const step = third ?? (limit < start ? -1 : 1);
    if (step === 0 || (limit - start) * step < 0) invalid('The step must lead from the start to the limit.');
    const length = Math.ceil((limit - start) / step) || 0;
    if (length > maxRange) invalid(`Terraform allows ${maxRange} values at most.`);
    return asList(Array.from({ length }, (_, index) => start + index * step));
  }),
  signum: fixed([toInteger], (number) => Math.sign(number) || 0),
  sum: fixed([toArray], (items) =>
    items.length === 0
      ? invalid("An empty list can't be summed.")
      : items.map(toNumber).reduce((a, b) => a + b),
  ),
  tonumber: fixed([orNull(toNumber)], (value) => value),
};

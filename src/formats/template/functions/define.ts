import { counted } from '../../prose.ts';
import type { Budget } from '../budget.ts';
import { invalid } from '../faults.ts';
import type { TemplateValue } from '../types.ts';

export interface TemplateFunction {
  apply(args: TemplateValue[], budget: Budget): TemplateValue;
  /** What reads the argument at a position, and so says which values it takes. */
  converterAt(index: number): Converter;
  /** It only moves values about, so a part that is unknown leaves the others known. */
  keepsUnknowns?: boolean;
}

export type FunctionTable = Record<string, TemplateFunction>;

export type Converter<Type = unknown> = (value: TemplateValue) => Type;

type Converted<Converters extends readonly Converter[]> = {
  -readonly [Index in keyof Converters]: ReturnType<Converters[Index]>;
};

export function anyValue(value: TemplateValue): TemplateValue {
  return value;
}

export function orNull<Type>(converter: Converter<Type>): Converter<Type | null> {
  return (value) => (value === null ? null : converter(value));
}

/** A function that takes one argument for each converter. */
export function fixed<const Converters extends readonly Converter[]>(
  converters: Converters,
  apply: (...args: [...Converted<Converters>, Budget]) => TemplateValue,
): TemplateFunction {
  return {
    converterAt: (index) => converters[index] ?? anyValue,
    apply(args, budget) {
      if (args.length !== converters.length)
        invalid(`It takes ${counted(converters.length, 'argument')}, not ${args.length}.`);
      return apply(...(convert(converters, args) as Converted<Converters>), budget);
    },
  };
}

/** A function that takes those, and then any number of others. */
export function variadic<const Converters extends readonly Converter[], Rest>(
  converters: Converters,
  rest: Converter<Rest>,
  apply: (...args: [...Converted<Converters>, Rest[], Budget]) => TemplateValue,
): TemplateFunction {
  return {
    converterAt: (index) => converters[index] ?? rest,
    apply(args, budget) {
      if (args.length < converters.length)
        invalid(`It takes at least ${counted(converters.length, 'argument')}.`);
      const others = args.slice(converters.length).map((value) => rest(value));
      return apply(...(convert(converters, args) as Converted<Converters>), others, budget);
    },
  };
}

export function keepingUnknowns(table: FunctionTable): FunctionTable {
  return Object.fromEntries(
    Object.entries(table).map(([name, callee]) => [name, { ...callee, keepsUnknowns: true }]),
  );
}

function convert(converters: readonly Converter[], args: readonly TemplateValue[]): unknown {
  return converters.map((converter, index) => converter(args[index] ?? null));
}

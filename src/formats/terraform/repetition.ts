import type { ModuleBlock } from '../hcl/module.ts';
import { invalid } from '../template/faults.ts';
import { markedText } from '../template/placeholders.ts';
import type { TemplateValue } from '../template/types.ts';
import { dependingOn, Unknown } from '../template/unknown.ts';
import { asText, isObject, sortedEntries, toArray, toInteger } from '../template/values.ts';
import type { Repetition, Scope } from './scope.ts';

const stepsPerInstance = 20;

/** What `count` or `for_each` makes of a block. */
export interface Repetitions {
  by?: 'count' | 'for_each';
  /** Where they are unknown, these are a guess. */
  all: Repetition[];
  unknown?: Unknown;
}

export function repetitionsOf(block: ModuleBlock, scope: Scope): Repetitions {
  const { declarations, evaluation } = scope.module;
  // A local may be called `count`.
  if (block.name === 'locals') return { all: [{}] };
  const count = declarations.argument(block, 'count');
  if (count) {
    const value = scope.evaluate(count, undefined, (given) => {
      if (given instanceof Unknown) return given;
      if (toInteger(given) < 0) invalid("`count` can't be negative.");
      evaluation.budget.spend(toInteger(given) * stepsPerInstance);
      return toInteger(given);
    });
    if (value instanceof Unknown)
      return { by: 'count', all: [{ ...counted(0), exists: 'maybe' }], unknown: value };
    return { by: 'count', all: Array.from({ length: toInteger(value) }, (_, index) => counted(index)) };
  }

  const forEach = declarations.argument(block, 'for_each');
  if (!forEach) return { all: [{}] };
  const value = scope.evaluate(forEach, undefined, (given) =>
    given instanceof Unknown || isObject(given)
      ? given
      : Object.fromEntries(
          toArray(given)
            .map(asText)
            .map((key) => [key, key]),
        ),
  );
  if (value instanceof Unknown) return { by: 'for_each', all: guessed(value), unknown: value };
  const entries = isObject(value) ? sortedEntries(value) : [];
  return { by: 'for_each', all: entries.map(([key, item]) => keyed(key, key, item)) };
}

/** An instance to preview, for a block that has none with these values. */
export function anyRepetition({ by }: Repetitions, scope: Scope): Repetition {
  const { evaluation } = scope.module;
  if (by === 'count') return { ...counted(0), exists: 'no' };
  return {
    exists: 'no',
    names: { each: { key: evaluation.unknown('each.key'), value: evaluation.unknown('each.value') } },
  };
}

/** The instance with this key, taken on trust where `for_each` is unknown or lacks it. */
export function repetitionAt({ all, unknown }: Repetitions, key: string | number): Repetition {
  const found = unknown ? undefined : all.find((repetition) => String(repetition.key) === String(key));
  if (found) return found;
  const exists = unknown ? 'maybe' : 'no';
  if (typeof key === 'number') return { ...counted(key), exists };
  const isSet = unknown !== undefined && Array.isArray(unknown.standIn);
  return { ...keyed(key, key, isSet ? key : (unknown?.part(key) ?? Unknown.named('each.value'))), exists };
}

function counted(index: number): Repetition {
  return { key: index, names: { count: { index } } };
}

function keyed(key: string, eachKey: TemplateValue, value: TemplateValue): Repetition {
  return { key, names: { each: { key: eachKey, value } } };
}

function guessed(unknown: Unknown): Repetition[] {
  const { name, standIn = {} } = unknown;
  const entries = Array.isArray(standIn)
    ? standIn.flatMap((key) => (typeof key === 'string' ? [[key, key] as const] : []))
    : sortedEntries(isObject(standIn) ? standIn : {});
  const some = entries.length > 0 ? entries : [[markedText(name), unknown.anyItem('value')] as const];
  return some.map(([key, value]) => keyed(key, dependingOn(unknown, key), dependingOn(unknown, value)));
}

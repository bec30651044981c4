import { invalid, unsupported } from '../faults.ts';
import type { TemplateObject, TemplateValue } from '../types.ts';
import { Unknown } from '../unknown.ts';
import {
  asList,
  asSet,
  asText,
  characters,
  compareText,
  equals,
  isObject,
  kindOf,
  lookUp,
  own,
  sortedEntries,
  toArray,
  toBoolean,
  toInteger,
  toObject,
  toSequence,
  unify,
} from '../values.ts';
import { anyValue, type FunctionTable, fixed, keepingUnknowns, orNull, variadic } from './define.ts';

const rearranging = keepingUnknowns({
  chunklist: fixed([toList, toInteger], (items, size) => {
    if (size < 0) invalid("The size can't be negative.");
    const step = size || items.length;
    const starts = [...items.keys()].filter((index) => index % step === 0);
    return asList(starts.map((start) => asList(items.slice(start, start + step))));
  }),
  coalescelist: variadic(
    [],
    toSequence,
    (lists) => lists.find((items) => items.length > 0) ?? invalid('Every list is empty.'),
  ),
  concat: variadic([toSequence], toSequence, (first, others) => {
    const lists = [first, ...others];
    return lists.every((items) => kindOf(items) === 'list') ? toList(lists.flat()) : lists.flat();
  }),
  element: fixed([toSequence, toInteger], (items, index) =>
    items.length === 0 ? invalid('The list is empty.') : (items.at(index % items.length) ?? null),
  ),
  flatten: fixed([toArray], flatten),
  keys: fixed([toObject], (object) => sortedEntries(object).map(([key]) => key)),
  length: fixed([toCountable], (value, budget) => {
    if (Array.isArray(value)) return value.length;
    const { length } = typeof value === 'string' ? characters(value) : Object.keys(value);
    budget.spend(length / 4);
    return length;
  }),
  lookup: variadic([toObject, asText], anyValue, (object, key, [fallback, extra]) => {
    if (extra !== undefined) invalid('It takes 3 arguments at most.');
    return own(object, key) === undefined && fallback !== undefined ? fallback : lookUp(object, key);
  }),
  merge: variadic([], orNull(toObject), (objects) =>
    Object.fromEntries(objects.flatMap((object) => Object.entries(object ?? {}))),
  ),
  one: fixed([toArray], (items) =>
    items.length > 1 ? invalid('The list has more than one item.') : (items[0] ?? null),
  ),
  reverse: fixed([toArray], (items) => sameKind(items, items.toReversed())),
  setproduct: variadic([toArray, toArray], toArray, (first, second, others, budget) => {
    const factors = [first, second, ...others];
    budget.spend(factors.reduce((size, items) => size * items.length, factors.length));
    const rows = factors.reduce<TemplateValue[][]>(
      (heads, items) => {
        const unified = unify(items);
        return heads.flatMap((head) => unified.map((item) => [...head, item]));
      },
      [[]],
    );
    return factors.some((items) => kindOf(items) === 'set') ? unsupported('a set of lists') : asList(rows);
  }),
  slice: fixed([toSequence, toInteger, toInteger], (items, start, end) => {
    if (start < 0 || start > end || end > items.length) {
      invalid(`The start and end must be in order, from 0 to ${items.length}.`);
    }
    return sameKind(items, items.slice(start, end));
  }),
  tolist: fixed([orNull(toList)], (value) => value),
  tomap: fixed(
    [orNull(toObject)],
    (object) => object && zip(Object.keys(object), unify(Object.values(object))),
  ),
  values: fixed([toObject], (object) => sortedEntries(object).map(([, value]) => value)),
  zipmap: fixed([toArray, toSequence], (keys, values) => {
    if (keys.length !== values.length) invalid(`There are ${keys.length} keys but ${values.length} values.`);
    return zip(keys.map(asText), values);
  }),
});

export const collectionFunctions: FunctionTable = {
  ...rearranging,
  alltrue: fixed([toArray], (items) => items.map(isTrue).every(Boolean)),
  anytrue: fixed([toArray], (items) => items.map(isTrue).some(Boolean)),
  coalesce: variadic(
    [],
    anyValue,
    (values) =>
      unify(values).find((value) => value !== null && value !== '') ??
      invalid('Every argument is null or empty.'),
  ),
  compact: fixed([toArray], (items) =>
    asList(items.filter((item) => item !== null && item !== '').map(asText)),
  ),
  contains: fixed([toArray, anyValue], (items, wanted) => items.some((item) => equals(item, wanted))),
  distinct: fixed([toList], (items) => {
    const identity = (item: TemplateValue): string =>
      JSON.stringify(item, (_, part: TemplateValue) => (isObject(part) ? sortedEntries(part) : part));
    return asList([...new Map(items.map((item) => [identity(item), item])).values()]);
  }),
  index: fixed([toSequence, anyValue], (items, wanted) => {
    const index = items.findIndex((item) => equals(item, wanted));
    return index < 0 ? invalid("The value isn't in the list.") : index;
  }),
  setintersection: variadic([toSet], toSet, (first, others) =>
    asSet(others.reduce((kept, other) => keepIf(kept, other, true), first)),
  ),
  setsubtract: fixed([toSet, toSet], (items, removed) => asSet(keepIf(items, removed, false))),
  setunion: variadic([toSet], toSet, (first, others) => asSet([first, ...others].flat())),
  sort: fixed([toArray], (items) => asList(items.map(asText).sort(compareText))),
  toset: fixed([orNull(toArray)], (items) => items && asSet(items)),
  transpose: fixed([toObject], (object) => {
    const keysOf = new Map<string, TemplateValue[]>();
    for (const [key, items] of sortedEntries(object)) {
      for (const name of toArray(items).map(asText)) {
        if (!keysOf.get(name)?.push(key)) keysOf.set(name, asList([key]));
      }
    }
    return Object.fromEntries(keysOf);
  }),
};

function toCountable(value: TemplateValue): string | TemplateObject | TemplateValue[] {
  return typeof value === 'string' || isObject(value) ? value : toArray(value);
}

function toList(value: TemplateValue): TemplateValue[] {
  return asList(unify(toArray(value)));
}

function toSet(value: TemplateValue): TemplateValue[] {
  return asSet(toArray(value));
}

function sameKind(original: readonly TemplateValue[], items: TemplateValue[]): TemplateValue[] {
  return kindOf(original) === 'tuple' ? items : asList(items);
}

function isTrue(value: TemplateValue): boolean {
  return value !== null && toBoolean(value);
}

function flatten(items: readonly TemplateValue[]): TemplateValue[] {
  return items.flatMap((item) =>
    Array.isArray(item) || item instanceof Unknown ? flatten(toArray(item)) : [item],
  );
}

function keepIf(items: TemplateValue[], others: TemplateValue[], shared: boolean): TemplateValue[] {
  const unified = unify([...items, ...others]);
  const members = new Set(unified.slice(items.length));
  return unified.slice(0, items.length).filter((item) => members.has(item) === shared);
}

function zip(keys: readonly string[], values: readonly TemplateValue[]): TemplateObject {
  return Object.fromEntries(keys.map((key, index) => [key, values[index] ?? null]));
}

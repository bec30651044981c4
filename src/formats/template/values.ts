import { groupBy } from '../groups.ts';
import { isRecord } from '../path.ts';
import { invalid, unsupported } from './faults.ts';
import type { TemplateObject, TemplateValue } from './types.ts';
import { Unknown } from './unknown.ts';

const numeral = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
/** The decimal digits that a double is sure to hold. Terraform's numbers hold about 150. */
const sureDigits = 15;

/** An array is a tuple unless noted here. The kinds are never equal, and a set's keys are its values. */
const kinds = new WeakMap<readonly TemplateValue[], 'list' | 'set'>();

export function asList(items: TemplateValue[]): TemplateValue[] {
  kinds.set(items, 'list');
  return items;
}

export function asSet(items: readonly TemplateValue[]): TemplateValue[] {
  if (items.some((item) => typeof item === 'object')) unsupported('a set of lists, objects or nulls');
  const members = [...new Set(unify(items))].sort((a, b) =>
    typeof a === 'string' ? compareText(a, asText(b)) : Number(a) - Number(b),
  );
  kinds.set(members, 'set');
  return members;
}

export function kindOf(items: readonly TemplateValue[]): 'tuple' | 'list' | 'set' {
  return kinds.get(items) ?? 'tuple';
}

/** `items`, as the same kind of collection as `original`. */
export function withKindOf(original: readonly TemplateValue[], items: TemplateValue[]): TemplateValue[] {
  const kind = kinds.get(original);
  if (kind) kinds.set(items, kind);
  return items;
}

export function isObject(value: TemplateValue): value is TemplateObject {
  return isRecord(value) && !(value instanceof Unknown);
}

function describe(value: TemplateValue): string {
  if (value === null) return 'null';
  if (value instanceof Unknown) return 'a value that only Terraform knows';
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'an object';
  return typeof value === 'string' ? `the text ${JSON.stringify(value.slice(0, 40))}` : String(value);
}

export function asText(value: TemplateValue): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'boolean') return String(value);
  if (typeof value === 'number') return numberText(value);
  const hint = value === null ? '' : ' Turn it into text with `join` or `jsonencode`.';
  return invalid(`Text is needed here, not ${describe(value)}.${hint}`);
}

export function toNumber(value: TemplateValue): number {
  if (typeof value === 'number') return value;
  if (typeof value === 'string' && numeral.test(value)) return Number(value);
  return invalid(`A number is needed here, not ${describe(value)}.`);
}

export function toInteger(value: TemplateValue): number {
  const number = toNumber(value);
  return Number.isInteger(number) ? number : invalid(`A whole number is needed here, not ${number}.`);
}

export function toBoolean(value: TemplateValue): boolean {
  if (value === true || value === 'true' || value === '1') return true;
  if (value === false || value === 'false' || value === '0') return false;
  return invalid(`True or false is needed here, not ${describe(value)}.`);
}

export function toArray(value: TemplateValue): TemplateValue[] {
  return Array.isArray(value) ? value : invalid(`A list is needed here, not ${describe(value)}.`);
}

export function toSequence(value: TemplateValue): TemplateValue[] {
  const items = toArray(value);
  return kindOf(items) === 'set' ? invalid('A set has no order. Turn it into a list with `tolist`.') : items;
}

export function toObject(value: TemplateValue): TemplateObject {
  return isObject(value) ? value : invalid(`An object is needed here, not ${describe(value)}.`);
}

function numberText(number: number): string {
  if (Number.isSafeInteger(number)) return Object.is(number, -0) ? '-0' : String(number);
  if (!(Math.abs(number) < 2 ** 53) || Number(number.toPrecision(sureDigits)) !== number) {
    unsupported(`every digit of ${number}`);
  }
  const [digits = '', exponent] = String(Math.abs(number)).split('e-');
  const plain = exponent ? `0.${'0'.repeat(Number(exponent) - 1)}${digits.replace('.', '')}` : digits;
  return number < 0 ? `-${plain}` : plain;
}

/** Brings values to one type, as a list's items and a conditional's results must have. */
export function unify(values: readonly TemplateValue[]): TemplateValue[] {
  if (values.some((value) => value instanceof Unknown)) {
    const known = unify(values.map((value) => (value instanceof Unknown ? null : value)));
    return values.map((value, at) => (value instanceof Unknown ? value : (known[at] ?? null)));
  }
  const types = new Set(values.filter((value) => value !== null).map(typeOf));
  if (types.size === 1 && (types.has('list') || types.has('object'))) return unifyCollections(values);
  if (types.size <= 1) return [...values];
  if (types.has('string') && !types.has('list') && !types.has('object')) {
    return values.map((value) => (value === null ? null : asText(value)));
  }
  return invalid(`These values must be of one type, not ${[...types].join(' and ')}.`);
}

/** Collections of one shape are unified part by part. Otherwise all their parts get one type. */
function unifyCollections(values: readonly TemplateValue[]): TemplateValue[] {
  const parts = values.map((value) => (isObject(value) ? sortedEntries(value) : Object.entries(value ?? [])));
  const shapes = new Set(
    parts.filter((_, at) => values[at] !== null).map((entries) => entries.map(([key]) => key).join('\0')),
  );
  const keepsShape =
    shapes.size === 1 && values.every((value) => !Array.isArray(value) || kindOf(value) === 'tuple');
  const columns = groupBy(parts.flat(), ([key]) => (keepsShape ? key : ''));
  for (const column of columns.values()) {
    const unified = unify(column.map(([, part]) => part));
    for (const [at, entry] of column.entries()) entry[1] = unified[at] ?? null;
  }
  return values.map((value, at) => {
    const entries = parts[at] ?? [];
    if (!Array.isArray(value)) return value === null ? null : Object.fromEntries(entries);
    const items = entries.map(([, item]) => item);
    return kindOf(value) === 'set' ? asSet(items) : keepsShape ? items : asList(items);
  });
}

function typeOf(value: TemplateValue): string {
  return Array.isArray(value) ? 'list' : typeof value;
}

export function equals(a: TemplateValue | undefined, b: TemplateValue | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return kindOf(a) === kindOf(b) && a.length === b.length && a.every((item, at) => equals(item, b[at]));
  }
  if (a === undefined || b === undefined || !isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equals(a[key], own(b, key)));
}

export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Go's order, by code point. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function sortedEntries(object: TemplateObject): [string, TemplateValue][] {
  return Object.entries(object).sort(([a], [b]) => compareText(a, b));
}

/** The keys and values that a `for` visits. */
export function loopEntries(collection: TemplateValue): [TemplateValue, TemplateValue][] {
  if (isObject(collection)) return sortedEntries(collection);
  if (!Array.isArray(collection)) invalid(`\`for\` needs a list or an object, not ${describe(collection)}.`);
  const isSet = kindOf(collection) === 'set';
  return collection.map((value, index) => [isSet ? value : index, value]);
}

export function lookUp(collection: TemplateValue, key: TemplateValue): TemplateValue {
  if (typeof collection !== 'object' || collection === null) {
    invalid(`Only a list or an object has parts to look up, and this is ${describe(collection)}.`);
  }
  const found = isObject(collection) ? own(collection, asText(key)) : toSequence(collection)[toInteger(key)];
  if (found !== undefined) return found;
  return isObject(collection)
    ? invalid(`This object has no \`${asText(key)}\`.`)
    : invalid(`There is no item ${asText(key)} in a list of ${toArray(collection).length}. The first is 0.`);
}

/** Terraform counts text in what a reader sees as characters. */
export function characters(text: string): string[] {
  if (!/[^\n\t -\u02ff]/.test(text)) return text.split('');
  // Segmenting takes time that grows with the square of the length.
  if (text.length > 1000) unsupported('the characters of so long a text');
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}

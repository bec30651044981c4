import { type ExpressionNode, plainText } from '../hcl/ast.ts';
import { argumentsOf, entriesOf, itemsOf } from '../hcl/values.ts';
import { Fault, invalid } from '../template/faults.ts';
import { markedText, placeholderNumber, placeholderText } from '../template/placeholders.ts';
import type { TemplateValue } from '../template/types.ts';
import { dependingOn, Unknown, unknownIn } from '../template/unknown.ts';
import {
  asList,
  asSet,
  asText,
  own,
  toArray,
  toBoolean,
  toNumber,
  toObject,
  unify,
} from '../template/values.ts';

/** A variable's type constraint. */
export type Type =
  | { kind: 'any' | 'string' | 'number' | 'bool' }
  | { kind: 'list' | 'set' | 'map'; item: Type }
  | { kind: 'tuple'; items: Type[] }
  | { kind: 'object'; attributes: Attribute[] };

interface Attribute {
  name: string;
  type: Type;
  /** Set where it is optional: null, unless it has a default. */
  fallback?: TemplateValue;
}

const anyType: Type = { kind: 'any' };

/** `evaluate` gives the defaults of optional attributes. Terraform 0.11's quoted types are read too. */
export function readType(
  node: ExpressionNode | undefined,
  evaluate: (node: ExpressionNode) => TemplateValue,
): Type {
  const read = (inner: ExpressionNode | undefined): Type => readType(inner, evaluate);
  if (!node) return anyType;
  const kind = node.type === 'variable' || node.type === 'call' ? node.name : plainText(node);
  const [inner] = node.type === 'call' ? node.args : [];
  if (kind === 'string' || kind === 'number' || kind === 'bool') return { kind };
  if (kind === 'list' || kind === 'set' || kind === 'map') return { kind, item: read(inner) };
  if (kind === 'tuple' && inner) return { kind, items: (itemsOf(inner) ?? []).map(read) };
  if (kind !== 'object' || !inner) return anyType;
  const attributes = (entriesOf(inner) ?? []).map(({ name, value }): Attribute => {
    const [type, fallback] = argumentsOf(value, 'optional') ?? [];
    return type
      ? { name, type: read(type), fallback: fallback ? evaluate(fallback) : null }
      : { name, type: read(value) };
  });
  return { kind, attributes };
}

/** A value as a variable of this type holds it. An unknown one gets the type's shape. */
export function convert(value: TemplateValue, type: Type, samples: Samples = {}): TemplateValue {
  const inner = (part: TemplateValue, partType: Type): TemplateValue => convert(part, partType, samples);
  if (value instanceof Unknown) return convertUnknown(value, type, samples);
  if (value === null) return null;
  switch (type.kind) {
    case 'any':
      return value;
    case 'string':
      return asText(value);
    case 'number':
      return toNumber(value);
    case 'bool':
      return toBoolean(value);
    case 'list':
      return asList(unify(toArray(value).map((item) => inner(item, type.item))));
    case 'set':
      return toSet(toArray(value).map((item) => inner(item, type.item)));
    case 'map': {
      const entries = Object.entries(toObject(value));
      const items = unify(entries.map(([, item]) => inner(item, type.item)));
      return Object.fromEntries(entries.map(([key], at) => [key, items[at] ?? null]));
    }
    case 'tuple':
      if (toArray(value).length !== type.items.length)
        invalid(`A list of ${type.items.length} is needed here.`);
      return toArray(value).map((item, at) => inner(item, type.items[at] ?? anyType));
    case 'object': {
      const entries = type.attributes.map(({ name, type: partType, fallback }) => {
        const given = own(toObject(value), name);
        if (given === undefined && fallback === undefined) invalid(`The attribute \`${name}\` is missing.`);
        return [name, inner(given ?? fallback ?? null, partType)];
      });
      return Object.fromEntries(entries);
    }
  }
}

/** A type on one line, without its attributes' defaults. */
export function typeText(type: Type): string {
  if ('item' in type) return `${type.kind}(${typeText(type.item)})`;
  if (type.kind === 'tuple') return `tuple([${type.items.map(typeText).join(', ')}])`;
  if (type.kind !== 'object') return type.kind;
  const attributes = type.attributes.map(
    ({ name, type, fallback }) =>
      `${name} = ${fallback === undefined ? typeText(type) : `optional(${typeText(type)})`}`,
  );
  return `object({ ${attributes.join(', ')} })`;
}

/** Text that is typed as the sample of a list is its one item. */
export function asSampleOf({ kind }: Type, sample: TemplateValue): TemplateValue {
  return typeof sample === 'string' && (kind === 'list' || kind === 'set') ? [sample] : sample;
}

type Samples = Readonly<Record<string, TemplateValue>>;

/** Unknown members may turn out equal, and sort anywhere. */
function toSet(items: TemplateValue[]): TemplateValue {
  const unknown = unknownIn(items);
  return unknown ? dependingOn(unknown, asList(items)) : asSet(items);
}

function convertUnknown(unknown: Unknown, type: Type, samples: Samples): TemplateValue {
  const sample = unknown.isSource ? own(samples, unknown.name) : undefined;
  if (sample !== undefined) return convert(asSampleOf(type, sample), type, samples);
  if (unknown.standIn !== undefined) {
    try {
      return dependingOn(unknown, convert(unknown.standIn, type, samples));
    } catch (fault) {
      // The guess was of the wrong shape, and the type makes a better one.
      if (!(fault instanceof Fault)) throw fault;
    }
  }
  const inner = (part: Unknown, partType: Type): TemplateValue => convertUnknown(part, partType, samples);
  const shaped = (standIn: TemplateValue): Unknown => new Unknown({ ...unknown, standIn });
  switch (type.kind) {
    case 'any':
      return unknown;
    case 'string':
      return shaped(placeholderText(unknown.name));
    case 'number':
      return shaped(placeholderNumber(unknown.name));
    case 'bool':
      return shaped(true);
    case 'list':
    case 'set':
      return shaped(asList([inner(unknown.anyItem(), type.item)]));
    case 'map':
      return shaped({ [markedText(unknown.name)]: inner(unknown.anyItem('value'), type.item) });
    case 'tuple':
      return type.items.map((item, at) => inner(unknown.part(at), item));
    case 'object':
      return Object.fromEntries(
        type.attributes.map(({ name, type: part }) => [name, inner(unknown.part(name), part)]),
      );
  }
}

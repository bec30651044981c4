import type { Diagnostic } from '../diagnostic.ts';
import type { TemplateObject, TemplateValue } from './types.ts';

/** Causes are only listed to the user, so a value that has very many keeps the first of them. */
const maxCauses = 50;

/** A value that is missing at its source, such as a resource's attribute or a variable with no default. */
export interface Cause {
  /** The code that refers to it. A sample of this name gives it a value. */
  name: string;
  /** Set where it is missing because its code is at fault. */
  problem?: Diagnostic;
}

interface UnknownParts {
  name: string;
  causes: readonly Cause[];
  standIn?: TemplateValue;
  isSource?: boolean;
  attributes?: TemplateObject;
}

/**
 * A value that only Terraform can know. It flows through expressions, and whatever depends on it is unknown too.
 * A list or an object can be known while some of its parts aren't.
 */
export class Unknown {
  /** What its placeholder is named after. */
  readonly name: string;
  readonly causes: readonly Cause[];
  /** What a preview takes it for, where its type or its code says. Never an `Unknown` itself, but may hold some. */
  readonly standIn?: TemplateValue;
  /** It is the very value that `name` refers to, not one worked out from it. */
  readonly isSource: boolean;
  /** Those of a resource's attributes that are known all the same. */
  readonly attributes?: TemplateObject;

  constructor({ name, causes, standIn, isSource = false, attributes }: UnknownParts) {
    this.name = name;
    this.causes = causes;
    this.standIn = standIn;
    this.isSource = isSource;
    this.attributes = attributes;
  }

  static named(name: string, standIn?: TemplateValue): Unknown {
    return new Unknown({ name, causes: [{ name }], standIn, isSource: true });
  }

  /** One of its attributes or items. */
  part(key: string | number): Unknown {
    const name = this.name + stepTo(key);
    return this.isSource ? Unknown.named(name) : new Unknown({ name, causes: this.causes });
  }

  /** The item that a preview's loop visits. A sample is still given for the whole. */
  anyItem(key: string | number = 0): Unknown {
    return new Unknown({ name: this.name + stepTo(key), causes: this.causes });
  }
}

/** `.name`, `["some key"]` or `[0]`. */
export function stepTo(key: string | number): string {
  return typeof key === 'string' && /^[A-Za-z_][\w-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** `value`, which holds only if `unknown` is what it was taken for. Without a value, nothing is known of the shape. */
export function dependingOn(unknown: Unknown, value?: TemplateValue): Unknown {
  if (!(value instanceof Unknown))
    return new Unknown({ name: unknown.name, causes: unknown.causes, standIn: value });
  const { name, causes, standIn, attributes } = value;
  const known = Object.entries(attributes ?? {}).map(([key, part]) => [key, dependingOn(unknown, part)]);
  return new Unknown({
    name,
    causes: joinCauses(unknown.causes, causes),
    standIn,
    attributes: attributes && Object.fromEntries(known),
  });
}

/** One unknown, with the causes of both. */
export function bothUnknown(first: Unknown | undefined, second: Unknown): Unknown {
  return first ? new Unknown({ name: first.name, causes: joinCauses(first.causes, second.causes) }) : second;
}

function joinCauses(first: readonly Cause[], second: readonly Cause[]): readonly Cause[] {
  if (first === second || first.length >= maxCauses) return first;
  const added = second.filter(({ name }) => !first.some((cause) => cause.name === name));
  return added.length === 0 ? first : [...first, ...added].slice(0, maxCauses);
}

const searched = new WeakMap<object, Unknown | undefined>();

/** All that is unknown in a value, however deep, as one. */
export function unknownIn(value: TemplateValue): Unknown | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (value instanceof Unknown) return value;
  if (searched.has(value)) return searched.get(value);
  const found = unknownAmong(Object.values(value));
  searched.set(value, found);
  return found;
}

export function unknownAmong(values: readonly TemplateValue[]): Unknown | undefined {
  let found: Unknown | undefined;
  for (const value of values) {
    const unknown = unknownIn(value);
    if (unknown) found = bothUnknown(found, unknown);
  }
  return found;
}

import type { Expression, Interpolated } from '../expression.ts';
import type { Path } from '../path.ts';
import type { YamlTree } from '../yaml/tree.ts';

/** Terraform 0.11 wants expressions inside `"${…}"`; `current` is 0.12 onwards, and OpenTofu. */
export type HclSyntax = 'current' | '0.11';

/** HCL to be written. Strings are literals, and are always escaped; multi-line ones become heredocs. */
export type HclValue = string | number | boolean | Expression | Interpolated | HclList | HclObject | HclCall;

export interface HclList {
  items: { value: HclValue; field?: Path }[];
}

export interface HclObject {
  entries: { key: string; value: HclValue; field?: Path }[];
}

export interface HclCall {
  call: string;
  args: HclValue[];
}

export interface HclFile {
  path: string;
  syntax: HclSyntax;
  body: HclItem[];
}

export type HclItem = HclAttribute | HclBlock | HclComment | HclBlank | HclRaw;

export interface HclAttribute {
  type: 'attribute';
  name: string;
  value: HclValue;
  field?: Path;
  /** The tree that `value` is the text of. Such a string is patched as YAML, and so keeps its comments. */
  yaml?: YamlTree;
  /** The user's text wins: a change is carried over only where the text still has the old value. */
  wiring?: boolean;
  /** The object may have entries of the user's own, so it is added to, and stays while it has any. */
  shared?: boolean;
  /** Written only where the text has none of its own. */
  yields?: boolean;
}

export interface HclBlock {
  type: 'block';
  name: string;
  labels: string[];
  body: HclItem[];
  field?: Path;
  /** The field that gives the last label. */
  labelField?: Path;
  /** The rows that it is repeated for, or what else it follows, where `field` doesn't say. */
  rows?: Path[];
  /** The attribute that tells it from its siblings, such as an `env` block's `name`. */
  key?: string;
  /** There can be only one, so one that the text has already is added to. */
  shared?: boolean;
  /** Blocks with one part keep their text when their type changes, or when they are wrapped or unwrapped. */
  part?: string;
  /** Never written, but patched where the text has it. */
  unwritten?: boolean;
}

export interface HclComment {
  type: 'comment';
  text: string;
}

/** Asks for an empty line. The writer drops those that would double up or touch a brace. */
export interface HclBlank {
  type: 'blank';
}

/** The user's own HCL, written as it is. */
export interface HclRaw {
  type: 'raw';
  source: string;
  field?: Path;
}

/** Lets a renderer write `condition && block(…)` and pass unset values straight through. */
export type HclItems = readonly (HclItem | undefined | false)[];

export const blank: HclBlank = { type: 'blank' };

export function body(items: HclItems): HclItem[] {
  return items.filter((item): item is HclItem => Boolean(item));
}

export function attribute(name: string, value: HclValue | undefined, field?: Path): HclAttribute | undefined {
  return value === undefined ? undefined : { type: 'attribute', name, value, field };
}

export function block(name: string, labels: string[], items: HclItems, field?: Path): HclBlock {
  return { type: 'block', name, labels, body: body(items), field };
}

export function comment(text: string): HclComment {
  return { type: 'comment', text };
}

export function expr(source: string): Expression {
  return { expr: source };
}

export function call(name: string, ...args: HclValue[]): HclCall {
  return { call: name, args };
}

/** With `field`, each item is tied to that list field's row. */
export function tuple(values: readonly HclValue[], field?: Path): HclList {
  return { items: values.map((value, index) => ({ value, field: field && [...field, index] })) };
}

export function object(entries: Record<string, HclValue | undefined>): HclObject {
  return {
    entries: Object.entries(entries).flatMap(([key, value]) => (value === undefined ? [] : [{ key, value }])),
  };
}

import type { z } from 'zod';
import type { Expression, Interpolated } from '../formats/expression.ts';
import type {
  CodeOptions,
  Field,
  FieldOptions,
  GroupField,
  GroupOptions,
  ListOptions,
  NumberOptions,
  SelectOptions,
  TextOptions,
} from './field.ts';

declare const valueType: unique symbol;

/** A field, with the type of its value. That exists only for the type checker. */
export type FieldSchema<Value> = Field & { readonly [valueType]?: Value };
export type GroupSchema<Value> = GroupField & { readonly [valueType]?: Value };

export type ValueOf<Schema extends FieldSchema<unknown>> = NonNullable<Schema[typeof valueType]>;

type Allowing<Options, Code> = Options extends { expression: true } ? Code : never;
type Text<Options> = string | Allowing<Options, Expression | Interpolated>;
type Numeric<Options> = Options extends { orText: z.ZodType } ? number | string : number;
type Shape = Record<string, FieldSchema<unknown>>;
/** Every child is optional, since a half-filled form still renders. */
type GroupValue<Children extends Shape> = { [Key in keyof Children]?: ValueOf<Children[Key]> };

export function text<const Options extends TextOptions>(options: Options): FieldSchema<Text<Options>> {
  return { ...options, control: 'text' };
}

export function code<const Options extends CodeOptions>(options: Options): FieldSchema<Text<Options>> {
  return { ...options, control: 'code' };
}

export function number<const Options extends NumberOptions>(
  options: Options,
): FieldSchema<Numeric<Options> | Allowing<Options, Expression>> {
  return { ...options, control: 'number' };
}

/** Unix permissions, held as a number and shown in octal. */
export function mode(options: NumberOptions): FieldSchema<number> {
  return { ...options, control: 'mode' };
}

export function toggle<const Options extends FieldOptions>(
  options: Options,
): FieldSchema<boolean | Allowing<Options, Expression>> {
  return { ...options, control: 'toggle' };
}

export function select<const Choice extends string, const Options extends SelectOptions>(
  choices: readonly Choice[],
  options: Options,
): FieldSchema<Choice | Allowing<Options, Expression>> {
  return { ...options, control: 'select', options: choices };
}

export function list<Item, const Options extends ListOptions>(
  item: FieldSchema<Item>,
  options: Options,
): FieldSchema<Item[] | Allowing<Options, Expression>> {
  return { ...options, control: 'list', item };
}

export type MapRow<Value> = { key?: string; value?: Value };

export function map<Value, const Options extends FieldOptions>(
  key: Omit<TextOptions, 'expression'>,
  value: FieldSchema<Value>,
  options: Options,
): FieldSchema<MapRow<Value>[] | Allowing<Options, Expression>> {
  const row = group({ key: text({ ...key, required: true }), value }, { label: 'Entry' });
  return { ...options, control: 'map', item: row };
}

export function group<Children extends Shape>(
  children: Children,
  options: GroupOptions<GroupValue<Children>>,
): GroupSchema<GroupValue<Children>> {
  return { ...(options as GroupOptions), control: 'group', children };
}

/** The same field with some options changed, for a schema that is used in several places. */
export function variant<Schema extends Field>(
  schema: Schema,
  changes: Partial<FieldOptions & Pick<TextOptions, 'check'>>,
): Schema {
  return { ...schema, ...changes };
}

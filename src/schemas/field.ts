import { z } from 'zod';
import type { Diagnostic } from '../formats/diagnostic.ts';
import type { Values } from '../formats/path.ts';
import { rememberEach } from '../formats/remember.ts';

// Compiling validators needs `eval`, which the content security policy forbids.
z.config({ jitless: true });

/** What decides which fields exist at one place in a form. A group can change it for its children. */
export interface Scope {
  target: string;
  /** Text here is Terraform template source, and any other scalar may be an expression. */
  template?: boolean;
  /** The file whose text is edited here. */
  file?: EditedFile;
}

/** By its path on the machine, by its unit's name, or by its path among the local files. */
export type EditedFile = { path: string } | { unit: string; isDropin?: true } | { local: string };

export interface FieldOptions {
  label: string;
  help?: string;
  /** What the consuming tool does when this is unset. Shown as a placeholder, never written. */
  default?: string | number | boolean;
  /** A placeholder for a field that has no default. */
  example?: string;
  /** Always, or on the listed targets. */
  required?: boolean | readonly string[];
  /** The targets that have this field; all, if left out. */
  targets?: readonly string[];
  /** Shown at once. In a group that has common fields, the others wait behind "more". */
  common?: boolean;
  /** Folds neighbours under one heading, without nesting their values. */
  section?: string;
  /** The field may hold a Terraform expression instead of a literal. */
  expression?: boolean;
  /** Hides the field while it is unset and makes no sense beside its siblings. */
  when?(siblings: Values): boolean;
  /** Names a control that the field's kind supplies, in place of the usual one. */
  widget?: string;
}

export interface TextOptions extends FieldOptions {
  check?: z.ZodType<string, string>;
  suggestions?: readonly string[];
  /** Other fields refer to this name, so the kind's `rename` runs when it has changed. */
  renames?: boolean;
  /** It names a file, so a copy of its row gets another. */
  namesFile?: boolean;
  /** A new or moved row takes this from its neighbour. */
  inherited?: boolean;
  /** Worth a warning before it is shared. */
  secret?: boolean;
}

export type CodeLanguage = 'shell' | 'ini' | 'yaml' | 'json' | 'hcl' | 'plaintext';

export interface CodeOptions extends TextOptions {
  language: CodeLanguage;
}

export interface NumberOptions extends FieldOptions {
  /** Any whole number, if left out. */
  check?: z.ZodType<number, number>;
  unit?: string;
  /** Text that it takes too, such as a duration. */
  orText?: z.ZodType<string, string>;
}

export interface SelectOptions extends FieldOptions {
  /** Options that only some targets have. */
  optionTargets?: Readonly<Record<string, readonly string[]>>;
  optionLabels?: Readonly<Record<string, string>>;
  /** Like a target, it decides which other fields exist. */
  decidesFields?: boolean;
}

export interface ListOptions extends FieldOptions {
  /** Child fields whose values make a folded row's title; the first child, if left out. */
  titleKeys?: readonly string[];
  /** A pasted text becomes a row per line, per word, or per argument, which may hold commas. */
  paste?: 'lines' | 'words' | 'arguments';
  /** What a new row starts as. */
  newItem?: unknown;
  /** Ready-made rows, offered beside the empty one. */
  readyMade?: readonly { label: string; value: unknown }[];
}

export interface GroupOptions<Value = Values> extends FieldOptions {
  /** Its presence means something even when empty, so the user adds and removes it. */
  optional?: boolean;
  /** Its fields stand among its neighbours, with no fold of their own. So does a lone required field. */
  inline?: boolean;
  /** Sets of children that exclude each other. The form shows one picker for each set. */
  choices?: readonly { label: string; keys: readonly string[] }[];
  scope?(value: Values, outer: Scope): Scope;
  /** Checks across children, on the values that fit. Paths are relative to the group. */
  rules?(value: Value, scope: Scope): Diagnostic[];
}

export type TextField = TextOptions & { control: 'text' };
export type CodeField = CodeOptions & { control: 'code' };
export type NumberField = NumberOptions & { control: 'number' };
export type ModeField = NumberOptions & { control: 'mode' };
export type ToggleField = FieldOptions & { control: 'toggle' };
export type SelectField = SelectOptions & { control: 'select'; options: readonly string[] };
export type ListField = ListOptions & { control: 'list'; item: Field };
/** Held as a list of `{ key, value }` rows, which keeps their order and allows a half-typed one. */
export type MapField = FieldOptions & { control: 'map'; item: GroupField };
export type GroupField = GroupOptions & { control: 'group'; children: Readonly<Record<string, Field>> };

export type LeafField = TextField | CodeField | NumberField | ModeField | ToggleField | SelectField;
export type Field = LeafField | ListField | MapField | GroupField;

export function groupOf(field: Field): GroupField {
  if (field.control !== 'group') throw new Error(`"${field.label}" is not a group.`);
  return field;
}

export function isLeaf(field: Field): field is LeafField {
  return field.control !== 'group' && field.control !== 'list' && field.control !== 'map';
}

export function existsIn(field: Field, { target }: Scope): boolean {
  return field.targets?.includes(target) ?? true;
}

export function isRequired({ required = false }: Field, { target }: Scope): boolean {
  return typeof required === 'boolean' ? required : required.includes(target);
}

export function optionsIn(field: SelectField, { target }: Scope): string[] {
  return field.options.filter((option) => field.optionTargets?.[option]?.includes(target) ?? true);
}

/** Kept for each group, since every walk of its values asks again. */
export const childrenOf = rememberEach((group: GroupField) => Object.entries(group.children));

export function childOf(group: GroupField, key: string): Field | undefined {
  return Object.hasOwn(group.children, key) ? group.children[key] : undefined;
}

/** The value of a row that the user has added but not filled in. */
export function blankValue(field: Field): unknown {
  if (field.control === 'group') return {};
  if (field.control === 'list' || field.control === 'map') return [];
  if (field.control === 'number' || field.control === 'mode') return 0;
  return field.control === 'toggle' ? false : '';
}

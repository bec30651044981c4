import type { Effect } from '../../formats/diagnostic.ts';
import type { Range } from '../../formats/spans.ts';
import type { Splice } from '../../formats/splice.ts';
import { wordList } from '../../formats/word-list.ts';
import type { IniSyntax } from './ini.ts';

export type Syntax = IniSyntax | 'environment' | 'toml' | 'json';

/** What a kind of file on a machine may hold. This one table drives checks, completion, hover and editing. */
export interface Language {
  name: string;
  syntax: Syntax;
  /** The program that reads it, as a message names it. */
  reader: string;
  /** What follows when that program refuses the whole file. */
  refusal: { effect: Effect; outcome: string };
  /** Keys that stand under no header are in the section `''`. */
  sections: ReadonlyMap<string, Section>;
  /** Sections that only related kinds of file have, each with the kind that has it. */
  foreignSections?: ReadonlyMap<string, string>;
  /** A drop-in, which needn't be complete. */
  isFragment?: true;
  /** Who reads it isn't known, so it may be in a dialect with comments, or hold several values. */
  isLoose?: true;
}

export interface Section {
  help?: string;
  manual?: string;
  keys: ReadonlyMap<string, Key>;
  /** The file is refused without one key from each of these groups. */
  needs?: readonly (readonly string[])[];
  /** Names that people bring from other tools, and the key that does the job. */
  mistakenKeys?: Readonly<Record<string, string>>;
  /** Keys that have no place in this kind of file, and where they do belong. */
  foreignKeys?: { names: RegExp; home: string };
  /** An unknown key has the whole file refused. */
  refusesUnknownKeys?: true;
  /** Any number may follow these keys, as in `address1`. */
  numberedKeys?: RegExp;
  /** An old or long name of another section, which completion leaves out. */
  isAlias?: true;
  /** It may stand many times, each for one route, say. */
  repeats?: true;
}

export interface Key {
  type: ValueType;
  /** The keys that most files use have help, and come first in completion. */
  help?: string;
  /** Still read, but no longer offered. */
  isObsolete?: true;
}

export interface ValueType {
  /** Ends the sentence "It takes …". */
  takes?: string;
  /** Offered by completion. */
  options?: readonly string[];
  /** It is given no empty value. Without it, anything goes. */
  check?(value: string): Fault | undefined;
  /** Each line adds to a list. Otherwise the last line wins. */
  repeats?: true;
  /** The value is split into words, with quotes and escapes. */
  hasWords?: true;
  /** It ends up in a command line, where systemd replaces `$NAME`. */
  expandsVariables?: true;
  /** systemd replaces `%n` and the like in it. */
  expandsSpecifiers?: true;
}

/** What is wrong with a value. With nothing set: it isn't what the type takes, and is ignored. */
export interface Fault {
  code?: ProblemCode;
  /** The characters at fault, in the value. */
  part?: Range;
  reason?: string;
  /** It has the whole file refused. */
  isFatal?: boolean;
  /** What comes of it, where the line is neither refused nor ignored. */
  outcome?: string;
  /** What should stand in place of `part`. */
  instead?: string;
  isGuess?: boolean;
  /** A fix that is more than `instead`, in the value's offsets. */
  fix?: TextFix;
}

export type ProblemCode =
  | 'file-syntax'
  | 'misspelt-setting'
  | 'misplaced-setting'
  | 'invalid-setting'
  | 'trailing-comment'
  | 'shell-syntax'
  | 'unescaped-percent';

export interface TextFix {
  title: string;
  splices: Splice[];
  guess?: boolean;
}

/** A mistake that one file's text shows by itself. */
export interface Problem extends Range {
  code: ProblemCode;
  message: string;
  effect: Effect;
  fix?: TextFix;
  /** The setting that the file was meant to have, and lacks because of this. */
  loses?: { section: string; key?: string };
}

export const anyText: ValueType = {};

export function key(type: ValueType, help: string): Key {
  return { type, help };
}

/** Keys of one type that few files use, by their names. */
export function rare(type: ValueType, names: string): Record<string, Key> {
  return Object.fromEntries(wordList(names).map((name) => [name, { type }]));
}

export function obsolete(names: string, type = anyText): Record<string, Key> {
  return Object.fromEntries(wordList(names).map((name) => [name, { type, isObsolete: true }]));
}

export function section(keys: Record<string, Key>, more: Omit<Section, 'keys'> = {}): Section {
  return { keys: new Map(Object.entries(keys)), ...more };
}

/** Sections that we know by name only, so any key may stand in them. */
export function openSections(names: string): Record<string, Section> {
  return Object.fromEntries(wordList(names).map((name) => [name, section({})]));
}

export function keyIn(section: Section | undefined, name: string): Key | undefined {
  const stem = section?.numberedKeys?.exec(name)?.[1];
  return section?.keys.get(name) ?? (stem ? section?.keys.get(`${stem}1`) : undefined);
}

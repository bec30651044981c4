import { lineEnd, lineStart } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { settingsIn } from './choose.ts';
import { type Ini, keyRange, parseIni, valueRange } from './ini.ts';
import { type Key, keyIn, type Language, type Section } from './language.ts';
import { parseToml } from './toml.ts';

/** What the table says of a key or a section. Code stands in `backticks`. */
export interface Help {
  title: string;
  paragraphs: string[];
}

export interface Suggestion {
  label: string;
  insert: string;
  help?: Help;
  /** A value is typed next, and there are some to offer. */
  leadsOn?: boolean;
}

/** Suggestions, the most used first, and the characters that one would replace. */
export interface Suggestions extends Range {
  typed: string;
  items: Suggestion[];
}

export interface Token extends Range {
  kind: 'comment' | 'section' | 'key' | 'variable';
}

/** What can be typed at an offset. The text needn't parse, so this goes by its lines alone. */
export function suggestionsAt(language: Language, text: string, offset: number): Suggestions | undefined {
  const start = lineStart(text, offset);
  const [before, after] = [text.slice(start, offset), text.slice(offset, lineEnd(text, offset))];
  if (/\\\r?\n$/.test(text.slice(Math.max(start - 3, 0), start))) return undefined;
  const offer = (typed: string, rest: RegExp, items: Suggestion[]): Suggestions | undefined =>
    items.length > 0
      ? { from: offset - typed.length, to: offset + (rest.exec(after)?.[0].length ?? 0), typed, items }
      : undefined;

  const header = /^\s*(\[[[\w.-]*)$/.exec(before)?.[1];
  if (header) return offer(header, /^[\w.-]*\]*/, sectionSuggestions(language, text));
  const { name, body } = sectionAround(text, start);
  const section = language.sections.get(name);
  const [, word, value] = /^\s*([\w-]*)(?:\s*=\s*(.*))?$/.exec(before) ?? [];
  if (word === undefined) return undefined;
  if (value !== undefined) {
    const { options = [], repeats } = keyIn(section, word)?.type ?? {};
    const typed =
      repeats && !options.some((option) => option.includes(' '))
        ? value.slice(value.lastIndexOf(' ') + 1)
        : value;
    return offer(
      typed,
      /^\S*/,
      options.map((label) => ({ label, insert: label })),
    );
  }
  const hasValue = /^[\w-]*\s*=/.test(after);
  const equals = hasValue ? '' : language.syntax === 'toml' ? ' = ' : '=';
  const keys = [...(section?.keys ?? [])]
    .filter(
      ([key, { isObsolete, type }]) =>
        !isObsolete && (type.repeats || !new RegExp(`^\\s*${key}\\s*=`, 'm').test(body)),
    )
    .sort(([, a], [, b]) => Number(!a.help) - Number(!b.help))
    .map(([label, key]) => ({
      label,
      insert: label + equals,
      help: keyHelp(label, key, section),
      leadsOn: !hasValue && key.type.options !== undefined,
    }));
  return offer(word, /^[\w-]*/, [
    ...keys,
    ...(word === '' || keys.length === 0 ? sectionSuggestions(language, text) : []),
  ]);
}

function sectionSuggestions({ sections, syntax }: Language, text: string): Suggestion[] {
  return [...sections]
    .filter(([name, { isAlias, repeats }]) => name && !isAlias && (repeats || !text.includes(`[${name}]`)))
    .sort(([, a], [, b]) => Number(!a.help) - Number(!b.help))
    .map(([name, section]) => {
      const label = syntax === 'toml' && section.repeats ? `[[${name}]]` : `[${name}]`;
      return { label, insert: label, help: sectionHelp(name, section) };
    });
}

const headerLine = /^[ \t]*\[+([^[\]\n]*)\]/gm;

/** The section that a line is in, and that section's other lines. */
function sectionAround(text: string, start: number): { name: string; body: string } {
  const headers = [...text.matchAll(headerLine)];
  const [own, next] = [
    headers.findLast(({ index }) => index < start),
    headers.find(({ index }) => index > start),
  ];
  return {
    name: own?.[1] ?? '',
    body: text.slice(own?.index, start) + text.slice(lineEnd(text, start), next?.index),
  };
}

/** Help on the key or section at an offset. */
export function helpAt(language: Language, text: string, offset: number): (Range & Help) | undefined {
  const { headers, settings } = outlineOf(language, text);
  const isAt = ({ from, to }: Range): boolean => from <= offset && offset < to;
  const header = headers.find(isAt);
  const setting = settings.find((one) => isAt(keyRange(one)));
  const section = language.sections.get(header?.name ?? setting?.section ?? '');
  const key = setting && keyIn(section, setting.key);
  const help = header
    ? section && sectionHelp(header.name, section)
    : key && keyHelp(setting.key, key, section);
  const range = header ?? (setting && keyRange(setting));
  return help && range && { from: range.from, to: range.to, ...help };
}

function keyHelp(
  name: string,
  { help, type, isObsolete }: Key,
  section: Section | undefined,
): Help | undefined {
  return helpOf(name, [
    help ?? (isObsolete && 'Left from older releases.'),
    type.takes && `Takes ${type.takes}.`,
    !help && section?.manual && `See ${section.manual}, and the pages that it names.`,
  ]);
}

function sectionHelp(name: string, { help, manual }: Section): Help | undefined {
  return helpOf(`[${name}]`, [help, manual && `See ${manual}.`]);
}

function helpOf(title: string, parts: (string | false | undefined)[]): Help | undefined {
  const paragraphs = parts.filter((part) => typeof part === 'string');
  return paragraphs.length > 0 ? { title, paragraphs } : undefined;
}

/** The parts of a text that get a colour of their own, in order. They are as the machine's program reads them. */
export function tokensIn(language: Language, text: string): Token[] {
  const { headers, settings, comments } = outlineOf(language, text);
  const expansions = settings.flatMap((setting): Range[] => {
    const type = keyIn(language.sections.get(setting.section), setting.key)?.type;
    return [...setting.value.matchAll(/%%|\$\$|%[A-Za-z]|\$\{\w+\}|(?<!\S)\$\w+(?!\S)/g)]
      .filter(([found]) => (found.startsWith('%') ? type?.expandsSpecifiers : type?.expandsVariables))
      .map(({ 0: found, index }) => valueRange(setting, { from: index, to: index + found.length }));
  });
  const as = (kind: Token['kind'], ranges: Range[]): Token[] =>
    ranges.map(({ from, to }) => ({ from, to, kind }));
  return [
    ...as('section', headers),
    ...as('key', settings.map(keyRange)),
    ...as('variable', expansions),
    ...as('comment', comments),
  ].sort((a, b) => a.from - b.from);
}

/** TOML has an error for most of the time that it is typed, and then its lines read much like a keyfile's. */
function outlineOf(language: Language, text: string): Ini {
  const hasError = language.syntax === 'toml' && parseToml(text).error;
  return hasError ? parseIni(text, 'keyfile') : settingsIn(language, text);
}

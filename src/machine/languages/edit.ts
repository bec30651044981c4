import { diffArrays } from 'diff';
import { indentAt, lineEnd, lineStart, newlineOf, nextLine } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { type Splice, spliced } from '../../formats/splice.ts';
import { settingsIn } from './choose.ts';
import { inEffect, type Setting, valueRange } from './ini.ts';
import { keyIn, type Language } from './language.ts';
import { parseToml } from './toml.ts';

/** One key of a file. */
export interface KeyAddress {
  section: string;
  key: string;
  /** Which one, of a section that repeats, such as [Route]. The one after the last is a new one. */
  nth?: number;
}

/** A key's values as they are written: one for each line that counts. `quoting.ts` turns them into text. */
export function readValues(language: Language, text: string, address: KeyAddress): string[] {
  return linesOf(language, text, address).map(({ value }) => value);
}

/**
 * The text with a key set to these values, one on each line; none removes the key.
 * Lines whose values stay aren't touched, and neither are comments, other keys or line ends.
 */
export function withValues(
  language: Language,
  text: string,
  address: KeyAddress,
  values: readonly string[],
): string {
  if (language.syntax === 'toml' && parseToml(text).error)
    throw new Error('TOML that has an error can’t be edited by key.');
  const { section, key, nth } = address;
  // With the line that counts gone, one that it overrode would count again.
  const isRemoval = values.length === 0 && !keyIn(language.sections.get(section), key)?.type.repeats;
  const lines = isRemoval ? allLines(language, text, address) : linesOf(language, text, address);
  const written = (value: string): string => `${key}${language.syntax === 'toml' ? ' = ' : '='}${value}`;
  if (lines.length === 0) {
    if (values.length === 0) return text;
    return spliced(text, [addition(language, text, section, values.map(written), nth)]);
  }

  const splices: Splice[] = [];
  const changes = diffArrays(
    lines.map(({ value }) => value),
    [...values],
  );
  let passed = 0;
  for (const [at, { added, removed, value: items }] of changes.entries()) {
    if (added) {
      // As many as were just removed have taken those lines' places.
      const fresh = items.slice(changes[at - 1]?.removed ? changes[at - 1]?.count : 0).map(written);
      if (fresh.length > 0) splices.push(beside(text, lines, passed, fresh));
      continue;
    }
    const successors = changes[at + 1]?.added ? (changes[at + 1]?.value ?? []) : [];
    for (const [index, line] of removed ? lines.slice(passed, passed + items.length).entries() : []) {
      const insert = successors[index];
      splices.push(insert === undefined ? removal(text, line) : { ...valueRange(line), insert });
    }
    passed += items.length;
  }
  return spliced(text, splices);
}

/** Takes out a setting's lines. */
export function removal(text: string, setting: Setting): Splice {
  const { from, to } = setting;
  if (isInInlineTable(setting)) {
    const start = text.slice(0, from).search(/,\s*$/);
    const comma = /^\s*,\s*/.exec(text.slice(to))?.[0] ?? '';
    return start < 0 ? { from, to: to + comma.length, insert: '' } : { from: start, to, insert: '' };
  }
  return { from: lineStart(text, from), to: nextLine(text, to), insert: '' };
}

/** Adds lines at the end of a section, and the section itself where the text lacks it. */
export function addition(
  language: Language,
  text: string,
  section: string,
  lines: string[],
  nth?: number,
): Splice {
  const { headers, settings } = settingsIn(language, text);
  const named = headers.filter(({ name }) => name === section);
  const header = nth === undefined ? named.at(-1) : named[nth];
  const last =
    settings.findLast((setting) => (header ? setting.header === header : section === '')) ?? header;
  // TOML can also make a table with dotted keys or in braces, and refuses a header for it after that.
  const sibling = named.length > 0 ? undefined : settings.findLast((setting) => setting.section === section);
  if (sibling && isInInlineTable(sibling))
    return { from: sibling.to, to: sibling.to, insert: `, ${lines.join(', ')}` };
  if (sibling) {
    const dotted = text.slice(lineStart(text, sibling.from), sibling.from).trimStart();
    return after(
      text,
      sibling,
      lines.map((line) => dotted + line),
    );
  }
  if (last) return after(text, last, lines);

  const newline = newlineOf(text);
  const isList = language.syntax === 'toml' && language.sections.get(section)?.repeats;
  const block =
    [...(section ? [isList ? `[[${section}]]` : `[${section}]`] : []), ...lines].join(newline) + newline;
  if (section === 'Unit' && headers[0]) {
    const from = lineStart(text, headers[0].from);
    return { from, to: from, insert: block + newline };
  }
  const breaks =
    /\n\r?\n$/.test(text) || text === '' ? 0 : Number(!text.endsWith('\n')) + Number(section !== '');
  return { from: text.length, to: text.length, insert: newline.repeat(breaks) + block };
}

/** New lines after the first `count` of a key's lines. */
function beside(text: string, lines: Setting[], count: number, fresh: string[]): Splice {
  const above = lines[count - 1];
  if (above) return after(text, above, fresh);
  const from = lines[0]?.from ?? 0;
  const separator = newlineOf(text) + indentAt(text, from);
  return { from, to: from, insert: fresh.join(separator) + separator };
}

function after(text: string, { from, to }: Range, lines: string[]): Splice {
  const separator = newlineOf(text) + indentAt(text, from);
  const end = lineEnd(text, to);
  // A blank line closes a value that ends in a backslash, which would swallow the new line.
  const gap = text[end - 1] === '\\' ? newlineOf(text) : '';
  return { from: end, to: end, insert: gap + separator + lines.join(separator) };
}

function isInInlineTable({ header, from }: Setting): boolean {
  return header.from < from && from < header.to;
}

function allLines(language: Language, text: string, { section, key, nth }: KeyAddress): Setting[] {
  const { headers, settings } = settingsIn(language, text);
  const header = headers.filter(({ name }) => name === section)[nth ?? 0];
  return settings.filter(
    (setting) =>
      setting.section === section && setting.key === key && (nth === undefined || setting.header === header),
  );
}

/** The lines of a key that count. */
export function linesOf(language: Language, text: string, address: KeyAddress): Setting[] {
  const all = allLines(language, text, address);
  const repeats = keyIn(language.sections.get(address.section), address.key)?.type.repeats;
  return repeats ? inEffect(all, address.section, address.key) : all.slice(-1);
}

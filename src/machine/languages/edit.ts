import { indentAt, lineEnd, lineStart, newlineOf, nextLine } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import type { Splice } from '../../formats/splice.ts';
import { settingsIn } from './choose.ts';
import { inEffect, type Setting } from './ini.ts';
import { keyIn, type Language } from './language.ts';

/** One key of a file. */
export interface KeyAddress {
  section: string;
  key: string;
  /** Which one, of a section that repeats, such as [Route]. The one after the last is a new one. */
  nth?: number;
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

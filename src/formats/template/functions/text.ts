import { folderOf } from '../../file-path.ts';
import { withoutFinalNewlines } from '../../hcl/values.ts';
import { cleanPath } from '../../unix-path.ts';
import { checkLength, invalid } from '../faults.ts';
import { asList, asText, characters, toArray, toBoolean, toInteger } from '../values.ts';
import { type FunctionTable, fixed, orNull, variadic } from './define.ts';

const outerSpace = /^\p{White_Space}+|(?<!\p{White_Space})\p{White_Space}+$/gu;

export const textFunctions: FunctionTable = {
  basename: fixed([asText], (path) => (path ? (path.split('/').findLast(Boolean) ?? '/') : '.')),
  chomp: fixed([asText], withoutFinalNewlines),
  dirname: fixed([asText], (path) => cleanPath(folderOf(path) || '.')),
  endswith: fixed([asText, asText], (text, suffix) => text.endsWith(suffix)),
  indent: fixed([toInteger, asText], (spaces, text) => {
    if (spaces < 0) invalid("The number of spaces can't be negative.");
    checkLength(spaces);
    return joinText(text.split('\n'), `\n${' '.repeat(spaces)}`);
  }),
  join: variadic([asText, toArray], toArray, (separator, first, others) =>
    joinText([first, ...others].flat().map(asText), separator),
  ),
  lower: fixed([asText], (text) => mapCase(text, (letter) => (letter === 'İ' ? 'i' : letter.toLowerCase()))),
  split: fixed([asText, asText], (separator, text) => asList(separator ? text.split(separator) : [...text])),
  startswith: fixed([asText, asText], (text, prefix) => text.startsWith(prefix)),
  strcontains: fixed([asText, asText], (text, part) => text.includes(part)),
  strrev: fixed([asText], (text) => characters(text).reverse().join('')),
  substr: fixed([asText, toInteger, toInteger], (text, offset, length) =>
    characters(text)
      .slice(offset)
      // Terraform also reads a length of 0 as "the rest" when it counts from the end.
      .slice(0, length < 0 || (length === 0 && offset < 0) ? undefined : length)
      .join(''),
  ),
  title: fixed([asText], (text) => text.replace(/(?<![\w\P{ASCII}])\p{L}/gu, upper)),
  tobool: fixed([orNull(toBoolean)], (value) => value),
  tostring: fixed([orNull(asText)], (value) => value),
  trim: fixed([asText, asText], trim),
  trimprefix: fixed([asText, asText], (text, prefix) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimspace: fixed([asText], (text) => text.replace(outerSpace, '')),
  trimsuffix: fixed([asText, asText], (text, suffix) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  upper: fixed([asText], upper),
};

export function joinText(pieces: readonly string[], separator: string): string {
  checkLength(pieces.reduce((length, piece) => length + piece.length + separator.length, 0));
  return pieces.join(separator);
}

function upper(text: string): string {
  return mapCase(text, (letter) => letter.toUpperCase());
}

/** Go changes case one letter for one, so `ß` stays and `Σ` has no final form. */
function mapCase(text: string, change: (text: string) => string): string {
  return text.replace(/\p{ASCII}+|./gsu, (piece) => {
    const changed = change(piece);
    return changed.length === piece.length ? changed : piece;
  });
}

function trim(text: string, cutset: string): string {
  const cut = new Set(cutset);
  const letters = [...text];
  const stays = (letter: string): boolean => !cut.has(letter);
  return letters.slice(letters.findIndex(stays), letters.findLastIndex(stays) + 1).join('');
}

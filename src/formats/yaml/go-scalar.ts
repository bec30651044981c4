import { resolvePlain } from './scalars.ts';

const lineBreak = /[\n\r\x85\u2028\u2029]/;
/** To Go's emitter that includes emoji, and all else past the first Unicode plane. */
const unprintable = /[^\t\n\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const looksLikeSyntax = /^(---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?]( |$))|:( |$)| #| $/;
const sexagesimal = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/;
const timestamp =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]([01]?\d|2[0-3])(:[0-5]?\d){2}([.,]\d+)?(Z|[-+]\d\d:\d\d)| +([01]?\d|2[0-3])(:[0-5]?\d){2}([.,]\d+)?)?$/;

const escapes = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029'].map((character, at) => [
    character,
    '0abtnvfre"\\N_LP'[at],
  ]),
);

export function hasLineBreak(text: string): boolean {
  return lineBreak.test(text);
}

/** A JSON value as gopkg.in/yaml.v3 writes it outside flow collections. Further lines start in `column`. */
export function goScalar(value: unknown, column: number): string {
  if (typeof value === 'number' || typeof value === 'bigint') return goFloat(Number(value));
  if (typeof value !== 'string') return String(value ?? null);

  const text = value.replace(/\p{Surrogate}/gu, '\ufffd');
  const indented = (lines: string): string =>
    lines.replace(/(?<=[\n\u2028\u2029])(?=[^\n\u2028\u2029])/g, ' '.repeat(column));
  if (unprintable.test(text) || / [\n\u2028\u2029]/.test(text)) return doubleQuoted(text);
  if (text.includes('\n')) {
    if (text.endsWith(' ')) return doubleQuoted(text);
    // A line break at the very start doubles as the end of the header, so Go loses it.
    return blockHeader(text) + indented(hasLineBreak(text.charAt(0)) ? text : `\n${text}`);
  }
  if (readsAsOtherType(text) || /\t|[\u2028\u2029] /.test(text)) return doubleQuoted(text);
  return hasLineBreak(text) || looksLikeSyntax.test(text)
    ? `'${indented(text.replaceAll("'", "''"))}'`
    : text;
}

/** Every number from JSON is a float, and one of a million or more gets an exponent. */
function goFloat(value: number): string {
  return Math.abs(value) < 1e6 ? String(value) : value.toExponential().replace(/(?<=e\+)(?=\d$)/, '0');
}

function readsAsOtherType(text: string): boolean {
  return resolvePlain(text, 'v2').type !== 'string' || sexagesimal.test(text) || isTimestamp(text);
}

function isTimestamp(text: string): boolean {
  const [, year = 0, month = 0, day = 0] = timestamp.exec(text)?.map(Number) ?? [];
  // Leap years repeat every 400 years, and Date gives those under 100 another meaning.
  const days = new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
  return month >= 1 && month <= 12 && day >= 1 && day <= days;
}

function blockHeader(text: string): string {
  const indent = text.startsWith(' ') || hasLineBreak(text.charAt(0)) ? '2' : '';
  if (!hasLineBreak(text.slice(-1))) return `|${indent}-`;
  return `|${indent}${hasLineBreak(text.slice(-2).charAt(0)) ? '+' : ''}`;
}

function doubleQuoted(text: string): string {
  // Go asks of each character whether the text starts with a byte order mark.
  const escapesAll = text.startsWith('\ufeff');
  const characters = [...text].map((character) => {
    if (!escapesAll && !unprintable.test(character) && !/["\\\t\n\u2028\u2029]/.test(character))
      return character;
    const code = Number(character.codePointAt(0));
    const [prefix, digits] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
    return `\\${escapes.get(character) ?? prefix + code.toString(16).toUpperCase().padStart(digits, '0')}`;
  });
  return `"${characters.join('')}"`;
}

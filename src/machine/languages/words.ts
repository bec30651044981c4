import type { Range } from '../../formats/spans.ts';

/** One word of a value. Its range is in that value, and includes its quotes. */
export interface Word extends Range {
  /** With quotes and escapes undone. */
  text: string;
  /** As it was written. */
  raw: string;
  /** It opens a quote that nothing closes, and so runs to the end. */
  isUnclosed?: true;
}

const word = /(?:\\.?|"(?:\\.?|[^"\\])*"?|'(?:\\.?|[^'\\])*'?|[^ \t\r\n"'\\])+/gs;
const quoteOrEscape = /["']|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-3][0-7]{2}|.)/gs;
const escapes = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', s: ' ' }),
);

/** Splits a value as systemd and Podman do. Unlike in a shell, a backslash escapes inside single quotes too. */
export function wordsOf(value: string): Word[] {
  return [...value.matchAll(word)].map(({ 0: raw, index: from }) => {
    let quote: string | undefined;
    const text = raw.replace(quoteOrEscape, (found) => {
      if (found.length > 1) return unescaped(found);
      if (quote && quote !== found) return found;
      quote = quote ? undefined : found;
      return '';
    });
    return { text, raw, from, to: from + raw.length, ...(quote && { isUnclosed: true }) };
  });
}

/** The inverse of `wordsOf`, for one word. It leaves `%` and `$` to mean what they do. */
export function quoteWord(text: string): string {
  if (/^[^\s"'\\\p{Cc}]+$/u.test(text) && text !== ';') return text;
  const escaped = text.replace(/["\\]|[^\P{Cc}\x80-\x9f]/gu, (char) => {
    if (char === '"' || char === '\\') return `\\${char}`;
    const letter = [...escapes].find(([, meaning]) => meaning === char)?.[0];
    return `\\${letter ?? `x${char.charCodeAt(0).toString(16).padStart(2, '0')}`}`;
  });
  return `"${escaped}"`;
}

/** An escape that isn't known stays as it is. */
function unescaped(sequence: string): string {
  const body = sequence.slice(1);
  if (/^[xu]./.test(body)) return String.fromCharCode(Number.parseInt(body.slice(1), 16));
  if (/^\d../.test(body)) return String.fromCharCode(Number.parseInt(body, 8));
  return escapes.get(body) ?? (/["'\\]/.test(body) ? body : sequence);
}

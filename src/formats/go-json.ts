import { isRecord, type Path } from './path.ts';
import { rememberLarge } from './remember.ts';
import type { Span } from './spans.ts';

export interface GoJsonStyle {
  /** Indented by two spaces. */
  pretty?: boolean;
  /** Backspace and form feed as `\u0008` and `\u000c`, as before Go 1.22 and in Butane's own encoder. */
  longEscapes?: boolean;
}

// An escaped backslash is matched only so that what follows it isn't taken for an escape.
const differences = /\\(?:[\\bf]|ud[89a-f]..)|[<>&\u2028\u2029]/g;
const longForms: Record<string, string> = { '\\b': '\\u0008', '\\f': '\\u000c' };

/**
 * JSON as Go's encoder writes it. Keys keep their order and `undefined` is left out.
 * A `bigint` is written as a number, and a lone surrogate as Go writes a byte that isn't UTF-8.
 */
export function writeGoJson(value: unknown, style: GoJsonStyle = {}): string {
  const indent = style.pretty ? '\n' : undefined;
  return write(value, style, indent);
}

/** Where each value is in the text that `writeGoJson` gives. In an object, a span includes the key. */
export function goJsonSpans(root: unknown, style: GoJsonStyle = {}): Span[] {
  const spans: Span[] = [];
  const lineBreak = (depth: number): number => (style.pretty ? 1 + 2 * depth : 0);

  function measure(value: unknown, path: Path, from: number, start: number): number {
    const members = membersOf(value);
    let to = start + (members?.length ? 0 : write(value, style).length);
    for (const [step, member] of members ?? []) {
      const memberFrom = to + 1 + lineBreak(path.length + 1);
      const key = typeof step === 'string' ? quote(step, style).length + (style.pretty ? 2 : 1) : 0;
      to = measure(member, [...path, step], memberFrom, memberFrom + key);
    }
    if (members?.length) to += lineBreak(path.length) + 1;
    spans.push({ path, from, to });
    return to;
  }

  measure(root, [], 0, 0);
  return spans;
}

function membersOf(value: unknown): [string | number, unknown][] | undefined {
  if (Array.isArray(value)) return [...value.entries()];
  return isRecord(value) ? Object.entries(value).filter(([, member]) => member !== undefined) : undefined;
}

/** `margin` is the line break and indentation of the value's own line, in pretty output. */
function write(value: unknown, style: GoJsonStyle, margin?: string): string {
  if (typeof value === 'string') return quote(value, style);
  const members = membersOf(value);
  if (!members) return String(value ?? null);
  const inner = margin && `${margin}  `;
  const parts = members.map(([step, member]) => {
    const key = typeof step === 'string' ? quote(step, style) + (margin ? ': ' : ':') : '';
    return (inner ?? '') + key + write(member, style, inner);
  });
  // `join` would copy an embedded file's megabytes once for each level around it.
  const body = parts.length > 0 ? parts.reduce((all, part) => `${all},${part}`) + (margin ?? '') : '';
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

const quoteShort = rememberLarge((text: string) => quoteAfresh(text, false));
const quoteLong = rememberLarge((text: string) => quoteAfresh(text, true));

function quote(text: string, { longEscapes }: GoJsonStyle): string {
  return longEscapes ? quoteLong(text) : quoteShort(text);
}

function quoteAfresh(text: string, longEscapes: boolean): string {
  return JSON.stringify(text).replace(differences, (found) => {
    if (found.length === 1) return `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
    if (found.length === 6) return '\\ufffd';
    return (longEscapes && longForms[found]) || found;
  });
}

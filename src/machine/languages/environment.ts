import { rememberByText } from '../../formats/remember.ts';
import type { Ini } from './ini.ts';

const line =
  /^[ \t]*(?:([#;].*)|([^=\s][^=\n]*)=[ \t]*("(?:\\.|\\\n|[^"\\])*"|'[^']*'|(?:\\\r?\n|.)*).*|(\S.*))/dgm;

/** A file of `NAME=value` lines, as settings in the section `''`. A value in quotes may take several lines. */
export const parseEnvironment = rememberByText((text): Ini => {
  const header = { name: '', from: 0, to: 0 };
  const ini: Ini = { headers: [], settings: [], strays: [], comments: [] };
  for (const { 0: whole, 1: comment, 2: key, 3: written = '', index, indices } of text.matchAll(line)) {
    const range = { from: index + whole.search(/\S/), to: index + whole.trimEnd().length };
    if (comment) ini.comments.push(range);
    else if (!key) ini.strays.push({ ...range, text: whole.trim(), fault: 'no-equals' });
    else {
      const pieces = [{ index: 0, offset: indices?.[3]?.[0] ?? 0 }];
      ini.settings.push({
        ...range,
        header,
        section: '',
        key: key.trimEnd(),
        value: written.trimEnd(),
        pieces,
      });
    }
  }
  return ini;
});

/** A value without its quotes. */
export function environmentText(value: string): string {
  const [, quote, inner = value] = /^(["'])(.*)\1$/s.exec(value) ?? [];
  return quote === '"' ? inner.replace(/\\(["\\$`])/g, '$1') : inner;
}

/** Quoted so that systemd and a shell both read this text. */
export function environmentValue(text: string): string {
  return /^[\w@%+=:,./-]*$/.test(text) ? text : `"${text.replace(/["\\$`]/g, '\\$&')}"`;
}

import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import { rememberByText } from '../../formats/remember.ts';
import type { Header, Ini } from './ini.ts';

export interface Toml extends Ini {
  /** A text with an error has no settings. */
  error?: { offset: number; message: string };
}

/** TOML as settings. A section is a table's whole dotted name, and a value is its source text. */
export const parseToml = rememberByText((text): Toml => {
  const toml: Toml = { headers: [], settings: [], strays: [], comments: [] };
  const add = ({ key, value }: AST.TOMLKeyValue, header: Header): void => {
    const names = getStaticTOMLValue(key);
    const section = [header.name, ...names.slice(0, -1)].filter(Boolean).join('.');
    const [from, to] = value.range;
    toml.settings.push({
      from: (key.keys.at(-1) ?? key).range[0],
      to,
      header,
      section,
      key: names.at(-1) ?? '',
      value: text.slice(from, to),
      pieces: [{ index: 0, offset: from }],
    });
    const inner = { name: [header.name, ...names].filter(Boolean).join('.'), from, to };
    for (const table of value.type === 'TOMLArray' ? value.elements : [value]) {
      if (table.type === 'TOMLInlineTable') for (const pair of table.body) add(pair, inner);
    }
  };
  try {
    const top = { name: '', from: 0, to: 0 };
    const { body, comments } = parseTOML(text, { tomlVersion: '1.1' });
    toml.comments = comments.map(({ range: [from, to] }) => ({ from, to }));
    for (const node of body[0].body) {
      if (node.type === 'TOMLKeyValue') add(node, top);
      else {
        const to = text.indexOf(']', node.key.range[1]) + (node.kind === 'array' ? 2 : 1);
        const header = { name: getStaticTOMLValue(node.key).join('.'), from: node.range[0], to };
        toml.headers.push(header);
        for (const pair of node.body) add(pair, header);
      }
    }
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    toml.error = { offset: error.index, message: error.message };
  }
  return toml;
});

/** What the source text of one value stands for. `undefined` where it is no value. */
export function tomlValue(source: string): unknown {
  const text = `value = ${source}`;
  return parseToml(text).error
    ? undefined
    : Object(getStaticTOMLValue(parseTOML(text, { tomlVersion: '1.1' }))).value;
}

/** TOML's strings have JSON's escapes, and also refuse a bare DEL. */
export function tomlString(text: string): string {
  return JSON.stringify(text).replaceAll('\x7f', '\\u007f');
}

import type { Fix } from '../formats/diagnostic.ts';
import { newlineOf } from '../formats/lines.ts';
import { cloudConfigHeader } from '../schemas/templating/config-file.ts';
import type { RenderedFile } from './renderer.ts';

/** A misspelt or displaced header among the first comments makes way for the right one. */
export function addHeader({ path: file, text }: RenderedFile): Fix {
  const [start = ''] = /^\uFEFF?(?:[ \t]*(?:#.*|---[ \t]*)?\r?\n)*/.exec(text) ?? [];
  const rest = start.replace('\uFEFF', '').replace(/^[ \t]*#[ \t]*cloud[-_ ]?config[ \t]*\r?\n/im, '');
  const insert = cloudConfigHeader + newlineOf(text) + rest.replace(/^\s*\n/, '');
  return {
    title: `Start with ${cloudConfigHeader}`,
    textEdits: [{ file, from: 0, to: start.length, insert }],
  };
}

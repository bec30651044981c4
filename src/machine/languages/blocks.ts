import { languageOf, unitPath } from './choose.ts';
import type { Language } from './language.ts';

/** A file or a unit that a config spells out as a `|` block. */
export interface Block {
  language: Language;
  /** The index of its first line among the config's. */
  firstLine: number;
  /** How many characters of each line belong to the YAML. */
  margin: number;
  text: string;
}

interface Entry {
  /** The key's column. */
  column: number;
  key: string;
  value: string;
  startsItem: boolean;
}

const entryLine = /^( *(- +)?)([\w-]+):(?: +(.*))?$/;

/**
 * The blocks of a Butane config, a Container Linux Config or a cloud-config that are in a language we know.
 * It goes by indentation alone, since an editor's text is seldom whole YAML and may be a template.
 */
export function blocksIn(lines: readonly string[]): Block[] {
  const entries: Entry[] = [];
  const found: (Omit<Block, 'language'> & { index: number })[] = [];
  for (let line = 0; line < lines.length; line++) {
    const [, lead, dash, key = '', value = ''] = entryLine.exec(lines[line] ?? '') ?? [];
    if (lead === undefined) continue;
    entries.push({ column: lead.length, key, value, startsItem: dash !== undefined });
    if (!/^(&\S+ +)?[|>][-+\d]*\s*(#.*)?$/.test(value)) continue;
    const firstLine = line + 1;
    const belongs = (text: string): boolean => /^\s*(%\{|$)/.test(text) || indentOf(text) > lead.length;
    while (line + 1 < lines.length && belongs(lines[line + 1] ?? '')) line++;
    if (!/^(contents?|inline)$/.test(key) || value.includes('>')) continue;
    const own = lines.slice(firstLine, line + 1);
    const margin = indentOf(own.find((text) => /^\s*(?!%\{)\S/.test(text)) ?? own[0] ?? '');
    found.push({
      index: entries.length - 1,
      firstLine,
      margin,
      text: own.map((text) => text.slice(margin)).join('\n'),
    });
  }
  return found.flatMap(({ index, ...block }) => {
    const path = pathOf(entries, index);
    const language = path === undefined ? undefined : languageOf(path);
    return language ? [{ ...block, language }] : [];
  });
}

function indentOf(line: string): number {
  return line.search(/[^ ]|$/);
}

/** The `path` of the list item around an entry, or what follows from its `name` and that of its unit. */
function pathOf(entries: readonly Entry[], index: number): string | undefined {
  const names: string[] = [];
  for (let at = index; at >= 0 && names.length < 2; at = parentOf(entries, at)) {
    const path = valueBeside(entries, at, 'path');
    if (path !== undefined) return path;
    const name = valueBeside(entries, at, 'name');
    if (name !== undefined) names.unshift(name);
  }
  return names[0] === undefined ? undefined : unitPath(names[0], names[1]);
}

function parentOf(entries: readonly Entry[], index: number): number {
  let at = index - 1;
  while (at >= 0 && (entries[at]?.column ?? 0) >= (entries[index]?.column ?? 0)) at--;
  return at;
}

/** A key of the same mapping, above or below. */
function valueBeside(entries: readonly Entry[], index: number, key: string): string | undefined {
  const { column } = entries[index] as Entry;
  const isInside = (at: number): boolean => (entries[at]?.column ?? -1) >= column;
  const startsMapping = (at: number): boolean => entries[at]?.column === column && entries[at].startsItem;
  let start = index;
  while (!startsMapping(start) && isInside(start - 1)) start--;
  for (let at = start; isInside(at) && (at === start || !startsMapping(at)); at++) {
    const entry = entries[at];
    if (entry?.column === column && entry.key === key) return entry.value.replace(/\s+#.*|["']/g, '').trim();
  }
  return undefined;
}

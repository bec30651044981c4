import { newlineOf } from '../../formats/lines.ts';
import { spanAt } from '../../formats/spans.ts';
import type { Splice } from '../../formats/splice.ts';
import type { Insertion } from '../../formats/template/types.ts';
import type { Finding, Rule } from '../rule.ts';
import type { WrittenConfig } from './spot.ts';
import type { IgnitionSubject } from './subject.ts';
import { fixInText } from './text-edits.ts';

export const unindentedValue: Rule<IgnitionSubject> = {
  code: 'multi-line-value',
  summary:
    'A template value of several lines stands in a block of text. Only its first line is indented, so the others break the YAML or change its meaning.',
  fixes: 'Wraps the value in `indent()`.',
  check: ({ configs }) => configs.flatMap(findingsIn),
};

interface Line {
  from: number;
  text: string;
  /** Set inside a block scalar: how far its lines must be indented. */
  margin?: number;
}

function findingsIn(config: WrittenConfig): Finding[] {
  const { source, insertions, spans, field } = config.reading;
  const tall = insertions.filter(({ value }) => value.trimEnd().includes('\n'));
  const lines = tall.length > 0 ? linesOf(source) : [];
  return tall.flatMap((insertion) => {
    const { from } = insertion.source;
    const place = config.placeAt(from, spanAt(spans, from)?.path ?? field);
    const line = lines[(place.line ?? 1) - 1] as Line;
    const edit =
      line.margin === undefined ? intoBlock(insertion, line, source) : withinBlock(insertion, line, source);
    if (!edit) return [];
    const message = `\`${insertion.expression}\` has several lines, and Terraform indents only the first, so the others fall out of this text. Wrap it in indent().`;
    return [{ ...place, message, fix: fixInText(config, 'Wrap it in indent()', [edit]) }];
  });
}

function withinBlock(
  { value, expression, source: range }: Insertion,
  line: Line,
  source: string,
): Splice | undefined {
  const margin = ' '.repeat(line.margin ?? 0);
  const [, ...rest] = value.split('\n');
  if (rest.every((text) => text.startsWith(margin) || text.trim() === '')) return undefined;
  const from = source.indexOf(expression, range.from);
  return { from, to: from + expression.length, insert: indented(expression, line.text.search(/\S/)) };
}

/** `inline: ${x}`, in quotes or not, can't hold several lines until it is a block. */
function intoBlock(
  { value, expression, source: range }: Insertion,
  line: Line,
  source: string,
): Splice | undefined {
  const before = source.slice(line.from, range.from);
  const [, lead, key = '', quote = ''] = /^([ -]*)((?:inline|contents): +)(["']?)$/.exec(before) ?? [];
  const isWholeValue = line.text.slice(range.to - line.from).trimEnd() === quote;
  // Such a value is YAML itself.
  if (lead === undefined || !isWholeValue || (!quote && /^[\n|>"'{]/.test(value))) return undefined;
  const margin = lead.length + 2;
  const insert = `|${newlineOf(source)}${' '.repeat(margin)}\${${indented(expression, margin)}}`;
  return { from: line.from + lead.length + key.length, to: range.to + quote.length, insert };
}

function indented(expression: string, spaces: number): string {
  const call = /^indent\(\s*\d+/;
  return call.test(expression)
    ? expression.replace(call, `indent(${spaces}`)
    : `indent(${spaces}, ${expression})`;
}

/** A template isn't YAML, so its block scalars are found by their indentation alone. */
function linesOf(source: string): Line[] {
  let from = 0;
  let block: { outside: number; margin?: number } | undefined;
  return source.split('\n').map((text) => {
    const line = { from, text };
    from += text.length + 1;
    const depth = text.search(/\S/);
    if (depth < 0 || /^\s*%\{[^}]*\}\s*$/.test(text)) return line;
    if (block && depth > block.outside) {
      block.margin ??= depth;
      return { ...line, margin: block.margin };
    }
    const [, lead, key] = /^([ -]*)([\w"'-]+: +)?(?:[&!]\S+ +)*[|>][-+\d]*\s*(?:#.*)?$/.exec(text) ?? [];
    block = lead === undefined ? undefined : { outside: key ? lead.length : lead.lastIndexOf('-') };
    return line;
  });
}

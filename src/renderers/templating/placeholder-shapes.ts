import { toBase64 } from '../../formats/bytes.ts';
import { markedText, placeholderMark, placeholderNumber } from '../../formats/template/placeholders.ts';
import type { Placeholder } from '../../formats/template/render.ts';
import { childOf, type Field, type LeafField } from '../../schemas/field.ts';

/** How far up the text is searched for the keys around a placeholder. */
const maxLookBack = 50_000;
/** A line's indentation and dashes, its key, and the rest. */
const lineParts = /^([ -]*)(?:([\w.-]+):(?: +|$))?(.*)$/;
const blockScalarStart = /^(?:[&!]\S+ +)*[|>][-+\d]*\s*(?:#.*)?$/;
const listItem = '-';

/** Fits a placeholder to the field of the config that it lands in, so that a path is absolute and a list is a list. */
export function placeholderIn(config: Field): Placeholder {
  return ({ unknown: { name }, text, before, rest }) => {
    if (/!!binary\s+(\|-?\s+|["'])?$/.test(before.slice(-200))) return toBase64(markedText(name));
    const line = before.slice(before.lastIndexOf('\n') + 1);
    const [, lead = '', key, quote = ''] = lineParts.exec(line) ?? [];
    // Text of several lines was put together by the user's own code.
    if (!/^["']?$/.test(quote) || text === '' || text.includes('\n')) return text;
    const steps = stepsTo(before.slice(-maxLookBack).split('\n'));
    const endsValue = new RegExp(`^${quote}[ \\t]*(#|\\r?\\n|$)`).test(rest);
    const isWholeLine = line.trim() === '' && endsValue;
    const comment = `# ${markedText(name)}`;
    const startsUnit = /contents: *\|[-+]?\r?\n *$/.test(before.slice(-200));
    if (isWholeLine && startsUnit) return unitLines(name).join(`\n${line}`);
    if (!steps) return isWholeLine && isUnderSection(before.slice(-maxLookBack), line) ? comment : text;

    // On a line of its own it stands for any number of entries, and none is the safest guess.
    if (!key && !quote && !lead.includes(listItem)) return isWholeLine ? comment : text;
    const field = steps.reduce<Field | undefined>(fieldInside, config);
    if (!field) return text;
    if (field.control === 'group' || field.control === 'map') return text.startsWith('{') ? text : '{}';
    if (key === 'contents' && !quote && endsValue) return JSON.stringify(unitLines(name).join('\n'));
    if (field.control !== 'list') return asScalar(field, name, text, endsValue);
    if (field.item.control === 'group') return '[]';
    return text.startsWith('[') ? text : `[${text}]`;
  };
}

/** Whether a line of a block of text starts a new setting of a unit or the like, which a bare word would break. */
function isUnderSection(before: string, indentation: string): boolean {
  const lines = before.split('\n').slice(0, -1);
  const block = lines.slice(
    lines.findLastIndex((line) => line.trim() !== '' && !line.startsWith(indentation)) + 1,
  );
  return block.some((line) => /^\s*\[[\w-]+\]\s*$/.test(line)) && !block.at(-1)?.trimEnd().endsWith('\\');
}

/** Whether a placeholder stands for any number of entries, which the preview then lacks. */
export function standsForEntries(placeholder: string): boolean {
  return placeholder === '[]' || placeholder === '{}' || placeholder.startsWith(`# ${placeholderMark}`);
}

/** Ignition refuses a unit that has no section. */
function unitLines(name: string): string[] {
  return ['[Unit]', `Description=${markedText(name)}`];
}

function asScalar(field: LeafField, name: string, text: string, endsValue: boolean): string {
  if (field.control === 'toggle') return text === 'false' ? text : 'true';
  if (field.control === 'number') return /^\d+$/.test(text) ? text : String(placeholderNumber(name));
  if (field.control === 'mode') return '420';
  const [, quote, bare] = new RegExp(`^("?)(${placeholderMark}-.*?)\\1$`).exec(text) ?? [];
  if (bare === undefined) return text;
  if (field.control === 'select') return String(field.default ?? field.options[0]);
  return quote + likeExample(field.example ?? '', bare, endsValue) + quote;
}

function likeExample(example: string, text: string, endsValue: boolean): string {
  if (example.startsWith('/dev/')) return `/dev/${text}`;
  // Every system can write to /etc, so a placeholder there raises no alarm.
  if (example.startsWith('/')) return `/etc/${text}`;
  if (/^https?:/.test(example)) return `https://${placeholderMark}.invalid/${text}`;
  if (example.startsWith('sha512-')) return `sha512-${'0'.repeat(128)}`;
  const [ending = ''] = /\.(service|conf|network)$/.exec(example) ?? [];
  return endsValue && !text.includes('.') ? text + ending : text;
}

function fieldInside(field: Field | undefined, step: string): Field | undefined {
  if (field?.control === 'list') return step === listItem ? field.item : undefined;
  return field?.control === 'group' ? childOf(field, step) : undefined;
}

/** The keys and list items around the end of unfinished YAML, by indentation alone. Unset inside a block of text. */
function stepsTo(lines: readonly string[]): string[] | undefined {
  const steps: string[] = [];
  let column = Number.POSITIVE_INFINITY;
  for (let at = lines.length - 1; at >= 0 && (column > 0 || steps[0] === listItem); at--) {
    const [, lead = '', key, value = ''] = lineParts.exec((lines[at] ?? '').replace(/\r$/, '')) ?? [];
    const dashes = Array.from(lead.matchAll(/-(?= |$)/g), ({ index }) => ({ step: listItem, from: index }));
    const opened = [...dashes, ...(key ? [{ step: key, from: lead.length }] : [])];
    if (at === lines.length - 1 && opened.length === 0) column = lead.length;
    for (const { step, from } of opened.reverse()) {
      // A list may be indented no further than its key.
      const holdsList = from === column && step !== listItem && steps[0] === listItem;
      if (from >= column && !holdsList) continue;
      if (step === opened[0]?.step && blockScalarStart.test(value)) return undefined;
      steps.unshift(step);
      column = from;
    }
  }
  return steps;
}

import type { SpannedText } from '../spans.ts';
import { quote } from './strings.ts';
import type { HclAttribute, HclBlock, HclItem, HclSyntax } from './tree.ts';
import {
  type Assignment,
  deeper,
  join,
  type WriteContext,
  writeAssignments,
  writeValue,
} from './write-value.ts';

/** Top-level blocks whose settings Terraform reads before it can call functions. */
const constantBlocks = new Set(['variable', 'output', 'terraform']);

/** A file that `terraform fmt` leaves alone. Top-level blocks are set apart without being asked. */
export function writeHcl(body: readonly HclItem[], syntax: HclSyntax): SpannedText {
  return writeItems(body, { syntax, indent: '' });
}

/** Whole lines, each ending in a newline. */
export function writeItems(items: readonly HclItem[], context: WriteContext): SpannedText {
  const pieces: (string | SpannedText)[] = [];
  let assignments: Assignment[] = [];
  const flush = (): void => {
    pieces.push(writeAssignments(assignments, context));
    assignments = [];
  };
  for (const item of spaced(items, context.indent === '')) {
    if (item.type === 'attribute') {
      assignments.push(toAssignment(item, context));
      continue;
    }
    flush();
    if (item.type === 'blank') pieces.push('\n');
    else if (item.type === 'comment') pieces.push(writeComment(item.text, context.indent));
    else if (item.type === 'raw') pieces.push(join([item.source.trimEnd()], item.field), '\n');
    else pieces.push(context.indent, writeBlock(item, context), '\n');
  }
  flush();
  return join(pieces);
}

export function contextInside(name: string, context: WriteContext): WriteContext {
  return { ...deeper(context), constant: context.constant || (!context.indent && constantBlocks.has(name)) };
}

function toAssignment({ name, value, field }: HclAttribute, context: WriteContext): Assignment {
  return { name, value: writeValue(value, context), field };
}

function writeBlock(block: HclBlock, context: WriteContext): SpannedText {
  const labels = block.labels.flatMap((label, index) => [
    ' ',
    join([quote(label)], index === block.labels.length - 1 ? block.labelField : undefined),
  ]);
  const inside = writeItems(block.body, contextInside(block.name, context));
  const braces = inside.text === '' ? [' {}'] : [' {\n', inside, context.indent, '}'];
  return join([block.name, ...labels, ...braces], block.field);
}

export function writeComment(text: string, indent: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => `${indent}${`# ${line}`.trimEnd()}\n`)
    .join('');
}

function spaced(items: readonly HclItem[], topLevel: boolean): HclItem[] {
  const result: HclItem[] = [];
  let gap = false;
  for (const item of items) {
    if (item.type === 'blank') gap = true;
    if (item.type === 'block' && item.unwritten) continue;
    if (item.type === 'blank' || (item.type === 'raw' && item.source.trim() === '')) continue;
    const previous = result.at(-1);
    if (previous && (gap || (topLevel && previous.type === 'block') || isRawNeighbour(previous, item))) {
      result.push({ type: 'blank' });
    }
    result.push(item);
    gap = false;
  }
  return result;
}

/** The user's own lines can't be aligned with ours, so an empty line parts them. */
function isRawNeighbour(previous: HclItem, item: HclItem): boolean {
  return previous.type === 'raw' || (item.type === 'raw' && previous.type !== 'comment');
}

import { nextLine } from '../../lines.ts';
import type { Range } from '../../spans.ts';
import type { Splice } from '../../splice.ts';
import { type MapEntry, placeOf, type YamlNode } from '../nodes.ts';
import type { YamlTree } from '../tree.ts';
import { entriesFor } from './locate.ts';
import { blockRanges } from './members.ts';
import type { Source } from './source.ts';

/**
 * A section goes when its last row does, but the comments in it that belong to no row should stay.
 * These edits move them above its key.
 */
export function hoistStrayComments(source: Source, { keyNode, value }: MapEntry, tree: YamlTree): Splice[] {
  const key = placeOf(keyNode).from;
  const top = source.lineStart(key);
  const indent = source.slice({ from: top, to: key });
  if (indent.trim() !== '') return [];
  const owned = ownedRanges(source, value, tree);
  const strays: Range[] = [];
  for (let from = nextLine(source.text, key); from < placeOf(value).to; from = nextLine(source.text, from)) {
    const mark = from + source.match(/ *#/y, from).length - 1;
    if (mark >= from && !owned.some((range) => range.from <= mark && mark < range.to)) {
      strays.push({ from, to: nextLine(source.text, from) });
    }
  }
  if (strays.length === 0) return [];
  const insert = strays.map((line) => indent + source.slice(line).trimStart()).join('');
  return [{ from: top, to: top, insert }, ...strays.map((line) => ({ ...line, insert: '' }))];
}

export function hasRows(tree: YamlTree | undefined): boolean {
  return tree?.type === 'list' || (tree?.type === 'map' && tree.entries.some(({ keyField }) => keyField));
}

/** The rows, with their own comments, and the values in which a `#` may be text. */
function ownedRanges(source: Source, node: YamlNode, tree: YamlTree | undefined): Range[] {
  if (node.type === 'scalar' || node.alias || node.flow) return [placeOf(node)];
  if (node.type === 'list' || tree?.type !== 'map' || hasRows(tree)) return blockRanges(source, node, true);
  const found = entriesFor(tree, node);
  const trees = new Map(tree.entries.map(({ key, value }) => [found.get(key), value]));
  return node.entries.flatMap((entry) => ownedRanges(source, entry.value, trees.get(entry)));
}

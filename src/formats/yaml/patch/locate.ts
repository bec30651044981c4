import { contains, type Range } from '../../spans.ts';
import {
  effectiveEntries,
  type ListNode,
  type MapEntry,
  type MapNode,
  mergedMaps,
  placeOf,
  type YamlNode,
} from '../nodes.ts';
import { scalar, type YamlList, type YamlMap, type YamlTree } from '../tree.ts';
import { treeOf } from './compare.ts';
import { pairItems } from './pair-items.ts';

/** A node that stands for a tree, and the part of the text that belongs to the tree's field. */
export interface Match {
  tree: YamlTree;
  node: YamlNode;
  range: Range;
}

/** The entry of the text for each of a tree's keys. Failing an exact match, `-` and `_` are the same. */
export function entriesFor(tree: YamlMap, node: MapNode): Map<string, MapEntry> {
  const unclaimed = new Map(effectiveEntries(node).map((entry) => [entry.key, entry]));
  const found = new Map<string, MapEntry>();
  const claim = (key: string, entry: MapEntry | undefined): void => {
    if (!entry) return;
    found.set(key, entry);
    unclaimed.delete(entry.key);
  };
  for (const { key } of tree.entries) claim(key, unclaimed.get(key));
  if (found.size === tree.entries.length) return found;
  const respelled = new Map([...unclaimed.values()].map((entry) => [entry.key.replaceAll('-', '_'), entry]));
  for (const { key } of tree.entries)
    if (!found.has(key)) claim(key, respelled.get(key.replaceAll('-', '_')));
  return found;
}

/** The index in the text of each of a tree's items. They differ only where an importer left some out. */
export function indicesFor(tree: YamlList, node: ListNode): (number | undefined)[] {
  if (tree.items.length === node.items.length) return [...tree.items.keys()];
  return pairItems(node.items.map(treeOf), tree.items);
}

/** The `<<` entry through which a map has an entry that isn't its own. */
export function mergeBehind(entry: MapEntry, node: MapNode): MapEntry | undefined {
  return node.entries.find(
    (own) => own.merge && mergedMaps(own).some((map) => effectiveEntries(map).includes(entry)),
  );
}

/** Walks a tree and its text together. What comes through an alias or a merge stands where that does. */
export function matchAll(tree: YamlTree, node: YamlNode): Match[] {
  const matches: Match[] = [];
  const visit = (tree: YamlTree, node: YamlNode, range: Range, use: Range | undefined): void => {
    matches.push({ tree, node, range: use ?? range });
    const shared = use ?? (node.alias && range);
    if (tree.type === 'map' && node.type === 'map') {
      const entries = entriesFor(tree, node);
      const merges = node.entries.some(({ merge }) => merge);
      for (const { key, value, keyField } of tree.entries) {
        const entry = entries.get(key);
        if (!entry) continue;
        const merge = merges ? mergeBehind(entry, node) : undefined;
        const through = shared ?? (merge && rangeOf(merge));
        if (keyField) visit(scalar(key, keyField), entry.keyNode, placeOf(entry.keyNode), through);
        visit(value, entry.value, rangeOf(entry), through);
      }
    } else if (tree.type === 'list' && node.type === 'list') {
      indicesFor(tree, node).forEach((at = -1, index) => {
        const item = node.items[at];
        if (!item) return;
        const { from, to } = placeOf(item);
        visit(tree.items[index] as YamlTree, item, { from: node.dashes[at] ?? from, to }, shared);
      });
    }
  };
  visit(tree, node, placeOf(node), undefined);
  return matches;
}

export function isWrittenHere({ node, range }: Match): boolean {
  return contains(range, node);
}

function rangeOf({ keyNode, value }: MapEntry): Range {
  return { from: placeOf(keyNode).from, to: placeOf(value).to };
}

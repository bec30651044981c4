import { type FormerField, type Path, pathKey } from '../../path.ts';
import type { YamlMap, YamlTree } from '../tree.ts';
import { sameTree } from './compare.ts';
import { isCopyOf, pairItems } from './pair-items.ts';

/** Says what each member of a new tree was in the old one. Of two that were one, the second is a copy. */
export interface YamlLineage {
  /** Which entry became which isn't known for sure, so comments between a map's entries stay where they are. */
  isGuess?: boolean;
  /** The former index of each item. */
  items(before: readonly YamlTree[], after: readonly YamlTree[]): (number | undefined)[];
  /** The former key of each entry; its own, where it has not been renamed. */
  keys(before: YamlMap, after: YamlMap): string[];
}

/** For an edit in the form, which says what it did. */
export function byField(former: FormerField): YamlLineage {
  const formerIn = <Value>(old: Map<string, Value>, field: Path | undefined): Value | undefined => {
    const was = field && former(field);
    return was && old.get(pathKey(was));
  };
  return {
    items(before, after) {
      const indices = new Map(before.flatMap(({ field }, at) => (field ? [[pathKey(field), at]] : [])));
      const fieldless = [...before.keys()].filter((at) => !before[at]?.field);
      return after.map(({ field }) => (field ? formerIn(indices, field) : fieldless.shift()));
    },
    keys(before, after) {
      const keys = new Map(
        before.entries.flatMap(({ key, keyField }) => (keyField ? [[pathKey(keyField), key]] : [])),
      );
      return after.entries.map(({ key, keyField }) => formerIn(keys, keyField) ?? key);
    },
  };
}

/** For trees whose fields don't correspond, such as a config and its translation into another format. */
export const byContent: YamlLineage = {
  isGuess: true,
  items(before, after) {
    const origins = pairItems(before, after);
    return after.map((item, at) => {
      const above = before[origins[at - 1] ?? -1];
      return origins[at] ?? (above && isCopyOf(above, item) ? origins[at - 1] : undefined);
    });
  },
  keys(before, after) {
    const [old, now] = [before, after].map(({ entries }) => new Set(entries.map(({ key }) => key)));
    return after.entries.map(({ key, value }, at) => {
      const replaced = before.entries[at];
      const isRenamed =
        replaced && !now?.has(replaced.key) && !old?.has(key) && sameTree(replaced.value, value);
      return isRenamed ? replaced.key : key;
    });
  },
};

/** Whether, of two trees that say the same, each item is the one that stood in its place. */
export function keepsOrder(lineage: YamlLineage, before: YamlTree, after: YamlTree): boolean {
  if (before === after) return true;
  if (before.type === 'map' && after.type === 'map') {
    return after.entries.every(({ value }, at) =>
      keepsOrder(lineage, before.entries[at]?.value ?? value, value),
    );
  }
  if (before.type !== 'list' || after.type !== 'list') return true;
  const origins = lineage.items(before.items, after.items);
  return after.items.every(
    (item, at) => origins[at] === at && keepsOrder(lineage, before.items[at] ?? item, item),
  );
}

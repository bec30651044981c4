import { getIn, type Path, setIn, type Values } from '../formats/path.ts';
import type { YamlTree } from '../formats/yaml/tree.ts';
import type { Resource } from '../schemas/resource.ts';
import { documentsOf } from './sources.ts';

/**
 * The values without the rows that were just added and would be written as `- {}`. Only the end of a list can be left
 * out, since problems and fixes rely on a row and its item having one index.
 */
export function withoutBlankRows(resource: Resource, isInText: (row: Path) => boolean): Values {
  const { values } = resource;
  const isLast = (row: Path): boolean =>
    getIn(values, [...row.slice(0, -1), Number(row.at(-1)) + 1]) === undefined;
  const blank = documentsOf(resource)
    .flatMap((document) => (document.format === 'yaml' ? emptyItemsIn(document.root) : []))
    .find((row) => isLast(row) && !isInText(row));
  const rows = blank && getIn(values, blank.slice(0, -1));
  if (!blank || !Array.isArray(rows)) return values;
  return withoutBlankRows(
    { ...resource, values: setIn(values, blank.slice(0, -1), rows.slice(0, -1)) },
    isInText,
  );
}

function emptyItemsIn(tree: YamlTree): Path[] {
  if (tree.type === 'list') return tree.items.flatMap(emptyItemsIn);
  if (tree.type !== 'map') return [];
  if (tree.entries.length > 0) return tree.entries.flatMap(({ value }) => emptyItemsIn(value));
  return tree.field && typeof tree.field.at(-1) === 'number' ? [tree.field] : [];
}

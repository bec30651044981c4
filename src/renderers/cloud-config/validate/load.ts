import { isRecord, type Path, pathKey, type Values } from '../../../formats/path.ts';
import {
  type MapNode,
  mergedMaps,
  placeOf,
  type ScalarNode,
  type YamlNode,
} from '../../../formats/yaml/nodes.ts';
import { isNull, resolveScalar, toBool } from '../../../formats/yaml/scalars.ts';
import { cloudConfigDocument, knownKey, type LoadedConfig } from '../../../schemas/cloud-config/document.ts';
import type { Field, GroupField, LeafField } from '../../../schemas/field.ts';
import { scalarText } from './contents.ts';

export interface Loaded {
  config: LoadedConfig;
  /** Where in the text each part of `config` starts, by `pathKey`. */
  offsets: Map<string, number>;
  /** The scalar behind each value of `config`, likewise. */
  scalars: Map<string, ScalarNode>;
  repeatedKeys: Path[];
}

/**
 * What coreos-cloudinit takes from a document. It passes over whatever has the wrong type,
 * and where a key is repeated, sections are joined and so are lists.
 */
export function load(root: YamlNode | undefined): Loaded {
  const offsets = new Map<string, number>();
  const scalars = new Map<string, ScalarNode>();
  const repeatedKeys: Path[] = [];

  function value(field: Field, node: YamlNode, path: Path, earlier?: unknown): unknown {
    if (isNull(node)) return undefined;
    if (field.control === 'group') {
      return node.type === 'map' ? fill(isRecord(earlier) ? earlier : {}, field, node, path) : earlier;
    }
    if (field.control !== 'list' && field.control !== 'map') {
      return (node.type === 'scalar' ? leaf(field, node) : undefined) ?? earlier;
    }
    if (node.type !== 'list') return earlier;
    const rows: unknown[] = Array.isArray(earlier) ? earlier : [];
    for (const [index, item] of node.items.entries()) {
      const place = [...path, rows.length];
      const blank = field.item.control === 'group' ? {} : '';
      const row = isNull(item) ? blank : value(field.item, item, place);
      if (row === undefined) continue;
      offsets.set(pathKey(place), node.dashes[index] ?? placeOf(item).from);
      rows.push(row);
    }
    return rows;
  }

  function fill(values: Values, field: GroupField, node: MapNode, path: Path): Values {
    const seen = new Set<string>();
    for (const entry of node.entries) {
      if (entry.merge) for (const merged of mergedMaps(entry).reverse()) fill(values, field, merged, path);
      const key = knownKey(field, entry.key);
      const child = key && field.children[key];
      if (!child) continue;
      if (seen.has(key)) repeatedKeys.push([...path, key]);
      seen.add(key);
      offsets.set(pathKey([...path, key]), placeOf(entry.keyNode).from);
      if (entry.value.type === 'scalar') scalars.set(pathKey([...path, key]), entry.value);
      values[key] = value(child, entry.value, [...path, key], values[key]);
    }
    return values;
  }

  return {
    config: (root && (value(cloudConfigDocument, root, []) as LoadedConfig | undefined)) ?? {},
    offsets,
    scalars,
    repeatedKeys,
  };
}

function leaf(field: LeafField, node: ScalarNode): string | number | boolean | undefined {
  if (field.control === 'toggle') return toBool(node, 'v1');
  if (field.control !== 'number') return scalarText(node);
  const resolved = resolveScalar(node, 'v1');
  return resolved.type === 'int' || resolved.type === 'float' ? Number(resolved.value) : undefined;
}

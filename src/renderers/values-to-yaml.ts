import { isExpression } from '../formats/expression.ts';
import { octal } from '../formats/mode.ts';
import type { Path, Values } from '../formats/path.ts';
import type { YamlMap, YamlTree } from '../formats/yaml/tree.ts';
import type { MapRow } from '../schemas/builders.ts';
import {
  blankValue,
  childrenOf,
  type Field,
  type GroupField,
  type MapField,
  type Scope,
} from '../schemas/field.ts';

/** The YAML of a group whose fields mirror the format key for key, in the schema's order. */
export function groupToYaml(field: GroupField, values: Values, path: Path, outer: Scope): YamlMap {
  const scope = field.scope?.(values, outer) ?? outer;
  const entries: YamlMap['entries'] = [];
  for (const [key, child] of childrenOf(field)) {
    if (values[key] === undefined) continue;
    const value = valueToYaml(child, values[key], [...path, key], scope);
    const keepsEmpty = child.control === 'group' && child.optional;
    if (keepsEmpty || !isHollow(value)) entries.push({ key, value });
  }
  return { type: 'map', entries, field: path };
}

export function valueToYaml(field: Field, value: unknown, path: Path, scope: Scope): YamlTree {
  if (field.control === 'group') return groupToYaml(field, value as Values, path, scope);
  if (isExpression(value)) return { type: 'verbatim', source: `\${${value.expr}}`, field: path };
  if (field.control === 'map') return mapToYaml(field, value as MapRow<unknown>[], path, scope);
  if (field.control === 'list') {
    const items = (value as unknown[]).map((item, at) => valueToYaml(field.item, item, [...path, at], scope));
    return { type: 'list', items, field: path };
  }
  if (field.control === 'mode' && typeof value === 'number' && value >= 0) {
    return { type: 'verbatim', source: octal(value), field: path };
  }
  return { type: 'scalar', value: value as string | number | boolean, template: scope.template, field: path };
}

function mapToYaml(field: MapField, rows: MapRow<unknown>[], path: Path, scope: Scope): YamlMap {
  const valueField = field.item.children.value as Field;
  const entries = rows.flatMap(({ key, value = blankValue(valueField) }, index) =>
    key === undefined
      ? []
      : [
          {
            key,
            keyField: [...path, index, 'key'],
            value: valueToYaml(valueField, value, [...path, index, 'value'], scope),
          },
        ],
  );
  return { type: 'map', entries, field: path };
}

function isHollow(tree: YamlTree): boolean {
  return (
    (tree.type === 'map' && tree.entries.length === 0) || (tree.type === 'list' && tree.items.length === 0)
  );
}

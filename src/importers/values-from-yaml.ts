import type { Expression } from '../formats/expression.ts';
import type { Values } from '../formats/path.ts';
import type { Position } from '../formats/spans.ts';
import {
  effectiveEntries,
  type GoYaml,
  type MapEntry,
  type MapNode,
  placeOf,
  type ScalarNode,
  type YamlNode,
} from '../formats/yaml/nodes.ts';
import { isNull, resolveScalar, toBool } from '../formats/yaml/scalars.ts';
import { templateSpans } from '../formats/yaml/template-spans.ts';
import type { MapRow } from '../schemas/builders.ts';
import {
  blankValue,
  existsIn,
  type Field,
  type GroupField,
  isLeaf,
  type LeafField,
  type ListField,
  type MapField,
  type Scope,
} from '../schemas/field.ts';
import { isEmpty } from '../schemas/fit.ts';
import type { Kept } from '../schemas/resource.ts';

export interface YamlSource {
  /** The name that `kept` gives. */
  file: string;
  library: GoYaml;
  position(offset: number): Position;
  /** Dashes and underscores in a group's keys are the same. */
  looseKeys?: boolean;
}

export interface YamlValues {
  values: Values;
  kept: Kept[];
}

/** The inverse of `groupToYaml`. Each scalar is read as its field's type; what no field fits is `kept`. */
export function valuesFromYaml(
  node: YamlNode | undefined,
  field: GroupField,
  scope: Scope,
  source: YamlSource,
): YamlValues {
  const reader = new ValueReader(source);
  const values = node && reader.any(field, node, '', scope);
  return { values: (values ?? {}) as Values, kept: reader.kept };
}

class ValueReader {
  readonly kept: Kept[] = [];
  private readonly source: YamlSource;

  constructor(source: YamlSource) {
    this.source = source;
  }

  /** `name` is the node's dotted path in the document. */
  any(field: Field, node: YamlNode, name: string, scope: Scope): unknown {
    if (isNull(node) || isNoChoice(field, node)) return undefined;
    const value = this.fitting(field, node, name, scope);
    if (value === undefined)
      this.keep(node, name, `${name || 'The document'}, whose value the form can't hold`);
    return value;
  }

  private fitting(field: Field, node: YamlNode, name: string, scope: Scope): unknown {
    if (field.control === 'group')
      return node.type === 'map' ? this.group(field, node, name, scope) : undefined;
    if (node.type === 'scalar') {
      const literal = isLeaf(field) ? literalOf(field, node, this.source.library) : undefined;
      return literal ?? (scope.template ? expressionOf(node) : undefined);
    }
    if (field.control === 'list' && node.type === 'list') return this.list(field, node.items, name, scope);
    return field.control === 'map' && node.type === 'map' ? this.map(field, node, name, scope) : undefined;
  }

  private group(field: GroupField, node: MapNode, name: string, outer: Scope): Values {
    const entries = effectiveEntries(node, this.source.library);
    // A group's scope can depend on its own plain values, such as a version.
    const scope = field.scope?.(this.literals(field, entries), outer) ?? outer;
    const values: Values = {};
    for (const entry of entries) {
      const [key, child] = this.childFor(field, entry.key) ?? [];
      const childName = name ? `${name}.${entry.key}` : entry.key;
      if (key === undefined || !child || !existsIn(child, scope)) {
        this.keep(entry.keyNode, childName);
        continue;
      }
      const value = this.any(child, entry.value, childName, scope);
      const isOptionalGroup = child.control === 'group' && child.optional;
      if (isOptionalGroup ? value !== undefined : !saysNothing(child, value)) values[key] = value;
    }
    return values;
  }

  private literals(field: GroupField, entries: MapEntry[]): Values {
    const values: Values = {};
    for (const { key: written, value } of entries) {
      const [key, child] = this.childFor(field, written) ?? [];
      if (key !== undefined && child && isLeaf(child) && value.type === 'scalar') {
        values[key] = literalOf(child, value, this.source.library);
      }
    }
    return values;
  }

  private childFor({ children }: GroupField, written: string): [string, Field] | undefined {
    const spellings = this.source.looseKeys ? Object.keys(children) : [];
    const key = Object.hasOwn(children, written)
      ? written
      : spellings.find((known) => known.replaceAll('-', '_') === written.replaceAll('-', '_'));
    return key === undefined ? undefined : [key, children[key] as Field];
  }

  /** An item that doesn't fit leaves a blank row, so that rows and items keep the same indices. */
  private list({ item }: ListField, items: YamlNode[], name: string, scope: Scope): unknown[] {
    return items.map((node, index) => this.any(item, node, `${name}[${index}]`, scope) ?? blankValue(item));
  }

  private map(field: MapField, node: MapNode, name: string, scope: Scope): MapRow<unknown>[] {
    const valueField = field.item.children.value as Field;
    return effectiveEntries(node, this.source.library).flatMap(({ key, value: held }) => {
      const value = isNull(held)
        ? blankValue(valueField)
        : this.any(valueField, held, `${name}.${key}`, scope);
      return value === undefined ? [] : [{ key, value }];
    });
  }

  private keep(node: YamlNode, key: string, what = key): void {
    const { file, position } = this.source;
    this.kept.push({ file, line: position(placeOf(node).from).line, what, key });
  }
}

/** To Go, empty text is the same as none. */
function isNoChoice(field: Field, node: YamlNode): boolean {
  return field.control === 'select' && node.type === 'scalar' && node.text === '';
}

function saysNothing(field: Field, value: unknown): boolean {
  // A group that holds only an empty optional group, such as `tpm: {}`, does say something.
  return field.control === 'group' ? Object.keys(value ?? {}).length === 0 : isEmpty(value);
}

function literalOf(
  field: LeafField,
  node: ScalarNode,
  library: GoYaml,
): string | number | boolean | undefined {
  if (field.control === 'toggle') return toBool(node, library);
  if (field.control !== 'number' && field.control !== 'mode') {
    return node.tag === '!!binary' ? undefined : node.text;
  }
  const resolved = resolveScalar(node, library);
  if (resolved.type !== 'int' && resolved.type !== 'float') {
    return field.control === 'number' && field.orText?.safeParse(node.text).success ? node.text : undefined;
  }
  const value = Number(resolved.value);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : undefined;
}

/** A bare `${…}` that is the whole scalar. In quotes it would render to text, whatever its value. */
function expressionOf({ text, style }: ScalarNode): Expression | undefined {
  const [span] = templateSpans(text);
  const isWhole = style === 'plain' && text.startsWith('${') && span?.to === text.length;
  return isWhole ? { expr: text.slice(2, -1) } : undefined;
}

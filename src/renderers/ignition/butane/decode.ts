import { fromGoBase64 } from '../../../formats/bytes.ts';
import type { Path } from '../../../formats/path.ts';
import {
  effectiveEntries,
  type ListNode,
  type MapEntry,
  type MapNode,
  mergedMaps,
  placeOf,
  type ScalarNode,
  type YamlNode,
} from '../../../formats/yaml/nodes.ts';
import { isNull, resolveScalar, toBool, toInt } from '../../../formats/yaml/scalars.ts';
import {
  childOf,
  type Field,
  type GroupField,
  type ListField,
  type MapField,
} from '../../../schemas/field.ts';
import { butaneFields } from '../../../schemas/ignition/butane/fields.ts';
import type { Spec } from '../../../schemas/ignition/butane/specs.ts';
import type { DiagnosticLog, SourcePlace } from '../report.ts';
import { isExplicit, isRead, leafType } from './shape.ts';
import { type Leaf, Traced } from './traced.ts';
import { unusedKeyMessage } from './unused-key.ts';

/** Reads YAML into the fields that a spec has, with the leniency and the warnings of Butane's decoder. */
export function decode(root: YamlNode, file: string, spec: Spec, log: DiagnosticLog): Traced | undefined {
  return new Decoder(file, spec, log).value(root, butaneFields, [], true);
}

const strictNote = 'Butane warns of this, so strict mode fails.';

class Decoder {
  constructor(
    private readonly file: string,
    private readonly spec: Spec,
    private readonly log: DiagnosticLog,
  ) {}

  /** `watched` is false behind an alias, where Butane no longer looks for unused keys. */
  value(node: YamlNode, field: Field, path: Path, watched: boolean): Traced | undefined {
    const origin = this.origin(node, path);
    const name = String(path.findLast((step) => typeof step === 'string'));
    if (isNull(node)) {
      if (watched && field.control === 'group' && !isExplicit(name, this.spec)) {
        const what = typeof path.at(-1) === 'number' ? `An entry of \`${name}\`` : `\`${name}\``;
        this.log.add(
          'warning',
          origin,
          'empty-section',
          `${what} is empty. Fill it in or remove it. ${strictNote}`,
        );
      }
      return undefined;
    }
    if (watched && field.control === 'group' && node.alias) {
      const message = `*${node.alias.name} is an alias to a map. Write the map out here. ${strictNote}`;
      this.log.add('warning', origin, 'map-alias', message);
    }
    const value = this.contents(node, field, path, watched && !node.alias);
    if (value !== undefined) return new Traced(value, origin);
    this.log.add('error', origin, 'wrong-type', wrongTypeMessage(node, field, path));
    return undefined;
  }

  private contents(node: YamlNode, field: Field, path: Path, watched: boolean): Traced['value'] | undefined {
    if (field.control === 'group')
      return node.type === 'map' ? this.members(node, field, path, watched) : undefined;
    if (field.control === 'map') return node.type === 'map' ? this.entries(node, field, path) : undefined;
    if (field.control === 'list')
      return node.type === 'list' ? this.items(node, field, path, watched) : undefined;
    return node.type === 'scalar' ? leaf(node, field) : undefined;
  }

  private items({ items }: ListNode, { item }: ListField, path: Path, watched: boolean): Traced[] {
    // Go drops empty entries, so Butane only notices those that a later entry moves up into.
    const kept = items.filter((node) => !isNull(node)).length;
    return items.flatMap(
      (node, index) =>
        this.value(node, item, [...path, index], watched && (index < kept || !isNull(node))) ?? [],
    );
  }

  private members(map: MapNode, group: GroupField, path: Path, watched: boolean): Map<string, Traced> {
    this.checkKeys(map, path);
    const merge = map.entries.find((entry) => entry.merge);
    if (merge && watched) {
      const message = `\`<<\` merges a map, but Butane also reports it as an unused key, so strict mode fails.`;
      this.log.add('warning', this.origin(merge.keyNode, path), 'merge-key', message);
    }
    const members = new Map<string, Traced>();
    for (const { key, keyNode, value } of merge ? effectiveEntries(map) : map.entries) {
      const field = childOf(group, key);
      if (field && isRead(field, this.spec)) {
        const member = this.value(value, field, [...path, key], watched);
        if (member) members.set(key, member);
      } else if (watched && keyNode.type === 'scalar') {
        const message = unusedKeyMessage(key, group, this.spec);
        this.log.add('warning', this.origin(keyNode, [...path, key]), 'unused-key', message);
      }
    }
    return members;
  }

  /** A map of the user's own keys. Go passes over a null key, and takes a null value for empty text. */
  private entries(map: MapNode, { item }: MapField, path: Path): Map<string, Traced> {
    this.checkKeys(map, path);
    const entries = new Map<string, Traced>();
    for (const { key, keyNode, value } of effectiveEntries(map)) {
      const text = this.value(value, item.children.value as Field, [...path, key], false);
      if (!isNull(keyNode)) entries.set(key, text ?? new Traced('', this.origin(value, [...path, key])));
    }
    return entries;
  }

  private checkKeys(map: MapNode, path: Path): void {
    const seen = new Set<string>();
    for (const entry of map.entries) {
      const fault = keyFault(entry, seen);
      if (fault) this.log.add('error', this.origin(entry.keyNode, [...path, entry.key]), ...fault);
      else if (entry.merge) for (const merged of mergedMaps(entry)) this.checkKeys(merged, path);
      seen.add(entry.key);
    }
  }

  private origin(node: YamlNode, path: Path): SourcePlace {
    return { file: this.file, path, offset: placeOf(node).from };
  }
}

function keyFault(
  { key, keyNode, value, merge }: MapEntry,
  seen: Set<string>,
): [code: string, message: string] | undefined {
  if (keyNode.type !== 'scalar') return ['wrong-type', 'A key must be text, not a list or a map.'];
  if (keyNode.tag && resolveScalar(keyNode, 'v3').type === 'invalid')
    return ['wrong-type', `The tag ${keyNode.tag} doesn't fit this key.`];
  if (seen.has(key))
    return ['duplicate-key', `\`${key}\` is already set above. Join the two, or remove one.`];
  const merged = merge && value.type === 'list' && !value.alias ? value.items : [value];
  if (merge && merged.some(({ type }) => type !== 'map'))
    return ['wrong-type', '`<<` takes a map, or a list of maps.'];
  return undefined;
}

function leaf(node: ScalarNode, field: Field): Leaf | undefined {
  const type = leafType(field);
  if (type === 'boolean') return toBool(node, 'v3');
  if (type === 'integer') {
    const whole = toInt(node, 'v3');
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
  }
  if (node.tag === '!!binary') return fromGoBase64(node.text);
  return node.tag && resolveScalar(node, 'v3').type === 'invalid' ? undefined : node.text;
}

function wrongTypeMessage(node: YamlNode, field: Field, path: Path): string {
  const key = path.findLast((step) => typeof step === 'string');
  const subject = typeof path.at(-1) === 'number' ? `Each entry of \`${key}\`` : `\`${key}\``;
  const found = node.type === 'scalar' ? JSON.stringify(node.text.slice(0, 40)) : `a ${node.type}`;
  return `${subject} must be ${expectation(node, field)}, but this is ${found}.`;
}

function expectation(node: YamlNode, field: Field): string {
  if (field.control === 'group') return `a map, with keys such as \`${Object.keys(field.children)[0]}\``;
  if (field.control === 'map') return 'a map, with a `key: value` on each line';
  if (field.control === 'list') return 'a list, with `- ` before each entry';
  const bare = node.type === 'scalar' && node.style !== 'plain' ? ' without quotes' : '';
  if (field.control === 'mode') return `an octal number${bare}, such as 0644`;
  if (field.control === 'number') return `a whole number${bare}`;
  if (field.control === 'toggle') return `true or false${bare}`;
  return node.type === 'scalar'
    ? `valid for its tag ${node.tag}`
    : 'text (quote it if it holds `: ` or starts with a bracket)';
}

import { fromGoBase64, toText } from '../../../formats/bytes.ts';
import type { Severity } from '../../../formats/diagnostic.ts';
import { isRecord, type Path, pathKey, type Values } from '../../../formats/path.ts';
import {
  effectiveEntries,
  type MapEntry,
  type MapNode,
  mergedMaps,
  placeOf,
  type ScalarNode,
  type YamlNode,
} from '../../../formats/yaml/nodes.ts';
import { isNull, resolveScalar, toBool, toInt } from '../../../formats/yaml/scalars.ts';
import { blankValue, childOf, existsIn, type Field, type GroupField } from '../../../schemas/field.ts';
import { type ClcConfig, clcConfig } from '../../../schemas/ignition/clc/config.ts';
import { etcdHas, flannelHas, releaseOf } from '../../../schemas/ignition/clc/releases.ts';
import type { DiagnosticLog } from '../report.ts';
import type { Dialect } from './dialects.ts';
import { explainUnknownKey, explainWrongType } from './explain.ts';

export interface Decoded {
  config: ClcConfig;
  /** The `!!binary` values that aren't text, by the key of their path. */
  binaries: ReadonlyMap<string, Uint8Array>;
}

/** Reads YAML into the schema's types, as the transpiler's Go decoder would. */
export function decodeClc(
  root: YamlNode | undefined,
  file: string,
  dialect: Dialect,
  log: DiagnosticLog,
): Decoded {
  const decoder = new Decoder(file, dialect, log);
  const config = root && decoder.value(clcConfig, root, [], undefined, true);
  return { config: (config ?? {}) as ClcConfig, binaries: decoder.binaries };
}

class Decoder {
  readonly binaries = new Map<string, Uint8Array>();

  constructor(
    private readonly file: string,
    private readonly dialect: Dialect,
    private readonly log: DiagnosticLog,
  ) {}

  /**
   * A key that comes twice decodes over its `earlier` value.
   * Unknown keys are noticed only where they are `spelledOut`, not behind an alias or a merge.
   */
  value(field: Field, node: YamlNode, path: Path, earlier: unknown, spelledOut: boolean): unknown {
    if (node.type === 'scalar' && isNull(node)) {
      // Only these spellings unset a field. `~` and `Null` set it to its zero.
      return node.tag || node.text === '' || node.text === 'null' ? undefined : blankValue(field);
    }
    const checked = spelledOut && !node.alias;
    if (field.control === 'group' && node.type === 'map') {
      const values = survivorsOf(earlier, path);
      return this.group(field, node, path, values, versionIn(node) ?? values.version, checked);
    }
    if (field.control === 'list' && node.type === 'list') {
      return node.items.map(
        (item, at) =>
          this.value(field.item, item, [...path, at], undefined, checked) ?? blankValue(field.item),
      );
    }
    const value = node.type === 'scalar' ? this.scalar(field, node, path) : undefined;
    if (value === undefined) {
      this.report('error', node, path, 'wrong-type', explainWrongType(field, node, path));
    }
    return value;
  }

  private group(
    field: GroupField,
    node: MapNode,
    path: Path,
    values: Values,
    version: unknown,
    checked: boolean,
  ): Values {
    const last = new Map(node.entries.map((entry) => [entry.key, entry]));
    for (const entry of node.entries) {
      const isChecked = checked && last.get(entry.key) === entry;
      const child = this.childOf(field, path, entry.key, version);
      if (entry.merge) {
        for (const map of this.mergedBy(entry, path)) this.group(field, map, path, values, version, false);
      }
      if (entry.keyNode.type !== 'scalar') {
        this.report('error', entry.keyNode, path, 'wrong-type', 'A key must be plain text.');
      } else if (child) {
        values[entry.key] = this.value(
          child,
          entry.value,
          [...path, entry.key],
          values[entry.key],
          isChecked,
        );
      } else if (isChecked) {
        const message = explainUnknownKey(field, entry.key, path, this.dialect.target);
        this.report('warning', entry.keyNode, [...path, entry.key], 'unknown-key', message);
      }
    }
    return values;
  }

  /** Weakest first. */
  private mergedBy(entry: MapEntry, path: Path): MapNode[] {
    const maps = mergedMaps(entry);
    const isWellFormed =
      entry.value.type === 'list' ? !entry.value.alias && maps.length === entry.value.items.length : maps[0];
    if (!isWellFormed) {
      this.report('error', entry.value, path, 'wrong-type', '`<<` takes a map, or a list of maps.');
    }
    return maps.reverse();
  }

  /** Which options etcd and flannel have depends on the version beside them. */
  private childOf(group: GroupField, [section]: Path, key: string, version: unknown): Field | undefined {
    const child = childOf(group, key);
    if (!child || !existsIn(child, this.dialect)) return undefined;
    if (key === 'version' || key === 'network_config') return child;
    if (section === 'flannel') return flannelHas(key, version) ? child : undefined;
    if (section !== 'etcd') return child;
    if (!etcdHas(key, version)) return undefined;
    const { major, minor = 0 } = releaseOf(version) ?? {};
    const takesDuration = key === 'auto_compaction_retention' && major === 3;
    return takesDuration && Math.min(minor, this.dialect.etcdMinor) >= 3
      ? { label: child.label, control: 'text' }
      : child;
  }

  private scalar(field: Field, node: ScalarNode, path: Path): unknown {
    if (field.control === 'group' || field.control === 'list') return undefined;
    if (field.control === 'toggle') return toBool(node, 'v1');
    if (field.control === 'number' || field.control === 'mode') return this.integer(node, path);
    if (node.tag === '!!binary') return this.binary(node, path);
    return node.tag && resolveScalar(node, 'v1').type === 'invalid' ? undefined : node.text;
  }

  /** A `bigint` where a number would lose digits: it is only ever compared and written. */
  private integer(node: ScalarNode, path: Path): number | bigint | undefined {
    const isLooseFloat = /^[-+\d][\d._]*(e\d+|\.(e.*)?)$/i.test(node.text);
    if (isLooseFloat && this.dialect.spec > 0) return undefined;
    // Whether `0o644` is a number is up to the Go compiler, which learned it after these providers came out.
    const whole = toInt({ ...node, text: node.text.replace(/^0o(?=[0-7]+$)/i, '0') }, 'v1');
    if (whole === undefined) return undefined;
    if (/^0o/i.test(node.text) && this.dialect.spec < 3) {
      const message = `The released builds of this provider can't read ${node.text}. Write 0${node.text.slice(2)}.`;
      this.report('advice', node, path, 'octal-prefix', message);
    }
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
  }

  private binary(node: ScalarNode, path: Path): string | undefined {
    const bytes = fromGoBase64(node.text);
    if (!bytes) return undefined;
    const text = toText(bytes);
    if (text === undefined) this.binaries.set(pathKey(path), bytes);
    return text ?? new TextDecoder().decode(bytes);
  }

  private report(severity: Severity, node: YamlNode, path: Path, code: string, message: string): void {
    this.log.add(severity, { file: this.file, path, offset: placeOf(node).from }, code, message);
  }
}

/** Two maps under one key add up, except that a second `etcd` or `flannel` starts its options afresh. */
function survivorsOf(earlier: unknown, [section]: Path): Values {
  if (!isRecord(earlier)) return {};
  const { version, network_config } = earlier;
  return section === 'etcd' || section === 'flannel' ? { version, network_config } : earlier;
}

function versionIn(node: MapNode): string | undefined {
  if (!node.entries.some(({ key, merge }) => merge || key === 'version')) return undefined;
  const version = effectiveEntries(node, 'v1').find(({ key }) => key === 'version')?.value;
  return version?.type === 'scalar' ? version.text : undefined;
}

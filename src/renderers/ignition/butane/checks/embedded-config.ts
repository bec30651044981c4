import { parseJson } from '../../../../formats/json.ts';
import { isRecord, type Path, pathKey, type Values } from '../../../../formats/path.ts';
import type { Spec } from '../../../../schemas/ignition/butane/specs.ts';
import { Report } from '../../report.ts';
import { normalVersion } from '../header.ts';
import { toOutput } from '../output.ts';
import { ignitionShape, type Shape, type StructShape } from '../shape.ts';
import { Traced } from '../traced.ts';
import { checkIgnition } from './ignition.ts';

/** Butane validates an inline config to merge or replace with, if that has the Ignition version of its own. */
export function checkEmbeddedConfig(text: string, spec: Spec, outer: Report): void {
  const json = parseJson(text);
  if (json === undefined) {
    outer.error(
      'invalid-json',
      'A config to merge or replace with must be Ignition JSON. Transpile Butane first.',
    );
    return;
  }
  const report = reportInside(outer);
  const shape = ignitionShape(spec);
  const reader = new JsonReader();
  const config = unplaced.derive(reader.read(json, shape, []) ?? {});
  for (const [path, type] of reader.mistyped)
    report.at(...path).error('wrong-type', `Expected ${descriptions[type]}.`);
  if (reader.mistyped.length > 0) return;

  const [version, own] = [normalVersion(config.textAt('ignition', 'version')), `3.${spec.ignition}.0`];
  if (version === undefined) {
    report.at('ignition', 'version').error('invalid-version', `A version such as ${own} is required.`);
  } else if (version !== own) {
    outer.warn(
      'unchecked-config',
      `This config is Ignition ${version}. Butane can check only ${own} here, and warns of any other.`,
    );
  } else {
    for (const path of reader.unused) report.at(...path).warn('unused-key', 'Ignition has no use for this.');
    checkIgnition(config, toOutput(config, shape, false), spec, report);
  }
}

/** The whole config is in one field, so a message must say where in it the fault is. */
function reportInside(outer: Report): Report {
  return new Report(({ severity, code, message, path }) => {
    const place = path.length > 0 ? `, at ${pathKey(path)}` : '';
    outer.record({ severity, code, message: `In the embedded config${place}: ${message}`, path: outer.path });
  });
}

const unplaced = new Traced('', { file: '', path: [], offset: 0 });

const descriptions: Record<Shape['type'], string> = {
  struct: 'an object',
  list: 'an array',
  text: 'a string',
  integer: 'a whole number',
  boolean: 'true or false',
};

/** Reads JSON as Go does: `null` is unset, and keys match in any case. */
class JsonReader {
  readonly mistyped: [Path, Shape['type']][] = [];
  readonly unused: Path[] = [];

  read(value: unknown, shape: Shape, path: Path): unknown {
    if (value === null) {
      if (shape.type === 'struct') this.unused.push(path);
      return undefined;
    }
    if (shape.type === 'struct' && isRecord(value)) return this.struct(value, shape, path);
    if (shape.type === 'list' && Array.isArray(value)) {
      const blank = shape.item.type === 'struct' ? {} : '';
      return value.map((item, index) => this.read(item, shape.item, [...path, index]) ?? blank);
    }
    if (shape.type === 'integer' ? Number.isInteger(value) : typeof value === jsonTypes[shape.type])
      return value;
    this.mistyped.push([path, shape.type]);
    return undefined;
  }

  private struct(record: Values, { members }: StructShape, path: Path): Values {
    const known: Values = {};
    for (const [key, value] of Object.entries(record)) {
      const member = members.find(({ name }) => name.toLowerCase() === key.toLowerCase());
      if (member?.name !== key) this.unused.push([...path, key]);
      if (member && !(member.explicit && value === null))
        known[member.name] = this.read(value, member.shape, [...path, key]);
    }
    return known;
  }
}

const jsonTypes: Partial<Record<Shape['type'], string>> = { text: 'string', boolean: 'boolean' };

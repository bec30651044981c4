import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { withoutByteOrderMark } from '../../../formats/lines.ts';
import { getIn, isRecord, type Values } from '../../../formats/path.ts';
import { positionsIn } from '../../../formats/spans.ts';
import { dialects } from '../../../renderers/ignition/clc/dialects.ts';
import type { UpgradeNote } from '../../importer.ts';
import { JsonFault } from './read-json.ts';
import { specFor, toButane } from './to-butane.ts';
import { targetFor, toClc } from './to-clc.ts';

export interface IgnitionSource {
  /** `butane` for Ignition 3, and the fitting provider for Ignition 2. */
  target: string;
  /** The form's values in that target's dialect. */
  config: Values;
  /** The JSON was indented. */
  pretty: boolean;
  /** All that the source doesn't say as the JSON did. */
  notes: UpgradeNote[];
  summary: string;
}

export type IgnitionReading = IgnitionSource | { failure: Diagnostic };

/** Turns Ignition JSON back into source that a person would write. `undefined` where it isn't Ignition. */
export function sourceFromIgnition(text: string): IgnitionReading | undefined {
  const body = withoutByteOrderMark(text);
  // A comment or a Markdown fence above it is a slip, and doesn't make it something else.
  if (!/^\s*((\/\/|```).*\s+)?\{/.test(body) || !/"ignition(Version)?"\s*:/.test(body)) return undefined;
  try {
    return convert(JSON.parse(body), /^\s*\{\s*\n/.test(body.slice(0, 200)));
  } catch (fault) {
    if (fault instanceof JsonFault) return failure(fault.code, fault.message);
    if (!(fault instanceof SyntaxError)) throw fault;
    const [, offset = /^\s*\{/.test(body) ? body.length : 0] = /position (\d+)/.exec(fault.message) ?? [];
    const message = `This looks like Ignition, but it isn't valid JSON: ${fault.message}`;
    return failure('json-syntax', message, positionsIn(body)(Number(offset)));
  }
}

function convert(json: Values, pretty: boolean): IgnitionReading | undefined {
  if (!isRecord(json.ignition) && json.ignitionVersion === undefined) return undefined;
  const version = getIn(json, ['ignition', 'version']) ?? json.ignitionVersion;
  const [, major, minor] = /^([23])\.(\d+)\.0(?:-experimental)?$/.exec(String(version)) ?? [];
  const notes: UpgradeNote[] = [];
  const source = (target: string, config: Values, written: string, language: string): IgnitionSource => {
    if (written !== version) {
      const why = `The nearest transpiler that takes this config writes ${written}.`;
      notes.unshift({ outcome: 'changed', what: `Ignition version ${version}`, why });
    }
    return {
      target,
      config,
      pretty,
      notes,
      summary: `Ignition ${version} JSON, turned back into ${language}.`,
    };
  };

  const target = major === '2' ? targetFor(Number(minor), json) : undefined;
  if (target) {
    const language = `a Container Linux Config for ${target}`;
    return source(target, toClc(json, target, notes), `2.${dialects[target].spec}.0`, language);
  }
  const spec = major === '3' ? specFor(Number(minor), json) : undefined;
  if (spec) {
    const language = `Butane (${spec.variant} ${spec.version})`;
    return source('butane', toButane(json, spec, notes), `3.${spec.ignition}.0`, language);
  }
  const found = version === undefined ? 'has no version' : `is version ${JSON.stringify(version)}`;
  return failure(
    'ignition-version',
    `This Ignition config ${found}. Kindling reads 2.0.0 to 2.4.0 and 3.0.0 to 3.6.0.`,
  );
}

function failure(code: string, message: string, place?: Partial<Diagnostic>): IgnitionReading {
  return { failure: { severity: 'error', code, message, ...place } };
}

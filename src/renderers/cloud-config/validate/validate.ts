import { fromGoBase64 } from '../../../formats/bytes.ts';
import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { parseJson } from '../../../formats/json.ts';
import { isRecord } from '../../../formats/path.ts';
import { placeOf, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { resolveScalar } from '../../../formats/yaml/scalars.ts';
import { cloudConfigHeader } from '../../../schemas/cloud-config/document.ts';
import { cloudinit } from '../../../schemas/cloud-config/targets.ts';
import { judge, type Verdict } from './judge.ts';
import { type Loaded, load } from './load.ts';

export interface Validation {
  diagnostics: Diagnostic[];
  /** Unset where the text isn't YAML. */
  loaded?: Loaded;
}

/** What the validator of coreos-cloudinit 1.14.0 says about some user data. It never throws. */
export function checkCloudConfig(text: string): Diagnostic[] {
  if (text === '' || text.startsWith('#!') || isIgnition(text)) return [];
  return hasHeader(text) ? validate(text, cloudinit).diagnostics : [missingHeader(text)];
}

/** Judges a config as the target's coreos-cloudinit does, but reads on where the first line is wrong. */
export function validate(text: string, target: string): Validation {
  const header = hasHeader(text) ? [] : [missingHeader(text)];
  const { root, diagnostics, position } = readYaml(text, { library: 'v1' });
  if (diagnostics.length > 0) return { diagnostics: [...header, ...diagnostics] };
  const placed = ({ offset, ...verdict }: Verdict): Diagnostic => ({ ...verdict, ...position(offset) });
  const fault = root?.type === 'map' && undecodable(root);
  if (fault) return { diagnostics: [...header, placed(fault)] };
  const loaded = load(root);
  return { diagnostics: [...header, ...judge(root, loaded.config, target).map(placed)], loaded };
}

function hasHeader(text: string): boolean {
  return /^#cloud-config(?:(?!\n)\p{White_Space})*(?:\n|$)/u.test(text);
}

function missingHeader(text: string): Diagnostic {
  const cause = text.startsWith('\uFEFF') ? ', with no byte order mark before it' : '';
  return {
    severity: 'error',
    code: 'missing-header',
    message: `Line 1 must be exactly ${cloudConfigHeader}${cause}, or the machine ignores the whole file.`,
    line: 1,
    column: 1,
  };
}

/** coreos-cloudinit leaves these to Ignition. */
function isIgnition(text: string): boolean {
  const member = (value: unknown, name: string): unknown =>
    Object.entries(isRecord(value) ? value : {}).findLast(([key]) => key.toLowerCase() === name)?.[1];
  const json = parseJson(text);
  const version = member(member(json, 'ignition'), 'version');
  return typeof version === 'string' || Number.isInteger(member(json, 'ignitionversion'));
}

/** The first thing that is well-formed YAML, but that Go refuses to turn into values. */
function undecodable(node: YamlNode): Verdict | undefined {
  const fault = (at: YamlNode, message: string): Verdict => ({
    severity: 'error',
    code: 'yaml-value',
    message,
    offset: placeOf(at).from,
  });
  if (node.type === 'scalar') {
    const isBad =
      node.tag === '!!binary' ? !fromGoBase64(node.text) : resolveScalar(node, 'v1').type === 'invalid';
    return isBad ? fault(node, `This isn't a ${node.tag} value. Fix it, or remove the tag.`) : undefined;
  }
  for (const { keyNode, value, merge } of node.type === 'map' ? node.entries : []) {
    if (keyNode.type !== 'scalar')
      return fault(keyNode, 'A key must be text. Quote a value that starts with { or [.');
    if (merge && (value.type === 'list' ? value.items : [value]).some(({ type }) => type !== 'map')) {
      return fault(value, '<< takes a map, or a list of maps.');
    }
  }
  const children =
    node.type === 'list' ? node.items : node.entries.flatMap(({ keyNode, value }) => [keyNode, value]);
  for (const child of children) {
    const found = undecodable(child);
    if (found) return found;
  }
  return undefined;
}

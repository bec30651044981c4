import { fileNameOf } from '../../formats/file-path.ts';
import { parseJson } from '../../formats/json.ts';
import { isRecord } from '../../formats/path.ts';
import { isRunsOnFile } from '../../renderers/runs-on/fleet.ts';
import { variantIds } from '../../schemas/ignition/butane/variants.ts';
import { isTerraformFile, type KindSign, likelihoodOf } from '../signs.ts';
import { dialectOf } from './resource/dialect.ts';

const ctConfig = /^[ \t\uFEFF]*data\s+"?ct_config\b/m;
const ignitionJson = /^\s*\{[\s\S]*"ignition(Version"\s*:|"\s*:\s*\{)/;
/** Behind a comment or a Markdown fence, which the importer will name. */
const damagedJson = /"ignition"\s*:\s*\{\s*"version"\s*:\s*"/;
const butaneVariant = new RegExp(String.raw`^\uFEFF?variant: *(${variantIds.join('|')})\b`, 'm');

export function sign(path: string, text: string): KindSign | undefined {
  const isConfig = isTerraformFile(path)
    ? ctConfig.test(text)
    : isIgnitionJson(path, text) ||
      (likelihoodOf(path) === 'likely' && (butaneVariant.test(text) || hasDialect(path, text)));
  return isConfig || isRunsOnFile(path) ? {} : undefined;
}

/** Lock files name `ignition` too, as a package, so in sound JSON it has to be at the top. */
function isIgnitionJson(path: string, text: string): boolean {
  if (!ignitionJson.test(text) && !(path.endsWith('.json') && damagedJson.test(text))) return false;
  const json = parseJson(text);
  return !isRecord(json) || 'ignition' in json || 'ignitionVersion' in json;
}

/** `variant`, `etcd`, `docker` and `storage` are everyday keys in Helm values, themes and CI settings. */
function hasDialect(path: string, text: string): boolean {
  const dialect = dialectOf(text);
  if (dialect === 'butane') return /\bversion["']?\s*:|^(storage|systemd|passwd):/m.test(text);
  return dialect === 'clc' && !/\bvalues\b/i.test(fileNameOf(path));
}

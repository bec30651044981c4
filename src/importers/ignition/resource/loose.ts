import { hasErrors } from '../../../formats/diagnostic.ts';
import { fileNameOf, folderOf } from '../../../formats/file-path.ts';
import { freeVariables } from '../../../formats/template/render.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { localPathsIn } from '../../../renderers/ignition/resource/local-paths.ts';
import { transpile } from '../../../renderers/ignition/transpile.ts';
import { stemOf } from '../../../renderers/templating/file-names.ts';
import { clcTargets } from '../../../schemas/ignition/clc/targets.ts';
import { likelyFilesDirs } from '../../../schemas/ignition/local-files.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { InputFile } from '../../importer.ts';
import { type Outcome, relativeTo } from '../../outcome.ts';
import { likelihoodOf } from '../../signs.ts';
import { goTemplateRefusal, hasGoActions } from '../../templating/go-template.ts';
import { seemsTemplate } from '../../templating/template-yaml.ts';
import { sign } from '../sign.ts';
import { type ConfigReading, readConfig } from './config-file.ts';
import { type Dialect, dialectOf } from './dialect.ts';
import { findLocalFiles, type LocalFiles } from './local-files.ts';

const configEnding = /\.(ya?ml|bu|butane|fcc|rcc|clc?|tmpl|tftpl|tpl|template)$/i;

/** A config that no Terraform code reads. Unset where the file is something else. */
export function readLoose(
  { path, text = '' }: InputFile,
  files: readonly InputFile[],
): Outcome<IgnitionValues> | undefined {
  if (!configEnding.test(path) && files.length > 1) return undefined;
  const dialect = dialectOf(text) ?? (/\.(bu|butane|fcc|rcc)$/i.test(path) ? 'butane' : undefined);
  if (!dialect) return undefined;
  // Among other files, a key or two that a config could have aren't enough.
  if (files.length > 1 && likelihoodOf(path) !== 'certain' && !sign(path, text)) return undefined;

  const file = fileNameOf(path);
  const target =
    dialect === 'butane' ? 'butane' : (clcTargets.find((id) => accepts(id, text)) ?? clcTargets[0]);
  const read = (isTemplate: boolean): ConfigReading => readConfig({ file: path, text, target, isTemplate });
  const isTemplate = seemsTemplate(path, text, () => read(true));
  const reading = read(isTemplate);
  const seemsGoTemplate = hasGoActions(text) && (reading.failure || /:\s+\{\{|^\s*(- )?\{\{/m.test(text));
  if (seemsGoTemplate && !accepts(target, text)) return { failure: goTemplateRefusal(path) };
  if (reading.failure) return reading;

  const {
    root = folderOf(path),
    absorbed,
    ...local
  } = dialect === 'butane' ? localFilesBeside(path, text, files) : { absorbed: [], root: undefined };
  const variables = freeVariables(text).map((name) => ({ name }));
  const values: IgnitionValues = {
    ...reading.values,
    file: path.slice(root.length),
    ...local,
    ...(isTemplate && { template: { enabled: true, ...(variables.length > 0 && { variables }) } }),
    ...(dialect === 'clc' && { terraform: { omit: true } }),
  };
  const summary = summaryOf(dialect, target, isTemplate);
  const inputs = relativeTo(root, { sources: [path], absorbed, kept: reading.kept });
  return { found: { name: stemOf(file), target, values, summary, ...inputs } };
}

function accepts(target: string, text: string): boolean {
  // DigitalOcean has every kind of dynamic data, so a missing platform decides nothing.
  const platform = target === 'butane' ? undefined : 'digitalocean';
  return !hasErrors(
    transpile({ main: { name: '', text }, platform, read: readWhileRendering }, target).diagnostics,
  );
}

/** Nothing says what `--files-dir` was, so it is the nearest likely folder that has the most of the files. */
function localFilesBeside(
  path: string,
  text: string,
  files: readonly InputFile[],
): LocalFiles & { root?: string; files_dir?: string } {
  if (localPathsIn(text).length === 0) return { absorbed: [] };
  const others = files.filter((file) => file.path !== path);
  const readings = likelyFilesDirs(path).map(({ root, filesDir }) => ({
    ...findLocalFiles([text], root + filesDir, others),
    root,
    ...(filesDir === '' && { files_dir: '.' }),
  }));
  const near = readings.slice(0, 2).filter(({ absorbed }) => absorbed.length > 0);
  return (near.length > 0 ? near : readings).reduce((best, next) =>
    next.absorbed.length > best.absorbed.length ? next : best,
  );
}

function summaryOf(dialect: Dialect, target: string, isTemplate: boolean): string {
  const name = dialect === 'butane' ? 'a Butane config' : 'a Container Linux Config';
  const what = isTemplate ? `a Terraform template of ${name}` : name;
  const why =
    dialect === 'butane' ? 'it names its variant' : `${target} is the newest provider that reads it`;
  return `Read ${what}; ${why}.${isTemplate ? ' Give its variables samples to see the result.' : ''}`;
}

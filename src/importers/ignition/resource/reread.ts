import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { folderOf } from '../../../formats/file-path.ts';
import { blocksOf, type Module } from '../../../formats/hcl/module.ts';
import { getIn, type Path } from '../../../formats/path.ts';
import { freeVariables } from '../../../formats/template/render.ts';
import { moduleIn } from '../../../formats/terraform/repo.ts';
import { labelFor } from '../../../renderers/ignition/resource/ct-config.ts';
import { type IgnitionResource, partsOf } from '../../../renderers/ignition/resource/parts.ts';
import { nodesOf } from '../../../renderers/templating/nodes.ts';
import { isButaneTarget } from '../../../schemas/ignition/butane/specs.ts';
import { defaultFilesDir, prefixOf } from '../../../schemas/ignition/local-files.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { SourceValues } from '../../../schemas/ignition/source.ts';
import type { Kept } from '../../../schemas/resource.ts';
import type { InputFile } from '../../importer.ts';
import { missingFile, type Outcome, withoutValue } from '../../outcome.ts';
import { runsOnStart } from '../../runs-on.ts';
import { readInstance } from '../../templating/instance.ts';
import { readConfig } from './config-file.ts';
import { blocksFor, followCtConfig } from './ct-config.ts';
import { fromTerraform } from './from-terraform.ts';
import { findLocalFiles, type LocalFiles } from './local-files.ts';
import { pinnedTarget, pinOf } from './target.ts';

/** The files' names, which form reads each, and the blocks' labels. */
export function startOf(values: IgnitionValues): IgnitionValues {
  const { snippets, localFiles, files_dir, template, terraform } = values;
  const partOf = ({ file, plain, inline, expression, text, butane }: SourceValues): SourceValues => ({
    file,
    plain,
    inline,
    expression,
    text: text === undefined ? undefined : '',
    butane: butane && {},
  });
  // Terraform 0.11 has a block for each node, named after it.
  const nodes = nodesOf(template)
    .slice(0, 1)
    .map(({ name }) => ({ name }));
  const { omit, label, file, instance } = terraform ?? {};
  return {
    ...partOf(values),
    snippets: snippets?.map(partOf),
    localFiles: localFiles?.map(({ path }) => ({ path })),
    files_dir,
    runsOn: runsOnStart(values.runsOn),
    template: template?.enabled ? { enabled: true, nodes: nodes.length > 0 ? nodes : undefined } : undefined,
    terraform: terraform && { omit, label, file, instance: instance && { label: instance.label } },
  };
}

/** Reads one known resource, from its start. */
export function reread(files: readonly InputFile[], editing: IgnitionResource): Outcome<IgnitionValues> {
  const { terraform = {} } = editing.values;
  const hasCtConfig = editing.target !== 'butane' && !terraform.omit;
  const hasCode = hasCtConfig || (editing.target === 'butane' && terraform.instance);
  const module = moduleIn(hasCode ? files : [], folderOf(terraform.file ?? ''));
  const [failure] = module.failures;
  if (failure) return { failure };
  const outcome = hasCtConfig
    ? throughTerraform(module, files, editing)
    : withoutCtConfig(module, files, editing);
  if (outcome.failure) return outcome;
  const { values, sources, absorbed = [] } = outcome.found;
  return {
    found: { ...outcome.found, values: withDefaults(values, editing), sources: [...sources, ...absorbed] },
  };
}

function throughTerraform(
  module: Module,
  files: readonly InputFile[],
  editing: IgnitionResource,
): Outcome<IgnitionValues> {
  const named = blocksFor(editing, files, module);
  const blocks = named.length > 0 ? named : blocksOf(module, 'data', 'ct_config');
  const readings = blocks.map((block) => followCtConfig(block, module, files));
  const configs = readings.flatMap((reading) => (Array.isArray(reading) ? reading : []));
  // Where the label was edited, the block is the one that still leads to this resource's file, and the other way round.
  const [{ file }] = partsOf(editing);
  const isAlone = readings.length === 1 && configs.length === 1;
  const config = configs.find(
    ({ main }) => main.path === file || (isAlone && (named.length > 0 || !main.path)),
  );
  const [only] = readings;
  if (!config)
    return { failure: only && !Array.isArray(only) && readings.length === 1 ? only : noCtConfig(editing) };

  const target = pinnedTarget(pinOf(module)) ?? editing.target;
  return fromTerraform(config, { target, why: 'it was so before' }, files, editing);
}

function withoutCtConfig(
  module: Module,
  files: readonly InputFile[],
  editing: IgnitionResource,
): Outcome<IgnitionValues> {
  const { name, target, values: start, isImported } = editing;
  const kept: Kept[] = [];
  const texts = new Map<string, string>();
  const parts: SourceValues[] = [];
  for (const { file, key, values, isTemplate, isInline } of partsOf(editing)) {
    const { plain, inline, expression }: SourceValues = values;
    parts.push({ file: values.file, plain, inline, expression });
    if (key === 'expression' || isInline) continue;
    const text = files.find(({ path }) => path === file)?.text;
    if (text === undefined) return missingFile(file);
    const reading = readConfig({ file, text, target, isTemplate, previous: values });
    if (reading.failure) return reading;
    Object.assign(parts.at(-1) ?? {}, reading.values);
    texts.set(file, text);
    kept.push(...reading.kept);
  }

  const others = isButaneTarget(target) ? files.filter(({ path }) => !texts.has(path)) : [];
  const { absorbed, ...local } = localFilesOf([...texts.values()], others, start);
  // Nothing declares the variables of a template that came without its Terraform code, so its text does.
  const used =
    isImported && start.template ? new Set([...texts.values()].flatMap((text) => freeVariables(text))) : [];
  const variables = [...used].map((variable) => ({ name: variable }));
  const instances = blocksOf(module, 'resource', 'aws_instance');
  const label = labelFor(editing, undefined, start.terraform?.instance?.label);
  const instance = instances.find(({ labels }) => labels[1] === label || instances.length === 1);
  const [main, ...snippets] = parts;
  const values: IgnitionValues = {
    ...main,
    ...(snippets.length > 0 && { snippets }),
    ...local,
    ...(start.template && { template: { enabled: true, ...(variables.length > 0 && { variables }) } }),
    terraform: start.terraform && { ...start.terraform, instance: instance && readInstance(instance) },
  };
  const sources = [...texts.keys(), ...module.files.map(({ path }) => path)];
  return {
    found: { name, target, root: '', values, sources, absorbed, kept, summary: `Read ${sources[0]}.` },
  };
}

/** A config that names its first local file may mean one right beside it. */
function localFilesOf(
  configs: string[],
  files: InputFile[],
  start: IgnitionValues,
): LocalFiles & { files_dir?: string } {
  const found = {
    ...findLocalFiles(configs, prefixOf(start), files, start.localFiles),
    files_dir: start.files_dir,
  };
  if (found.localFiles || start.localFiles || start.files_dir !== undefined) return found;
  const beside = findLocalFiles(configs, '', files);
  return beside.localFiles ? { ...beside, files_dir: '.' } : found;
}

/** A name that was never set goes on following the resource's name, its target, or a snippet's position. */
function withDefaults(values: IgnitionValues, editing: IgnitionResource): IgnitionValues {
  const defaults: [Path, string][] = [
    ...partsOf(editing).map(({ at, file }): [Path, string] => [[...at, 'file'], file]),
    [['files_dir'], defaultFilesDir],
    [['terraform', 'file'], 'main.tf'],
    [['terraform', 'label'], labelFor(editing)],
    [['terraform', 'instance', 'label'], labelFor(editing)],
  ];
  return defaults
    .filter(([path]) => getIn(editing.values, path) === undefined)
    .reduce((current, [path, usual]) => withoutValue(current, path, usual), values);
}

function noCtConfig({ values }: IgnitionResource): Diagnostic {
  const message =
    'No `ct_config` block here reads this config. To do without one, switch on "Leave out the Terraform code".';
  return {
    severity: 'error',
    code: 'no-ct-config',
    message,
    file: values.terraform?.file ?? 'main.tf',
    line: 1,
    column: 1,
  };
}

import type { Diagnostic } from '../../formats/diagnostic.ts';
import { folderOf } from '../../formats/file-path.ts';
import { blocksOf, type Module, readModule } from '../../formats/hcl/module.ts';
import { moduleIn, repoOf } from '../../formats/terraform/repo.ts';
import { serviceUnits } from '../../renderers/cloud-config/services.ts';
import {
  type CloudConfigResource,
  configFileOf,
  defaultConfigFile,
  labelOf,
} from '../../renderers/cloud-config/terraform.ts';
import { stemOf } from '../../renderers/templating/file-names.ts';
import { type CloudConfigValues, rowsOf } from '../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../schemas/cloud-config/targets.ts';

import type { Evaluation, Found, Importer, InputFile } from '../importer.ts';
import { missingFile, type Outcome, searchResultOf, withoutValue } from '../outcome.ts';
import { evaluateBlock, templateInputs } from '../templating/evaluate.ts';
import { fromConfig, type Reader, readersIn } from './from-config.ts';
import { fromModule, mentionsModule, moduleCalls } from './from-module.ts';
import { isCloudConfig, refusalOf } from './recognize.ts';
import { sign } from './sign.ts';

export const cloudConfigImporter: Importer<CloudConfigValues> = {
  sign,
  find(files, editing) {
    return searchResultOf(editing ? [withDefaultLabel(reread(files, editing), editing)] : discover(files));
  },
  evaluate: evaluateReader,
  startOf({ file, text, template, units, terraform }) {
    // A service's unit is read as its switch, unless the form has it as a row.
    const rows = rowsOf(units).filter(({ name }) => Object.values<unknown>(serviceUnits).includes(name));
    return {
      file,
      text: text === undefined ? undefined : '',
      template: template?.enabled ? { enabled: true } : undefined,
      units: rows.length > 0 ? rows.map(({ name }) => ({ name })) : undefined,
      terraform: terraform && { omit: terraform.omit, label: terraform.label, file: terraform.file },
    };
  },
};

function discover(files: readonly InputFile[]): Outcome<CloudConfigValues>[] {
  const modulesWith = (pattern: RegExp): Module[] => {
    const holders = files.filter(({ path, text = '' }) => path.endsWith('.tf') && pattern.test(text));
    return [...new Set(holders.map(({ path }) => folderOf(path)))].map((folder) =>
      readModule(files, { folder }),
    );
  };
  const isCall = ({ file }: Diagnostic): boolean =>
    mentionsModule.test(files.find(({ path }) => path === file)?.text ?? '');
  const calls = modulesWith(mentionsModule).flatMap((module): Outcome<CloudConfigValues>[] => [
    ...module.failures.filter(isCall).map((failure) => ({ failure })),
    ...moduleCalls(module).map((call) => fromModule(call, module, files)),
  ]);

  const outputs = new Set(calls.flatMap((call) => (call.failure ? [] : outputsOf(call.found, files))));
  const configs = files.filter(
    ({ path, text }) =>
      text !== undefined && !path.endsWith('.tf') && isCloudConfig(path, text, files.length === 1),
  );
  const readers =
    configs.length > 0 ? modulesWith(/file\(/).flatMap((module) => readersIn(module, files)) : [];
  const read = configs.map(({ path, text = '' }) => {
    const failure = refusalOf(path, text);
    const outcome = failure ? { failure } : fromConfig(path, text, readerOf(path, readers));
    for (const output of outcome.failure ? [] : outputsOf(outcome.found, files)) outputs.add(output);
    return { path, outcome };
  });
  return [...calls, ...read.filter(({ path }) => !outputs.has(path)).map(({ outcome }) => outcome)].map(
    (outcome) => {
      if (outcome.failure) return outcome;
      const { found } = outcome;
      return {
        found: { ...found, absorbed: outputsOf(found, files).map((path) => path.slice(found.root.length)) },
      };
    },
  );
}

/** The files that an earlier export derived from this resource. They are derived again, not imported. */
function outputsOf(
  { root, target, values }: Found<CloudConfigValues>,
  files: readonly InputFile[],
): string[] {
  const isOutput = ({ path, text = '' }: InputFile): boolean =>
    target === module2016
      ? path === root + defaultConfigFile &&
        text.includes('  units:\n    - name: etcd.service\n      mask: true\n')
      : values.template !== undefined && path.startsWith(`${root}rendered/${stemOf(configFileOf(values))}.`);
  return files.filter(isOutput).map(({ path }) => path);
}

function readerOf(path: string, readers: Reader[]): Reader | undefined {
  return readers.find(({ content }) => content.candidates.some((candidate) => candidate.path === path));
}

/** Reads one known resource, from its start. */
function reread(files: readonly InputFile[], editing: CloudConfigResource): Outcome<CloudConfigValues> {
  const { values, target } = editing;
  const module = readModule(files);
  const usesTerraform = target === module2016 || !values.terraform?.omit;
  const [failure] = usesTerraform ? module.failures : [];
  if (failure) return { failure };
  const missing = (message: string): Outcome<CloudConfigValues> => ({
    failure: { severity: 'error', code: 'unread', message, file: values.terraform?.file ?? 'main.tf' },
  });

  if (target === module2016) {
    const [call] = [...blocksOf(module, 'module', labelOf(editing)), ...onlyOne(moduleCalls(module))];
    return call
      ? fromModule(call, module, files)
      : missing('The module call is missing. Undo brings it back.');
  }
  const path = configFileOf(values);
  const text = files.find((file) => file.path === path)?.text;
  if (text === undefined) return missingFile(path);
  const reader = readerOf(path, readersIn(module, files));
  if (usesTerraform && !reader)
    return missing(`Nothing here reads ${path}. To rename that file, use its field.`);
  return fromConfig(path, text, reader, editing);
}

/** What the code that reads a template passes to it. */
function evaluateReader(
  { target, values }: CloudConfigResource,
  files: readonly InputFile[],
  root: string,
): Evaluation | undefined {
  if (target === module2016 || !values.template?.enabled) return undefined;
  const file = configFileOf(values);
  const path = root + file;
  const repo = repoOf(files);
  const folders = repo.declarations(root).module.files.length > 0 ? [root] : repo.moduleFolders(/file\(/);
  const reader = readerOf(
    path,
    folders.flatMap((folder) => readersIn(moduleIn(files, folder), files)),
  );
  if (!reader?.content.arguments) return undefined;
  const { block, content } = reader;
  const eachKey = content.candidates.find((candidate) => candidate.path === path)?.eachKey;
  return evaluateBlock(files, root, values.template, {
    block,
    main: { content, path, eachKey },
    inputsIn: (scope) => ({ templates: { [file]: templateInputs(content, scope) } }),
  });
}

function onlyOne<Item>(items: Item[]): Item[] {
  return items.length === 1 ? items : [];
}

/** A label that was never set goes on following the resource's name. */
function withDefaultLabel(
  outcome: Outcome<CloudConfigValues>,
  editing: CloudConfigResource,
): Outcome<CloudConfigValues> {
  if (outcome.failure || editing.values.terraform?.label) return outcome;
  const values = withoutValue(outcome.found.values, ['terraform', 'label'], labelOf(editing));
  return { found: { ...outcome.found, values } };
}

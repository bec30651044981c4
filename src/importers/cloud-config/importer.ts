import type { Diagnostic } from '../../formats/diagnostic.ts';
import { blocksOf, readModule } from '../../formats/hcl/module.ts';
import { serviceUnits } from '../../renderers/cloud-config/services.ts';
import { configFileOf, defaultConfigFile, labelOf } from '../../renderers/templating/config-file.ts';
import { stemOf } from '../../renderers/templating/file-names.ts';
import type { CloudConfigResource } from '../../schemas/cloud-config/resource.ts';
import { type CloudConfigValues, rowsOf } from '../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../schemas/cloud-config/targets.ts';
import { dialectOf } from '../dialect.ts';
import type { Found, Importer, InputFile } from '../importer.ts';
import { type Outcome, searchResultOf } from '../outcome.ts';
import { fromConfig, readersIn } from '../templating/from-config.ts';
import {
  evaluateReader,
  modulesWith,
  readerOf,
  rereadConfig,
  unread,
  withDefaultLabel,
} from '../templating/readers.ts';
import { fromModule, mentionsModule, moduleCalls } from './from-module.ts';
import { coreosDialect } from './read-config.ts';
import { refusalOf } from './recognize.ts';
import { sign } from './sign.ts';

export const cloudConfigImporter: Importer<CloudConfigValues> = {
  sign,
  find(files, editing) {
    return searchResultOf(editing ? [withDefaultLabel(reread(files, editing), editing)] : discover(files));
  },
  evaluate: (resource, files, root) =>
    resource.target === module2016 ? undefined : evaluateReader(resource, files, root),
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
  const isCall = ({ file }: Diagnostic): boolean =>
    mentionsModule.test(files.find(({ path }) => path === file)?.text ?? '');
  const calls = modulesWith(files, mentionsModule).flatMap((module): Outcome<CloudConfigValues>[] => [
    ...module.failures.filter(isCall).map((failure) => ({ failure })),
    ...moduleCalls(module).map((call) => fromModule(call, module, files)),
  ]);

  const outputs = new Set(calls.flatMap((call) => (call.failure ? [] : outputsOf(call.found, files))));
  const configs = files.filter((file) => dialectOf(file, files.length === 1) === 'coreos');
  const readers =
    configs.length > 0 ? modulesWith(files, /file\(/).flatMap((module) => readersIn(module, files)) : [];
  const read = configs.map(({ path, text = '' }) => {
    const failure = refusalOf(path, text);
    const outcome = failure ? { failure } : fromConfig(coreosDialect, path, text, readerOf(path, readers));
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

/** Reads one known resource, from its start. */
function reread(files: readonly InputFile[], editing: CloudConfigResource): Outcome<CloudConfigValues> {
  const { values, target } = editing;
  if (target !== module2016) return rereadConfig(coreosDialect, files, editing);
  const module = readModule(files);
  const [failure] = module.failures;
  if (failure) return { failure };
  const [call] = [...blocksOf(module, 'module', labelOf(editing)), ...onlyOne(moduleCalls(module))];
  return call
    ? fromModule(call, module, files)
    : unread(values, 'The module call is missing. Undo brings it back.');
}

function onlyOne<Item>(items: Item[]): Item[] {
  return items.length === 1 ? items : [];
}

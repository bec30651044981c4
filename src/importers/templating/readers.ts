import type { Diagnostic } from '../../formats/diagnostic.ts';
import { folderOf } from '../../formats/file-path.ts';
import { type Module, readModule } from '../../formats/hcl/module.ts';
import { moduleIn, repoOf } from '../../formats/terraform/repo.ts';
import { type ConfigFileResource, configFileOf, labelOf } from '../../renderers/templating/config-file.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { ConfigFileValues } from '../../schemas/templating/config-file.ts';
import type { Evaluation, InputFile } from '../importer.ts';
import { missingFile, type Outcome, withoutValue } from '../outcome.ts';
import { evaluateBlock, templateInputs } from './evaluate.ts';
import { type Dialect, fromConfig, type Reader, readersIn } from './from-config.ts';

export function modulesWith(files: readonly InputFile[], pattern: RegExp): Module[] {
  const holders = files.filter(({ path, text = '' }) => path.endsWith('.tf') && pattern.test(text));
  return [...new Set(holders.map(({ path }) => folderOf(path)))].map((folder) =>
    readModule(files, { folder }),
  );
}

export function readerOf(path: string, readers: Reader[]): Reader | undefined {
  return readers.find(({ content }) => content.candidates.some((candidate) => candidate.path === path));
}

/** Reads one known config file, from its start. */
export function rereadConfig<V extends ConfigFileValues>(
  dialect: Dialect<V>,
  files: readonly InputFile[],
  editing: Resource<V>,
): Outcome<V> {
  const { values } = editing;
  const module = readModule(files);
  const usesTerraform = !values.terraform?.omit;
  const [failure] = usesTerraform ? module.failures : [];
  if (failure) return { failure };
  const path = configFileOf(values);
  const text = files.find((file) => file.path === path)?.text;
  if (text === undefined) return missingFile(path);
  const reader = readerOf(path, readersIn(module, files));
  if (usesTerraform && !reader)
    return unread(values, `Nothing here reads ${path}. To rename that file, use its field.`);
  return fromConfig(dialect, path, text, reader, editing);
}

export function unread({ terraform }: ConfigFileValues, message: string): { failure: Diagnostic } {
  return { failure: { severity: 'error', code: 'unread', message, file: terraform?.file ?? 'main.tf' } };
}

/** What the code that reads a template passes to it. The file `beside` it gets the same, unless it has a reader too. */
export function evaluateReader(
  { values }: ConfigFileResource,
  files: readonly InputFile[],
  root: string,
  beside?: string,
): Evaluation | undefined {
  if (!values.template?.enabled) return undefined;
  const file = configFileOf(values);
  const path = root + file;
  const repo = repoOf(files);
  const folders = repo.declarations(root).module.files.length > 0 ? [root] : repo.moduleFolders(/file\(/);
  const readers = folders.flatMap((folder) => readersIn(moduleIn(files, folder), files));
  const reader = readerOf(path, readers);
  if (!reader?.content.arguments) return undefined;
  const { block, content } = reader;
  const other = readerOf(root + beside, readers)?.content ?? content;
  const eachKey = content.candidates.find((candidate) => candidate.path === path)?.eachKey;
  return evaluateBlock(files, root, values.template, {
    block,
    main: { content, path, eachKey },
    inputsIn: (scope) => ({
      templates: {
        [file]: templateInputs(content, scope),
        ...(beside && { [beside]: templateInputs(other, scope) }),
      },
    }),
  });
}

/** A label that was never set goes on following the resource's name. */
export function withDefaultLabel<V extends ConfigFileValues>(
  outcome: Outcome<V>,
  editing: Resource<V>,
): Outcome<V> {
  if (outcome.failure || editing.values.terraform?.label) return outcome;
  const values = withoutValue(outcome.found.values, ['terraform', 'label'], labelOf(editing));
  return { found: { ...outcome.found, values } };
}

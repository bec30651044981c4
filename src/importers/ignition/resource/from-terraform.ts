import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { commonFolder } from '../../../formats/file-path.ts';
import { blocksOf } from '../../../formats/hcl/module.ts';
import { sourceOf } from '../../../formats/hcl/values.ts';
import { partsOf } from '../../../renderers/ignition/resource/parts.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { SourceValues } from '../../../schemas/ignition/source.ts';
import type { Kept, Resource } from '../../../schemas/resource.ts';
import type { InputFile } from '../../importer.ts';
import { otherBlocks } from '../../other-blocks.ts';
import { type Outcome, relativeTo } from '../../outcome.ts';
import type { Argument } from '../../templating/contents.ts';
import { readInstance } from '../../templating/instance.ts';
import { readTemplateValues } from '../../templating/variables.ts';
import { readConfig } from './config-file.ts';
import type { CtConfig, Followed } from './ct-config.ts';
import { findLocalFiles } from './local-files.ts';
import { findInstance, readFilesDir, readSettings, unreadArguments } from './settings.ts';
import type { Choice } from './target.ts';

/** The resource for one `ct_config`. Its folder is the module's, or higher if the code reads from there. */
export function fromTerraform(
  config: CtConfig,
  { target, why }: Choice,
  inputs: readonly InputFile[],
  editing?: Resource<IgnitionValues>,
): Outcome<IgnitionValues> {
  const { module, block, main } = config;
  const moreSnippets = config.moreSnippets?.expression;
  const label = block.labels[1] ?? '';
  const followed = [main, ...config.snippets].filter(({ expression }) => expression === undefined);
  const filesDir = target === 'ct-0.14' ? readFilesDir(block, module) : undefined;
  const paths = [...module.files.map(({ path }) => path), ...followed.flatMap(({ path }) => path ?? [])];
  const root = editing ? '' : commonFolder([...paths, filesDir ?? module.folder]);
  const allPassed = followed.flatMap((text) => text.arguments ?? []);
  const template = followed.some((text) => text.arguments)
    ? readTemplateValues(block, allPassed, module)
    : undefined;

  const kept: Kept[] = [];
  const failures: Diagnostic[] = [];
  const read = ({
    path,
    text,
    expression,
    templateFile,
    moreVariables,
    reader,
    arguments: passed,
  }: Followed): SourceValues => {
    if (expression !== undefined) return { expression };
    const how = {
      ...(template && !passed && { plain: true }),
      ...(templateFile && { templateFile }),
      ...(moreVariables && { moreVariables }),
      ...(reader?.local && { local: reader.local }),
    };
    if (path === undefined) return { text, inline: true, ...how };
    const previous = editing && partsOf(editing).find(({ file }) => file === path)?.values;
    const reading = readConfig({ file: path, text, target, isTemplate: passed !== undefined, previous });
    if (reading.failure) failures.push(reading.failure);
    else kept.push(...reading.kept);
    return { ...(reading.failure ? {} : reading.values), file: path.slice(root.length), ...how };
  };
  const source = read(main);
  const snippets = config.snippets.map(read);
  if (failures[0]) return { failure: failures[0] };

  const settings = readSettings(block, target);
  const instance = findInstance(module, label);
  const others = inputs.filter(({ path }) => !paths.includes(path));
  const { absorbed, ...local } =
    filesDir === undefined
      ? { absorbed: [] }
      : findLocalFiles(
          followed.map(({ text }) => text),
          filesDir,
          others,
          editing?.values.localFiles,
        );
  const values: IgnitionValues = {
    ...source,
    ...(snippets.length > 0 && { snippets }),
    ...local,
    ...(template && { template }),
    ...settings,
    ...(filesDir !== undefined && { files_dir: filesDir.slice(root.length, -1) || '.' }),
    terraform: {
      label,
      file: block.file.path.slice(root.length),
      ...(!main.fromModule && { rootPaths: true }),
      ...(moreSnippets && { moreSnippets }),
      ...(instance && { instance: readInstance(instance) }),
    },
  };

  const readNames = ['content', 'snippets', ...Object.keys(values), ...(template?.nodes ? ['for_each'] : [])];
  const ours = [
    ...blocksOf(module, 'terraform'),
    ...['ct', 'template'].flatMap((name) => blocksOf(module, 'provider', name)),
    ...(template?.variables ?? []).flatMap(({ name, value }) =>
      name && value === undefined ? blocksOf(module, 'variable', name) : [],
    ),
    ...followed.flatMap(({ templateFile }) =>
      templateFile ? blocksOf(module, 'data', 'template_file', templateFile) : [],
    ),
  ];
  kept.push(
    ...unreadArguments(block, readNames),
    ...otherBlocks(module, [block, instance, ...ours]),
    ...clashes(allPassed),
  );

  return {
    found: {
      name: [label, config.instance].filter(Boolean).join('-'),
      target,
      values,
      ...relativeTo(root, { sources: paths, absorbed, kept }),
      summary: `Read ct_config "${label}" as ${target}, since ${why}.`,
    },
  };
}

/** The form has one value for each name, though two templates can be given different ones. */
function clashes(passed: Argument[]): Kept[] {
  const code = ({ value, file }: Argument): string => sourceOf(value, file);
  return passed
    .filter((later) => code(passed.find(({ name }) => name === later.name) ?? later) !== code(later))
    .map(({ name, value, file }) => ({
      file: file.path,
      line: file.place(value.from).line,
      what: `A second value for ${name}; the form shows the first`,
    }));
}

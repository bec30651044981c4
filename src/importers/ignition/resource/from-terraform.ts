import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { commonFolder } from '../../../formats/file-path.ts';
import type { ModuleBlock } from '../../../formats/hcl/module.ts';
import { sourceOf } from '../../../formats/hcl/values.ts';
import { evaluateExpression, renderTemplate } from '../../../formats/template/render.ts';
import type { TemplateObject } from '../../../formats/template/types.ts';
import { partsOf } from '../../../renderers/ignition/resource/parts.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { SourceValues } from '../../../schemas/ignition/source.ts';
import type { Kept, Resource } from '../../../schemas/resource.ts';
import type { TemplateValues } from '../../../schemas/templating/template.ts';
import type { InputFile } from '../../importer.ts';
import { otherBlocks } from '../../other-blocks.ts';
import { type Outcome, relativeTo } from '../../outcome.ts';
import type { Argument } from '../../templating/contents.ts';
import { readInstance } from '../../templating/instance.ts';
import {
  instanceValues,
  knownValues,
  readNodes,
  readVariables,
  sampleOf,
  tableOf,
} from '../../templating/variables.ts';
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
  const { module, block, main, moreSnippets } = config;
  const label = block.labels[1] ?? '';
  const followed = [main, ...config.snippets.filter((snippet) => typeof snippet !== 'string')];
  const filesDir = target === 'ct-0.14' ? readFilesDir(block, module) : undefined;
  const paths = [...module.files.map(({ path }) => path), ...followed.flatMap(({ path }) => path ?? [])];
  const root = editing ? '' : commonFolder([...paths, filesDir ?? module.folder]);
  const template = readTemplate(config, followed);

  const kept: Kept[] = [];
  const failures: Diagnostic[] = [];
  const read = ({ path, text, templateFile, arguments: passed }: Followed): SourceValues => {
    const how = { ...(template && !passed && { plain: true }), ...(templateFile && { templateFile }) };
    if (path === undefined) return { text, inline: true, ...how };
    const previous = editing && partsOf(editing).find(({ file }) => file === path)?.values;
    const reading = readConfig({ file: path, text, target, isTemplate: passed !== undefined, previous });
    if (reading.failure) failures.push(reading.failure);
    else kept.push(...reading.kept);
    return { ...(reading.failure ? {} : reading.values), file: path.slice(root.length), ...how };
  };
  const source = read(main);
  const snippets = config.snippets.map((snippet) =>
    typeof snippet === 'string' ? { expression: snippet } : read(snippet),
  );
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
  const isOurs = ({ name, labels: [type, other] }: ModuleBlock): boolean =>
    name === 'terraform' ||
    (name === 'provider' && (type === 'ct' || type === 'template')) ||
    (name === 'variable' &&
      Boolean(template?.variables?.some((row) => row.name === type && row.value === undefined))) ||
    (type === 'template_file' && followed.some(({ templateFile }) => templateFile === other));
  kept.push(
    ...unreadArguments(block, readNames),
    ...otherBlocks(module, [block, instance, ...module.blocks.filter(isOurs)]),
    ...clashes(followed.flatMap((text) => text.arguments ?? [])),
  );

  const unseen = moreSnippets || snippets.some((snippet) => 'expression' in snippet);
  return {
    found: {
      name: [label, config.instance].filter(Boolean).join('-'),
      target,
      values,
      ...relativeTo(root, { sources: paths, absorbed, kept }),
      summary: `Read ct_config "${label}" as ${target}, since ${why}.${unseen ? ' The preview lacks the snippets that only Terraform knows.' : ''}`,
    },
  };
}

function readTemplate(
  { module, block, eachKey }: CtConfig,
  followed: Followed[],
): TemplateValues | undefined {
  const templates = followed.filter((text) => text.arguments !== undefined);
  if (templates.length === 0) return undefined;
  const passed = templates.flatMap((text) => text.arguments ?? []);
  const known = instanceValues(block, knownValues(module), eachKey);
  const table = tableOf(block, module);
  const nodes = readNodes(block, passed, table);
  const variables = readVariables(passed, module, known, nodes);
  const samples = inlineSamples(templates, known);
  return {
    enabled: true,
    ...(variables.length > 0 && { variables }),
    ...(nodes && { nodes }),
    ...(nodes && table && { table: table.name }),
    ...(samples.length > 0 && { samples }),
  };
}

/** Inline text refers to the module's values directly, so each of them gets a row for a sample. */
function inlineSamples(templates: Followed[], known: TemplateObject): NonNullable<TemplateValues['samples']> {
  const problems = templates.flatMap(({ path, text }) =>
    path === undefined ? renderTemplate(text, {}).problems : [],
  );
  return [...new Set(problems.flatMap(({ expression }) => expression ?? []))].map((key) => {
    const { value } = evaluateExpression(key, known);
    return value === undefined ? { key } : { key, value: sampleOf(value) };
  });
}

/** The form has one value for each name, though two templates can be given different ones. */
function clashes(passed: Argument[]): Kept[] {
  const code = ({ value, file }: Argument): string => sourceOf(value, file);
  return passed
    .filter((later) => code(passed.find(({ name }) => name === later.name) ?? later) !== code(later))
    .map(({ name, value, file }) => ({
      file: file.path,
      line: file.place(value.from).line,
      what: `A second value for ${name}; the preview uses the first`,
    }));
}

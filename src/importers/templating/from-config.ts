import type { Diagnostic } from '../../formats/diagnostic.ts';
import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { descendants, type ExpressionNode } from '../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { parseExpression } from '../../formats/hcl/parse.ts';
import { freeVariables } from '../../formats/template/render.ts';
import { isRunsOnFile } from '../../renderers/runs-on/fleet.ts';
import { defaultConfigFile, userDataSuffix } from '../../renderers/templating/config-file.ts';
import { stemOf } from '../../renderers/templating/file-names.ts';
import type { Kept, Resource } from '../../schemas/resource.ts';
import type { ConfigFileValues } from '../../schemas/templating/config-file.ts';
import type { TemplateValues } from '../../schemas/templating/template.ts';
import type { InputFile } from '../importer.ts';
import { otherBlocks } from '../other-blocks.ts';
import { type Outcome, relativeTo } from '../outcome.ts';
import { type Content, followContent } from './contents.ts';
import { instanceWith, readInstance } from './instance.ts';
import { cloudOf } from './machines.ts';
import { seemsTemplate } from './template-yaml.ts';
import { readTemplateValues } from './variables.ts';

export type Reading<V> = { values: V; kept: Kept[]; failure?: undefined } | { failure: Diagnostic };

/** How one kind reads the file. */
export interface Dialect<V> {
  target: string;
  /** What the form's `cloud` can be. */
  clouds: readonly string[];
  read(file: string, text: string, isTemplate: boolean, previous?: V): Reading<V>;
  /** Adds what the code that reads the file says of it. */
  readBy?(values: V, reader: Reader): V;
  /** What the file is, with its article. */
  describe(text: string): string;
}

/** A place in Terraform code that reads a file. */
export interface Reader {
  module: Module;
  block: ModuleBlock;
  /** The attribute of `block` that it is in. */
  attribute: string;
  content: Content;
}

/** Each `file()`, `templatefile()` and `template_file` in a module, the templates first. */
export function readersIn(module: Module, inputs: readonly InputFile[]): Reader[] {
  // A platform's code reads what was exported, and says nothing of the config.
  const readers = module.files
    .filter(({ path }) => !isRunsOnFile(path))
    .flatMap((file) =>
      file.body.flatMap((item) => {
        if (item.type !== 'block') return [];
        const block = { ...item, file };
        const follow = (attribute: string, node: ExpressionNode): Reader[] => {
          const content = followContent({ node, file }, inputs, block);
          return content ? [{ module, block, attribute, content }] : [];
        };
        const [type, label] = block.labels;
        const use = type === 'template_file' && parseExpression(`data.template_file.${label}.rendered`);
        if (use && !use.error) return follow('template', use.node);
        return block.body.flatMap((inner) =>
          descendants(inner).flatMap((node) => (node.type === 'call' ? follow(inner.name, node) : [])),
        );
      }),
    );
  return readers.toSorted((a, b) => Number(!a.content.arguments) - Number(!b.content.arguments));
}

/** A config, with the Terraform code that reads it where there is some. */
export function fromConfig<V extends ConfigFileValues>(
  dialect: Dialect<V>,
  path: string,
  text: string,
  reader?: Reader,
  editing?: Resource<V>,
): Outcome<V> {
  const previous = editing?.values;
  const isOmitted = previous?.terraform?.omit;
  const wasTemplate = previous && previous.template?.enabled === true;
  const isTemplate =
    reader && !isOmitted
      ? reader.content.arguments !== undefined
      : (wasTemplate ?? seemsTemplate(path, text, () => dialect.read(path, text, true)));
  const reading = dialect.read(path, text, isTemplate, previous);
  if (reading.failure) return reading;

  const module = reader && path.startsWith(reader.module.folder) ? reader.module : undefined;
  const root = editing ? '' : (module?.folder ?? folderOf(path));
  const template = isTemplate ? templateOf(text, reader, !editing || editing.isImported) : undefined;
  const own = module && reader && !isOmitted ? ownCode(reader, template) : undefined;
  const cloud = reader && !own ? cloudOf(reader.module) : undefined;
  const file = path.slice(root.length);
  const values: V = {
    ...reading.values,
    ...(template && { template }),
    ...(file !== defaultConfigFile && { file }),
    ...(cloud && dialect.clouds.includes(cloud) && { cloud }),
    terraform: own?.values ?? { omit: true },
  };
  const sources = [path, ...(module?.files.map(({ path }) => path) ?? [])];
  const kept = [...reading.kept, ...(module ? otherBlocks(module, own?.blocks ?? []) : [])];
  const summary = [
    `Read ${isTemplate ? 'a Terraform template of ' : ''}${dialect.describe(text)}.`,
    values.text !== undefined && isTemplate && "It isn't YAML until it is rendered, so it is edited as text.",
    isTemplate &&
      !own &&
      (reader
        ? 'Its variables are for the preview; the Terraform code stays as it is.'
        : 'Give its variables samples to see the result.'),
  ];
  return {
    found: {
      name: own?.values.label ?? nameOf(path),
      target: dialect.target,
      values: (reader && dialect.readBy?.(values, reader)) ?? values,
      summary: summary.filter(Boolean).join(' '),
      ...relativeTo(root, { sources, kept }),
    },
  };
}

/** Nearly every such file is called cloud-config or user-data, so its folder says more. */
function nameOf(path: string): string {
  const stem = stemOf(fileNameOf(path));
  return (/^(cloud.?config|user.?data)$/i.test(stem) && path.split('/').at(-2)) || stem;
}

function templateOf(
  text: string,
  reader: Reader | undefined,
  isImported: boolean | undefined,
): TemplateValues {
  if (reader) return readTemplateValues(reader.block, reader.content.arguments ?? [], reader.module);
  const variables = isImported ? freeVariables(text).map((name) => ({ name })) : [];
  return { enabled: true, ...(variables.length > 0 && { variables }) };
}

/** Code in the shape that Kindling writes, which the form can therefore go on editing. */
function ownCode(
  { module, block, attribute }: Reader,
  template: TemplateValues | undefined,
): { values: NonNullable<ConfigFileValues['terraform']>; blocks: (ModuleBlock | undefined)[] } | undefined {
  const isLocal = block.name === 'locals' && attribute.endsWith(userDataSuffix);
  const isPerNode = block.labels[0] === 'terraform_data' && attribute === 'input' && template?.nodes;
  if (!isLocal && !isPerNode) return undefined;
  const label = isLocal ? attribute.slice(0, -userDataSuffix.length) : block.labels[1];
  const instance = instanceWith(module, isLocal ? `local.${attribute}` : 'each.value.input');
  const file = fileNameOf(block.file.path);
  const inputs = (template?.variables ?? []).flatMap(({ name = '', value }) =>
    value === undefined ? blocksOf(module, 'variable', name) : [],
  );
  return {
    values: {
      label,
      ...(file !== 'main.tf' && { file }),
      ...(instance && { instance: readInstance(instance) }),
    },
    blocks: [block, instance, ...inputs, ...blocksOf(module, 'output', label + userDataSuffix)],
  };
}

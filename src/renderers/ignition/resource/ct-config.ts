import { type Expression, isExpression } from '../../../formats/expression.ts';
import { folderOf, relativePath } from '../../../formats/file-path.ts';
import {
  attribute,
  blank,
  block,
  call,
  expr,
  type HclItem,
  type HclItems,
  type HclList,
  type HclObject,
  type HclValue,
} from '../../../formats/hcl/tree.ts';
import { templateSpans } from '../../../formats/yaml/template-spans.ts';
import { defaultFilesDir } from '../../../schemas/ignition/local-files.ts';
import { terraform011Targets } from '../../../schemas/ignition/targets.ts';
import { readFile, templateArguments, templateFileBlock } from '../../templating/hcl.ts';
import { asLabel } from '../../templating/instance.ts';
import type { Node } from '../../templating/nodes.ts';
import { type IgnitionResource, type Part, partsOf } from './parts.ts';

/** The blocks stand for all nodes, for one of them, or, with neither, for a config that has none. */
interface Repetition {
  forEach?: HclValue;
  node?: Node;
}

interface Content {
  value: HclValue;
  /** The `template_file` or `locals` block that `value` refers to. */
  helper?: HclItem;
}

export function ctConfigBlocks(resource: IgnitionResource, repetition: Repetition): HclItems {
  const { values, target } = resource;
  const [main, ...snippets] = partsOf(resource);
  const variablesOf = shareVariables(
    [main, ...snippets],
    templateArguments(values.template, repetition.node),
  );
  const read = (part: Part): Content => contentOf(resource, part, variablesOf(part), repetition);
  const content = read(main);
  const listed = snippets.map((part) => ({ ...read(part), field: part.at }));
  const hasFiles = target === 'ct-0.14' && (values.files_dir !== undefined || values.localFiles?.length);
  const items = [
    attribute('for_each', repetition.forEach, ['template', 'nodes']),
    blank,
    attribute('content', content.value, [main.isInline ? 'text' : 'file']),
    attribute('platform', values.platform, ['platform']),
    attribute('strict', values.strict, ['strict']),
    attribute('pretty_print', values.pretty_print, ['pretty_print']),
    attribute('files_dir', hasFiles ? filesDirOf(resource) : undefined, ['files_dir']),
    blank,
    attribute('snippets', snippetList({ items: listed }, values.terraform?.moreSnippets), ['snippets']),
  ];
  const labels = ['ct_config', labelFor(resource, repetition.node)];
  return [
    ...[content, ...listed].flatMap(({ helper }) => [helper, blank]),
    {
      ...block('data', labels, items, ['terraform']),
      labelField: ['terraform', 'label'],
      rows: repetition.node && [repetition.node.field],
    },
  ];
}

export function labelFor({ name, values }: IgnitionResource, node?: Node, chosen?: string): string {
  const label = [chosen || values.terraform?.label || name, node?.name].filter(Boolean).join('_');
  return asLabel(label);
}

/** How the code names a path in the resource's folder; `rest` follows it. */
export function pathInTerraform(
  { values }: IgnitionResource,
  path: string,
  ...rest: (string | Expression)[]
): HclValue {
  const { file = '', rootPaths } = values.terraform ?? {};
  const parts = [relativePath(folderOf(file), path), ...rest];
  return { parts: rootPaths ? parts : [expr('path.module'), '/', ...parts] };
}

export function usesTemplateFile({ target }: IgnitionResource, part: Part): boolean {
  const isRead = part.key !== 'expression' && !part.isInline;
  const isAsked = terraform011Targets.includes(target) || part.values.templateFile !== undefined;
  return isRead && part.isTemplate && isAsked;
}

function contentOf(
  resource: IgnitionResource,
  part: Part,
  listed: HclObject,
  { forEach, node }: Repetition,
): Content {
  const { expression, text = '', templateFile, local, moreVariables } = part.values;
  const variables = withMore(listed, moreVariables);
  if (expression !== undefined) return { value: expr(expression || '""') };
  if (part.isInline) return { value: part.isTemplate ? templateHeredoc(text) : text };
  const path = pathInTerraform(resource, part.file);
  if (!usesTemplateFile(resource, part)) {
    const value = readFile(path, part.isTemplate ? variables : undefined);
    if (!local || forEach || node) return { value };
    return { value: expr(`local.${local}`), helper: block('locals', [], [attribute(local, value)]) };
  }
  const [, index] = part.at;
  const usual = index === undefined ? undefined : `${labelFor(resource)}_snippet_${Number(index) + 1}`;
  const label = labelFor(resource, node, templateFile ?? usual);
  const helper = templateFileBlock(label, readFile(path), variables);
  const repeated = forEach ? [attribute('for_each', forEach), blank] : [];
  return {
    value: expr(`data.template_file.${label}${forEach ? '[each.key]' : ''}.rendered`),
    helper: {
      ...block(helper.name, helper.labels, [...repeated, ...helper.body]),
      rows: node ? [part.at, node.field] : [part.at],
    },
  };
}

function withMore(listed: HclObject, more: string | undefined): HclValue {
  if (!more) return listed;
  return listed.entries.length > 0 ? call('merge', expr(more), listed) : expr(more);
}

/** Here the text is template source already, so nothing in it is escaped. */
function templateHeredoc(text: string): Expression {
  let marker = 'EOT';
  while (text.includes(marker)) marker += '_';
  return expr(`<<${marker}\n${text}${text.endsWith('\n') ? '' : '\n'}${marker}`);
}

/** Each template gets the variables that it mentions, and the first one gets all that none mentions. */
function shareVariables(parts: Part[], all: HclObject): (part: Part) => HclObject {
  const templates = parts.filter(
    ({ isTemplate, isInline, key }) => isTemplate && !isInline && key !== 'expression',
  );
  if (templates.length < 2) return () => all;
  const mentions = new Map(templates.map((part) => [part, new Set(identifiersIn(part.values[part.key]))]));
  const isMentioned = (name: string): boolean => [...mentions.values()].some((names) => names.has(name));
  return (part) => ({
    entries: all.entries.filter(({ key }) =>
      isMentioned(key) ? mentions.get(part)?.has(key) : part === templates[0],
    ),
  });
}

function identifiersIn(value: unknown): string[] {
  if (typeof value === 'string') {
    const code = templateSpans(value).map(({ from, to }) => value.slice(from, to));
    return code.join(' ').match(/[\p{L}_][\p{L}\p{N}_-]*/gu) ?? [];
  }
  if (isExpression(value)) return identifiersIn(`\${${value.expr}}`);
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(identifiersIn) : [];
}

function snippetList(listed: HclList, more: string | undefined): HclValue | undefined {
  if (listed.items.length === 0) return more ? expr(more) : undefined;
  return more ? call('concat', listed, expr(more)) : listed;
}

function filesDirOf(resource: IgnitionResource): HclValue {
  const { files_dir: folder = defaultFilesDir, terraform } = resource.values;
  const isModuleFolder = folder === '.' && !terraform?.rootPaths && !terraform?.file?.includes('/');
  return isModuleFolder ? expr('path.module') : pathInTerraform(resource, folder);
}

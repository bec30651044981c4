import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { folderOf } from '../../../formats/file-path.ts';
import type { ExpressionNode } from '../../../formats/hcl/ast.ts';
import type { Module, ModuleBlock } from '../../../formats/hcl/module.ts';
import { argumentsOf, expressionOf, findAttribute, itemsOf } from '../../../formats/hcl/values.ts';
import { withPlaceholders } from '../../../formats/template/placeholders.ts';
import { evaluationOf } from '../../../formats/terraform/evaluation.ts';
import { repoOf } from '../../../formats/terraform/repo.ts';
import { labelFor } from '../../../renderers/ignition/resource/ct-config.ts';
import type { IgnitionResource } from '../../../renderers/ignition/resource/parts.ts';
import { nodesOf } from '../../../renderers/templating/nodes.ts';
import type { InputFile } from '../../importer.ts';
import { type Content, followContent } from '../../templating/contents.ts';

/** A config as the code gives it: from one file, as inline text, or as an `expression` that can't be followed. */
export interface Followed extends Content {
  /** An input path. */
  path?: string;
  text: string;
  expression?: string;
}

/** One `ct_config`, followed to its texts. Where its path varies with `each.key`, one of its instances. */
export interface CtConfig {
  module: Module;
  block: ModuleBlock;
  /** Tells apart the instances of one block. */
  instance?: string;
  eachKey?: string;
  main: Followed;
  snippets: Followed[];
  /** The code of a list of snippets. */
  moreSnippets?: Followed;
}

/** The `ct_config` that has a resource's label. Terraform 0.11 has one for each node. */
export function blocksFor(
  resource: IgnitionResource,
  inputs: readonly InputFile[],
  { folder }: Module,
): ModuleBlock[] {
  const labels = new Set([labelFor(resource), labelFor(resource, nodesOf(resource.values.template)[0])]);
  const declarations = repoOf(inputs).declarations(folder);
  return [...labels].flatMap((label) => declarations.block(`data.ct_config.${label}`) ?? []);
}

export function followCtConfig(
  block: ModuleBlock,
  module: Module,
  inputs: readonly InputFile[],
): CtConfig[] | Diagnostic {
  const { file } = block;
  const follow = (node: ExpressionNode): Content | undefined => followContent({ node, file }, inputs, block);
  const asCode = (node: ExpressionNode): Followed => ({
    code: { node, file },
    candidates: [],
    fromModule: true,
    text: '',
    expression: expressionOf(node, file).expr,
  });
  const node = findAttribute(block, 'content')?.value;
  const content = node && follow(node);
  if (!node || (content?.written && content.candidates.length === 0)) return lost(block, content);

  const { items, more } = splitSnippets(findAttribute(block, 'snippets')?.value);
  const snippets = items.map((item) => ({ item, content: follow(item) }));
  const config = (main: Followed, eachKey?: string): CtConfig => ({
    module,
    block,
    eachKey,
    main,
    snippets: snippets.map((snippet) => pin(snippet.content, eachKey) ?? asCode(snippet.item)),
    moreSnippets: more && asCode(more),
  });
  if (!content?.candidates.length)
    return [config(pin(content, undefined) ?? { ...asCode(node), text: evaluatedText(node, block, inputs) })];
  return content.candidates.map(({ path, text, eachKey }) => ({
    ...config({ ...content, path, text }, eachKey),
    instance: content.candidates.length > 1 ? (eachKey ?? path.split('/').at(-1)?.split('.')[0]) : undefined,
  }));
}

/** What code gives with the module's own values, which is enough to tell its dialect. */
function evaluatedText(node: ExpressionNode, block: ModuleBlock, inputs: readonly InputFile[]): string {
  const evaluation = evaluationOf(repoOf(inputs));
  const { answer = '' } = evaluation.ask(() =>
    evaluation.rootAt(folderOf(block.file.path)).instancesOf(block)[0]?.evaluate({ node, file: block.file }),
  );
  const text = withPlaceholders(answer);
  return typeof text === 'string' ? text : '';
}

function pin(content: Content | undefined, eachKey: string | undefined): Followed | undefined {
  if (content?.inline !== undefined) return { ...content, text: content.inline };
  const [only, another] = content?.candidates.filter((found) => (found.eachKey ?? eachKey) === eachKey) ?? [];
  return content && only && !another ? { ...content, path: only.path, text: only.text } : undefined;
}

/** Reads `[…]`, `concat([…], more)`, or any other code as `more`. */
function splitSnippets(node: ExpressionNode | undefined): { items: ExpressionNode[]; more?: ExpressionNode } {
  if (!node) return { items: [] };
  const items = itemsOf(node);
  if (items) return { items };
  const [first, more, third] = argumentsOf(node, 'concat') ?? [];
  const listed = first && more && !third ? itemsOf(first) : undefined;
  return listed?.length ? { items: listed, more } : { items: [], more: node };
}

function lost(block: ModuleBlock, content: Content | undefined): Diagnostic {
  const name = `ct_config "${block.labels[1]}"`;
  const message = content
    ? `${name} reads ${content.written}, which isn't among the files. Import the folder that holds both.`
    : `${name} has no \`content\`.`;
  return { severity: 'error', code: 'content-not-found', message, ...block.file.place(block.from) };
}

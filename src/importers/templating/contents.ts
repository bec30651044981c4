import { escapeTemplate } from '../../formats/expression.ts';
import { folderOf, resolvePath } from '../../formats/file-path.ts';
import type { ExpressionNode, TemplateNode, TemplatePart } from '../../formats/hcl/ast.ts';
import type { ModuleBlock, ModuleFile } from '../../formats/hcl/module.ts';
import {
  argumentsOf,
  entriesOf,
  expressionOf,
  findBlocks,
  scalarOf,
  sourceOf,
  unwrap,
} from '../../formats/hcl/values.ts';
import type { Range } from '../../formats/spans.ts';
import { attributesOf, type Code } from '../../formats/terraform/declarations.ts';
import { evaluationOf, maxInstances } from '../../formats/terraform/evaluation.ts';
import { pathsRead, type Reader, readerOf } from '../../formats/terraform/readers.ts';
import { type Repo, repoOf } from '../../formats/terraform/repo.ts';
import type { InputFile } from '../importer.ts';

export interface Argument {
  name: string;
  value: ExpressionNode;
  file: ModuleFile;
}

/** How Terraform code comes by a text: from a file, through a template or not, or written in place. */
export interface Content {
  code: Code;
  reader?: Reader;
  /** The input files that the path can name: several where it has a part such as `${each.key}`. */
  candidates: { path: string; text: string; eachKey?: string }[];
  /** The path as the code has it, where it is plain enough that the file must be there. */
  written?: string;
  fromModule: boolean;
  /** Set for a template. */
  arguments?: Argument[];
  /** The code of its other variables, where they aren't all written out. */
  moreVariables?: string;
  templateFile?: string;
  inline?: string;
}

/** Unset for code that Kindling can't follow, such as a variable. `block` is the one that the code is in. */
export function followContent(
  code: Code,
  inputs: readonly InputFile[],
  block?: ModuleBlock,
): Content | undefined {
  const repo = repoOf(inputs);
  const node = unwrap(code.node);
  if (node.type === 'template') return { code, ...inlineContent(node, code.file) };
  const reader = readerOf(code, repo.declarations(folderOf(code.file.path)));
  if (!reader) return undefined;
  const located = locate(reader.path, repo);
  const isLost = located.candidates.length === 0 && located.written === undefined;
  return {
    code,
    reader,
    ...located,
    ...(isLost && block && { candidates: evaluatedPaths(reader, block, repo) }),
    ...(reader.isTemplate && variablesOf(reader)),
    ...(reader.dataSource && { templateFile: reader.dataSource.block.labels[1] }),
  };
}

/** Reads `{…}`, `merge(more, {…})`, or any other code as `more`. Terraform 0.11 also takes `vars { … }`. */
function variablesOf({ variables, dataSource }: Reader): Pick<Content, 'arguments' | 'moreVariables'> {
  const [nested] = dataSource ? findBlocks(dataSource.block, 'vars') : [];
  const listed = (items: readonly Omit<Argument, 'file'>[], file: ModuleFile): Argument[] =>
    items.map(({ name, value }) => ({ name, value, file }));
  if (dataSource && nested) return { arguments: listed(attributesOf(nested), dataSource.block.file) };
  if (!variables) return { arguments: [] };
  const { node, file } = variables;
  const entries = entriesOf(node);
  if (entries) return { arguments: listed(entries, file) };
  const [more, last, third] = argumentsOf(node, 'merge') ?? [];
  const added = last && !third ? entriesOf(last) : undefined;
  const moreVariables = expressionOf(more && added?.length ? more : node, file).expr;
  return { arguments: listed(added ?? [], file), moreVariables };
}

/** The files that the module reads with its own values. A caller's don't count, as it may be outside the inputs. */
function evaluatedPaths(reader: Reader, block: ModuleBlock, repo: Repo): Content['candidates'] {
  const evaluation = evaluationOf(repo);
  const { answer } = evaluation.ask(() => {
    const instances = evaluation.rootAt(folderOf(block.file.path)).instancesOf(block);
    return new Set(instances.slice(0, maxInstances).flatMap((scope) => pathsRead(reader, scope)));
  });
  return [...answer].flatMap((path) => {
    const text = repo.file(path)?.text;
    return text === undefined ? [] : [{ path, text }];
  });
}

function inlineContent(node: TemplateNode, file: ModuleFile): Omit<Content, 'code'> {
  const content = { candidates: [], fromModule: true };
  const literal = scalarOf(node, file);
  if (typeof literal === 'string') return { ...content, inline: literal };
  return { ...content, inline: templateSource(node.parts, file), arguments: [] };
}

/** The parts as a template file would have them: without a heredoc's indentation or a string's escapes. */
function templateSource(parts: TemplatePart[], file: ModuleFile): string {
  const code = (node: Range): string => sourceOf(node, file);
  return parts
    .map((part) => {
      if (part.type === 'text') return escapeTemplate(part.text);
      if (part.type === 'interpolation') return `\${${code(part.expression)}}`;
      if (part.type === 'if') {
        const otherwise = part.no.length > 0 ? `%{ else }${templateSource(part.no, file)}` : '';
        return `%{ if ${code(part.condition)} }${templateSource(part.yes, file)}${otherwise}%{ endif }`;
      }
      const names = [part.keyName, part.valueName].filter(Boolean).join(', ');
      return `%{ for ${names} in ${code(part.collection)} }${templateSource(part.body, file)}%{ endfor }`;
    })
    .join('');
}

const wildcard = '\0';

function locate(
  { node: value, file }: Code,
  repo: Repo,
): Pick<Content, 'candidates' | 'written' | 'fromModule'> {
  const node = unwrap(value);
  const parts = node.type === 'template' ? node.parts : [];
  const codes = parts.map((part) =>
    part.type === 'interpolation' ? sourceOf(part.expression, file) : undefined,
  );
  const fromModule = /^path\.(module|root|cwd)$/.test(codes[0] ?? '');
  const pattern = parts
    .map((part, index) => (part.type === 'text' ? part.text : index === 0 && fromModule ? '.' : wildcard))
    .join('');
  const isPlain = parts.length > 0 && !pattern.includes(wildcard);
  const content = { fromModule, ...(isPlain && { written: sourceOf(node, file) }) };
  const resolved =
    /[^\0./]/.test(pattern) && !/^[\0/]/.test(pattern) && resolvePath(folderOf(file.path), pattern);
  if (!resolved) return { ...content, candidates: [] };

  const pieces = resolved.split(wildcard).map((piece) => piece.replace(/[^\w/]/g, '\\$&'));
  // More than two unknown parts would match most anything, and slowly.
  const matcher = pieces.length <= 3 ? new RegExp(`^${pieces.join('([^/]+)')}$`) : undefined;
  const keyAt = codes
    .slice(fromModule ? 1 : 0)
    .filter(Boolean)
    .indexOf('each.key');
  const folder = folderOf(resolved.split(wildcard)[0] ?? '');
  const exact = repo.file(resolved);
  const inputs = isPlain ? [exact ?? []].flat() : repo.filesUnder(folder);
  const candidates = inputs.flatMap(({ path, text }) => {
    const match = matcher?.exec(path);
    return match && text !== undefined
      ? [{ path, text, eachKey: keyAt < 0 ? undefined : match[keyAt + 1] }]
      : [];
  });
  return { ...content, candidates };
}

import { resolvePath } from '../../formats/file-path.ts';
import { descendants, type ExpressionNode, type SyntaxNode } from '../../formats/hcl/ast.ts';
import { parseHcl } from '../../formats/hcl/parse.ts';
import {
  butaneSourceOf,
  localPathsIn,
  mergedPathsIn,
} from '../../renderers/ignition/resource/local-paths.ts';
import { likelyFilesDirs } from '../../schemas/ignition/local-files.ts';

/** Stands in a path for a part that only evaluation would tell. No file name can hold it. */
export const wildcard = '\0';

/** What a Terraform file says of other files. Paths are relative to its module, and may hold wildcards. */
export interface TerraformMentions {
  files: string[];
  /** Directories that `fileset` lists. */
  trees: string[];
  /** Directories that a `ct_config` takes local files from. */
  filesDirs: string[];
  /** Directories of the local modules that it calls. */
  modules: string[];
  /** Whether some path that it reads takes evaluation to know. */
  readsByVariable: boolean;
}

const readsFile = /^(templatefile|file(base64|exists|set)?(md5|sha\d+)?)$/;

export function terraformMentions(text: string): TerraformMentions {
  const parsed = parseHcl(text);
  const nodes = parsed.error ? [] : parsed.body.flatMap((node) => descendants(node));
  const argumentsOf = (name: RegExp): ExpressionNode[] =>
    nodes.flatMap((node) => (node.type === 'call' && name.test(node.name) ? node.args.slice(0, 1) : []));
  const valuesOf = (name: string): string[] =>
    nodes.flatMap((node) => (node.type === 'attribute' && node.name === name ? pathOf(node.value) : []));
  const templates = nodes.flatMap((node) => (node.type === 'template' && !node.heredoc ? node : []));
  const inModule = templates.filter(
    ({ parts: [first] }) => first?.type === 'interpolation' && isModulePath(first.expression),
  );
  const read = argumentsOf(readsFile).map(pathOf);
  const fileSets = nodes.flatMap((node) => (node.type === 'call' && node.name === 'fileset' ? node : []));
  return {
    files: [...read, ...inModule.map(pathOf)].filter(saysSomething),
    trees: fileSets.flatMap(({ args: [directory, pattern] }) =>
      directory && pattern ? `${pathOf(directory)}/${globOf(pattern)}` : [],
    ),
    filesDirs: valuesOf('files_dir'),
    modules: valuesOf('source').filter((source) => /^\.\.?(\/|$)/.test(source)),
    readsByVariable: read.some((path) => path.includes(wildcard)),
  };
}

/**
 * The paths that a Butane config's local files and trees may have. Nothing says what `--files-dir` was, so the
 * folders `above` are for where nothing is `near`.
 */
export function localMentions(
  path: string,
  text: string,
  filesDirs: readonly string[],
): Record<'near' | 'above', string[]> {
  const baseConfigs = mergedPathsIn(text).flatMap((merged) => butaneSourceOf(merged) ?? []);
  const names = [...localPathsIn(text), ...baseConfigs]
    .map((name) => name.replace(/\$\{[^}]*\}?/g, wildcard))
    .filter((name) => !name.includes(wildcard) || saysSomething(name));
  const bases = likelyFilesDirs(path).map(({ root, filesDir }) => root + filesDir);
  const inEach = (folders: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => resolvePath(folder, name) ?? []));
  return { near: inEach([...bases.slice(0, 2), ...filesDirs]), above: inEach(bases.slice(2)) };
}

function pathOf(node: ExpressionNode): string {
  if (isModulePath(node)) return '.';
  if (node.type !== 'template') return wildcard;
  const parts = node.parts.map((part) => {
    if (part.type === 'text') return part.text;
    return part.type === 'interpolation' ? pathOf(part.expression) : wildcard;
  });
  return parts.join('');
}

function globOf(pattern: ExpressionNode): string {
  return pathOf(pattern).replace(/\*\*\/?|[*?]|\{[^}]*\}|\[[^\]]*\]/g, wildcard);
}

function isModulePath(node: SyntaxNode): boolean {
  return node.type === 'member' && node.object.type === 'variable' && node.object.name === 'path';
}

/** A path of wildcards alone would take in every file around it. */
function saysSomething(path: string): boolean {
  return [...path].some((character) => !`./${wildcard}`.includes(character));
}

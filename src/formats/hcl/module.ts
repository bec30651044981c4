import type { Diagnostic } from '../diagnostic.ts';
import { fileNameOf, folderOf } from '../file-path.ts';
import { type Position, positionsIn, type Span } from '../spans.ts';
import type { BlockNode, HclDocument } from './ast.ts';
import { parseHcl } from './parse.ts';
import { explainSyntaxError } from './shell-syntax.ts';
import type { HclSyntax } from './tree.ts';
import { findBlocks } from './values.ts';

export interface ModuleFile extends HclDocument {
  path: string;
  spans: readonly Span[];
  isOverride: boolean;
  place(offset: number): { file: string } & Position;
}

/** A top-level block, and the file that it is in. */
export interface ModuleBlock extends BlockNode {
  file: ModuleFile;
}

/** The `.tf` files of one folder, which Terraform reads as a whole. */
export interface Module {
  folder: string;
  files: ModuleFile[];
  /** Without those of override files, which restate what others declare. */
  blocks: ModuleBlock[];
  overrides: ModuleBlock[];
  failures: Diagnostic[];
}

export function readModule(
  sources: readonly { path: string; text?: string; spans?: readonly Span[] }[],
  { folder = '', syntax }: { folder?: string; syntax?: HclSyntax } = {},
): Module {
  const files: ModuleFile[] = [];
  const failures: Diagnostic[] = [];
  for (const { path, text, spans = [] } of sources) {
    if (text === undefined || folderOf(path) !== folder || !/^[^.].*\.tf$/.test(fileNameOf(path))) continue;
    const file = readModuleFile(path, text, syntax);
    if ('severity' in file) failures.push(file);
    else files.push({ ...file, spans });
  }
  const blocksIn = (file: ModuleFile): ModuleBlock[] =>
    file.body.flatMap((node) => (node.type === 'block' ? [{ ...node, file }] : []));
  return {
    folder,
    files,
    blocks: files.filter(({ isOverride }) => !isOverride).flatMap(blocksIn),
    overrides: files.filter(({ isOverride }) => isOverride).flatMap(blocksIn),
    failures,
  };
}

const maxRemembered = 5000;
/** The last text of each path. Many resources read one module, and a keystroke changes only one of its files. */
const remembered = new Map<string, { text: string; result: ModuleFile | Diagnostic }>();

/** A `.tf` or `.tfvars` file, or why it doesn't parse. The result is shared, so nobody may change it. */
export function readModuleFile(path: string, text: string, syntax?: HclSyntax): ModuleFile | Diagnostic {
  const key = `${syntax}:${path}`;
  const known = remembered.get(key);
  if (known?.text === text) return known.result;
  const result = parseModuleFile(path, text, syntax);
  if (remembered.size >= maxRemembered) remembered.clear();
  remembered.set(key, { text, result });
  return result;
}

function parseModuleFile(path: string, text: string, syntax?: HclSyntax): ModuleFile | Diagnostic {
  const parsed = parseHcl(text, syntax);
  if (parsed.error) return explainSyntaxError(path, text, parsed.error);
  const positionAt = positionsIn(text);
  const isOverride = /(^|[_/])override\.tf$/.test(path);
  return {
    ...parsed,
    path,
    spans: [],
    isOverride,
    place: (offset) => ({ file: path, ...positionAt(offset) }),
  };
}

export function blocksOf(module: Pick<Module, 'blocks'>, name: string, ...labels: string[]): ModuleBlock[] {
  return findBlocks({ body: module.blocks }, name, ...labels) as ModuleBlock[];
}

const addressPrefixes = new Map([
  ['resource', []],
  ['data', ['data']],
  ['ephemeral', ['ephemeral']],
  ['module', ['module']],
  ['variable', ['var']],
]);

/** What references call a block, such as `data.coder_parameter.cpu`. */
export function addressOf({ name, labels }: Pick<BlockNode, 'name' | 'labels'>): string | undefined {
  const prefix = addressPrefixes.get(name);
  return prefix && [...prefix, ...labels].join('.');
}

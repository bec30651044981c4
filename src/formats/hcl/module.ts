import type { Diagnostic } from '../diagnostic.ts';
import { fileNameOf, folderOf } from '../file-path.ts';
import { addTo } from '../groups.ts';
import { rememberEach } from '../remember.ts';
import { type Position, positionsIn, type Span } from '../spans.ts';
import type { BlockNode, BodyNode, HclDocument } from './ast.ts';
import { parseHcl } from './parse.ts';
import { explainSyntaxError } from './shell-syntax.ts';
import type { HclSyntax } from './tree.ts';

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
    else files.push(spans.length > 0 ? { ...file, spans } : file);
  }
  return { folder, files, ...blocksIn(files), failures };
}

/** A module with more files, or with why those don't parse. */
export function withFiles(module: Module, more: readonly (ModuleFile | Diagnostic)[]): Module {
  const files = [...more.flatMap((file) => ('severity' in file ? [] : [file])), ...module.files];
  const failures = [...module.failures, ...more.filter((file) => 'severity' in file)];
  return { folder: module.folder, files, ...blocksIn(files), failures };
}

type Blocks = Pick<Module, 'blocks' | 'overrides'>;

/** By a module's first file. Each of the resources in a module reads it, and they can be thousands. */
const knownBlocks = new WeakMap<ModuleFile, { files: ModuleFile[]; blocks: Blocks }>();

function blocksIn(files: ModuleFile[]): Blocks {
  const [first] = files;
  const known = first && knownBlocks.get(first);
  if (known?.files.length === files.length && known.files.every((file, at) => file === files[at]))
    return known.blocks;
  const all = files.flatMap((file) =>
    file.body.flatMap((node) => (node.type === 'block' ? [{ ...node, file }] : [])),
  );
  const blocks = {
    blocks: all.filter(({ file }) => !file.isOverride),
    overrides: all.filter(({ file }) => file.isOverride),
  };
  if (first) knownBlocks.set(first, { files, blocks });
  return blocks;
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

const byNameAndLabels = rememberEach((blocks: ModuleBlock[]) => {
  const index = new Map<string, ModuleBlock[]>();
  for (const block of blocks) {
    for (let count = 0; count <= block.labels.length; count++)
      addTo(index, [block.name, ...block.labels.slice(0, count)].join('\0'), block);
  }
  return index;
});

/** The blocks that have this name, and whose labels start with these. */
export function blocksOf(
  { blocks }: Pick<Module, 'blocks'>,
  name: string,
  ...labels: string[]
): ModuleBlock[] {
  return [...(byNameAndLabels(blocks).get([name, ...labels].join('\0')) ?? [])];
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

/** What a reference can start with, by address: blocks, and the attributes of `locals`. */
export function declaredIn({ blocks }: Pick<Module, 'blocks'>): Map<string, BodyNode> {
  const declared = new Map<string, BodyNode>();
  for (const block of blocks) {
    const address = addressOf(block);
    if (address) declared.set(address, block);
    if (block.name === 'locals') for (const local of block.body) declared.set(`local.${local.name}`, local);
  }
  return declared;
}

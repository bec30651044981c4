import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import type { Diagnostic } from '../diagnostic.ts';
import { type ModuleFile, readModuleFile } from '../hcl/module.ts';
import { parseExpression, parseTemplate } from '../hcl/parse.ts';
import { quote, quoteParts, type StringPart } from '../hcl/strings.ts';
import { sourceOf } from '../hcl/values.ts';
import { positionsIn } from '../spans.ts';

/** The top-level blocks that declare something, and how many labels each has. */
const labelCounts = new Map(
  Object.entries({ locals: 0, variable: 1, output: 1, module: 1, resource: 2, data: 2, ephemeral: 2 }),
);
/** Only a provider's schema tells a nested block from an object. These are the ones that are evaluated as blocks. */
const nestedLabelCounts = new Map(Object.entries({ option: 0, validation: 0, dynamic: 1, content: 0 }));
/** A function that doesn't exist, so its value is unknown. */
const unread = 'unread()';

/** A block in native syntax, and where its JSON starts. */
interface Translated {
  code: string;
  offset: number;
}

/** A `.tf.json` file as the same blocks in native syntax. They can be evaluated, but not edited. */
export function readJsonFile(path: string, source: string): ModuleFile | Diagnostic {
  const text = source.replace(/^\uFEFF/, ' ');
  const positionAt = positionsIn(text);
  const failure = (offset: number): Diagnostic => ({
    severity: 'error',
    code: 'json-syntax',
    message: "Terraform can't read this file: it must be a JSON object.",
    file: path,
    ...positionAt(offset),
  });
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (!root || errors[0] || !['object', 'array'].includes(root.type)) return failure(errors[0]?.offset ?? 0);

  const blocks = membersOf(root).flatMap(([name, node]) => blocksIn(node, [name], labelCounts.get(name)));
  const file = readModuleFile(path, blocks.map(({ code }) => code).join(''), 'current');
  if ('severity' in file) return failure(0);
  const startOf = (offset: number): number =>
    blocks[file.body.findLastIndex(({ from }) => from <= offset)]?.offset ?? 0;
  return {
    ...file,
    isOverride: /(^|[_/])override\.tf\.json$/.test(path),
    place: (offset) => ({ file: path, ...positionAt(startOf(offset)) }),
  };
}

/** A list of objects stands for all their members. `//` is a comment. */
function membersOf({ type, children = [] }: Node): [string, Node][] {
  if (type === 'array') return children.flatMap(membersOf);
  return children.flatMap(({ children: [key, value] = [] }) =>
    value && key?.value !== '//' ? [[key?.value, value]] : [],
  );
}

function blocksIn(node: Node, header: string[], labelsLeft: number | undefined): Translated[] {
  if (labelsLeft === undefined) return [];
  if (labelsLeft > 0)
    return membersOf(node).flatMap(([label, inner]) =>
      blocksIn(inner, [...header, quote(label)], labelsLeft - 1),
    );
  const [type = ''] = header;
  return (node.type === 'array' ? (node.children ?? []) : [node]).map((body) => ({
    code: `${header.join(' ')} {\n${membersOf(body)
      .flatMap((member) => linesOf(type, ...member))
      .join('')}}\n`,
    offset: body.offset,
  }));
}

function linesOf(blockType: string, name: string, node: Node): string[] {
  const labels = ['locals', 'module'].includes(blockType) ? undefined : nestedLabelCounts.get(name);
  if (labels !== undefined && node.children) return blocksIn(node, [name], labels).map(({ code }) => code);
  if (!/^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(name)) return [];
  const isCode =
    (blockType === 'variable' && name === 'type') || (blockType === 'dynamic' && name === 'iterator');
  if (isCode) return parseExpression(String(node.value)).error ? [] : [`${name} = ${node.value}\n`];
  // A variable's default and description are never templates.
  return [`${name} = ${codeOf(node, blockType === 'variable' ? quote : template)}\n`];
}

function codeOf({ type, value, children = [] }: Node, string: (text: string) => string): string {
  const inner = (node: Node): string => codeOf(node, string);
  if (type === 'array') return `[${children.map(inner).join(', ')}]`;
  if (type === 'object') return `{ ${children.map(inner).join(', ')} }`;
  if (type === 'property') return children.map(inner).join(' = ');
  return type === 'string' ? string(value) : String(value);
}

function template(text: string): string {
  const parsed = parseTemplate(text);
  if (parsed.error) return unread;
  const parts = parsed.node.parts.map((part): StringPart => {
    if (part.type === 'text') return part.text;
    return {
      code: part.type === 'interpolation' ? sourceOf(part.expression, { text, syntax: 'current' }) : unread,
    };
  });
  return quoteParts(parts, 'current');
}

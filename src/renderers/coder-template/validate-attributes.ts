import { closestWord } from '../../formats/closest-word.ts';
import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import { type BlockNode, type BodyNode, type ExpressionNode, plainText } from '../../formats/hcl/ast.ts';
import type { ModuleFile } from '../../formats/hcl/module.ts';
import { entriesOf, findAttribute, findBlocks, unwrap } from '../../formats/hcl/values.ts';
import { lineStart, nextLine } from '../../formats/lines.ts';
import type { Range } from '../../formats/spans.ts';
import { attributeNames, fieldFor } from '../../schemas/coder-template/blocks.ts';
import { neededBlocks } from '../../schemas/coder-template/provider-arguments.ts';
import { lacksIt } from '../../schemas/coder-template/provider-version.ts';
import { existsIn, type Field, type GroupField } from '../../schemas/field.ts';

const metaArguments = [
  'count',
  'for_each',
  'depends_on',
  'provider',
  'lifecycle',
  'provisioner',
  'connection',
];

export function refusal(code: string, message: string, file: ModuleFile, { from }: Range): Diagnostic {
  return { severity: 'error', code, message, ...file.place(from) };
}

/** What a block of the provider's has that the form had no place for, and the provider has none for either. */
export function checkAttributes(
  block: BlockNode,
  group: GroupField,
  file: ModuleFile,
  target: string,
): Diagnostic[] {
  const [owner = block.name] = block.labels;
  const builtIn = block.labels.length > 0 ? metaArguments : [];
  const given = block.body.map(({ name }) => name);
  return block.body.flatMap((written, at): Diagnostic[] => {
    const node = asStatic(written);
    const { name } = node;
    if (builtIn.includes(name)) return [];
    const field = fieldFor(group, name)?.field;
    if (!field) {
      const unused = attributeNames(group, target).filter((other) => !given.includes(other));
      const meant = closestWord(name, unused);
      const message = meant
        ? `${owner} has no ${name}. Did you mean ${meant}?`
        : `${owner} has no ${name}. ${lacksIt(target)}`;
      return [
        {
          ...refusal('unknown-attribute', message, file, node),
          fix: node === written ? renaming(file, node, meant) : undefined,
        },
      ];
    }
    if (!existsIn(field, { target })) {
      const message = `${owner} has no ${name} on ${target}. Remove it, or change the target.`;
      return [{ ...refusal('not-on-target', message, file, node), fix: removal(file, written) }];
    }
    const inner = field.control === 'list' ? field.item : field;
    if (inner.control !== 'group') {
      const needed = node.type === 'block' ? `an "=" after its name` : neededType(field, node.value);
      return needed ? [refusal('wrong-type', `${name} needs ${needed}.`, file, node)] : [];
    }
    if (node.type !== 'block')
      return [refusal('wrong-type', `${name} is a block. Write ${name} { … }, without "=".`, file, node)];
    if (inner === field && node === written && given.indexOf(name) < at)
      return [refusal('duplicate-block', `${owner} takes one ${name} block. Join them.`, file, node)];
    const needed = neededBlocks.get(name);
    if (needed && !node.body.some((item) => needed.includes(asStatic(item).name)))
      return [refusal('required', `${name} needs a ${needed.join(' or a ')} block.`, file, node)];
    // The form holds no generated block, so it hasn't checked this one.
    const missing = node === written ? [] : checkRequired(node, inner, file, target);
    return [...missing, ...checkAttributes(node, inner, file, target)];
  });
}

/** A `dynamic` block as one of the blocks that it makes. */
function asStatic(node: BodyNode): BodyNode {
  if (node.type !== 'block' || node.name !== 'dynamic') return node;
  return {
    ...node,
    name: node.labels[0] ?? '',
    labels: [],
    body: findBlocks(node, 'content')[0]?.body ?? [],
  };
}

/** What the provider requires of a block that the form doesn't hold, and so doesn't check. */
export function checkRequired(
  block: BlockNode,
  group: GroupField,
  file: ModuleFile,
  target: string,
): Diagnostic[] {
  return attributeNames(group, target).flatMap((name) => {
    const field = fieldFor(group, name)?.field;
    const inner = field?.control === 'list' ? field.item : field;
    if (inner?.control === 'group')
      return findBlocks(block, name).flatMap((nested) => checkRequired(nested, inner, file, target));
    const message = `This ${block.labels[0] ?? block.name} needs ${name}. Add it to the block.`;
    return field?.required && !findAttribute(block, name) ? [refusal('required', message, file, block)] : [];
  });
}

/** What the field wants instead, where the value is a constant that Terraform can't convert to it. */
function neededType({ control }: Field, value: ExpressionNode): string | undefined {
  const node = unwrap(value);
  const text = node.type === 'literal' && node.value !== null ? String(node.value) : plainText(node);
  const nested = entriesOf(node)?.find(({ value }) => ['list', 'object'].includes(unwrap(value).type));
  if (control === 'map' && nested) return `text for ${nested.name}. Put a list or a map inside jsonencode(…)`;
  if (control === 'map')
    return text !== undefined || node.type === 'list' ? 'a map, such as { NAME = "value" }' : undefined;
  const fits = (pattern: RegExp): boolean =>
    node.type !== 'list' && node.type !== 'object' && (text === undefined || pattern.test(text));
  if (control === 'number') return fits(/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i) ? undefined : 'a number';
  if (control === 'toggle') return fits(/^(true|false|1|0)$/) ? undefined : 'true or false';
  return fits(/^/) ? undefined : 'text. Put a list or a map inside jsonencode(…)';
}

export function renaming(
  { path }: ModuleFile,
  { name, from }: BodyNode,
  insert: string | undefined,
): Fix | undefined {
  return insert === undefined
    ? undefined
    : { title: `Change to ${insert}`, textEdits: [{ file: path, from, to: from + name.length, insert }] };
}

function removal({ path, text }: ModuleFile, { name, from, to }: BodyNode): Fix {
  const line = { from: lineStart(text, from), to: nextLine(text, to - 1) };
  const isAlone = (text.slice(line.from, from) + text.slice(to, line.to)).trim() === '';
  return {
    title: `Remove ${name}`,
    textEdits: [{ file: path, insert: '', ...(isAlone ? line : { from, to }) }],
  };
}

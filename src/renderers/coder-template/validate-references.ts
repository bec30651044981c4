import { closestWord } from '../../formats/closest-word.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { BlockNode, BodyNode } from '../../formats/hcl/ast.ts';
import { declaredIn, type Module, type ModuleBlock, type ModuleFile } from '../../formats/hcl/module.ts';
import { addressLength, type Reference, referencesOf } from '../../formats/hcl/references.ts';
import { findAttribute, sourceOf } from '../../formats/hcl/values.ts';
import type { Repo } from '../../formats/terraform/repo.ts';
import {
  argumentsFor,
  attributeNames,
  dataSourceKeys,
  dataSources,
} from '../../schemas/coder-template/blocks.ts';
import { signatureOf } from '../../schemas/coder-template/modules/signature.ts';
import { computedAttributes } from '../../schemas/coder-template/provider-arguments.ts';
import { attributesOf, movedToOwner } from '../../schemas/coder-template/references.ts';

const builtIn = ['path', 'terraform', 'tofu', 'count', 'each', 'self'];
const withoutValues = ['terraform', 'moved', 'removed', 'import', 'check'];
/** Attributes that look like references, and hold keywords or names: each as `block.attribute`. */
const keywords =
  /^(variable\.type|lifecycle\.ignore_changes|\w+\.provider|module\.providers|provisioner\.(when|on_failure)|dynamic\.iterator)$/;
const afterIndex = /^\[[^[\]]*\]\.([A-Za-z_][\w-]*)/;

/** The names that can be read of a block. Unset where Kindling doesn't know them. */
type Attributes = (block: ModuleBlock) => readonly string[] | undefined;

/** `target` is unset where the template pins a provider release whose attributes Kindling doesn't know. */
export function checkReferences(module: Module, repo: Repo, target: string | undefined): Diagnostic[] {
  const declared = declaredIn(repo.declarations('').whole);
  const attributes: Attributes = (block) =>
    block.name === 'module'
      ? signatureOf(block, repo)?.outputs
      : target
        ? readableOf(block, target)
        : undefined;
  return module.blocks
    .filter(({ name }) => !withoutValues.includes(name))
    .flatMap((block) => [
      ...checkConstant(block),
      ...referencesIn(block, block.file, builtIn).flatMap(
        (reference) => checkReference(reference, block.file, declared, attributes) ?? [],
      ),
    ]);
}

function referencesIn(block: BlockNode, file: ModuleFile, outer: readonly string[]): Reference[] {
  const iterator = findAttribute(block, 'iterator');
  const own =
    block.name === 'dynamic' ? (iterator ? sourceOf(iterator.value, file) : block.labels[0]) : undefined;
  const bound = own ? [...outer, own] : outer;
  return block.body.flatMap((node) => {
    if (node.type === 'block') return referencesIn(node, file, bound);
    if (block.name !== 'locals' && keywords.test(`${block.name}.${node.name}`)) return [];
    return referencesOf(node).filter(({ names: [root = ''] }) => !bound.includes(root));
  });
}

function checkConstant(block: ModuleBlock): Diagnostic[] {
  const initial = block.name === 'variable' ? findAttribute(block, 'default') : undefined;
  const [reference] = initial ? referencesOf(initial) : [];
  const message = "A variable's default can't refer to anything. Use a local instead.";
  return reference
    ? [{ severity: 'error', code: 'variable-default', message, ...block.file.place(reference.from) }]
    : [];
}

function checkReference(
  reference: Reference,
  file: ModuleFile,
  declared: ReadonlyMap<string, ModuleBlock | BodyNode>,
  attributes: Attributes,
): Diagnostic | undefined {
  const { names, from, to } = reference;
  const length = addressLength(names);
  const address = names.slice(0, length).join('.');
  const refuse = (code: string, message: string): Diagnostic => ({
    severity: 'error',
    code,
    message,
    ...file.place(from),
  });
  if (names.length === 1) {
    // `var["name"]` is rare, but valid.
    if (names[0] === 'var' || names[0] === 'local') return undefined;
    if (!file.text.startsWith('${', from - 2))
      return refuse('unknown-reference', `"${address}" refers to nothing. For text, put it in quotes.`);
    const textEdits = [{ file: file.path, from: from - 2, to: from - 2, insert: '$' }];
    const message = `Terraform reads \${${address}} as its own, and it refers to nothing. Write $\${${address}} to pass it to the script.`;
    return {
      ...refuse('unescaped-template', message),
      fix: { title: 'Escape it for the script', textEdits },
    };
  }
  if (!declared.has(address)) {
    const prefix = `${names.slice(0, length - 1).join('.')}.`;
    const others = [...declared.keys()].filter((other) => other.startsWith(prefix)).slice(0, 5);
    return refuse(
      'unknown-reference',
      `Nothing in this template is called ${address}. ${others.length > 0 ? `It has ${others.join(', ')}.` : 'Declare it first.'}`,
    );
  }
  const block = declared.get(address);
  if (!block || !('file' in block) || block.name === 'variable') return undefined;
  const direct = names[length];
  if (direct !== undefined && findAttribute(block, 'count'))
    return refuse('missing-index', `${address} has a count, so it is a list. Write ${address}[0].${direct}.`);
  const isRepeated = findAttribute(block, 'count') ?? findAttribute(block, 'for_each');
  // With `for_each`, a name straight after the address is a key.
  const name = isRepeated ? (direct ? undefined : afterIndex.exec(file.text.slice(to))?.[1]) : direct;
  const known = name === undefined ? undefined : attributes(block);
  if (name === undefined || !known || known.includes(name)) return undefined;
  const moved = block.labels[0] === dataSources.workspace && movedToOwner.get(name);
  const meant = closestWord(name, known) ?? known.find((other) => other.endsWith(`_${name}`));
  const hint = moved
    ? ` On 2.x it is data.coder_workspace_owner.me.${moved}.`
    : meant
      ? ` Did you mean ${meant}?`
      : '';
  return refuse('unknown-reference', `${address} has no ${name}.${hint}`);
}

function readableOf(block: ModuleBlock, target: string): string[] | undefined {
  const [type = ''] = block.labels;
  const source = dataSourceKeys.find((key) => dataSources[key] === type);
  const computed = source ? Object.keys(attributesOf(source, target)) : (computedAttributes.get(type) ?? []);
  const group = argumentsFor(block);
  return group && ['id', ...computed, ...attributeNames(group, target)];
}

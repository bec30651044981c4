import { type ExpressionNode, plainText } from '../../../formats/hcl/ast.ts';
import { blocksOf, type ModuleBlock } from '../../../formats/hcl/module.ts';
import {
  argumentsOf,
  findAttribute,
  findBlocks,
  itemsOf,
  plainArgument,
  sourceOf,
  unwrap,
} from '../../../formats/hcl/values.ts';
import type { Declarations } from '../../../formats/terraform/declarations.ts';
import { calledFolder, type Repo } from '../../../formats/terraform/repo.ts';
import { readType } from '../../../formats/terraform/types.ts';
import { type ListedModule, listedModule, type ModuleInput } from './catalogue.ts';

/** What a called module takes and gives. */
export interface Signature {
  /** What to call it in a message. */
  title: string;
  inputs: ModuleInput[];
  outputs: readonly string[];
  listed?: ListedModule;
}

/** From the module's own files where they are in the template or have been fetched, and else from the catalogue. */
export function signatureOf(call: ModuleBlock, repo: Repo): Signature | undefined {
  const [label = ''] = call.labels;
  const fetched = repo.fetchedFor(call, '', label);
  const folder = calledFolder(call) ?? fetched?.folder;
  if (folder === undefined) {
    const listed = listingOf(call);
    return listed && { ...listed, title: `${listed.name} ${listed.version}`, listed };
  }
  const declarations = repo.declarations(folder);
  const { whole, outputNames } = declarations;
  if (whole.files.length === 0 || whole.failures.length > 0) return undefined;
  return {
    title: fetched
      ? `The fetched ${label} ${fetched.version ?? 'module'}`
      : `The module ${plainArgument(call, 'source')}`,
    inputs: inputsIn(declarations),
    outputs: outputNames,
  };
}

export function listingOf(call: ModuleBlock): ListedModule | undefined {
  const pin = findAttribute(call, 'version') ? plainArgument(call, 'version') : '';
  return pin === undefined ? undefined : listedModule(plainArgument(call, 'source'), pin);
}

export function inputsIn(declarations: Declarations): ModuleInput[] {
  return blocksOf(declarations.whole, 'variable').map((variable) => inputOf(variable, declarations));
}

function inputOf(variable: ModuleBlock, declarations: Declarations): ModuleInput {
  const [name = ''] = variable.labels;
  const [type, initial, description] = ['type', 'default', 'description'].map((key) =>
    declarations.argument(variable, key),
  );
  const rules = findBlocks(variable, 'validation');
  const conditions = rules.flatMap((rule) => findAttribute(rule, 'condition')?.value ?? []);
  const isInput = (node: ExpressionNode): boolean => sourceOf(unwrap(node), variable.file) === `var.${name}`;
  return {
    name,
    type: readType(type?.node, () => null),
    isRequired: !initial,
    default: initial && sourceOf(initial.node, initial.file),
    description: description && plainText(description.node)?.trim(),
    choices: conditions.map((condition) => choicesIn(condition, isInput)).find(Boolean),
    rules: rules.flatMap((rule) => plainArgument(rule, 'error_message')?.trim() ?? []),
  };
}

/** The texts that `contains(["a", "b"], var.x)` or `var.x == "a" || var.x == "b"` allows. Unset for any other rule. */
function choicesIn(
  condition: ExpressionNode,
  isInput: (node: ExpressionNode) => boolean,
): string[] | undefined {
  const texts = (nodes: readonly ExpressionNode[] | undefined): string[] | undefined => {
    const found = nodes?.filter((node) => node.type !== 'literal' || node.value !== null).map(plainText);
    return found?.every((text) => text !== undefined) ? found : undefined;
  };
  const node = unwrap(condition);
  const [list, item] = argumentsOf(node, 'contains') ?? [];
  if (list && item) return isInput(item) ? texts(itemsOf(list)) : undefined;
  if (node.type !== 'binary') return undefined;
  if (node.operator === '==') return isInput(node.left) ? texts([node.right]) : undefined;
  const [left, right] = [node.left, node.right].map((side) => choicesIn(side, isInput));
  return node.operator === '||' && left && right ? [...left, ...right] : undefined;
}

import { closestWord } from '../../formats/closest-word.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { type ExpressionNode, plainText } from '../../formats/hcl/ast.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { unwrap } from '../../formats/hcl/values.ts';
import { attributesOf } from '../../formats/terraform/declarations.ts';
import type { Repo } from '../../formats/terraform/repo.ts';
import { type Signature, signatureOf } from '../../schemas/coder-template/modules/signature.ts';
import { moduleArguments } from '../../schemas/coder-template/terraform.ts';
import { neededType, refusal, renaming } from './validate-attributes.ts';

/** Each call's inputs against its module's variables, where those are known. */
export function checkModuleCalls(module: Module, repo: Repo): Diagnostic[] {
  const overridden = module.overrides.flatMap(({ name, labels }) => (name === 'module' ? labels : []));
  return blocksOf(module, 'module').flatMap((call) => {
    const signature = !overridden.includes(call.labels[0] ?? '') && signatureOf(call, repo);
    return signature ? checkCall(call, signature) : [];
  });
}

function checkCall(call: ModuleBlock, { title, inputs, listed }: Signature): Diagnostic[] {
  const { file } = call;
  const given = attributesOf(call).filter(({ name }) => !moduleArguments.includes(name));
  const unused = inputs.filter((input) => !given.some(({ name }) => name === input.name));
  const missing = unused
    .filter(({ isRequired }) => isRequired)
    .map(({ name }) => refusal('missing-input', `${title} needs the input ${name}.`, file, call));
  const wrong = given.flatMap((node): Diagnostic[] => {
    const input = inputs.find(({ name }) => name === node.name);
    if (input) {
      const needed = neededBy(input.type, node.value);
      return needed ? [refusal('wrong-type', `${node.name} needs ${needed}.`, file, node)] : [];
    }
    const meant = closestWord(
      node.name,
      unused.map(({ name }) => name),
    );
    const otherwise = listed ? 'Remove it or, if it came later, require that version.' : 'Remove it.';
    const message = `${title} has no input ${node.name}. ${meant ? `Did you mean ${meant}?` : otherwise}`;
    return [{ ...refusal('unknown-input', message, file, node), fix: renaming(file, node, meant) }];
  });
  return [...missing, ...wrong];
}

function neededBy(type: string, value: ExpressionNode): string | undefined {
  const [kind] = /^\w*/.exec(type) ?? [];
  if (kind === 'string') return neededType({ control: 'text' }, value);
  if (kind === 'number') return neededType({ control: 'number' }, value);
  if (kind === 'bool') return neededType({ control: 'toggle' }, value);
  if (kind === 'map' || kind === 'object') return neededType({ control: 'map' }, value);
  const node = unwrap(value);
  const isNoList =
    node.type === 'object' || (node.type === 'literal' ? node.value !== null : plainText(node) !== undefined);
  return isNoList && (kind === 'list' || kind === 'set' || kind === 'tuple')
    ? 'a list, such as ["a", "b"]'
    : undefined;
}

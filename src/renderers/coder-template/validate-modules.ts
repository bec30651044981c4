import type { Instances } from '../../checks/coder-template/workspace/instances.ts';
import { textOf } from '../../checks/coder-template/workspace/shown.ts';
import { closestWord } from '../../formats/closest-word.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { blocksOf, type ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute, plainArgument } from '../../formats/hcl/values.ts';
import { Fault } from '../../formats/template/faults.ts';
import type { TemplateValue } from '../../formats/template/types.ts';
import { attributesOf } from '../../formats/terraform/declarations.ts';
import type { ModuleInstance } from '../../formats/terraform/module-instance.ts';
import { nestedBlocks } from '../../formats/terraform/nested-blocks.ts';
import { calledFolder, type Repo } from '../../formats/terraform/repo.ts';
import { Scope } from '../../formats/terraform/scope.ts';
import { convert, type Type, typeText } from '../../formats/terraform/types.ts';
import { catalogue } from '../../schemas/coder-template/modules/catalogue.ts';
import { type Signature, signatureOf } from '../../schemas/coder-template/modules/signature.ts';
import { moduleArguments } from '../../schemas/coder-template/terraform.ts';
import { refusal, renaming } from './validate-attributes.ts';

/** Each call's inputs against its module's variables, where those are known. */
export function checkModuleCalls({ root, modules }: Instances): Diagnostic[] {
  const { module, whole } = root.declarations;
  const { repo } = root.evaluation;
  const overridden = whole.overrides.flatMap(({ name, labels }) => (name === 'module' ? labels : []));
  const calls = blocksOf(module, 'module').filter(({ labels: [label = ''] }) => !overridden.includes(label));
  return calls.flatMap((call) => {
    const signature = signatureOf(call, repo);
    if (!signature) return checkSource(call, repo);
    // With many instances, the first one's faults will do.
    const called = modules.find((instance) => instance.call?.block === call);
    return [
      ...checkInputs(call, signature, root),
      ...(called ? checkValidation(call, signature, called) : []),
    ];
  });
}

/** Only a warning: the folder may be elsewhere, and the registry may have gained a module. */
function checkSource(call: ModuleBlock, repo: Repo): Diagnostic[] {
  const source = plainArgument(call, 'source') ?? '';
  const folder = calledFolder(call);
  const [, name = ''] = /^registry\.coder\.com\/(?:coder|modules)\/([^/]+)\/coder$/.exec(source) ?? [];
  const meant = closestWord(
    name,
    catalogue.map((listed) => listed.name),
    2,
  );
  const message =
    folder && repo.filesIn(folder).length === 0
      ? `The template has no folder ${source}, and Coder gets only what is in the template.`
      : meant && meant !== name && `The catalogue has no module ${name}. Did you mean ${meant}?`;
  const at = findAttribute(call, 'source') ?? call;
  return message ? [{ ...refusal('unknown-module', message, call.file, at), severity: 'warning' }] : [];
}

function checkInputs(
  call: ModuleBlock,
  { title, inputs, listed }: Signature,
  root: ModuleInstance,
): Diagnostic[] {
  const { file } = call;
  const [scope] = root.instancesOf(call);
  const given = attributesOf(call).filter(({ name }) => !moduleArguments.includes(name));
  const unused = inputs.filter((input) => !given.some(({ name }) => name === input.name));
  const missing = unused
    .filter(({ isRequired }) => isRequired)
    .map(({ name }) => refusal('missing-input', `${title} needs the input ${name}.`, file, call));
  const wrong = given.flatMap((node): Diagnostic[] => {
    const input = inputs.find(({ name }) => name === node.name);
    if (input) {
      const fault = typeFault(scope?.argument(node.name) ?? null, input.type);
      return fault
        ? [refusal('wrong-type', `${node.name} takes ${typeText(input.type)}. ${fault}`, file, node)]
        : [];
    }
    const meant =
      closestWord(
        node.name,
        unused.map(({ name }) => name),
      ) ?? unused.find(({ name, isRequired }) => isRequired && node.name.includes(name))?.name;
    const otherwise = listed ? 'Remove it or, if it came later, require that version.' : 'Remove it.';
    const message = `${title} has no input ${node.name}. ${meant ? `Did you mean ${meant}?` : otherwise}`;
    return [{ ...refusal('unknown-input', message, file, node), fix: renaming(file, node, meant) }];
  });
  return [...missing, ...wrong];
}

function typeFault(value: TemplateValue, type: Type): string | undefined {
  try {
    convert(value, type);
    return undefined;
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    return fault.code === 'template-value' ? fault.message : undefined;
  }
}

/** The `validation` blocks of the module's variables. Terraform holds a default to them too. */
function checkValidation(call: ModuleBlock, { title }: Signature, called: ModuleInstance): Diagnostic[] {
  return blocksOf(called.declarations.whole, 'variable').flatMap((variable) => {
    const [name = ''] = variable.labels;
    const given = findAttribute(call, name);
    return nestedBlocks(new Scope(called, variable), 'validation')
      .blocks.filter((rule) => rule.argument('condition') === false)
      .map((rule) => {
        const why = textOf(rule.argument('error_message'))?.trim() ?? '';
        const message = `${title} refuses ${given ? 'this' : 'the default of'} ${name}. ${why}`;
        return refusal('invalid-input', message.trim(), call.file, given ?? call);
      });
  });
}

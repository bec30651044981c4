import { plainText } from '../../../formats/hcl/ast.ts';
import { blocksOf, type ModuleBlock } from '../../../formats/hcl/module.ts';
import { findAttribute, sourceOf } from '../../../formats/hcl/values.ts';
import { calledFolder, type Repo } from '../../../formats/terraform/repo.ts';
import { type ListedModule, listedModule, type ModuleInput } from './catalogue.ts';

/** What a called module takes. */
export interface Signature {
  /** What to call it in a message. */
  title: string;
  inputs: ModuleInput[];
  listed?: ListedModule;
}

/** From the module's own `variable` blocks where its files are at hand, and else from the catalogue. */
export function signatureOf(call: ModuleBlock, repo: Repo): Signature | undefined {
  const folder = calledFolder(call);
  if (folder === undefined) {
    const listed = listingOf(call);
    return listed && { title: `${listed.name} ${listed.version}`, inputs: listed.inputs, listed };
  }
  const { module } = repo.declarations(folder);
  const isWhole =
    module.files.length > 0 &&
    module.failures.length + module.overrides.length === 0 &&
    !repo.filesIn(folder).some(({ path }) => path.endsWith('.tf.json'));
  const title = `The module ${textIn(call, 'source')}`;
  return isWhole ? { title, inputs: blocksOf(module, 'variable').map(inputOf) } : undefined;
}

export function listingOf(call: ModuleBlock): ListedModule | undefined {
  const pin = findAttribute(call, 'version') ? textIn(call, 'version') : '';
  return pin === undefined ? undefined : listedModule(textIn(call, 'source'), pin);
}

function inputOf(variable: ModuleBlock): ModuleInput {
  const [type = 'any', initial] = ['type', 'default'].map((name) => {
    const node = findAttribute(variable, name)?.value;
    return node && sourceOf(node, variable.file);
  });
  return {
    name: variable.labels[0] ?? '',
    type,
    isRequired: initial === undefined,
    default: initial,
    description: textIn(variable, 'description'),
  };
}

function textIn(block: ModuleBlock, name: string): string | undefined {
  const node = findAttribute(block, name)?.value;
  return node && plainText(node);
}

import { instancesOf, ofType, topBlockOf } from '../../checks/coder-template/workspace/instances.ts';
import { textOf } from '../../checks/coder-template/workspace/shown.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { addressOf, blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute } from '../../formats/hcl/values.ts';
import type { RepoFile } from '../../formats/terraform/repo.ts';
import { refusal } from './validate-attributes.ts';

const uniqueNames = [
  { type: 'coder_app', argument: 'slug', code: 'duplicate-slug', what: 'an app with the slug' },
  { type: 'coder_parameter', argument: 'name', code: 'duplicate-parameter', what: 'a parameter called' },
];

/** Slugs and parameter names that a module takes too. Coder wants each once in the whole template. */
export function checkModuleNames(module: Module, files: readonly RepoFile[]): Diagnostic[] {
  if (blocksOf(module, 'module').length === 0) return [];
  const all = instancesOf(files);
  return uniqueNames.flatMap(({ type, argument, code, what }) => {
    const named = ofType(all, type).flatMap(({ scope, onlyIf }) => {
      const [name, block] = [textOf(scope.argument(argument)), topBlockOf(scope)];
      return name && block && !onlyIf ? [{ name, block }] : [];
    });
    const calls = new Map<string, ModuleBlock>();
    for (const { name, block } of named)
      if (block.name === 'module' && !calls.has(name)) calls.set(name, block);
    return named.flatMap(({ name, block }) => {
      const call = calls.get(name);
      if (!call || call === block) return [];
      const message = `${addressOf(call)} already makes ${what} "${name}". Change or remove one.`;
      return [refusal(code, message, block.file, findAttribute(block, argument) ?? block)];
    });
  });
}

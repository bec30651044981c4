import { type Instances, ofType, topBlockOf } from '../../checks/coder-template/workspace/instances.ts';
import { textOf } from '../../checks/coder-template/workspace/shown.ts';
import type { Diagnostic } from '../../formats/diagnostic.ts';
import { addressOf } from '../../formats/hcl/module.ts';
import { findAttribute } from '../../formats/hcl/values.ts';
import { refusal } from './validate-attributes.ts';

const uniqueNames = [
  { type: 'coder_app', argument: 'slug', code: 'duplicate-slug', what: 'an app with the slug' },
  { type: 'coder_parameter', argument: 'name', code: 'duplicate-parameter', what: 'a parameter called' },
  { type: 'coder_workspace_preset', argument: 'name', code: 'duplicate-preset', what: 'a preset called' },
];

/** Coder wants each slug and name once in the whole template, its modules and its repeated blocks included. */
export function checkNames(all: Instances): Diagnostic[] {
  return uniqueNames.flatMap(({ type, argument, code, what }) => {
    const named = ofType(all, type).flatMap(({ scope, onlyIf }) => {
      const [name, block] = [textOf(scope.argument(argument)), topBlockOf(scope)];
      return name && block && !onlyIf ? [{ name, block }] : [];
    });
    // A module comes first, since the template's own block is the easier one to change.
    named.sort((a, b) => Number(b.block.name === 'module') - Number(a.block.name === 'module'));
    const firsts = new Map(named.toReversed().map((one) => [one.name, one]));
    return named.flatMap((one) => {
      const { name, block } = one;
      const first = firsts.get(name) ?? one;
      if (first === one) return [];
      const message =
        first.block === block
          ? `Each instance of ${addressOf(block)} makes ${what} "${name}". Give each its own.`
          : `${addressOf(first.block)} already makes ${what} "${name}". Change or remove one.`;
      return [refusal(code, message, block.file, findAttribute(block, argument) ?? block)];
    });
  });
}

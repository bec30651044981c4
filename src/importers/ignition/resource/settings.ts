import { isExpression } from '../../../formats/expression.ts';
import { resolvePath } from '../../../formats/file-path.ts';
import { blocksOf, type Module, type ModuleBlock } from '../../../formats/hcl/module.ts';
import { expressionOf, findAttribute, scalarOf, textOrCode } from '../../../formats/hcl/values.ts';
import type { Values } from '../../../formats/path.ts';
import { childOf, existsIn, groupOf } from '../../../schemas/field.ts';
import { ignitionDefinition } from '../../../schemas/ignition/definition.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { Kept } from '../../../schemas/resource.ts';

type Settings = Pick<IgnitionValues, 'platform' | 'pretty_print' | 'strict'>;

/** The arguments of a `ct_config` that are single values, where the target has them. */
export function readSettings(block: ModuleBlock, target: string): Settings {
  const root = groupOf(ignitionDefinition.schema(target));
  const settings: Values = {};
  for (const key of ['platform', 'strict', 'pretty_print']) {
    const [node, field] = [findAttribute(block, key)?.value, childOf(root, key)];
    if (!node || !field || !existsIn(field, { target })) continue;
    const value = scalarOf(node, block.file);
    if (field.control === 'toggle' && (value === 'true' || value === 'false'))
      settings[key] = value === 'true';
    else if (typeof value === (field.control === 'toggle' ? 'boolean' : 'string')) {
      if (value !== '') settings[key] = value;
    } else settings[key] = expressionOf(node, block.file);
  }
  return settings;
}

/** The input folder that `files_dir` names: empty, or ending in a slash. */
export function readFilesDir(block: ModuleBlock, module: Module): string | undefined {
  const node = findAttribute(block, 'files_dir')?.value;
  const value = node && textOrCode(node, block.file);
  if (value === undefined) return undefined;
  const parts = typeof value === 'string' || isExpression(value) ? [value] : value.parts;
  const written = parts.map((part) =>
    typeof part === 'string' ? part : part.expr === 'path.module' ? '.' : undefined,
  );
  if (written.includes(undefined) || written[0]?.startsWith('/')) return undefined;
  const folder = resolvePath(module.folder, written.join(''));
  return folder && `${folder}/`;
}

/** The `aws_instance` whose user data is the config's, as it is. */
export function findInstance(module: Module, label: string): ModuleBlock | undefined {
  return blocksOf(module, 'resource', 'aws_instance').find((block) => {
    const code = (name: string): string | undefined => {
      const node = findAttribute(block, name)?.value;
      return node && expressionOf(node, block.file).expr;
    };
    const config = `data.ct_config.${label}`;
    return code('user_data') === (code('for_each') === config ? 'each.value.rendered' : `${config}.rendered`);
  });
}

export function unreadArguments({ body, file }: ModuleBlock, read: readonly string[]): Kept[] {
  return body
    .filter(({ name }) => !read.includes(name))
    .map(({ from, name }) => ({
      file: file.path,
      line: file.place(from).line,
      what: `${name} in ct_config`,
    }));
}

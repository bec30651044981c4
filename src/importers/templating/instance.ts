import type { ModuleBlock } from '../../formats/hcl/module.ts';
import { blocksOf, type Module } from '../../formats/hcl/module.ts';
import { expressionOf, findAttribute, textOrCode } from '../../formats/hcl/values.ts';
import { isRunsOnFile } from '../../renderers/runs-on/fleet.ts';
import type { InstanceValues } from '../../schemas/templating/terraform.ts';

/** The `aws_instance` whose user data is exactly this expression. */
export function instanceWith(module: Module, userData: string): ModuleBlock | undefined {
  return blocksOf(module, 'resource', 'aws_instance').find((block) => {
    const node = findAttribute(block, 'user_data')?.value;
    return node && !isRunsOnFile(block.file.path) && expressionOf(node, block.file).expr === userData;
  });
}

export function readInstance(block: ModuleBlock): InstanceValues {
  const settings = ['ami', 'instance_type'].flatMap((key) => {
    const node = findAttribute(block, key)?.value;
    return node ? [[key, textOrCode(node, block.file)]] : [];
  });
  return { label: block.labels[1], ...Object.fromEntries(settings) };
}

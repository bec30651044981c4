import type { ModuleBlock } from '../../formats/hcl/module.ts';
import { findAttribute, textOrCode } from '../../formats/hcl/values.ts';
import type { InstanceValues } from '../../schemas/templating/terraform.ts';

export function readInstance(block: ModuleBlock): InstanceValues {
  const settings = ['ami', 'instance_type'].flatMap((key) => {
    const node = findAttribute(block, key)?.value;
    return node ? [[key, textOrCode(node, block.file)]] : [];
  });
  return { label: block.labels[1], ...Object.fromEntries(settings) };
}

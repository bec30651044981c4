import { attribute, blank, block, type HclBlock, type HclValue } from '../../formats/hcl/tree.ts';
import type { InstanceValues } from '../../schemas/templating/terraform.ts';

/** Some name, as the label of a block. */
export function asLabel(name: string): string {
  return name.replace(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_');
}

/** The block for `terraform.instance`, which both machine kinds have. */
export function awsInstance(
  { ami, instance_type }: InstanceValues,
  label: string,
  userData: HclValue,
  forEach?: HclValue,
): HclBlock {
  const at = ['terraform', 'instance'];
  const items = [
    attribute('for_each', forEach),
    blank,
    attribute('ami', ami, [...at, 'ami']),
    attribute('instance_type', instance_type, [...at, 'instance_type']),
    attribute('user_data', userData),
  ];
  return { ...block('resource', ['aws_instance', label], items, at), labelField: [...at, 'label'] };
}

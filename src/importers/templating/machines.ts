import { blocksOf, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { expressionOf, findAttribute } from '../../formats/hcl/values.ts';
import { isRunsOnFile } from '../../renderers/runs-on/fleet.ts';
import type { InstanceValues } from '../../schemas/templating/terraform.ts';
import { readInstance as instanceValues } from './instance.ts';

/** The `aws_instance` whose user data is exactly this expression. */
export function readInstance(
  module: Module,
  userData: string,
): { block: ModuleBlock; values: InstanceValues } | undefined {
  const block = blocksOf(module, 'resource', 'aws_instance').find((block) => {
    const node = findAttribute(block, 'user_data')?.value;
    return node && !isRunsOnFile(block.file.path) && expressionOf(node, block.file).expr === userData;
  });
  return block && { block, values: instanceValues(block) };
}

const cloudsByMachine = new Map<string | undefined, string>([
  ['aws_instance', 'ec2'],
  ['aws_launch_configuration', 'ec2'],
  ['aws_launch_template', 'ec2'],
  ['azurerm_virtual_machine', 'azure'],
  ['azurerm_linux_virtual_machine', 'azure'],
  ['hcloud_server', 'hetzner'],
  ['digitalocean_droplet', 'digitalocean'],
  ['google_compute_instance', 'gce'],
  ['google_compute_instance_template', 'gce'],
  ['openstack_compute_instance_v2', 'openstack'],
  ['packet_device', 'packet'],
]);

/** Where a module's machines run, if all of them run in one cloud. */
export function cloudOf(module: Module): string | undefined {
  const [cloud, other] = new Set(
    blocksOf(module, 'resource').flatMap(({ labels }) => cloudsByMachine.get(labels[0]) ?? []),
  );
  return other ? undefined : cloud;
}

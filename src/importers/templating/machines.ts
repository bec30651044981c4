import { blocksOf, type Module } from '../../formats/hcl/module.ts';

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

import type { TemplateValue } from '../../../formats/template/types.ts';
import { Unknown } from '../../../formats/template/unknown.ts';
import { isObject, own } from '../../../formats/template/values.ts';
import { nestedBlocks } from '../../../formats/terraform/nested-blocks.ts';
import type { Scope } from '../../../formats/terraform/scope.ts';
import { type Shown, shown } from './shown.ts';

/** One figure of a workspace's compute, such as its memory. */
export interface Spec {
  label: string;
  value: Shown;
}

/** Each label's argument, by way of nested blocks and objects. Its steps are listed where one has a dot. */
type Arguments = Record<string, string | string[]>;

const containerIn = (pod: string): Arguments => ({
  Image: `${pod}.container.image`,
  CPU: `${pod}.container.resources.limits.cpu`,
  Memory: `${pod}.container.resources.limits.memory`,
});

/** By the resource's type, less a version such as `_v1`. */
const specArguments: Record<string, Arguments> = {
  kubernetes_pod: containerIn('spec'),
  kubernetes_deployment: containerIn('spec.template.spec'),
  kubernetes_stateful_set: containerIn('spec.template.spec'),
  kubernetes_persistent_volume_claim: { Disk: 'spec.resources.requests.storage' },
  docker_container: { Image: 'image', CPU: 'cpus', 'CPU shares': 'cpu_shares', 'Memory (MB)': 'memory' },
  aws_instance: { Machine: 'instance_type', Image: 'ami', 'Disk (GiB)': 'root_block_device.volume_size' },
  google_compute_instance: { Machine: 'machine_type', Zone: 'zone' },
  google_compute_disk: { Image: 'image', 'Disk (GB)': 'size' },
  azurerm_linux_virtual_machine: { Machine: 'size' },
  azurerm_windows_virtual_machine: { Machine: 'size' },
  digitalocean_droplet: { Machine: 'size', Image: 'image', Region: 'region' },
  scaleway_instance_server: { Machine: 'type', Image: 'image' },
  linode_instance: { Machine: 'type', Image: 'image', Region: 'region' },
  hcloud_server: { Machine: 'server_type', Image: 'image', Location: 'location' },
  oci_core_instance: {
    Machine: 'shape',
    CPU: 'shape_config.ocpus',
    'Memory (GB)': 'shape_config.memory_in_gbs',
  },
  vsphere_virtual_machine: { CPU: 'num_cpus', 'Memory (MB)': 'memory' },
  proxmox_virtual_environment_vm: { CPU: 'cpu.cores', 'Memory (MB)': 'memory.dedicated' },
  incus_instance: { CPU: ['config', 'limits.cpu'], Memory: ['config', 'limits.memory'] },
};

export function specsOf(resource: Scope): Spec[] {
  const type = resource.block?.labels[0]?.replace(/_v\d+$/, '') ?? '';
  return Object.entries(own(specArguments, type) ?? {}).flatMap(([label, path]) =>
    valuesAt(resource, Array.isArray(path) ? path : path.split('.')).map((value) => ({
      label,
      value: shown(imageNameOf(value, resource) ?? value),
    })),
  );
}

/** A `docker_image`'s ID is a hash that only Docker knows. People know the image by its name. */
function imageNameOf(value: TemplateValue, { module }: Scope): TemplateValue | undefined {
  const [, address = ''] =
    (value instanceof Unknown &&
      value.isSource &&
      /^(docker_image\.[^.[]+)(\[0\])?\.image_id$/.exec(value.name)) ||
    [];
  const block = module.declarations.block(address);
  return block && module.instancesOf(block)[0]?.argument('name');
}

function valuesAt(scope: Scope, [name = '', ...rest]: readonly string[]): TemplateValue[] {
  const argument = scope.argument(name);
  if (argument !== undefined) {
    const part = (value: TemplateValue, key: string): TemplateValue =>
      value instanceof Unknown ? value : ((isObject(value) ? own(value, key) : undefined) ?? null);
    const value = rest.reduce(part, argument);
    return value === null ? [] : [value];
  }
  const { blocks, unknown } = nestedBlocks(scope, name);
  return [...blocks.flatMap((block) => valuesAt(block, rest)), ...(unknown ? [unknown] : [])];
}

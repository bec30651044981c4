import type { BlockNode, ExpressionNode, SyntaxNode } from '../../formats/hcl/ast.ts';
import { addressOf, blocksOf, type ModuleBlock } from '../../formats/hcl/module.ts';
import { addressIn, referencesOf } from '../../formats/hcl/references.ts';
import {
  entriesOf,
  expressionOf,
  findAttribute,
  findBlocks,
  itemsOf,
  scalarOf,
} from '../../formats/hcl/values.ts';
import { isSame, type Path, setIn } from '../../formats/path.ts';
import { rerunSetting } from '../../renderers/coder-template/ec2.ts';
import { leftOut } from '../../schemas/coder-template/common.ts';
import { type Compute, compute } from '../../schemas/coder-template/compute.ts';
import { childOf, type Field } from '../../schemas/field.ts';
import type { Reader } from './reader.ts';
import { readValue } from './rows.ts';

type PlatformReader = (
  resource: ModuleBlock,
  reader: Reader,
  runsAgent: (node: SyntaxNode) => boolean,
) => Compute;

/** By the type of the resource that runs the agent. */
export const platformReaders = new Map<string, PlatformReader>([
  ['docker_container', readDocker],
  ['kubernetes_deployment_v1', readKubernetes],
  ['kubernetes_deployment', readKubernetes],
  ['kubernetes_pod_v1', readKubernetes],
  ['kubernetes_pod', readKubernetes],
  ['aws_instance', readEc2],
]);

/** The provider's default configuration. */
export function providerBlock(reader: Reader, name: string): ModuleBlock | undefined {
  return blocksOf(reader, 'provider', name).find((block) => !findAttribute(block, 'alias'));
}

function readDocker(container: ModuleBlock, reader: Reader): Compute {
  const form = new PlatformForm('docker');
  for (const key of ['image', 'memory', 'cpu_shares', 'runtime', 'privileged'])
    form.read([key], container, [key]);
  form.read(['host'], providerBlock(reader, 'docker'), ['host']);
  form.read(['count'], container, ['count'], leftOut);

  const mounts = findBlocks(container, 'volumes').flatMap((block) => {
    const mount = { ...block, file: container.file };
    const name = valueAt(mount, ['volume_name']);
    const [, label] =
      /^docker_volume\.([^.\s[]+)\.name$/.exec(name ? expressionOf(name, mount.file).expr : '') ?? [];
    return label === undefined ? [] : [{ mount, label }];
  });
  const { mount, label } = mounts.find(({ mount }) => isHome(mount, 'container_path')) ?? mounts[0] ?? {};
  form.read(['home'], mount, ['container_path'], leftOut);
  form.set(['volume_label'], label);
  return form.values;
}

function readKubernetes(
  workload: ModuleBlock,
  reader: Reader,
  runsAgent: (node: SyntaxNode) => boolean,
): Compute {
  const form = new PlatformForm('kubernetes');
  const [type = ''] = workload.labels;
  const pod = blockAt(workload, type.includes('deployment') ? ['spec', 'template', 'spec'] : ['spec']);
  const containers = blocksIn(pod, 'container');
  const container = containers.find(runsAgent) ?? containers[0];
  form.set(['workload'], type);
  form.read(['image'], container, ['image'], container ? undefined : leftOut);
  form.read(['namespace'], workload, ['metadata', 'namespace']);
  form.read(['arch'], pod, ['node_selector', 'kubernetes.io/arch'], leftOut);
  form.read(['user'], pod, ['security_context', 'run_as_user'], leftOut);
  form.read(['service_account'], pod, ['service_account_name']);
  form.read(['config_path'], providerBlock(reader, 'kubernetes'), ['config_path']);
  form.read(['count'], workload, ['count'], leftOut);
  for (const group of ['requests', 'limits']) {
    for (const key of ['cpu', 'memory']) form.read([group, key], container, ['resources', group, key]);
  }

  const claims = blocksOf(reader, 'resource').filter(({ labels: [type = ''] }) =>
    /^kubernetes_persistent_volume_claim(_v1)?$/.test(type),
  );
  const volumes = blocksIn(pod, 'volume').flatMap((volume) => {
    const used = referencesOf(volume).map(({ names }) => addressIn(names));
    const claim = claims.find((block) => used.includes(addressOf(block) ?? ''));
    const mounts = blocksIn(container, 'volume_mount').filter((mount) =>
      isSame(scalarAt(mount, 'name'), scalarAt(volume, 'name')),
    );
    const home = mounts.find((mount) => isHome(mount, 'mount_path'));
    return claim ? [{ volume, claim, mount: home ?? mounts[0], isHome: home !== undefined }] : [];
  });
  const { volume, claim, mount } = volumes.find(({ isHome }) => isHome) ?? volumes[0] ?? {};
  if (!claim) return form.values;
  form.read(['volume', 'home'], mount, ['mount_path'], leftOut);
  form.read(['volume', 'size'], claim, ['spec', 'resources', 'requests', 'storage'], leftOut);
  form.read(['volume', 'storage_class'], claim, ['spec', 'storage_class_name']);
  form.read(['volume', 'name'], volume, ['name'], leftOut);
  form.set(['volume', 'claim'], claim.labels[0]);
  form.set(['volume', 'label'], claim.labels[1]);
  return form.values;
}

function readEc2(instance: ModuleBlock, reader: Reader): Compute {
  const form = new PlatformForm('ec2');
  form.read(['region'], providerBlock(reader, 'aws'), ['region']);
  form.read(
    ['instance_type'],
    instance,
    ['instance_type'],
    blockAt(instance, ['launch_template']) && leftOut,
  );
  form.read(['disk'], instance, ['root_block_device', 'volume_size']);
  form.read(['ami'], instance, ['ami'], leftOut);
  form.read(['subnet'], instance, ['subnet_id']);
  form.read(['security_groups'], instance, ['vpc_security_group_ids']);
  form.read(['instance_profile'], instance, ['iam_instance_profile']);
  form.read(['count'], instance, ['count']);
  const userData = valueAt(instance, ['user_data']);
  if (userData && expressionOf(userData, instance.file).expr.includes(rerunSetting))
    form.set(['every_boot'], true);
  return form.values;
}

/** Collects one platform's values, each in the type that its field takes. */
class PlatformForm {
  values: Compute;
  private readonly platform: string;

  constructor(platform: string) {
    this.platform = platform;
    this.values = { [platform]: {} };
  }

  set(path: Path, value: unknown): void {
    this.values = setIn(this.values, [this.platform, ...path], value);
  }

  /** `names` lead from the block to the value, through nested blocks and an object's keys. */
  read(path: string[], block: ModuleBlock | undefined, names: string[], otherwise?: unknown): void {
    const node = valueAt(block, names);
    const field = [this.platform, ...path].reduce<Field | undefined>(
      (parent, key) => (parent?.control === 'group' ? childOf(parent, key) : undefined),
      compute,
    );
    this.set(path, block && node && field ? typedValue(field, node, block) : otherwise);
  }
}

function typedValue(field: Field, node: ExpressionNode, block: ModuleBlock): unknown {
  const code = expressionOf(node, block.file);
  if (field.control === 'list') {
    const items = itemsOf(node);
    return items?.length ? items.map((item) => typedValue(field.item, item, block)) : code;
  }
  const scalar = scalarOf(node, block.file);
  // Terraform takes "1000" for a number.
  if (field.control === 'number' && typeof scalar === 'string' && /^(0|[1-9]\d{0,14})$/.test(scalar))
    return Number(scalar);
  const value = readValue('', field, node, block.file);
  return field.control === 'select' && typeof value === 'string' && !field.options.includes(value)
    ? code
    : value;
}

function blocksIn(parent: ModuleBlock | undefined, name: string): ModuleBlock[] {
  return parent ? findBlocks(parent, name).map((block: BlockNode) => ({ ...block, file: parent.file })) : [];
}

function blockAt(block: ModuleBlock | undefined, names: string[]): ModuleBlock | undefined {
  return names.reduce((parent, name) => blocksIn(parent, name)[0], block);
}

function valueAt(block: ModuleBlock | undefined, [name = '', ...rest]: string[]): ExpressionNode | undefined {
  if (!block) return undefined;
  const value = findAttribute(block, name)?.value;
  if (rest.length === 0) return value;
  return value
    ? entriesOf(value)?.find((entry) => entry.name === rest[0])?.value
    : valueAt(blocksIn(block, name)[0], rest);
}

function scalarAt(block: ModuleBlock, name: string): unknown {
  const node = valueAt(block, [name]);
  return node && scalarOf(node, block.file);
}

function isHome(mount: ModuleBlock, name: string): boolean {
  return JSON.stringify(scalarAt(mount, name) ?? '').includes('"/home/');
}

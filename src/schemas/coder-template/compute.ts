import { z } from 'zod';
import { group, list, number, select, text, toggle, type ValueOf } from '../builders.ts';
import { namespaceName } from '../kubernetes/names.ts';
import { parseQuantity } from '../kubernetes/quantity.ts';
import { absolutePath, atLeast, error, identifier } from './common.ts';

/** What Kindling writes for the compute fields that are left out. */
export const computeDefaults = {
  label: 'workspace',
  home: '/home/coder',
  arch: 'amd64',
  workload: 'kubernetes_deployment_v1',
  size: '10Gi',
  user: 1000,
  volume: 'home',
  claim: 'kubernetes_persistent_volume_claim_v1',
} as const;

const image = text({
  label: 'Image',
  help: 'It needs `sh`, and `curl` or `wget`, to fetch the agent.',
  example: 'codercom/enterprise-base:ubuntu',
  suggestions: [
    'codercom/enterprise-base:ubuntu',
    'codercom/enterprise-node:ubuntu',
    'codercom/enterprise-golang:ubuntu',
  ],
  required: true,
  common: true,
  expression: true,
});

const home = text({
  label: 'Home folder',
  help: 'A volume is mounted here, and outlives a stop.',
  default: computeDefaults.home,
  common: true,
  expression: true,
  check: absolutePath,
});

const count = number({
  label: 'Count',
  help: 'If left out, it exists only while the workspace runs. With `null` it has no count, and outlives a stop.',
  expression: true,
  check: atLeast(0),
});

const volumeLabel = text({
  label: "Volume's resource name",
  help: 'What Terraform calls it. Changing this replaces the volumes of existing workspaces.',
  default: computeDefaults.volume,
  renames: true,
  check: identifier,
});

const docker = group(
  {
    image,
    home,
    memory: number({
      label: 'Memory limit',
      unit: 'MB',
      example: '4096',
      common: true,
      expression: true,
      check: atLeast(0),
    }),
    cpu_shares: number({
      label: 'CPU shares',
      help: 'Its weight against other containers.',
      default: 1024,
      expression: true,
      check: atLeast(0),
    }),
    runtime: text({
      label: 'Runtime',
      help: 'Sysbox lets a workspace run Docker itself.',
      example: 'sysbox-runc',
      expression: true,
    }),
    privileged: toggle({
      label: 'Privileged',
      help: 'Gives the workspace root on the host.',
      default: false,
      expression: true,
    }),
    host: text({
      label: 'Docker host',
      help: "If its architecture isn't the provisioner's, set the agent's.",
      default: 'unix:///var/run/docker.sock',
      expression: true,
    }),
    count,
    volume_label: volumeLabel,
  },
  { label: 'Docker container', optional: true, common: true },
);

const quantity = z
  .string()
  .refine((value) => parseQuantity(value) !== undefined, 'Enter a quantity, such as 500m, 2 or 4Gi.');

const amounts = {
  cpu: text({
    label: 'CPU',
    help: 'In cores, or thousandths with `m`.',
    example: '500m',
    expression: true,
    check: quantity,
  }),
  memory: text({ label: 'Memory', example: '2Gi', expression: true, check: quantity }),
};

const kubernetes = group(
  {
    workload: select(
      ['kubernetes_deployment_v1', 'kubernetes_pod_v1', 'kubernetes_deployment', 'kubernetes_pod'],
      {
        label: 'Workload',
        help: 'A deployment comes back after its node fails. A pod does not.',
        optionLabels: {
          kubernetes_deployment_v1: 'Deployment',
          kubernetes_pod_v1: 'Pod',
          kubernetes_deployment: 'Deployment, by its old resource name',
          kubernetes_pod: 'Pod, by its old resource name',
        },
        default: computeDefaults.workload,
        common: true,
      },
    ),
    image,
    namespace: text({
      label: 'Namespace',
      help: 'It must exist already.',
      default: 'default',
      common: true,
      expression: true,
      check: namespaceName,
    }),
    arch: select(['amd64', 'arm64'], {
      label: 'Node architecture',
      help: 'The pod is held to such nodes, and the agent follows. With `null` it runs on any.',
      default: computeDefaults.arch,
      expression: true,
    }),
    user: number({
      label: 'User ID',
      help: 'Runs the container, and owns the volume. With `null` the image decides.',
      default: computeDefaults.user,
      expression: true,
      check: atLeast(0),
    }),
    service_account: text({ label: 'Service account', default: 'default', expression: true }),
    config_path: text({
      label: 'Kubeconfig',
      help: 'A path on the provisioner. Leave it out where the provisioner runs in the cluster.',
      example: '~/.kube/config',
      expression: true,
    }),
    count,
    volume: group(
      {
        home,
        size: text({
          label: 'Size',
          default: computeDefaults.size,
          common: true,
          expression: true,
          check: quantity,
        }),
        storage_class: text({
          label: 'Storage class',
          help: "The cluster's default, if left out.",
          common: true,
          expression: true,
        }),
        name: text({ label: 'Name in the pod', default: computeDefaults.volume, expression: true }),
        label: volumeLabel,
        claim: select([computeDefaults.claim, 'kubernetes_persistent_volume_claim'], {
          label: 'Resource type',
          help: 'Changing this replaces the volumes of existing workspaces.',
          default: computeDefaults.claim,
        }),
      },
      { label: 'Home volume', help: 'Without it, a stop loses every file.', optional: true, common: true },
    ),
    requests: group(amounts, { label: 'Requests', help: 'What a node must have free.', common: true }),
    limits: group(amounts, { label: 'Limits', help: 'The most that a workspace may use.', common: true }),
  },
  { label: 'Kubernetes', optional: true, common: true },
);

const ec2 = group(
  {
    region: text({
      label: 'Region',
      help: "The provisioner's own, if left out.",
      example: 'eu-west-1',
      common: true,
      expression: true,
    }),
    instance_type: text({
      label: 'Instance type',
      help: 'The image and the agent follow its architecture.',
      example: 't3.large',
      suggestions: ['t3.medium', 't3.large', 'm7i.xlarge', 't4g.large', 'm7g.xlarge'],
      required: true,
      common: true,
      expression: true,
    }),
    arch: select(['amd64', 'arm64'], {
      label: 'Architecture',
      help: 'For an instance type that is an expression.',
      default: computeDefaults.arch,
      common: true,
      expression: true,
      when: ({ instance_type }) => typeof instance_type === 'object',
    }),
    disk: number({
      label: 'Disk size',
      help: 'The disk outlives a stop.',
      unit: 'GiB',
      example: '50',
      common: true,
      expression: true,
      check: atLeast(1),
    }),
    ami: text({
      label: 'Image',
      help: 'An AMI with systemd and cloud-init. The newest Ubuntu 24.04, if left out.',
      example: 'ami-0123456789abcdef0',
      expression: true,
    }),
    subnet: text({ label: 'Subnet', example: 'subnet-0123456789abcdef0', expression: true }),
    security_groups: list(
      text({ label: 'Security group', example: 'sg-0123456789abcdef0', expression: true }),
      {
        label: 'Security groups',
        help: 'The agent dials out, so no port needs to be open.',
        paste: 'words',
        expression: true,
      },
    ),
    instance_profile: text({
      label: 'Instance profile',
      help: 'The IAM role of the workspace.',
      expression: true,
    }),
    every_boot: toggle({
      label: 'Run user data at every boot',
      help: "Gives the instance the agent's current init script at each start. Otherwise it keeps its first.",
      default: false,
    }),
    count: number({
      label: 'Count',
      help: 'If left out, it outlives a stop.',
      expression: true,
      check: atLeast(0),
    }),
  },
  { label: 'EC2 instance', optional: true, common: true },
);

export const platforms = ['docker', 'kubernetes', 'ec2'] as const;

export const compute = group(
  {
    docker,
    kubernetes,
    ec2,
    agent: text({
      label: 'Agent',
      help: 'The agent that it runs: the first one, if left out.',
      widget: 'agent',
    }),
    label: text({
      label: 'Resource name',
      help: 'What Terraform calls it.',
      default: computeDefaults.label,
      renames: true,
      check: identifier,
    }),
  },
  {
    label: 'Compute',
    required: true,
    help: 'What a workspace runs on, wired to its agent. Choose none to write your own in raw HCL.',
    choices: [{ label: 'Runs on', keys: platforms }],
    rules: (value) =>
      platforms
        .filter((platform) => value[platform])
        .slice(1)
        .map((platform) =>
          error('two-computes', 'A template has one kind of compute. Remove one.', [platform]),
        ),
  },
);

export type Compute = ValueOf<typeof compute>;
export type Docker = ValueOf<typeof docker>;
export type Kubernetes = ValueOf<typeof kubernetes>;
export type Ec2 = ValueOf<typeof ec2>;

/** Graviton families have a `g` after their generation, as in `t4g` and `c7gn`; `g5` is a GPU on x86. */
export function archOfInstanceType(type: string): 'amd64' | 'arm64' | undefined {
  if (/^(a1|[a-z]+\d+g[a-z]*)\.\w/.test(type)) return 'arm64';
  return /^(?!mac)[a-z]+\d[a-z\d-]*\.\w/.test(type) ? 'amd64' : undefined;
}

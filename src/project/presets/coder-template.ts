import type { Template } from '../../schemas/coder-template/template.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { Preset } from './preset.ts';

type Agents = NonNullable<Template['agents']>;
type Parameters = NonNullable<Template['parameters']>;

const image = 'codercom/enterprise-base:ubuntu';
const owner = 'data.coder_workspace_owner.me';

const agent: Agents[number] = {
  label: 'main',
  env: [
    { key: 'GIT_AUTHOR_NAME', value: { expr: `coalesce(${owner}.full_name, ${owner}.name)` } },
    { key: 'GIT_AUTHOR_EMAIL', value: { expr: `${owner}.email` } },
  ],
  metadata: [
    { key: 'cpu', display_name: 'CPU', script: 'coder stat cpu', interval: 10, timeout: 1 },
    { key: 'memory', display_name: 'Memory', script: 'coder stat mem', interval: 10, timeout: 1 },
    { key: 'disk', display_name: 'Disk', script: 'coder stat disk --path "$HOME"', interval: 60, timeout: 1 },
  ],
};

const containerAgent: Agents[number] = {
  ...agent,
  startup_script: `#!/bin/sh
set -eu

# A new home volume is empty, so give it the image's dotfiles.
if [ ! -e "$HOME/.profile" ]; then
  cp -R /etc/skel/. "$HOME"
fi
`,
};

const modules: Template['modules'] = [
  {
    label: 'code-server',
    source: 'registry.coder.com/coder/code-server/coder',
    version: '~> 1.0',
    agent: 'main',
    count: { expr: 'data.coder_workspace.me.start_count' },
  },
];

const diskParameter: Parameters[number] = {
  label: 'disk',
  name: 'disk',
  display_name: 'Disk size',
  description: 'In GiB. It can grow later, but not shrink.',
  type: 'number',
  default: '30',
  mutable: true,
  validation: { min: 10, max: 500, monotonic: 'increasing' },
};

function sizeParameter(name: string, title: string, unit: string, sizes: string[]): Parameters[number] {
  const option = sizes.map((value) => ({ name: `${value} ${unit}`, value }));
  return { label: name, name, display_name: title, type: 'number', default: sizes[0], mutable: true, option };
}

const docker: Template = { compute: { docker: { image } }, agents: [containerAgent], modules };

const kubernetes: Template = {
  compute: {
    kubernetes: {
      image,
      namespace: { expr: 'var.namespace' },
      volume: { size: { parts: [{ expr: 'data.coder_parameter.disk.value' }, 'Gi'] } },
      requests: { cpu: '250m', memory: '512Mi' },
      limits: {
        cpu: { expr: 'data.coder_parameter.cpu.value' },
        memory: { parts: [{ expr: 'data.coder_parameter.memory.value' }, 'Gi'] },
      },
    },
  },
  agents: [containerAgent],
  parameters: [
    sizeParameter('cpu', 'CPU', 'cores', ['2', '4', '8']),
    sizeParameter('memory', 'Memory', 'GiB', ['4', '8', '16']),
    {
      ...diskParameter,
      description: 'In GiB. It can grow later if the storage class allows that, but not shrink.',
    },
  ],
  modules,
  variables: [
    {
      label: 'namespace',
      description: 'The namespace that workspaces run in.',
      type: 'string',
      default: 'coder',
    },
  ],
};

const ec2: Template = {
  compute: {
    ec2: {
      region: { expr: 'var.region' },
      instance_type: { expr: 'data.coder_parameter.instance_type.value' },
      disk: { expr: 'data.coder_parameter.disk.value' },
      every_boot: true,
    },
  },
  // The instance outlives a stop. Without a count, Coder would wait for its agent meanwhile.
  agents: [{ ...agent, count: { expr: 'data.coder_workspace.me.start_count' } }],
  parameters: [
    {
      label: 'instance_type',
      name: 'instance_type',
      display_name: 'Machine',
      default: 't3.medium',
      mutable: true,
      option: [
        { name: '2 cores, 4 GiB', value: 't3.medium' },
        { name: '2 cores, 8 GiB', value: 't3.large' },
        { name: '4 cores, 16 GiB', value: 't3.xlarge' },
      ],
    },
    diskParameter,
  ],
  modules,
  metadata: [
    {
      label: 'machine',
      item: [
        { key: 'Region', value: { expr: 'var.region' } },
        { key: 'Instance type', value: { expr: 'aws_instance.workspace.instance_type' } },
      ],
    },
  ],
  variables: [
    {
      label: 'region',
      description: 'The AWS region that workspaces run in.',
      type: 'string',
      default: 'us-east-1',
    },
  ],
};

const agentInPod: Template = {
  compute: { kubernetes: { workload: 'kubernetes_pod', image }, label: 'dev' },
  agents: [{ label: 'dev', dir: '/workspace' }],
};

const tags = [{ key: 'cluster', value: 'workspaces' }];

const provisioner: Resource = {
  kind: 'coder-provisioner',
  name: 'provisioner',
  target: 'crd-0.1.0',
  values: {
    metadata: { name: 'workspaces', namespace: 'coder' },
    spec: { controlPlaneRef: { name: 'coder' }, tags },
    files: { workspace_namespace: 'coder' },
  },
};

function template(name: string, values: Template, target = 'coder-2'): Resource {
  return { kind: 'coder-template', name, target, values };
}

export const coderTemplatePresets: Preset[] = [
  {
    id: 'coder-docker',
    title: 'Docker workspace',
    description: 'A container with a home volume that outlives a stop, and VS Code in the browser.',
    resources: [template('docker', docker)],
  },
  {
    id: 'coder-kubernetes',
    title: 'Kubernetes workspace',
    description: 'A deployment and a volume claim, sized by whoever creates the workspace.',
    resources: [template('kubernetes', kubernetes)],
  },
  {
    id: 'coder-ec2',
    title: 'EC2 workspace',
    description: 'An Ubuntu instance that signs in by instance identity, and stops with the workspace.',
    resources: [template('ec2', ec2)],
  },
  {
    id: 'coder-kubernetes-provisioner',
    title: 'Kubernetes workspace with its own provisioner',
    description:
      'A template, the provisioner in the cluster that its tags select, and the Role that it needs.',
    resources: [template('kubernetes', { ...kubernetes, workspace_tags: tags }), provisioner],
  },
  {
    id: 'coder-agent-0.6',
    isOlder: true,
    title: 'Agent in a pod, on provider 0.6',
    description: 'The smallest template: one agent, and a pod that runs it.',
    resources: [template('agent', agentInPod, 'coder-0.6')],
  },
];

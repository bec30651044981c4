import type { Expression } from '../../formats/expression.ts';
import type { Agent } from './agent.ts';
import { slugFor } from './app.ts';
import { type BlockList, type DataSource, dataSources, defaultDataLabel, type Row } from './blocks.ts';
import { coder06, isLeftOut, toIdentifier } from './common.ts';
import { archOfInstanceType, computeDefaults, type Ec2, platforms } from './compute.ts';
import type { Template } from './template.ts';

export function dataAddress({ layout }: Template, source: DataSource): string {
  return `data.${dataSources[source]}.${toIdentifier(layout?.[source]?.label ?? defaultDataLabel)}`;
}

export function startCount(template: Template): Expression {
  return { expr: `${dataAddress(template, 'workspace')}.start_count` };
}

export function ownerName(template: Template, target: string): Expression {
  return {
    expr:
      target === coder06
        ? `${dataAddress(template, 'workspace')}.owner`
        : `${dataAddress(template, 'owner')}.name`,
  };
}

/** The agent with a name, or the first one. */
export function agentNamed({ agents = [] }: Template, name: string | undefined): Agent | undefined {
  return agents.find(({ label }) => label !== undefined && (name ?? label) === label);
}

/** How expressions reach an agent. One with a `count` is a list. */
export function agentAddress(template: Template, name: string | undefined): string | undefined {
  const agent = agentNamed(template, name);
  const label = agent?.label ?? name;
  return label && `coder_agent.${toIdentifier(label)}${agent?.count === undefined ? '' : '[0]'}`;
}

export function hasCompute({ compute }: Template): boolean {
  return platforms.some((platform) => compute?.[platform]);
}

/** The type of the resource that runs the agent. */
export function computeType({ compute = {} }: Template): string | undefined {
  if (compute.docker) return 'docker_container';
  if (compute.kubernetes) return compute.kubernetes.workload ?? computeDefaults.workload;
  return compute.ec2 && 'aws_instance';
}

export function computeAddress(template: Template): string | undefined {
  const type = computeType(template);
  const address =
    type && [type, template.compute?.label ?? computeDefaults.label].map(toIdentifier).join('.');
  return address && computeCount(template) !== undefined ? `${address}[0]` : address;
}

/** The `count` of the resource that runs the agent, if it has one. */
export function computeCount(template: Template): Ec2['count'] {
  const { docker, kubernetes, ec2 } = template.compute ?? {};
  const container = docker ?? kubernetes;
  const count = container ? (container.count ?? startCount(template)) : ec2?.count;
  return isLeftOut(count) ? undefined : count;
}

export function ec2Arch({ instance_type, arch }: Ec2): NonNullable<Ec2['arch']> {
  return (
    (typeof instance_type === 'string' ? archOfInstanceType(instance_type) : undefined) ??
    arch ??
    computeDefaults.arch
  );
}

function machineOf(template: Template): Agent {
  const { docker, kubernetes, ec2 } = template.compute ?? {};
  if (docker) return { os: 'linux', arch: { expr: `${dataAddress(template, 'provisioner')}.arch` } };
  if (kubernetes)
    return {
      os: 'linux',
      ...(!isLeftOut(kubernetes.arch) && { arch: kubernetes.arch ?? computeDefaults.arch }),
    };
  return ec2 ? { os: 'linux', arch: ec2Arch(ec2), auth: 'aws-instance-identity' } : {};
}

/** What is written for the fields that a row leaves out, where that follows from the rest of the template. */
export function impliedValues(template: Template, list: BlockList, row: Row): Row {
  const { label } = row;
  const agent = agentNamed(template, undefined)?.label;
  switch (list) {
    case 'agents':
      return label === agentNamed(template, template.compute?.agent)?.label ? machineOf(template) : {};
    case 'parameters':
    case 'presets':
      return { name: label };
    case 'apps':
      return { agent, slug: label && slugFor(label) };
    case 'devcontainers':
      return { agent };
    case 'scripts':
      return { agent, display_name: label };
    case 'env':
      return { agent, label: typeof row.name === 'string' ? row.name.toLowerCase() : undefined };
    case 'metadata': {
      const address = computeAddress(template);
      if (!address || row.resource_id !== undefined) return {};
      return {
        resource_id: { expr: `${address}.id` },
        ...(address.endsWith(']') && { count: computeCount(template) }),
      };
    }
    default:
      return {};
  }
}

/** A list's rows as they are written: with what they leave out filled in. */
export function completeRows(template: Template, list: BlockList): Row[] {
  const rows: Row[] = template[list] ?? [];
  return rows.map((row) => ({ ...impliedValues(template, list, row), ...row }));
}

/** For Terraform's `replace`, which takes text between slashes as a regular expression. */
export const loopbackPattern = '/localhost|127\\.0\\.0\\.1/';
export const dockerHostName = 'host.docker.internal';

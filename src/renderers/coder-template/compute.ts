import type { Expression } from '../../formats/expression.ts';
import { expr, type HclBlock, type HclItem } from '../../formats/hcl/tree.ts';
import { computeDefaults } from '../../schemas/coder-template/compute.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { agentAddress, computeCount, dataAddress, ownerName } from '../../schemas/coder-template/wiring.ts';
import { writeDocker } from './docker.ts';
import { writeEc2 } from './ec2.ts';
import { writeKubernetes } from './kubernetes.ts';

/** What each kind of compute needs from the rest of the template. */
export interface Wiring {
  label: string;
  count: Expression | number | undefined;
  workspaceId: Expression;
  workspaceName: Expression;
  transition: Expression;
  owner: Expression;
  initScript: Expression;
  token: Expression;
}

export interface WrittenCompute {
  /** The `provider` block, whose label is the provider's local name. */
  provider: HclBlock;
  source: string;
  blocks: HclBlock[];
}

export function writeCompute(template: Template, target: string): WrittenCompute | undefined {
  const { docker, kubernetes, ec2, agent: name, label = computeDefaults.label } = template.compute ?? {};
  const workspace = dataAddress(template, 'workspace');
  const agent = agentAddress(template, name);
  const ofAgent = (key: string): Expression => {
    if (!agent) return expr('""');
    // An instance outlives a stop, while an agent with a count does not.
    return expr(ec2 && agent.endsWith(']') ? `try(${agent}.${key}, "")` : `${agent}.${key}`);
  };
  const wiring: Wiring = {
    label,
    count: computeCount(template),
    workspaceId: expr(`${workspace}.id`),
    workspaceName: expr(`${workspace}.name`),
    transition: expr(`${workspace}.transition`),
    owner: ownerName(template, target),
    initScript: ofAgent('init_script'),
    token: ofAgent('token'),
  };
  const written =
    (docker && writeDocker(docker, wiring)) ??
    (kubernetes && writeKubernetes(kubernetes, wiring)) ??
    (ec2 && writeEc2(ec2, wiring));
  return (
    written && {
      ...written,
      provider: { ...written.provider, key: 'alias', shared: true },
      blocks: written.blocks.map(withWiring),
    }
  );
}

/** Whatever no field stands behind is wiring, which a hand-written template may do in its own way. */
function withWiring(block: HclBlock): HclBlock {
  const marked = (item: HclItem): HclItem => {
    if (item.type === 'block') return withWiring(item);
    if (item.type !== 'attribute' || item.field || item.shared) return item;
    return { ...item, wiring: true };
  };
  return { ...block, body: block.body.map(marked) };
}

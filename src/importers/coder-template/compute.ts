import type { SyntaxNode } from '../../formats/hcl/ast.ts';
import { blocksOf, declaredIn, type Module, type ModuleBlock } from '../../formats/hcl/module.ts';
import { unclaimedIn } from '../../formats/hcl/patch/unclaimed.ts';
import { addressIn, referencesOf } from '../../formats/hcl/references.ts';
import type { HclBlock } from '../../formats/hcl/tree.ts';
import { getIn, isSame, type Path, setIn } from '../../formats/path.ts';
import { writeCompute } from '../../renderers/coder-template/compute.ts';
import { leftOut } from '../../schemas/coder-template/common.ts';
import { type Compute, computeDefaults } from '../../schemas/coder-template/compute.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { impliedValues, startCount } from '../../schemas/coder-template/wiring.ts';
import { platformReaders, providerBlock } from './platforms.ts';
import { keep, type Reader } from './reader.ts';

const ourImage = { expr: 'data.aws_ami.ubuntu.id' };

/**
 * Adds the compute to a template: the resource that runs an agent, read field by field, whoever wrote it.
 * Its blocks are taken from the reader, and what else they hold is listed as kept.
 */
export function withCompute(reader: Reader, module: Module, template: Template): Template {
  const agentsBehind = agentFinder(module);
  const resources = blocksOf(reader, 'resource');
  const known = resources.filter(({ labels: [type = ''] }) => platformReaders.has(type));
  const runsAgent = (block: ModuleBlock): boolean =>
    !block.labels[0]?.startsWith('coder_') && agentsBehind(block).length > 0;
  // Beside a machine of another kind that runs the agent, a container is only a database or the like.
  const resource = known.find(runsAgent) ?? (resources.some(runsAgent) ? undefined : known[0]);
  const read = platformReaders.get(resource?.labels[0] ?? '');
  if (!resource || !read) return template;

  const { agents = [] } = template;
  const [name = agents[0]?.label] = agentsBehind(resource);
  const at = agents.findIndex(({ label }) => label === name);
  let compute: Compute = {
    ...read(resource, reader, (node) => agentsBehind(node).length > 0),
    ...(at !== 0 && name !== undefined && { agent: name }),
    label: resource.labels[1],
  };
  if (typeof compute.ec2?.instance_type === 'object')
    compute = setIn(compute, ['ec2', 'arch'], archOf(agents[at]?.arch));
  for (const [path, value] of defaultsOf(template)) {
    if (isSame(getIn(compute, path), value)) compute = setIn(compute, path, undefined);
  }
  if (isSame(compute.ec2?.ami, ourImage)) {
    const shorter = setIn(compute, ['ec2', 'ami'], undefined);
    const image = claims(reader, { ...template, compute: shorter }).find(({ node }) => node.name === 'data');
    if (image && unclaimedIn(image.node.file, image.node, image.block).length === 0) compute = shorter;
  }

  const whole = { compute, ...template };
  const claimed = claims(reader, whole);
  for (const { node, block } of claimed) {
    for (const rest of unclaimedIn(node.file, node, block)) keep(reader, node.file, rest.node, rest.parent);
  }
  reader.blocks = reader.blocks.filter((block) => !claimed.some(({ node }) => node === block));
  return withOwnSettings(whole, at);
}

/** What the writer puts in the text for a field that is left out. */
function defaultsOf(template: Template): [Path, unknown][] {
  const { label, home, workload, arch, user, size, volume, claim } = computeDefaults;
  return [
    [['label'], label],
    [['docker', 'home'], home],
    [['docker', 'volume_label'], volume],
    [['docker', 'count'], startCount(template)],
    [['kubernetes', 'workload'], workload],
    [['kubernetes', 'arch'], arch],
    [['kubernetes', 'user'], user],
    [['kubernetes', 'count'], startCount(template)],
    ...Object.entries({ home, size, name: volume, label: volume, claim }).map(
      ([key, value]): [Path, unknown] => [['kubernetes', 'volume', key], value],
    ),
    [['ec2', 'arch'], arch],
  ];
}

function archOf(arch: unknown): unknown {
  return typeof arch === 'object' || arch === 'arm64' ? arch : undefined;
}

/** The blocks of the text that stand for those which the writer makes of a template's compute. */
function claims(reader: Reader, template: Template): { node: ModuleBlock; block: HclBlock }[] {
  const written = writeCompute(template, reader.target);
  return (written ? [written.provider, ...written.blocks] : []).flatMap((block) => {
    const [type = ''] = block.labels;
    const node =
      block.name === 'provider'
        ? providerBlock(reader, type)
        : blocksOf(reader, block.name, ...block.labels)[0];
    return node ? [{ node, block }] : [];
  });
}

/** An agent follows its compute in what its row leaves out, so the row must say what its text leaves out. */
function withOwnSettings(template: Template, at: number): Template {
  const agent = template.agents?.[at];
  if (!agent) return template;
  const unset = Object.keys(impliedValues(template, 'agents', agent)).filter((key) => !(key in agent));
  return unset.reduce(
    (current, key) => setIn(current, ['agents', at, key], key === 'auth' ? 'token' : leftOut),
    template,
  );
}

/** The agents that something refers to, directly or through locals, data sources and other resources. */
function agentFinder(module: Module): (start: SyntaxNode) => string[] {
  const declared = declaredIn(module);
  return (start) => {
    const agents: string[] = [];
    const reached = new Set([start]);
    for (const node of reached) {
      for (const { names } of referencesOf(node)) {
        const [type, label = ''] = names;
        const next = declared.get(addressIn(names));
        if (type === 'coder_agent') agents.push(label);
        else if (next) reached.add(next);
      }
    }
    return agents;
  };
}

import { labelsOf } from '../references.ts';
import type { Template } from '../template.ts';
import { startCount } from '../wiring.ts';
import type { ListedModule, ModuleInput } from './catalogue.ts';

type Call = NonNullable<Template['modules']>[number];

/** A new row for a listed module: pinned, tied to the first agent, and with a row for each input that it requires. */
export function callOf({ name, source, version, inputs }: ListedModule, template: Template): Call {
  const taken = labelsOf(template.modules);
  let label = name;
  for (let count = 2; taken.includes(label); count++) label = `${name}_${count}`;
  const required = inputs.filter((input) => input.isRequired && input.name !== 'agent_id');
  const [agent] = labelsOf(template.agents);
  return {
    label,
    source,
    // Before 1.0, a minor release may change the inputs.
    version: `~> ${version.startsWith('0.') ? version : version.replace(/\.\d+$/, '')}`,
    ...(agent && inputs.some((input) => input.name === 'agent_id') && { agent, count: startCount(template) }),
    ...(required.length > 0 && { inputs: required.map(inputRowOf) }),
  };
}

/** An input that starts at its default. What isn't text is an expression. */
export function inputRowOf({
  name: key,
  type,
  default: initial,
}: ModuleInput): NonNullable<Call['inputs']>[number] {
  if (type === 'string') return { key, value: /^"([^"\\$%]+)"$/.exec(initial ?? '')?.[1] };
  const empty = /^(list|set|tuple)/.test(type) ? '[]' : /^(map|object)/.test(type) ? '{}' : undefined;
  const expr = initial && initial !== 'null' ? initial : empty;
  return { key, value: expr === undefined ? undefined : { expr } };
}

import { freeName } from '../../../formats/free-name.ts';
import type { Type } from '../../../formats/terraform/types.ts';
import { labelsOf } from '../references.ts';
import type { Template } from '../template.ts';
import { startCount } from '../wiring.ts';
import type { ListedModule, ModuleInput } from './catalogue.ts';

export type Call = NonNullable<Template['modules']>[number];

type Called = Pick<ListedModule, 'name' | 'source' | 'inputs'> & { version?: string };

/** A new row for a module: pinned, tied to the first agent, and with a row for each input that it requires. */
export function callOf({ name, source, version, inputs }: Called, template: Template): Call {
  const required = inputs.filter((input) => input.isRequired && input.name !== 'agent_id');
  const [agent] = labelsOf(template.agents);
  return {
    label: freeName(name, (label) => labelsOf(template.modules).includes(label), '_'),
    source,
    // Before 1.0, a minor release may change the inputs.
    ...(version && { version: `~> ${version.startsWith('0.') ? version : version.replace(/\.\d+$/, '')}` }),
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
  const text = /^"([^"\\%]*)"$/.exec(initial ?? '')?.[1];
  if (type.kind === 'string' || text !== undefined)
    return { key, value: text?.includes('${') ? undefined : text };
  const expr = initial && initial !== 'null' ? initial : emptyValues[type.kind];
  return { key, value: expr === undefined ? undefined : { expr } };
}

const emptyValues: Partial<Record<Type['kind'], string>> = {
  bool: 'false',
  list: '[]',
  set: '[]',
  tuple: '[]',
  map: '{}',
  object: '{}',
};

import { mapInSteps, type Steps } from '../../../formats/steps.ts';
import { textAt } from '../../../formats/yaml/nodes.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { isButaneTarget } from '../../../schemas/ignition/butane/specs.ts';
import type { ConfigText, NodeReading } from '../../../schemas/ignition/reading.ts';
import type { Rendering } from '../../renderer.ts';
import { expandSources } from '../../templating/expand.ts';
import { type Expansion, expansionOf } from '../../templating/expansion.ts';
import { inputsOf } from './inputs.ts';
import { type IgnitionResource, type Part, partsOf } from './parts.ts';

/** Each node's configs as YAML, with the way back to where they were written. Errors don't stop it. */
export function* readingsOf(
  resource: IgnitionResource,
  { files, machines = [] }: Rendering,
): Steps<NodeReading[]> {
  const inputs = inputsOf(resource, files);
  const parts = partsOf(resource).filter(({ key }) => key !== 'expression');
  const machineOf = new Map(machines.map((machine) => [machine.node, machine]));

  const configOf = (part: Part, expansion: Expansion, isRendered: boolean): ConfigText => {
    const { source, text, insertions, sourceOffset } = expansion;
    const { root } = readWhileRendering(text, { template: part.isTemplate && !isRendered });
    const isButane = isButaneTarget(resource.target) || textAt(root, 'variant') !== undefined;
    return {
      file: part.file,
      source: source.text,
      spans: source.spans,
      text,
      root,
      dialect: isButane ? 'butane' : 'clc',
      isTemplate: part.isTemplate,
      insertions,
      field: [...part.at, part.key],
      heldAs: part.key !== 'text' ? 'form' : part.isInline ? 'inline' : 'text',
      sourceOffset,
      fieldOf: (path) => inputs.fieldOf({ file: part.file, path }),
    };
  };

  const { nodes } = expandSources(inputs.files, resource, inputs);
  return yield* mapInSteps(nodes, ({ node, texts }) => ({
    node,
    machine: machineOf.get(node),
    configs: (texts ?? inputs.files.map((file) => expansionOf(file))).map((expansion, at) =>
      configOf(parts[at] as Part, expansion, texts !== undefined),
    ),
  }));
}

import { cloudConfigDefinition } from '../../schemas/cloud-config/definition.ts';
import { cloudInitDefinition } from '../../schemas/cloud-init/definition.ts';
import { coderProvisionerDefinition } from '../../schemas/coder-provisioner/definition.ts';
import { coderTemplateDefinition } from '../../schemas/coder-template/definition.ts';
import { dcosAgentsDefinition } from '../../schemas/dcos-agents/definition.ts';
import type { Definition } from '../../schemas/definition.ts';
import { type GroupField, groupOf } from '../../schemas/field.ts';
import { ignitionDefinition } from '../../schemas/ignition/definition.ts';
import type { KindId, Resource } from '../../schemas/resource.ts';

/** The page shows forms with these alone, and leaves the rest of each kind to the worker. */
export const definitions: Record<KindId, Definition> = {
  ignition: ignitionDefinition,
  'cloud-init': cloudInitDefinition,
  'cloud-config': cloudConfigDefinition,
  'coder-template': coderTemplateDefinition,
  'coder-provisioner': coderProvisionerDefinition,
  'dcos-agents': dcosAgentsDefinition,
};

export function rootField({ kind, target }: Pick<Resource, 'kind' | 'target'>): GroupField {
  return groupOf(definitions[kind].schema(target));
}

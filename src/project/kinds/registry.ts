import type { KindId } from '../../schemas/resource.ts';
import { cloudConfigKind } from './cloud-config/kind.ts';
import { cloudInitKind } from './cloud-init/kind.ts';
import { coderProvisionerKind } from './coder-provisioner/kind.ts';
import { coderTemplateKind } from './coder-template/kind.ts';
import { dcosAgentsKind } from './dcos-agents/kind.ts';
import { ignitionKind } from './ignition/kind.ts';
import type { Kind } from './kind.ts';

export const kinds: Record<KindId, Kind> = {
  ignition: ignitionKind,
  'cloud-init': cloudInitKind,
  'cloud-config': cloudConfigKind,
  'coder-template': coderTemplateKind,
  'coder-provisioner': coderProvisionerKind,
  'dcos-agents': dcosAgentsKind,
};

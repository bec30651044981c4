import type { KindId } from '../../schemas/resource.ts';
import { cloudConfigCard } from './cloud-config/card.ts';
import { cloudInitCard } from './cloud-init/card.ts';
import { coderProvisionerCard } from './coder-provisioner/card.ts';
import { coderTemplateCard } from './coder-template/card.ts';
import { dcosAgentsCard } from './dcos-agents/card.ts';
import { ignitionCard } from './ignition/card.ts';
import type { KindCard } from './kind.ts';

/** What the first screen shows of each kind, in its order. It loads no schema. */
export const catalog: Record<KindId, KindCard> = {
  ignition: ignitionCard,
  'cloud-init': cloudInitCard,
  'cloud-config': cloudConfigCard,
  'coder-template': coderTemplateCard,
  'coder-provisioner': coderProvisionerCard,
  'dcos-agents': dcosAgentsCard,
};

export const kindIds = Object.keys(catalog) as KindId[];

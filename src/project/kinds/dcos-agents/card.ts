import { dcosAgentsPresets } from '../../presets/dcos-agents.ts';
import type { KindCard } from '../kind.ts';

declare module '../../../schemas/resource.ts' {
  interface KindIds {
    'dcos-agents': true;
  }
}

export const dcosAgentsCard: KindCard = {
  label: 'DC/OS agents',
  description: 'Install or upgrade agents, from Terraform or over SSH.',
  presets: dcosAgentsPresets,
};

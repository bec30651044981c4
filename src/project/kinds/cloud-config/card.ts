import { cloudConfigPresets } from '../../presets/cloud-config.ts';
import type { KindCard } from '../kind.ts';

declare module '../../../schemas/resource.ts' {
  interface KindIds {
    'cloud-config': true;
  }
}

export const cloudConfigCard: KindCard = {
  label: 'cloud-config',
  description: 'Machines that coreos-cloudinit sets up.',
  presets: cloudConfigPresets,
};

import { cloudInitPresets } from '../../presets/cloud-init.ts';
import type { KindCard } from '../kind.ts';

declare module '../../../schemas/resource.ts' {
  interface KindIds {
    'cloud-init': true;
  }
}

export const cloudInitCard: KindCard = {
  label: 'cloud-init',
  description: 'Ubuntu, Debian, Fedora and most other cloud images.',
  presets: cloudInitPresets,
};

import { ignitionPresets } from '../../presets/ignition.ts';
import { platformPresets } from '../../presets/platforms.ts';
import type { KindCard } from '../kind.ts';

declare module '../../../schemas/resource.ts' {
  interface KindIds {
    ignition: true;
  }
}

export const ignitionCard: KindCard = {
  label: 'Ignition',
  description: 'Flatcar, Fedora CoreOS and OpenShift machines, from Butane or a Container Linux Config.',
  presets: [...ignitionPresets, ...platformPresets],
};

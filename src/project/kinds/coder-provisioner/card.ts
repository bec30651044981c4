import { coderProvisionerPresets } from '../../presets/coder-provisioner.ts';
import type { KindCard } from '../kind.ts';

declare module '../../../schemas/resource.ts' {
  interface KindIds {
    'coder-provisioner': true;
  }
}

export const coderProvisionerCard: KindCard = {
  label: 'Coder provisioner',
  description: 'A CoderProvisioner for the Kubernetes operator.',
  presets: coderProvisionerPresets,
};

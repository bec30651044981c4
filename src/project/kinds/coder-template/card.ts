import { coderTemplatePresets } from '../../presets/coder-template.ts';
import type { KindCard } from '../kind.ts';

declare module '../../../schemas/resource.ts' {
  interface KindIds {
    'coder-template': true;
  }
}

export const coderTemplateCard: KindCard = {
  label: 'Coder template',
  description: 'Workspaces, ready for coder templates push.',
  presets: coderTemplatePresets,
};

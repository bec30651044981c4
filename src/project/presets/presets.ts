import { catalog } from '../kinds/catalog.ts';
import type { Preset } from './preset.ts';

export const presets: readonly Preset[] = Object.values(catalog).flatMap((card) => card.presets);

const leadingIds = ['flatcar-qemu', 'home-lab', 'k3s-cluster', 'coder-kubernetes'];

/** The jobs that most people come with, which the first screen leads with. */
export const leadingPresets = leadingIds.flatMap((id) => presets.filter((preset) => preset.id === id));

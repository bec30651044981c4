import { catalog } from '../kinds/catalog.ts';
import type { Preset } from './preset.ts';

export const presets: readonly Preset[] = Object.values(catalog).flatMap((card) => card.presets);

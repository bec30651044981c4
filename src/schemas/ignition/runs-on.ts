import { variant } from '../builders.ts';
import { clouds, type IgnitionSystem, runsOnField, scripted } from '../runs-on.ts';
import { butaneTargets } from './butane/specs.ts';
import { variantNamed } from './butane/variants.ts';
import { type SourceValues, variantOf } from './source.ts';

const { seed: _, ...scripts } = scripted;

export const scriptedIds = Object.keys(scripts) as (keyof typeof scripts)[];

export const runsOn = runsOnField(
  {
    ...scripts,
    ...clouds,
    azure: variant(clouds.azure, {
      help: `${clouds.azure.help} Azure has no Fedora CoreOS image, so a script uploads one.`,
    }),
    hetzner: variant(clouds.hetzner, {
      help: `${clouds.hetzner.help} Hetzner offers neither system, so a script makes a snapshot first.`,
    }),
  },
  butaneTargets,
);

/** Unset for a variant whose images aren't known. A config that names none yet counts as Flatcar's. */
export function systemIn(values: SourceValues): IgnitionSystem | undefined {
  const variant = variantOf(values);
  return variant ? (['flatcar', 'fcos'] as const).find((id) => variantNamed(id) === variant) : 'flatcar';
}

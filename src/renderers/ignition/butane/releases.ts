import type { ButaneReader, Spec } from '../../../schemas/ignition/butane/specs.ts';

/** How the Butane inside a target differs from today's. */
export interface Release {
  /** The codes of checks that it doesn't have yet. */
  laterChecks(spec: Spec): readonly string[];
  checksEmbeddedConfigs: boolean;
  /** Its mount units order themselves before their target, where later ones leave that to systemd. */
  ordersMountUnits: boolean;
  hasFilesFolder: boolean;
  /** Its JSON encoder predates Go 1.22. */
  longEscapes: boolean;
}

const butane29: Release = {
  laterChecks: () => [],
  checksEmbeddedConfigs: true,
  ordersMountUnits: false,
  hasFilesFolder: true,
  longEscapes: true,
};

const butane25: Release = {
  ...butane29,
  laterChecks: () => ['mirror-layout', 'root-constrained', 'root-too-small'],
  longEscapes: false,
};

const butane18: Release = {
  ...butane25,
  laterChecks: (spec) => [
    ...butane25.laterChecks(spec),
    'idle-clevis',
    ...(spec.ignition === 4 ? ['special-mode-bits'] : []),
  ],
  checksEmbeddedConfigs: false,
  hasFilesFolder: false,
  longEscapes: true,
};

const butane17: Release = {
  ...butane18,
  laterChecks: (spec) => [
    ...butane18.laterChecks(spec),
    'hard-link-owner',
    'implicit-wipe',
    'partitions-overwritten',
    'template-without-install',
    'unit-conflict',
  ],
  ordersMountUnits: true,
};

const butane15: Release = {
  ...butane17,
  laterChecks: (spec) => [...butane17.laterChecks(spec), 'empty-unit'],
};

export const releases: Record<ButaneReader, Release> = {
  butane: butane29,
  'ct-0.14': butane25,
  'ct-0.13': butane18,
  'ct-0.12': butane17,
  'ct-0.11': butane15,
};

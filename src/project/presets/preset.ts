import type { Resource } from '../../schemas/resource.ts';

/** A starting point. Presets are plain data, so that the first screen needs no schema. */
export interface Preset {
  /** Stable: `kindling new` takes it. */
  id: string;
  title: string;
  description: string;
  /** For a system or a release that has ended. The first screen keeps it one click away. */
  isOlder?: boolean;
  resources: [Resource, ...Resource[]];
}

import type { Resource } from '../resource.ts';
import type { IgnitionValues } from './resource.ts';

/** Whether plain Butane makes an Ignition file of this config, for others to merge. */
export function canBeBase({ kind, target, values }: Resource<IgnitionValues>): boolean {
  const { config, template, file = 'config.bu' } = values;
  return (
    kind === 'ignition' &&
    target === 'butane' &&
    !template?.enabled &&
    /^[^/]+\.bu$/.test(file) &&
    ['fcos', 'flatcar'].includes(String(config?.variant))
  );
}

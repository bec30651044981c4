import { getIn } from '../../formats/path.ts';
import { isButaneTarget } from '../../schemas/ignition/butane/specs.ts';
import type { Resource } from '../../schemas/resource.ts';

export type System = 'flatcar' | 'fcos';
export type Source = Pick<Resource, 'values' | 'target'>;

/** Which of a resource's values is its Butane form. */
export function formKeyOf({ values, target }: Source): 'config' | 'butane' {
  return isButaneTarget(target) && values.config !== undefined ? 'config' : 'butane';
}

/** Only Butane forms for these two systems have tasks. */
export function systemOf(source: Source): System | undefined {
  const variant = getIn(source.values, [formKeyOf(source), 'variant']);
  return variant === 'flatcar' || variant === 'fcos' ? variant : undefined;
}

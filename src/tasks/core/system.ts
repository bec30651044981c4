import { getIn, type Path } from '../../formats/path.ts';
import { cloudInitTarget } from '../../schemas/cloud-init/definition.ts';
import { isButaneTarget } from '../../schemas/ignition/butane/specs.ts';
import { variantNameIn } from '../../schemas/ignition/source.ts';
import type { Resource } from '../../schemas/resource.ts';

export type System = 'flatcar' | 'fcos' | 'cloud-init';

/** A resource's main config, or else one of its snippets. */
export type Source = Pick<Resource, 'values' | 'target' | 'parsed'> & { snippet?: number };

/** Where the values of that config or snippet are. */
export function pathOf({ snippet }: Source): Path {
  return snippet === undefined ? [] : ['snippets', snippet];
}

/** Where its form is. cloud-init's fields stand among the resource's own. */
export function formPathOf(source: Source): Path {
  if (source.target === cloudInitTarget) return [];
  const own = [...pathOf(source), 'config'];
  const isButane = isButaneTarget(source.target) && getIn(source.values, own) !== undefined;
  return isButane ? own : own.with(-1, 'butane');
}

export function isTemplate(source: Source): boolean {
  const { values } = source;
  return (
    getIn(values, ['template', 'enabled']) === true && getIn(values, [...pathOf(source), 'plain']) !== true
  );
}

/** The text of a template that has no form, since it isn't YAML until it is rendered. */
export function templateTextOf(source: Source): string | undefined {
  const text = getIn(source.values, [...pathOf(source), 'text']);
  return isTemplate(source) && typeof text === 'string' ? text : undefined;
}

/** Only Butane for these two systems has tasks, and cloud-init where that has a form. */
export function systemOf(source: Source): System | undefined {
  if (source.target === cloudInitTarget) return source.values.text === undefined ? 'cloud-init' : undefined;
  const variant =
    getIn(source.values, [...formPathOf(source), 'variant']) ?? variantNameIn(templateTextOf(source) ?? '');
  return variant === 'flatcar' || variant === 'fcos' ? variant : undefined;
}

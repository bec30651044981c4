import type { ValueOf } from '../../builders.ts';
import type { Field } from '../../field.ts';
import { butaneFields } from './fields.ts';
import { withoutForbidden } from './restrict.ts';
import { type Spec, specsOn, specsWhere } from './specs.ts';

/** Offers an option only where the target has a spec that choosing it leads to. */
function offering(field: Field, leadsTo: (option: string, current: Spec, spec: Spec) => boolean): Field {
  if (field.control !== 'select') return field;
  const optionTargets = field.options.map((option) => [
    option,
    specsWhere((current, target) => specsOn(target).some((spec) => leadsTo(option, current, spec))),
  ]);
  return { ...field, optionTargets: Object.fromEntries(optionTargets) };
}

const { children } = butaneFields;

/** The form. */
export const butaneConfig: typeof butaneFields = withoutForbidden({
  ...butaneFields,
  children: {
    ...children,
    variant: offering(children.variant as Field, (variant, _, spec) => spec.variant === variant),
    version: offering(
      children.version as Field,
      (version, current, spec) => spec.variant === current.variant && spec.version === version,
    ),
  },
});

export type ButaneConfig = ValueOf<typeof butaneConfig>;

import type { Field, GroupField } from '../../field.ts';
import { type Spec, specs, specsWhere } from './specs.ts';
import type { Restriction } from './variants.ts';

const restrictedPaths = new Set(
  specs.flatMap(({ forbids }) => forbids.flatMap(({ path, shorthand }) => [path, shorthand ?? path])),
);

/** The fields that Butane reads, less those that each spec reads only to refuse. */
export function withoutForbidden<Root extends GroupField>(root: Root): Root {
  return withRestrictions(root, '') as Root;
}

function withRestrictions(field: Field, path: string): Field {
  if (field.control === 'list') return { ...field, item: withRestrictions(field.item, path) };
  if (field.control !== 'group') return field;
  const children = Object.entries(field.children).map(([key, child]) => {
    const inner = path ? `${path}.${key}` : key;
    const restricted = withRestrictions(child, inner);
    return [key, restrictedPaths.has(inner) ? narrowed(restricted, inner) : restricted];
  });
  return { ...field, children: Object.fromEntries(children) };
}

function narrowed(field: Field, path: string): Field {
  const on = ({ forbids }: Spec): Restriction[] =>
    forbids.filter((restriction) => restriction.path === path || restriction.shorthand === path);
  const sparing = (targets: readonly string[] | undefined, bars: (restriction: Restriction) => unknown) =>
    specsWhere((spec) => !on(spec).some(bars)).filter((name) => targets?.includes(name) ?? true);

  const targets = sparing(field.targets, ({ refuses }) => !refuses);
  if (field.control !== 'select') return { ...field, targets };
  const optionTargets = field.options.map((option) => [
    option,
    sparing(field.optionTargets?.[option], ({ refuses }) => refuses?.(option)),
  ]);
  return { ...field, targets, optionTargets: Object.fromEntries(optionTargets) };
}

import type { Scope } from '../../field.ts';
import {
  type Restriction,
  type RuleName,
  type Section,
  type Variant,
  type VariantId,
  type Version,
  type Versions,
  variantIds,
  variants,
} from './variants.ts';

/** One version of one Butane variant. */
export interface Spec extends Version, Pick<Variant, 'sections' | 'wrapper'> {
  variant: VariantId;
  forbids: readonly Restriction[];
  rules: readonly RuleName[];
}

function specsOf(variant: VariantId): Spec[] {
  const { versions, sections, forbids, rules, wrapper } = variants[variant];
  const indexOf = (wanted: string): number => versions.findIndex(({ version }) => version === wanted);
  return versions.map((version, index) => {
    const holds = ({ since, before }: Versions): boolean =>
      (!since || index >= indexOf(since)) && (!before || index < indexOf(before));
    const names = rules.filter(holds).map(({ name }) => name);
    return { variant, ...version, sections, wrapper, forbids: forbids.filter(holds), rules: names };
  });
}

/** Oldest first, within each variant. */
export const specs: readonly Spec[] = variantIds.flatMap(specsOf);

export const butaneTargets = ['butane', 'ct-0.14', 'ct-0.13', 'ct-0.12'] as const;

export type ButaneTarget = (typeof butaneTargets)[number];

export function isButaneTarget(target: string): target is ButaneTarget {
  return butaneTargets.includes(target as ButaneTarget);
}

/** Provider 0.11 is made for Container Linux Configs, but it reads Butane too. */
const butaneReaders = [...butaneTargets, 'ct-0.11'] as const;

export type ButaneReader = (typeof butaneReaders)[number];

/** Minor versions: of the Butane that each provider bundles, and of the Ignition 3 that it raises configs to. */
const providers: Record<string, { butane: number; ignition: number }> = {
  'ct-0.14': { butane: 25, ignition: 4 },
  'ct-0.13': { butane: 18, ignition: 4 },
  'ct-0.12': { butane: 17, ignition: 3 },
  'ct-0.11': { butane: 15, ignition: 3 },
};

/** A provider parses Butane's output as Ignition, which a wrapped config isn't. */
export function specsOn(target: string): readonly Spec[] {
  return providerSpecs.get(target) ?? specs;
}

const providerSpecs = new Map(
  Object.entries(providers).map(([target, provider]) => [
    target,
    specs.filter(
      ({ butane = 0, ignition, wrapper }) =>
        !wrapper && provider && butane <= provider.butane && ignition <= provider.ignition,
    ),
  ]),
);

/** The spec that stands for Ignition 3.`minor` itself: Fedora CoreOS's, which forbids nothing. */
export function generalSpec(minor: number): Spec | undefined {
  return specs.findLast(({ variant, ignition }) => variant === 'fcos' && ignition === minor);
}

/** The spec in which a target gives a config: on a provider, that of its one Ignition version. */
export function outputSpec(spec: Spec, target: string): Spec {
  const provider = providers[target];
  return (provider && generalSpec(provider.ignition)) ?? spec;
}

/** A spec's name in a scope, and so in the `targets` of fields: `fcos 1.5.0`, or `fcos 1.5.0 (ct-0.14)`. */
export function specName({ variant, version }: Spec, target = 'butane'): string {
  return `${variant} ${version}${target in providers ? ` (${target})` : ''}`;
}

/** The `targets` of a field or option that only some specs have. */
export function specsWhere(has: (spec: Spec, target: ButaneReader) => boolean): string[] {
  return namedSpecs.filter(({ spec, target }) => has(spec, target)).map(({ name }) => name);
}

const namedSpecs = butaneReaders.flatMap((target) =>
  specsOn(target).map((spec) => ({ spec, target, name: specName(spec, target) })),
);

const sinceLevel: string[][] = [];

/** For what came with Fedora CoreOS 1.`level`.0, and with the other variants' specs of that time. */
export function since(level: number): readonly string[] {
  sinceLevel[level] ??= specsWhere((spec) => spec.level >= level);
  return sinceLevel[level];
}

/** For a section that only some variants have. */
export function having(section: Section, level = 0): string[] {
  return specsWhere((spec) => spec.sections.includes(section) && spec.level >= level);
}

/** Until the variant and version name a spec, the form shows the nearest newest one. */
export function specScope(variant: unknown, version: unknown, outer: Scope): Scope {
  const of = (name: unknown, among: readonly Spec[]): Spec[] => among.filter((spec) => spec.variant === name);
  const available = specsOn(outer.target);
  const own = of(variant, available);
  const spec =
    own.find((candidate) => candidate.version === version) ?? own.at(-1) ?? of('fcos', available).at(-1);
  return spec ? { ...outer, target: specName(spec, outer.target) } : outer;
}

import { isRecord } from '../../../../formats/path.ts';
import { type Spec, specName } from '../../../../schemas/ignition/butane/specs.ts';
import type { Restriction } from '../../../../schemas/ignition/butane/variants.ts';
import type { Report } from '../../report.ts';
import { ignitionKey } from '../names.ts';
import type { IgnitionConfig } from '../shape.ts';

/** Looks in the translated config, since a tree or a shorthand can bring in what the spec forbids. */
export function checkForbidden(
  config: IgnitionConfig,
  spec: Spec,
  isUnwrapped: boolean,
  report: Report,
): void {
  for (const restriction of spec.forbids) {
    // Butane looks for whole fields at their place in the wrapper, so without one it finds none.
    if (isUnwrapped && !restriction.refuses) continue;
    visit(config, restriction.path.split('.').map(ignitionKey), report, (value, at) => {
      if (!isRefused(value, restriction)) return;
      const what = restriction.refuses
        ? `this \`${restriction.path.split('.').at(-1)}\``
        : `\`${restriction.path}\``;
      at.error(codeOf(value, restriction), `${specName(spec)} refuses ${what}. ${restriction.why}`);
    });
  }
}

function isRefused(value: unknown, { refuses, allowsEmpty }: Restriction): boolean {
  return refuses ? refuses(value) : !(allowsEmpty && value === '');
}

function codeOf(value: unknown, { code }: Restriction): string {
  return code?.(value) ?? 'forbidden-in-spec';
}

function visit(
  value: unknown,
  keys: string[],
  report: Report,
  found: (value: unknown, at: Report) => void,
): void {
  const [key, ...rest] = keys;
  if (value === undefined) return;
  if (key === undefined) found(value, report);
  else if (Array.isArray(value)) report.each(value, (item, at) => visit(item, keys, at, found));
  else if (isRecord(value)) visit(value[key], rest, report.at(key), found);
}

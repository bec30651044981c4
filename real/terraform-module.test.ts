import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unknown, unknownIn } from '../src/formats/template/unknown.ts';
import { evaluateIn } from '../src/formats/terraform/testing/evaluate.ts';
import { seededModule } from '../src/formats/terraform/testing/seeded-module.ts';
import { inModule } from './support/tofu.ts';

/** Our value, with OpenTofu's in the place of each unknown. */
function filledIn(ours, theirs) {
  if (ours instanceof Unknown) return theirs;
  if (Array.isArray(ours)) return ours.map((item, at) => filledIn(item, theirs?.[at]));
  if (typeof ours !== 'object' || ours === null) return ours;
  return Object.fromEntries(Object.entries(ours).map(([key, part]) => [key, filledIn(part, theirs?.[key])]));
}

test.each([1, 2, 3, 4])('OpenTofu evaluates the module of seed %i to our values', (seed) => {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 20_000 });
  const { files, locals, hidden } = seededModule((below) => numbers.pop() % below, 300);
  const all = `{ ${locals.map((name) => `${name} = local.${name}`).join(', ')} }`;
  const theirs = inModule({ ...files, 'outputs.tf': `output "all" { value = ${all} }\n` }, (tofu) => {
    expect(tofu('init', '-no-color').stderr).toBe('');
    expect(tofu('apply', '-auto-approve', '-no-color', '-var-file=hidden.tfvars.json').stderr).toBe('');
    return JSON.parse(tofu('output', '-json', 'all').stdout);
  });

  const samples = Object.fromEntries(Object.entries(hidden).map(([name, value]) => [`var.${name}`, value]));
  expect(evaluateIn(files, all, { samples })).toEqual([theirs]);

  // Without the hidden values, what we still take for known must not depend on them, and nothing is at fault.
  const [partial] = evaluateIn(files, all);
  expect(filledIn(partial, theirs)).toEqual(theirs);
  const unknowns = Object.values(partial).flatMap((value) => unknownIn(value) ?? []);
  expect(unknowns.flatMap(({ causes }) => causes.flatMap(({ problem }) => problem ?? []))).toEqual([]);
  expect(unknowns.length).toBeGreaterThan(30);
  expect(unknowns.length).toBeLessThan(240);
});

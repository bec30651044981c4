import type { Diagnostic } from '../../formats/diagnostic.ts';
import { type FieldSchema, group, list, type MapRow, map, text, type ValueOf } from '../builders.ts';
import { checkQuantity } from '../kubernetes/quantity.ts';

export const sides = ['requests', 'limits'] as const;

function amounts(label: string, help: string): FieldSchema<MapRow<string>[]> {
  return map(
    { label: 'Resource', example: 'memory', suggestions: ['cpu', 'memory', 'ephemeral-storage'] },
    text({
      label: 'Amount',
      help: 'CPU in cores (`2`) or thousandths of one (`500m`); memory and storage in `Mi` or `Gi`.',
      example: '512Mi',
    }),
    { label, help, common: true },
  );
}

const claim = group(
  {
    name: text({ label: 'Name', help: "One of the pod's resource claims.", example: 'gpu', required: true }),
    request: text({ label: 'Request', help: 'One request in the claim; all, if unset.', example: 'first' }),
  },
  { label: 'Claim' },
);

export const resources = group(
  {
    requests: amounts('Requests', 'Reserved for each pod. A request that is unset equals its limit.'),
    limits: amounts('Limits', 'A pod is throttled at its CPU limit, and killed above its memory limit.'),
    claims: list(claim, { label: 'Claims', help: 'Devices from dynamic resource allocation.' }),
  },
  {
    label: 'Resources',
    section: 'Container',
    common: true,
    rules: (value) => [
      ...sides.flatMap((side) =>
        (value[side] ?? []).flatMap((row, index) => checkQuantity(row.value ?? '', [side, index, 'value'])),
      ),
      ...checkClaims(value.claims ?? []),
    ],
  },
);

function checkClaims(claims: ValueOf<typeof claim>[]): Diagnostic[] {
  return claims.flatMap(({ name }, index): Diagnostic[] => {
    const first = claims.findIndex((other) => other.name === name);
    if (name === undefined || first === index) return [];
    const message = `There is already a claim named "${name}". Rename or remove one.`;
    const related = [['claims', first, 'name']];
    return [
      { severity: 'error', code: 'duplicate-claim', message, path: ['claims', index, 'name'], related },
    ];
  });
}

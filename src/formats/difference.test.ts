import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differenceBetween, withDifference } from './difference.ts';

test('a copy of a value and a copy of the difference give the next value', () => {
  const value = fc.anything({
    key: fc.constantFrom('a', 'b', 'toString'),
    values: [fc.constantFrom(undefined, null, 0, 'x')],
    maxDepth: 3,
    maxKeys: 3,
    withMap: true,
    withTypedArray: true,
  });
  fc.assert(
    fc.property(value, value, (last, next) => {
      const [copy, difference] = structuredClone([last, differenceBetween(last, next)]);
      expect(withDifference(copy, difference)).toStrictEqual(next);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('what has not changed is neither sent nor copied', () => {
  const last = { files: [{ text: 'large' }, { text: 'a' }] };
  const difference = differenceBetween(last, { files: [{ text: 'large' }, { text: 'ab' }] });
  expect(JSON.stringify(difference)).not.toContain('large');
  expect(withDifference(last, difference).files[0]).toBe(last.files[0]);
});

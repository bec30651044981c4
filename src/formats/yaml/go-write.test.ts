import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { spanAt } from '../spans.ts';
import { writeGoYaml } from './go-write.ts';

test.each([
  ['plain text', 'plain text'],
  ['', '""'],
  ['yes', '"yes"'],
  ['010', '"010"'],
  ['1:30', '"1:30"'],
  ['2024-2-29', '"2024-2-29"'],
  ['2023-2-29', '2023-2-29'],
  ['data:,a', 'data:,a'],
  ['data:', "'data:'"],
  ['--cipher', '--cipher'],
  ['---', "'---'"],
  ["it's #1", "'it''s #1'"],
  ['a\tb', '"a\\tb"'],
  ['é 😀', '"é \\U0001F600"'],
  ['\ufeffa', '"\\uFEFF\\x61"'],
  ['a\n\n\tb\n', '|\n  a\n\n  \tb'],
  ['a\nb', '|-\n  a\n  b'],
  [' a\n\n', '|2+\n   a'],
  ['\na', '|2-\n  a'],
  ['a \nb', '"a \\nb"'],
  ['a\r\n', '"a\\r\\n"'],
  [999999, '999999'],
  [1048576, '1.048576e+06'],
  [[], '[]'],
  [{}, '{}'],
])('%j is written as %j', (value, written) => {
  expect(writeGoYaml({ key: value }).text).toBe(`key: ${written}`);
});

test('keys are in natural order', () => {
  const keys = ['_', 'Z', 'a', 'a-b', 'a2', 'a2b', 'a02', 'a10', 'a100', 'ab'];
  const { text } = writeGoYaml(Object.fromEntries(keys.toReversed().map((key) => [key, 1])));
  expect(text.match(/^[^:]+/gm)).toEqual(keys);
});

test('a key of over 128 bytes stands on a line of its own', () => {
  const key = 'k'.repeat(129);
  expect(writeGoYaml({ labels: { [key]: 'a' } }).text).toBe(`labels:\n  ? ${key}\n  : a`);
});

test('a span leads to its value', () => {
  const { text, spans } = writeGoYaml({ units: [{ contents: 'a\nb\n', name: 'x.service' }] }, '# Header\n');
  expect(text).toBe('# Header\nunits:\n  - contents: |\n      a\n      b\n    name: x.service');
  expect(spanAt(spans, text.indexOf('x.service')).path).toEqual(['units', 0, 'name']);
});

test('another parser reads text back as it was', () => {
  const unit = fc.constantFrom(...'a1 :#-\'"\\\n.[é');
  // Go itself loses a first line feed.
  const texts = fc.string({ unit, maxLength: 8 }).filter((text) => !text.startsWith('\n'));
  fc.assert(
    fc.property(texts, (text) => {
      const data = { a: [text, { b: text }], z: true };
      expect(parse(writeGoYaml(data).text)).toEqual(data);
    }),
    { seed: 1, numRuns: 500 },
  );
});

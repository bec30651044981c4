import { expect, test } from 'vitest';
import { secondDocument } from './second-document.ts';

const offsetsIn = (text) =>
  secondDocument.check({ text, placeAt: (column) => ({ column }) }).map(({ column }) => column);

test.each([
  ['a: 1\n---\nb: 2\n', 5],
  ['---\r\na: 1\r\n---\r\n# more\r\nb: [', 11],
  ['a: 1\n...\n---\nb: 2\n', 5],
  ['a: 1\n--- {b: 2}\n', 5],
  ['---\n---\nb: 2\n', 4],
])('%j has a second document at %i', (text, offset) => {
  expect(offsetsIn(text)).toEqual([offset]);
});

test.each([
  '#cloud-config\n---\na: 1\n',
  '\uFEFF# note\n%YAML 1.1\n---\na: 1\n...\n',
  'a: 1\n---\n# only a comment\n',
  'a: |\n  ---\n  kind: Pod\n  ---\n  kind: Pod\n',
  'a: 1\n---b: 2\nc: 3\n',
])('%j has only one', (text) => {
  expect(offsetsIn(text)).toEqual([]);
});

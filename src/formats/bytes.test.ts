import { expect, test } from 'vitest';
import { byteLength } from './bytes.ts';

test('a text is as long as its UTF-8', () => {
  expect(['', 'ascii\u007f', '\u0080', 'a€', '😀'].map(byteLength)).toEqual([0, 6, 2, 4, 4]);
});

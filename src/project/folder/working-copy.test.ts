import { expect, test } from 'vitest';
import { changesToSave, conflictsOf, filesOf, withDisk, withFiles, withSaved } from './working-copy.ts';

const files = (texts) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, typeof text === 'string' ? { text } : text]));
const texts = (copy) => Object.fromEntries([...filesOf(copy)].map(([path, { text }]) => [path, text]));
const edited = (disk, ours) => withFiles({ disk: files(disk), edits: new Map() }, files(ours));
const after = (disk, ours, theirs) => withDisk(edited(disk, ours), files(theirs));
const lines = (changes = {}) => [...'abcdefghij'].map((key) => `${key}: ${changes[key] ?? 0}\n`).join('');

test('only what differs from the disk is to be saved', () => {
  const copy = edited({ a: '1', b: '1', c: '1' }, { a: '1', b: '2', d: '1' });
  expect(changesToSave(copy).map(({ path, before, after }) => [path, before?.text, after?.text])).toEqual([
    ['b', '1', '2'],
    ['c', '1', undefined],
    ['d', undefined, '1'],
  ]);
  expect(withFiles(copy, copy.disk).edits.size).toBe(0);
});

test("the disk's change merges, and is no part of what is saved", () => {
  const copy = after(
    { x: lines(), gone: '' },
    { x: lines({ a: 1 }), gone: '' },
    { x: lines({ b: 2 }), new: '' },
  );
  expect(texts(copy)).toEqual({ x: lines({ a: 1, b: 2 }), new: '' });
  expect(changesToSave(copy)).toMatchObject([{ before: { text: lines({ b: 2 }) } }]);
});

test.each([
  ['one line changed twice', { x: 'a' }, { x: 'b' }, { x: 'c' }],
  ['an edit to a deleted file', { x: 'a' }, { x: 'b' }, {}],
  ['the deletion of an edited file', { x: 'a' }, {}, { x: 'c' }],
  ['two new files of one name', {}, { x: 'b' }, { x: 'c' }],
  ['a binary changed twice', ...[1, 2, 3].map((byte) => ({ x: { bytes: Uint8Array.of(byte) } }))],
])('%s is a conflict, which keeps both sides and is not saved', (_, base, ours, theirs) => {
  const copy = after(base, ours, theirs);
  expect(conflictsOf(copy)).toMatchObject([{ ours: files(ours).get('x'), theirs: files(theirs).get('x') }]);
  expect(filesOf(copy)).toEqual(files(ours));
  expect(changesToSave(copy)).toEqual([]);
  expect(conflictsOf(withDisk(copy, files(base)))).toEqual([]);
  expect(filesOf(withFiles(copy, files(base)))).toEqual(files(theirs));
});

test('more typing does not settle a conflict', () => {
  const copy = after({ x: lines() }, { x: lines({ a: 1 }) }, { x: lines({ a: 2 }) });
  expect(conflictsOf(withFiles(copy, files({ x: lines({ a: 1, j: 1 }) })))).toHaveLength(1);
});

test('the same change on both sides leaves nothing to save', () => {
  expect(after({ x: 'a', y: '' }, { x: 'b' }, { x: 'b' }).edits.size).toBe(0);
});

test('an edit takes on a new mode', () => {
  const copy = after({ x: { text: 'a', mode: 0o644 } }, { x: 'b' }, { x: { text: 'a', mode: 0o600 } });
  expect(filesOf(copy).get('x')).toEqual({ text: 'b', mode: 0o600 });
});

test('a file that is made executable stays as private as it was', () => {
  const copy = edited({ x: { text: 'a', mode: 0o640 } }, { x: { text: 'a', mode: 0o755 } });
  expect(changesToSave(copy)).toMatchObject([{ after: { mode: 0o750 } }]);
});

test('an edit follows a rename, but not to one of two copies, or to a file that was there', () => {
  const renamed = (theirs) => after({ x: lines() }, { x: lines({ a: 1 }) }, theirs);
  expect(texts(renamed({ y: lines(), z: 'other' }))).toEqual({ y: lines({ a: 1 }), z: 'other' });
  expect(texts(renamed({ y: lines({ j: 2 }) }))).toEqual({ y: lines({ a: 1, j: 2 }) });
  expect(conflictsOf(renamed({ y: lines(), z: lines() }))).toMatchObject([{ path: 'x' }]);
  const twins = after({ x: lines(), y: lines() }, { x: lines({ a: 1 }), y: lines() }, { y: lines() });
  expect(conflictsOf(twins)).toMatchObject([{ path: 'x' }]);
});

test('what is typed or undone during a save stays unsaved, and is no conflict', () => {
  const copy = edited({ x: 'a', y: 'a' }, { x: 'ab', y: 'ab' });
  const saved = withSaved(withFiles(copy, files({ x: 'abc', y: 'a' })), changesToSave(copy));
  const reread = withDisk(saved, files({ x: 'ab', y: 'ab' }));
  expect(changesToSave(reread).map(({ after }) => after.text)).toEqual(['abc', 'a']);
});

import { describe, expect, test } from 'vitest';
import { setIn } from '../path.ts';
import { byContent } from './patch/lineage.ts';
import { patchYaml } from './patch.ts';
import { dataOf, treeFrom } from './testing/data.ts';

const patched = (text, before, after, index?) => patchYaml(text, before, after, byContent, index);

/** Patches a text whose `x-…` keys the form doesn't know. */
function edit(text: string, change) {
  const before = dataOf(text, (key) => !key.startsWith('x-'));
  return patched(text, treeFrom(before), treeFrom(change(before))).text;
}

const set = (path, value) => (data) => setIn(data, path, value);
const reorder = (key, order) => (data) => ({ ...data, [key]: order.map((index) => data[key][index]) });

const groups = {
  scalars: [
    ['keeps a comment', 'a: 1   # one\nb: 2\n', set(['a'], 3), 'a: 3   # one\nb: 2\n'],
    ['keeps single quotes', "a: 'x'\n", set(['a'], "it's"), "a: 'it''s'\n"],
    ['keeps double quotes', 'a: "x"\n', set(['a'], 'y z'), 'a: "y z"\n'],
    ['quotes what needs it', 'a: x\n', set(['a'], 'no'), 'a: "no"\n'],
    ['fills an empty value', 'a: # why\nb: 1\n', set(['a'], 'x'), 'a: x # why\nb: 1\n'],
    ['drops a tag that no longer fits', 'a: !!str 1\n', set(['a'], 2), 'a: 2\n'],
    ['grows into a block', 'a: x # c\nb: 1\n', set(['a'], 'x\ny\n'), 'a: | # c\n  x\n  y\nb: 1\n'],
    [
      'leaves a comment outside a new block',
      'a: x\n    # c\n',
      set(['a'], 'x\ny\n'),
      'a: |\n  x\n  y\n# c\n',
    ],
    [
      'changes one line of a block',
      'a: |\n    x\n  \n    y\n',
      set(['a'], 'x\n\nz\n'),
      'a: |\n    x\n  \n    z\n',
    ],
    [
      'keeps the breaks of a folded block',
      'a: >-\n  k l\n  m n\n  o\n',
      set(['a'], 'k l m x o'),
      'a: >-\n  k l\n  m x\n  o\n',
    ],
    [
      'keeps blank lines out of a kept ending',
      'a: |\n  x\n\n\nb: 1\n',
      set(['a'], 'x\n\n'),
      'a: |+\n  x\n\nb: 1\n',
    ],
  ],
  maps: [
    [
      'adds in the style of the text',
      'a:\n    b:\n    - 1\n',
      set(['c'], { d: [1] }),
      'a:\n    b:\n    - 1\nc:\n    d:\n    - 1\n',
    ],
    ['removes the first key of an item', '- a: 1\n  b: 2\n', set([0, 'a'], undefined), '- b: 2\n'],
    [
      'leaves the comment above a removed key',
      'a: 1\n# c\nb: 2\nd: 3\n',
      set(['b'], undefined),
      'a: 1\n# c\nd: 3\n',
    ],
    ['keeps unknown keys of a cleared group', 'a:\n  b: 1\n  x-c: 2\n', () => ({}), 'a:\n  x-c: 2\n'],
    ['renames in place', 'a: 1 # c\nb: 2\n', () => ({ z: 1, b: 2 }), 'z: 1 # c\nb: 2\n'],
    ['reorders', 'a: 1 # c\nb: 2\n', () => ({ b: 2, a: 1 }), 'b: 2\na: 1 # c\n'],
    ['removes every duplicate', 'a: 1\nb: 2\na: 3\n', set(['a'], undefined), 'b: 2\n'],
    ['fills an empty map', 'a: {} # c\n', set(['a', 'b'], 1), 'a: # c\n  b: 1\n'],
    ['empties a map', 'a:\n  b: 1\nc: 2\n', set(['a'], {}), 'a: {}\nc: 2\n'],
  ],
  lists: [
    [
      'moves comments and unknown keys',
      'l:\n  # one\n  - a: 1\n    x-k: 1\n\n  - a: 2\n',
      reorder('l', [1, 0]),
      'l:\n  - a: 2\n\n  # one\n  - a: 1\n    x-k: 1\n',
    ],
    [
      'duplicates with unknown keys',
      'l:\n- a: 1\n  x-k: 1\n',
      reorder('l', [0, 0]),
      'l:\n- a: 1\n  x-k: 1\n- a: 1\n  x-k: 1\n',
    ],
    [
      'removes the right one',
      'l:\n- a # 1\n- b # 2\n- c # 3\n',
      reorder('l', [0, 2]),
      'l:\n- a # 1\n- c # 3\n',
    ],
    ['adds to a flow list', 'l: [ a, "b" ]\n', set(['l', 2], 'c,d'), 'l: [ a, "b", "c,d" ]\n'],
    [
      'reorders a flow list',
      'l: [\n  a, # 1\n  b # 2\n]\n',
      reorder('l', [1, 0]),
      'l: [\n  b, # 2\n  a # 1\n]\n',
    ],
    [
      'removes from a flow map',
      'm: {a: 1, x-b: 2, c: 3}\n',
      set(['m', 'a'], undefined),
      'm: {x-b: 2, c: 3}\n',
    ],
  ],
  aliases: [
    ['changes one use', 'a: &v 1\nb: *v\nc: *v\n', set(['b'], 2), 'a: &v 1\nb: 2\nc: *v\n'],
    ['changes only the anchor', 'a: &v 1\nb: *v\n', set(['a'], 2), 'a: &v 2\nb: 1\n'],
    ['outlives its anchor', 'a: &v [1]\nb: *v\n', set(['a'], undefined), 'b:\n  - 1\n'],
    [
      'copies unknown keys',
      'a: &v {k: 1, x-u: 0644}\nb: *v\n',
      set(['b', 'k'], 2),
      'a: &v {k: 1, x-u: 0644}\nb:\n  k: 2\n  x-u: 0644\n',
    ],
    [
      'overrides a merge',
      'a: &v {k: 1}\nb:\n  <<: *v\n',
      set(['b', 'k'], 2),
      'a: &v {k: 1}\nb:\n  <<: *v\n  k: 2\n',
    ],
    [
      'keeps a merge that is unaffected',
      'a: &v {k: 1}\nb: {<<: *v, k: 2}\n',
      set(['a', 'k'], 3),
      'a: &v {k: 3}\nb: {<<: *v, k: 2}\n',
    ],
    [
      'removes a merged key',
      'a: &v {k: 1, l: 2}\nb:\n  <<: *v\n',
      set(['b', 'k'], undefined),
      'a: &v {k: 1, l: 2}\nb:\n  l: 2\n',
    ],
    [
      'moves above its anchor',
      'l:\n- &v {k: 1}\n- {<<: *v, m: 2}\n',
      reorder('l', [1, 0]),
      'l:\n- {k: 1, m: 2}\n- &v {k: 1}\n',
    ],
  ],
  files: [
    [
      'CRLF and a byte order mark',
      '\uFEFFa: 1\r\n',
      set(['b'], 'x\ny\n'),
      '\uFEFFa: 1\r\nb: |\r\n  x\r\n  y\r\n',
    ],
    ['no final newline', 'a: 1', set(['b'], 2), 'a: 1\nb: 2'],
    ['a block at the very end', 'a: 1\nb: |\n  x', set(['a'], 2), 'a: 2\nb: |\n  x'],
    ['a key after such a block', 'b: |\n  x', set(['c'], 2), 'b: |-\n  x\nc: 2'],
    ['a header alone', '#cloud-config', () => ({ a: 1 }), '#cloud-config\na: 1\n'],
    ['a marker alone', '---\n', () => ({ a: 1 }), '---\na: 1\n'],
    ['a key above the first', '#cloud-config\nb: 2\n', () => ({ a: 1, b: 2 }), '#cloud-config\na: 1\nb: 2\n'],
    ['a broken later document', 'a: 1\n---\n[\n', set(['a'], 2), 'a: 2\n---\n[\n'],
  ],
};

describe.each(Object.entries(groups))('%s', (_, cases) => {
  test.each(cases)('%s', (_name, text, change, expected) => expect(edit(text, change)).toBe(expected));
});

test('patches the document that the tree describes', () => {
  const text = 'name: a\nn: 1\n---\nitems:\n- name: b\n  size: 1\n- name: c\n  size: 1\n';
  const result = patched(text, treeFrom({ name: 'c', size: 1 }), treeFrom({ name: 'c', size: 2 }), 2);
  expect(result.text).toBe(text.replace(/1\n$/, '2\n'));
});

test('finds a key spelled with dashes, but takes no misspelled key for a new one', () => {
  expect(patched('a-b: 1\n', treeFrom({ a_b: 1 }), treeFrom({ a_b: 2 })).text).toBe('a-b: 2\n');
  expect(patched('a-b: 1\n', treeFrom({}), treeFrom({ a_b: 2 })).text).toBe('a_b: 2\na-b: 1\n');
});

test('leaves template syntax as it is', () => {
  const tree = (size) => treeFrom({ a: '${join(",", b)}', size }, [], true);
  expect(patched('a: "${join(",", b)}"\nsize: 1\n', tree(1), tree(2)).text).toBe(
    'a: "${join(",", b)}"\nsize: 2\n',
  );
});

test('gives spans when nothing changed, with a merged field at its merge', () => {
  const text = 'a: &v\n  k: 1 # c\nl:\n  - <<: *v\n';
  const tree = treeFrom(dataOf(text));
  const { spans } = patched(text, tree, tree);
  const shown = Object.fromEntries(spans.map(({ path, from, to }) => [path.join('.'), text.slice(from, to)]));
  expect(shown).toMatchObject({ 'a.k': 'k: 1', 'l.0': '- <<: *v', 'l.0.k': '<<: *v' });
});

test.each([
  ['only CR', 'a:\r  - b: 1\r    c: 2\rd: 3\r', 'a:\r  - c: 2\rd: 3\re: 4\r'],
  ['one stray CR', 'a:\n  - b: 1\r    c: 2\nd: 3\n', 'a:\n  - c: 2\nd: 3\ne: 4\n'],
])('patches lines that end in %s', (_, text, expected) => {
  const before = treeFrom(dataOf(text));
  expect(patched(text, before, before).text).toBe(text);
  expect(patched(text, before, treeFrom({ a: [{ c: 2 }], d: 3, e: 4 })).text).toBe(expected);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getIn, setIn } from '../path.ts';
import { positionsIn } from '../spans.ts';
import { byContent } from './patch/lineage.ts';
import { patchYaml } from './patch.ts';
import { dataOf, treeFrom } from './testing/data.ts';
import { anyMap, anyScalar, anyValue } from './testing/hostile.ts';
import { writeYaml } from './write.ts';

const patched = (text, before, after, index?) => patchYaml(text, before, after, byContent, index);

const settings = { seed: 7, numRuns: 600 };

const handWritten = [
  '# top\n---\na:   # why\n    b: 1\n    # about c\n    c:\n    - d: "x"   # d\n      e: [k, {l: m}, ]\n\n    # second\n    -\n      d: |  # script\n        one\n\n        two\n    - - 1\n      - 2\n        # deep\nf: >\n  folded\n  text\ng: {}\n',
  'l: [\n  a, # first\n  # lead\n  {b: 1, c: [2,\n 3]}\n]\nm: !!str 1\nn1: plain\n  continued\no: |+\n  kept\n\n? p\n: 1\nq: |2\n   indented\n',
  '{"a": [1, 2], "b": {"c": "d"}}\n',
  '  - a: 1\n    b: 2\n  -   a: 3\n      b: |\n        x\n',
];

const withAliases = [
  'base: &base\n  a: 1\n  b: &l [x, z]\n  s: &s |\n    text\none:\n  <<: *base\n  a: 2\ntwo: *base\nl:\n  - *l\n  - &m {k: *s}\n  - <<: [*m, *base]\n  - *m\n',
];

const savedAs = fc.constantFrom(
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => text.slice(0, -1),
);

function textsOf(samples: string[]) {
  const written = anyMap.map((data) => writeYaml(treeFrom(data)).text);
  return fc.tuple(fc.oneof(fc.constantFrom(...samples), written), savedAs).map(([text, save]) => save(text));
}

function pathsIn(data, path = []) {
  if (typeof data !== 'object') return [];
  return Object.entries(data).flatMap(([key, value]) => {
    const inner = [...path, Array.isArray(data) ? Number(key) : key];
    return [inner, ...pathsIn(value, inner)];
  });
}

const change = fc.record({
  at: fc.nat(),
  how: fc.constantFrom('set', 'remove', 'add', 'duplicate', 'reverse'),
  value: anyValue,
});

function apply(data, { at, how, value }) {
  const paths = pathsIn(data);
  const path = paths[at % paths.length] ?? ['a'];
  if (how === 'set' || how === 'remove') return setIn(data, path, how === 'set' ? value : undefined);
  const parent = getIn(data, path.slice(0, -1));
  const added = how === 'add' ? value : getIn(data, path);
  const isList = Array.isArray(parent);
  const members = isList ? parent : Object.entries(parent);
  const changed =
    how === 'reverse'
      ? members.toReversed()
      : members.toSpliced(at % 3, 0, isList ? added : ['new', added ?? 0]);
  return setIn(data, path.slice(0, -1), isList ? changed : Object.fromEntries(changed));
}

test('patched text reads back as the new tree', () => {
  const changes = fc.array(change, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(textsOf([...handWritten, ...withAliases, ...withAliases]), changes, (text, changes) => {
      const before = dataOf(text);
      const after = changes.reduce(apply, before);
      expect(dataOf(patched(text, treeFrom(before), treeFrom(after)).text)).toEqual(after);
    }),
    settings,
  );
});

test('a one-field edit touches only its lines', () => {
  fc.assert(
    fc.property(textsOf(handWritten), fc.nat(), anyScalar, (text, at, value) => {
      const data = dataOf(text);
      const before = treeFrom(data);
      const { text: unchanged, spans } = patched(text, before, before);
      expect(unchanged).toBe(text);
      const leaves = spans.filter(({ path }) => typeof getIn(data, path) !== 'object');
      fc.pre(leaves.length > 0 && !String(value).includes('\n'));
      const { path, from, to } = leaves[at % leaves.length];
      const result = patched(text, before, treeFrom(setIn(data, path, value))).text.split('\n');
      const [first, last] = [from, to].map((offset) => positionsIn(text)(offset).line);
      const lines = text.split('\n');
      expect(result.slice(0, first - 1)).toEqual(lines.slice(0, first - 1));
      expect(result.slice(result.length - (lines.length - last))).toEqual(lines.slice(last));
    }),
    settings,
  );
});

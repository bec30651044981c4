import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sameField } from '../path.ts';
import { byField } from './patch/lineage.ts';
import { patchHcl } from './patch.ts';
import { hclFile, hclValue } from './testing/arbitraries.ts';
import { canonical, readTree } from './testing/trees.ts';
import { writeHcl } from './write.ts';

const patchModule = (texts, before, after, former = sameField) =>
  patchHcl(texts, before, after, byField(former));

const settings = { seed: 7, numRuns: 150 };
const file = (body) => [{ path: 'main.tf', syntax: 'current', body }];
const patch = (text, before, after) =>
  patchModule({ 'main.tf': text }, file(before), file(after))['main.tf']?.text ?? '';

/** Every array in a tree that holds items, list items or entries. */
function arraysIn(node, found = []) {
  if (typeof node !== 'object') return found;
  for (const [key, child] of Object.entries(node)) {
    if (['body', 'items', 'entries'].includes(key)) found.push(child);
    arraysIn(child, found);
  }
  return found;
}

const edits = fc.array(
  fc.tuple(fc.constantFrom('set', 'remove', 'add', 'move'), fc.nat(), fc.nat(), hclValue),
  { minLength: 1, maxLength: 4 },
);

function edited(tree, steps) {
  const root = { body: structuredClone(tree) };
  steps.forEach(([action, which, where, value], step) => {
    const arrays = arraysIn(root).filter((array) => array.length > 0);
    const array = arrays[which % arrays.length] ?? [];
    const at = where % array.length;
    const item = array[at];
    if (!item) return;
    if (action === 'remove') array.splice(at, 1);
    else if (action === 'move') array.push(...array.splice(at, 1));
    else if (action === 'set' && 'value' in item) item.value = structuredClone(value);
    else if (action === 'set' && item.labels.length > 0) item.labels = ['thing', `renamed${step}`];
    else {
      const copy = structuredClone(item);
      if (copy.type === 'attribute') copy.name = `added${step}`;
      if (copy.key) copy.key = `added${step}`;
      if (copy.labels?.length > 0) copy.labels = ['thing', `added${step}`];
      array.splice(at + (which % 2), 0, 'value' in copy ? { ...copy, value: structuredClone(value) } : copy);
    }
  });
  return root.body;
}

test('with no difference, the text comes back as it was', () => {
  fc.assert(
    fc.property(hclFile, hclFile, (written, tree) => {
      const { text } = writeHcl(written, 'current');
      expect(patch(text, tree, structuredClone(tree))).toBe(text);
    }),
    settings,
  );
});

test('after a few edits, the text says what the new tree says', () => {
  fc.assert(
    fc.property(hclFile, edits, (before, steps) => {
      const after = edited(before, steps);
      const text = patch(writeHcl(before, 'current').text, before, after);
      expect(canonical(readTree(text, 'current'))).toEqual(canonical(after));
    }),
    settings,
  );
});

test('any tree can be patched into any other', () => {
  fc.assert(
    fc.property(hclFile, hclFile, (before, after) => {
      const text = patch(writeHcl(before, 'current').text, before, after);
      expect(canonical(readTree(text, 'current'))).toEqual(canonical(after));
    }),
    settings,
  );
});

test('the same holds for text in other layouts', () => {
  const text = [
    '\ufeff# header',
    'resource thing one { a = 1 }',
    'resource "thing" "two" {',
    '\tlist = [1, 2,',
    '\t  3] # odd',
    '\tlines = [ // first',
    '\t\t"a", # about a',
    '\t\t/* b */',
    '\t\t"b"',
    '\t]',
    '\tmap = { a = 1, "b" : [true], c = {} }',
    '\tcommas = {',
    '\t\ta = 1,',
    '\t\tb = "${var.x}"',
    '\t}',
    '\tdocs = [<<A',
    'one',
    'A',
    '\t, "two"]',
    '\toption {}',
    '\t# about the second',
    '\toption { a = 2 } # trailing',
    '\tscript = <<-END',
    '\t\techo ${ var.x }',
    '\tEND',
    '}',
  ];
  fc.assert(
    fc.property(fc.constantFrom('\n', '\r\n'), edits, (newline, steps) => {
      const before = readTree(text.join(newline));
      const after = edited(before, steps);
      expect(canonical(readTree(patch(text.join(newline), before, after), 'current'))).toEqual(
        canonical(after),
      );
    }),
    { ...settings, numRuns: 500 },
  );
});

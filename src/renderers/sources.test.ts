import { describe, expect, test } from 'vitest';
import { attribute, block, expr, object, tuple } from '../formats/hcl/tree.ts';
import { sameField } from '../formats/path.ts';
import { treeFrom } from '../formats/yaml/testing/data.ts';
import { mapping } from '../formats/yaml/tree.ts';
import { patchSources } from './sources.ts';

const lines = (...all) => `${all.join('\n')}\n`;

/** The rows of the list at `rows` were at these indices; `undefined` is a new row. */
const from =
  (...indices) =>
  (field) => {
    if (field[0] !== 'rows' || field.length < 2) return field;
    return indices[field[1]] === undefined ? undefined : field.with(1, indices[field[1]]);
  };

function patch(texts, before, after, former) {
  const files = patchSources(new Map(Object.entries(texts)), before, after, former);
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

describe('YAML rows', () => {
  const config = (...names) => [
    { format: 'yaml', path: 'a.yaml', root: treeFrom({ rows: names.map((name) => ({ name })) }) },
  ];
  const row = (name, about) => [`  # about ${about}`, `  - name: ${name}`, `    unknown: ${about}`];
  const text = lines('rows:', ...row('a', 'a'), ...row('b', 'b'));

  test.each([
    ['move', ['b', 'a'], from(1, 0), [...row('b', 'b'), ...row('a', 'a')]],
    ['trade names', ['b', 'a'], sameField, [...row('b', 'a'), ...row('a', 'b')]],
    [
      'are duplicated',
      ['a', 'c', 'b'],
      from(0, 0, 1),
      [...row('a', 'a'), ...row('c', 'a'), ...row('b', 'b')],
    ],
    ['give way to a new one', ['a', 'c'], from(0, undefined), [...row('a', 'a'), '  - name: c']],
  ])('%s', (_, names, former, expected) => {
    expect(patch({ 'a.yaml': text }, config('a', 'b'), config(...names), former)).toEqual({
      'a.yaml': lines('rows:', ...expected),
    });
  });

  test('are duplicated without their anchors', () => {
    const anchored = ['  - &a # about a', '    name: &b a'];
    expect(
      patch({ 'a.yaml': lines('rows:', ...anchored) }, config('a'), config('a', 'a'), from(0, 0))['a.yaml'],
    ).toBe(lines('rows:', ...anchored, '  - # about a', '    name: a'));
  });

  test('take only their own comments, also when their section goes with them', () => {
    const document = (data) => [{ format: 'yaml', path: 'a.yaml', root: treeFrom({ version: 1, ...data }) }];
    const section = lines('version: 1', 'rows:', '  # - name: old', '', ...row('a', 'a'));
    expect(
      patch({ 'a.yaml': section }, document({ rows: [{ name: 'a' }] }), document({}), from())['a.yaml'],
    ).toBe(lines('version: 1', '# - name: old'));
  });

  test.each([
    ['move', ['b', 'a'], from(1, 0), ['  # B', '  b: x', '  # A', '  a: x']],
    ['go', ['b'], from(1), ['  # B', '  b: x']],
    ['are renamed', ['c', 'b'], sameField, ['  # A', '  c: x', '  # B', '  b: x']],
    [
      'are duplicated',
      ['a', 'b', 'c'],
      from(0, 1, 1),
      ['  # A', '  a: x', '  # B', '  b: x', '  # B', '  c: x'],
    ],
  ])('of a map %s with their comments', (_, keys, former, expected) => {
    const map = (...all) => {
      const entries = all.map((key, at) => ({ key, keyField: ['rows', at, 'key'], value: treeFrom('x') }));
      return [{ format: 'yaml', path: 'a.yaml', root: mapping({ rows: { type: 'map', entries } }) }];
    };
    const labels = lines('rows:', '  # A', '  a: x', '  # B', '  b: x');
    expect(patch({ 'a.yaml': labels }, map('a', 'b'), map(...keys), former)['a.yaml']).toBe(
      lines('rows:', ...expected),
    );
  });

  test('that say the same still move', () => {
    const twins = lines('rows:', ...row('a', 'one'), ...row('a', 'two'));
    expect(patch({ 'a.yaml': twins }, config('a', 'a'), config('a', 'a'), from(1, 0))['a.yaml']).toBe(
      lines('rows:', ...row('a', 'two'), ...row('a', 'one')),
    );
  });
});

describe('HCL blocks', () => {
  const module = (...names) => [
    {
      format: 'hcl',
      path: 'main.tf',
      syntax: 'current',
      body: names.map((name, at) =>
        block('variable', [name], [attribute('default', name, ['rows', at, 'default'])], ['rows', at]),
      ),
    },
  ];
  const row = (name, about) => [
    '',
    `# about ${about}`,
    `variable "${name}" {`,
    `  default = "${name}"`,
    `  dynamic "${about}" {}`,
    '}',
  ];
  const use = (name) => `x { y = var.${name} }`;
  const text = lines(use('b'), ...row('a', 'a'), ...row('b', 'b'));

  test.each([
    ['move', ['b', 'a'], from(1, 0), [use('b'), ...row('b', 'b'), ...row('a', 'a')]],
    ['trade names', ['b', 'a'], sameField, [use('a'), ...row('b', 'a'), ...row('a', 'b')]],
    [
      'are duplicated',
      ['a', 'b', 'c'],
      from(0, 1, 1),
      [use('b'), ...row('a', 'a'), ...row('b', 'b'), ...row('c', 'b')],
    ],
    [
      'give way to a new one',
      ['a', 'c'],
      from(0, undefined),
      [use('b'), ...row('a', 'a'), '', 'variable "c" {', '  default = "c"', '}'],
    ],
  ])('%s', (_, names, former, expected) => {
    expect(patch({ 'main.tf': text }, module('a', 'b'), module(...names), former)).toEqual({
      'main.tf': lines(...expected),
    });
  });

  test('a copy has the spans of its own fields', () => {
    const [file] = patchSources(
      new Map([['main.tf', text]]),
      module('a', 'b'),
      module('a', 'c', 'b'),
      from(0, 0, 1),
    );
    const span = file.spans.find(({ path }) => path.join() === 'rows,1,default');
    expect(file.text.slice(span.from, span.to)).toBe('default = "c"');
  });

  test('move to another file with their comments', () => {
    const [
      {
        body: [a, b],
        ...main
      },
    ] = module('a', 'b');
    const after = [
      { ...main, body: [a] },
      { ...main, path: 'b.tf', body: [b] },
    ];
    expect(patch({ 'main.tf': text }, module('a', 'b'), after, sameField)).toEqual({
      'main.tf': lines(use('b'), ...row('a', 'a')),
      'b.tf': lines(...row('b', 'b').slice(1)),
    });
  });

  test('follow a change of syntax, and keep their comments', () => {
    const call = (syntax) => [
      {
        ...module()[0],
        syntax,
        body: [
          block(
            'm',
            [],
            [attribute('a', tuple([expr('var.a')])), attribute('b', object({ c: expr('d.e') }))],
          ),
        ],
      },
    ];
    const current = lines('m {', '  a = [', '    var.a, # why', '  ]', '  b = {', '    c = d.e', '  }', '}');
    const legacy = current.replace('var.a', '"${var.a}"').replace('d.e', '"${d.e}"');
    expect(patch({ 'main.tf': current }, call('current'), call('0.11'), sameField)['main.tf']).toBe(legacy);
    expect(
      patch({ 'main.tf': legacy.replace('b = {', 'b {') }, call('0.11'), call('current'), sameField)[
        'main.tf'
      ],
    ).toBe(current);
  });

  test('a list item is duplicated with the comment above it', () => {
    const list = (...items) => [{ ...module()[0], body: [attribute('a', tuple(items, ['rows']))] }];
    const item = ['  # why', '  "x",'];
    expect(
      patch({ 'main.tf': lines('a = [', ...item, ']') }, list('x'), list('x', 'x'), from(0, 0))['main.tf'],
    ).toBe(lines('a = [', ...item, ...item, ']'));
  });
});

describe('documents', () => {
  const snippets = (...names) =>
    names.map((name, at) => ({ format: 'yaml', path: `${at}.yaml`, root: treeFrom({ name }, ['rows', at]) }));
  const texts = { '0.yaml': 'name: a # A\n', '1.yaml': 'name: b # B\n', 'README.md': 'Hello' };

  test('keep their text under a new path', () => {
    expect(patch(texts, snippets('a', 'b'), snippets('b'), from(1))).toEqual({ '0.yaml': texts['1.yaml'] });
  });

  test('that are new take nothing from the one that had their path', () => {
    expect(patch(texts, snippets('a', 'b'), snippets('c', 'a', 'b'), from(undefined, 0, 1))).toEqual({
      '0.yaml': 'name: c\n',
      '1.yaml': texts['0.yaml'],
      '2.yaml': texts['1.yaml'],
    });
  });

  test('are found by their index in a file of several', () => {
    const second = (size) => [{ format: 'yaml', path: 'a.yaml', index: 1, root: treeFrom({ size }) }];
    expect(patch({ 'a.yaml': 'size: 1\n---\nsize: 1\n' }, second(1), second(2), sameField)['a.yaml']).toBe(
      'size: 1\n---\nsize: 2\n',
    );
  });
});

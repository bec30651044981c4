import { describe, expect, test } from 'vitest';
import { sameField } from '../path.ts';
import { byField } from './patch/lineage.ts';
import { patchHcl } from './patch.ts';
import { readTree } from './testing/trees.ts';
import { attribute, block, call, expr, object, tuple } from './tree.ts';

const patchModule = (texts, before, after, former = sameField) =>
  patchHcl(texts, before, after, byField(former));

const lines = (...all) => `${all.join('\n')}\n`;
const file = (body, path = 'main.tf', syntax = 'current') => ({ path, syntax, body });

/** `before` and `after` are trees, or HCL to be read as trees. */
function patched(text, before, after, syntax = 'current', former = sameField) {
  const files = (tree) => [file(typeof tree === 'string' ? readTree(tree, syntax) : tree, 'main.tf', syntax)];
  return patchModule({ 'main.tf': text }, files(before), files(after), former)['main.tf'];
}

const patch = (text, before, after, syntax?) => patched(text, before, after, syntax).text;

describe('one changed value changes only itself', () => {
  test.each([
    ['a comment and odd spacing', 'x {\n  a=  "old"   # why\n  b = 1\n}'],
    ['a list item', 'x {\n  a = [ "a",\n    "old" ] // why\n}\n'],
    ['an entry inside a call', 'x {\n  a = merge(var.b, { "k" : "old", j = 1 })\n}\n'],
    ['an expression in quotes', 'x {\n  a = "${ var.old }"\n}\n'],
    ['lines in quotes', 'x {\n  a = "old\\ntwo\\n"\n}\n'],
    ['a heredoc', 'x {\n  a = <<-SH\n\t\techo ${ var.b }\n\n\t\told $${HOME}\n  SH\n}\n'],
    ['a chomped heredoc', 'x {\n  a = chomp( <<SH\n  one\n  old\nSH\n)\n}\n'],
    ['a heredoc with CRLF', '\ufeffx {\r\n  a = <<-SH\r\n    one\r\n    old\r\n  SH\r\n}\r\n'],
    ['the second of two like blocks', 'x {\n  o { v = 1 }\n  o { v = "old" }\n}\n'],
    ['a 0.11 call', 'x {\n  a = "${merge("old", var.b)}"\n}\n', '0.11'],
    ['a 0.11 heredoc', 'x {\n  a = <<-SH\n  $$ one\n  old\n  SH\n}\n', '0.11'],
  ])('%s', (_, text, syntax?) => {
    const changed = text.replace('old', 'newer');
    expect(patch(text, text, changed, syntax)).toBe(changed);
  });

  test('a number in quotes stays in quotes, and a bare one stays bare', () => {
    expect(patch('a = "1"\nb = 1\n', 'a = 1\nb = "1"', 'a = 2\nb = "2"')).toBe('a = "2"\nb = 2\n');
  });

  test('a 0.11 map written as a block', () => {
    const text = 'tags {\n  k = 1\n}\n';
    expect(patch(text, 'tags = { k = 1 }', 'tags = { k = 2 }', '0.11')).toBe('tags {\n  k = 2\n}\n');
  });

  test("a heredoc whose marker appears in the new text isn't cut short", () => {
    const text = 'a = <<E\nx\nE\n';
    expect(readTree(patch(text, text, 'a = "E\\n"'))[0].value).toBe('E\n');
  });
});

describe('attributes that come and go', () => {
  const [short, long] = ['x {\na = 1\n}', 'x {\na = 1\nlonger = 2\n}'];

  test('keep aligned neighbours aligned', () => {
    const text = lines('x {', '  a  = 1', '  bb = 0', '}');
    const longer = lines('x {', '  a      = 1', '  longer = 2', '  bb     = 0', '}');
    expect(patch(text, short, long)).toBe(longer);
    expect(patch(longer, long, short)).toBe(text);
  });

  test('leave other neighbours alone, and follow their indentation and line ends', () => {
    expect(patch('x {\r\n\ta = 1\r\n\tbb = 0\r\n}', short, long)).toBe(
      'x {\r\n\ta = 1\r\n\tlonger = 2\r\n\tbb = 0\r\n}',
    );
  });

  test('open up a block of one line', () => {
    expect(patch('x { a = 1 }\n', short, long)).toBe(lines('x {', '  a      = 1', '  longer = 2', '}'));
    expect(patch('x {}\n', 'x {}', short)).toBe(lines('x {', '  a = 1', '}'));
  });

  test("overwrite one that the text has but the old tree doesn't", () => {
    expect(patch('x {\n  a = f(b) # why\n}\n', 'x {}', short)).toBe('x {\n  a = 1 # why\n}\n');
  });

  test('take references along when a local value is renamed', () => {
    const text = 'locals { a = 1 }\nx { b = local.a }\n';
    const locals = (name) => [block('locals', [], [attribute(name, 1, ['locals', 0])])];
    expect(patch(text, locals('a'), locals('z'))).toBe('locals { z = 1 }\nx { b = local.z }\n');
  });

  test('are left out while the text lacks them and they are unchanged', () => {
    expect(patch('x {\n}\n', short, short)).toBe('x {\n}\n');
    expect(patch('x {\n}\n', short, 'x { a = 2 }')).toBe(lines('x {', '  a = 2', '}'));
  });
});

describe('lists', () => {
  const text = lines('a = [', '  # first', '  "x", # one', '  "y"', ']');
  test.each([
    ['["x", "y", "z"]', lines('a = [', '  # first', '  "x", # one', '  "y",', '  "z",', ']')],
    ['["x"]', lines('a = [', '  # first', '  "x", # one', ']')],
    ['["y", "x"]', lines('a = [', '  "y",', '  # first', '  "x", # one', ']')],
  ])('%s', (list, result) => expect(patch(text, text, `a = ${list}`)).toBe(result));

  test("items that the tree doesn't have stay", () => {
    expect(patch('a = [1, kept, 2]', 'a = [1, 2]', 'a = [2, 3]')).toBe('a = [kept, 2, 3]');
  });
});

describe('blocks', () => {
  const a = lines('# about a', 'resource "t" "a" {', '  n     = 1', '  other = true', '}');
  const b = lines('resource "t" "b" {', '  n = 2', '}');
  const unknown = lines('output "o" {', '  value = "t.a ${t.a.id}"', '}');
  const text = [a, b, unknown].join('\n');
  const thing = (label, n, field?) => block('resource', ['t', label], [attribute('n', n)], field);
  const before = [thing('a', 1), thing('b', 2)];

  test('are removed', () => expect(patch(text, before, [before[0]])).toBe([a, unknown].join('\n')));

  test('move with their comments', () => {
    expect(patch(text, before, before.toReversed())).toBe([b, a, unknown].join('\n'));
  });

  test('are added next to their kind', () => {
    const c = b.replace('"b"', '"c"');
    expect(patch(text, before, [...before, thing('c', 2)])).toBe([a, b, c, unknown].join('\n'));
  });

  test('are renamed, along with the references to them', () => {
    expect(patch(text, [thing('a', 1, ['rows', 0])], [thing('z', 1, ['rows', 0])])).toBe(
      text.replace('"a"', '"z"').replace('{t.a', '{t.z'),
    );
  });

  test('that repeat are told apart by their fields', () => {
    const repeated = lines('x {', '  o { k = "kept" }', '  o { k = "a" }', '  o { k = "b" } # b', '}');
    const tree = (...keys) => [
      block(
        'x',
        [],
        keys.map((key, at) => block('o', [], [attribute('k', key)], [at])),
      ),
    ];
    const result = patched(repeated, tree('a', 'b'), tree('b'), 'current', () => [1]).text;
    expect(result).toBe(lines('x {', '  o { k = "kept" }', '  o { k = "b" } # b', '}'));
  });

  test("that only wrap a setting stay while they hold the user's own", () => {
    expect(patch(lines('w {', '  a = 1', '  b = 2', '}'), 'w { a = 1 }', '')).toBe(
      lines('w {', '  b = 2', '}'),
    );
  });

  test('that the text lacks are added once something refers to them', () => {
    const tree = (value) => `data "d" "me" {}\nx { a = ${value} }`;
    expect(patch('x { a = 1 }\n', tree('1'), tree('data.d.me.id'))).toBe(
      lines('x { a = data.d.me.id }', '', 'data "d" "me" {}'),
    );
  });

  test("that the text already has aren't added twice", () => {
    const own = 'variable "v" { default = 1 }\n';
    expect(patch(own, '', 'variable "v" { type = string }')).toBe(own);
  });

  test('of locals count as one', () => {
    const two = 'locals { a = 1 }\nlocals { b = 1 }\n';
    expect(patch(two, 'locals {\na = 1\nb = 1\n}', 'locals {\na = 1\nb = 2\n}')).toBe(
      two.replace('b = 1', 'b = 2'),
    );
  });
});

describe('raw HCL', () => {
  const raw = (source) => [{ type: 'raw', source, field: ['extra'] }];
  const text = lines('a {}', '', '# mine', 'b {}', '', 'c {}');

  test('is replaced where it stands', () => {
    expect(patch(text, raw('# mine\nb {}\n'), raw('z {}'))).toBe(lines('a {}', '', 'z {}', '', 'c {}'));
  });

  test('is gathered from several places only when it changes', () => {
    expect(patch(text, raw('a {}\nc {}'), raw('a {}\nc {}'))).toBe(text);
    expect(patch(text, raw('a {}\nc {}'), raw('a {}\nz {}'))).toBe(
      lines('a {}', 'z {}', '', '# mine', 'b {}'),
    );
  });

  test('comes and goes', () => {
    expect(patch('a {}\n', [], raw('z {}'))).toBe(lines('a {}', '', 'z {}'));
    expect(patch(lines('a {}', '', 'z {}'), raw('z {}'), [])).toBe('a {}\n');
  });
});

describe('files', () => {
  const texts = (result) =>
    Object.fromEntries(Object.entries(result).map(([path, { text }]) => [path, text]));
  const x = (n) => block('x', [], [attribute('n', n)]);

  test('a block is found in any file, and a new file is written whole', () => {
    const module = { 'other.tf': 'x { n = 1 }', 'broken.tf': '{', 'empty.tf': '' };
    const result = patchModule(module, [file([x(1)])], [file([x(2)]), file([block('y', [], [])], 'new.tf')]);
    expect(texts(result)).toEqual({ ...module, 'other.tf': 'x { n = 2 }', 'new.tf': 'y {}\n' });
  });

  test('a file follows its new name, and goes once it is empty', () => {
    const module = { 'main.tf': 'x { n = 1 }\n' };
    expect(texts(patchModule(module, [file([x(1)])], [file([x(1)], 'b.tf')]))).toEqual({
      'b.tf': module['main.tf'],
    });
    expect(patchModule(module, [file([x(1)])], [])).toEqual({});
  });
});

test('spans show each field in the patched text, whether or not it changed', () => {
  const tree = (name, hosts, extra?) => [
    {
      ...block(
        'm',
        [name],
        [
          attribute('longer', extra, ['extra']),
          attribute('hosts', tuple(hosts, ['hosts'])),
          attribute('v', call('f', object({ k: expr('x') })), ['v']),
        ],
      ),
      labelField: ['name'],
    },
  ];
  const text = lines('# top', 'm "a" {', '  hosts = ["x", "y"]', '  v     = f({ k = x })', '}');
  const shown = ({ text, spans }) =>
    Object.fromEntries(spans.map(({ path, from, to }) => [path.join('.'), text.slice(from, to)]));
  const before = tree('a', ['x', 'y']);
  expect(shown(patched(text, before, before))).toEqual({
    name: '"a"',
    'hosts.0': '"x"',
    'hosts.1': '"y"',
    v: 'v     = f({ k = x })',
  });
  expect(shown(patched(text, before, tree('new', ['y', 'added', 'x'], 1)))).toEqual({
    name: '"new"',
    extra: 'longer = 1',
    'hosts.0': '"y"',
    'hosts.1': '"added"',
    'hosts.2': '"x"',
    v: 'v      = f({ k = x })',
  });
});

describe('a value that gains or loses lines', () => {
  const joined = lines('x {', '  a    = 1', '  list = var.b', '  cc   = 2', '}');
  const parted = lines('x {', '  a = 1', '  list = {', '    k = 1', '  }', '  cc = 2', '}');

  test('leaves its neighbours aligned as fmt would', () => {
    expect(patch(joined, joined, parted)).toBe(parted);
    expect(patch(parted, parted, joined)).toBe(joined);
  });

  test("leaves them alone where they weren't aligned", () => {
    const loose = (text) => text.replace(/cc +=/, 'cc=');
    expect(patch(loose(joined), joined, parted)).toContain('  a    = 1\n');
  });
});

describe('the comment above a removed block', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => `${name} "x" {}`);

  test.each([
    ['goes with it', [a, '', '# About b,', '// twice.', b, '', '# About c.', c], [a, '', '# About c.', c]],
    ['goes with it at the end', [a, c, '', '# About b.', b], [a, c]],
    ['stays where it heads the file', ['# Licence.', b, '', a, c], ['# Licence.', '', a, c]],
    ['stays where it heads a run', [a, '', '# Others.', b, c], [a, '', '# Others.', c]],
    ['stays where it stands apart', [a, '', '# Others.', '', b, '', c], [a, '', '# Others.', '', c]],
  ])('%s', (_, text, expected) => {
    expect(patch(lines(...text), lines(a, b, c), lines(a, c))).toBe(lines(...expected));
  });
});

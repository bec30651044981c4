import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hostileText } from '../hcl/testing/arbitraries.ts';
import { evaluateExpression, freeVariables, renderTemplate } from './render.ts';
import { sampleVariables, template } from './testing/arbitraries.ts';

const render = (source, samples?) => renderTemplate(source, sampleVariables, samples);
const problemsOf = (source, samples?) =>
  render(source, samples).problems.map(({ code, line, column, expression }) => [
    code,
    `${line}:${column}`,
    expression,
  ]);

test.each([
  ['${name} $${HOME} %%{code} $(id) $$ "\\n"', 'core ${HOME} %{code} $(id) $$ "\\n"'],
  ['%{ for key in keys ~}\n  - ${key}\n%{ endfor ~}\n', '  - ssh-ed25519 AAAA\n  - b\n'],
  ['%{ for name, node in nodes }${name}=${node.ip} %{ endfor }${name}', 'a=10.0.0.1 b=10.0.0.2 core'],
  ['%{ if count > 3 }many%{ else }few%{ endif }', 'few'],
  ['a\n  ${~ name ~}  \n  b', 'a\ncore  b'],
  ['  ${indent(2, script)}', '  one\n    two\n  '],
  ['\ufeff${name}\r\n', 'core\r\n'],
])('renders %j', (source, text) => expect(render(source).text).toBe(text));

test('0.11 has `$$` for a dollar sign, no directives, and whole-number division', () => {
  expect(renderTemplate('$$x %{y} ${n / 2}', { n: '7' }, {}, '0.11').text).toBe('$x %{y} 3');
});

test.each([
  ['jsonencode({ b = "<", a = [1.50, null] })', '{"a":[1.5,null],"b":"\\u003c"}'],
  ['yamlencode({ a = ["x\\ny"] })', '"a":\n- |-\n  x\n  y\n'],
  ['formatlist("%s-%02d", "node", range(2))', ['node-00', 'node-01']],
  ['replace("k=v", "/(.)=(.)/", "$2$1")', 'vk'],
  ['cidrhost(cidrsubnet("10.0.0.0/16", 8, 2), -2)', '10.0.2.254'],
  ['base64decode(base64encode("é"))', 'é'],
  ['values(nodes)[*].ip', ['10.0.0.1', '10.0.0.2']],
  ['on ? 1 : "a"', '1'],
  ['try(nodes.c.ip, "none")', 'none'],
])('evaluates %s', (source, value) =>
  expect(evaluateExpression(source, sampleVariables).value).toEqual(value),
);

test('lists the variables that a template needs', () => {
  expect(freeVariables('${a.b} %{ for x in xs }${x}${f(a, c)}%{ endfor } $${d}')).toEqual(['a', 'xs', 'c']);
});

describe("what we can't evaluate", () => {
  test.each([
    ['${var.disks[0].size}', 'template-variable', 'var.disks[0].size'],
    ['${upper(file("a"))}', 'template-function', 'file("a")'],
    ['${try(uuid(), "fallback")}', 'template-function', 'uuid()'],
    ['${1 / 3}', 'template-function', '1 / 3'],
    ['%{ if off }${unused}%{ endif }', 'template-variable', 'unused'],
    ['${constructor}', 'template-variable', 'constructor'],
  ])('%s asks for a sample, which fixes it', (source, code, expression) => {
    expect(render(source)).toMatchObject({ text: undefined, problems: [{ code, expression }] });
    expect(render(source, { [expression]: 'S' }).text).toBe(source.includes('off') ? '' : 'S');
  });

  test('is reported all at once, and once each', () => {
    expect(problemsOf('%{ for k in keys }${a}%{ endfor }\n${b} ${a}')).toEqual([
      ['template-variable', '1:21', 'a'],
      ['template-variable', '2:3', 'b'],
    ]);
  });

  test("a sample doesn't override what we can evaluate", () => {
    expect(render('${upper(name)}', { 'upper(name)': 'sample' }).text).toBe('CORE');
  });
});

test.each([
  ['a\n${U:-x}', 'template-syntax', '2:4'],
  ['curl -w %{http_code}', 'template-syntax', '1:9'],
  ['a\n%{ if on }', 'template-syntax', '2:1'],
  ['%{ endfor }', 'template-syntax', '1:1'],
  ['a ${keys}', 'template-value', '1:5'],
  ['${upper(nodes.c)}', 'template-value', '1:9'],
])('refuses %j', (source, code, position) =>
  expect(problemsOf(source)).toEqual([[code, position, undefined]]),
);

const doubled = (times, step) =>
  Array.from({ length: times }).reduce((inner) => `[for x in [${inner}] : ${step}][0]`, '"ab"');

test.each([
  ['loops', `${'%{ for x in range(1000) }'.repeat(4)}${'%{ endfor }'.repeat(4)}`],
  [
    'loops of errors',
    `${'%{ for x in range(1000) }'.repeat(3)}\${can(x.y)}\${x.y}${'%{ endfor }'.repeat(3)}`,
  ],
  [
    'loops of lookups',
    `${'%{ for x in range(1000) }'.repeat(3)}\${replace(name, "/c/", "")}${'%{ endfor }'.repeat(3)}`,
  ],
  ['doubled text', `\${${doubled(40, '"${x}${x}"')}}`],
  ['doubled lists', `\${jsonencode(${doubled(40, '[x, x]')})}`],
  ['padding', '${format("%999999999s", 1)}'],
  ['indentation', '${indent(9999999, format("%s%s", script, script))}'],
])('refuses endless %s', (_, source) => {
  expect(render(source).problems.map(({ code }) => code)).toContain('template-limit');
});

test('a pattern that would backtrack for ever is answered', () => {
  expect(render(`\${can(regex("(a+)+$", "${'a'.repeat(60)}!"))}`).text).toBe('false');
});

test('every character of the output leads back to what wrote it', () => {
  fc.assert(
    fc.property(template, (source) => {
      const { text = '', insertions, sourceOffset } = render(source);
      const traced = text.split('').map((_, offset) => {
        const insertion = insertions.find(({ from, to }) => from <= offset && offset < to);
        if (insertion?.source.from !== sourceOffset(offset)) return source[sourceOffset(offset)];
        return insertion.value[offset - insertion.from];
      });
      expect(traced.join('')).toBe(text);
    }),
    { seed: 4, numRuns: 300 },
  );
});

test('a damaged template gives either text or problems', () => {
  fc.assert(
    fc.property(template, fc.nat(200), hostileText, (whole, at, damage) => {
      const { text, problems } = render(whole.slice(0, at) + damage + whole.slice(at + 2));
      expect(problems.length === 0).toBe(text !== undefined);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

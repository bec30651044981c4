import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatExpression } from '../src/formats/hcl/format.ts';
import { byField } from '../src/formats/hcl/patch/lineage.ts';
import { patchHcl } from '../src/formats/hcl/patch.ts';
import { quote } from '../src/formats/hcl/strings.ts';
import { hclFile, hostileLines, hostileText } from '../src/formats/hcl/testing/arbitraries.ts';
import { readTree } from '../src/formats/hcl/testing/trees.ts';
import { attribute, block, call, expr, object, tuple } from '../src/formats/hcl/tree.ts';
import { writeHcl } from '../src/formats/hcl/write.ts';
import { sameField } from '../src/formats/path.ts';
import { functions } from '../src/formats/template/functions/table.ts';
import { evaluateExpression, renderTemplate } from '../src/formats/template/render.ts';
import { sampleVariables, template } from '../src/formats/template/testing/arbitraries.ts';
import { sampleExpressions } from '../src/formats/template/testing/expressions.ts';
import { evaluate, formatProblems } from './support/tofu.ts';

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 2016, numRuns });
const numbered = (texts, ending) =>
  Object.fromEntries(texts.map((text, index) => [`${index}${ending}`, text]));

/** The cases on which we differ from OpenTofu, so that a failure shows only those. */
function disagreements(cases, ours, theirs) {
  expect(theirs).toHaveLength(cases.length);
  return cases
    .map((input, index) => ({ input, ours: ours[index], theirs: theirs[index] }))
    .filter((row) => JSON.stringify(row.ours) !== JSON.stringify(row.theirs));
}

function readBack(values) {
  const { text } = writeHcl([block('locals', [], [attribute('values', tuple(values))])], 'current');
  return evaluate(['local.values'], { 'main.tf': text })[0];
}

describe('the writer', () => {
  test('OpenTofu reads strings and heredocs back unchanged', () => {
    const texts = sample(hostileLines, 4000);
    expect(disagreements(texts, texts, readBack(texts))).toEqual([]);
  });

  test('and text around an inserted expression', () => {
    const pairs = sample(fc.tuple(hostileText, hostileLines), 2000);
    const values = pairs.map(([a, b]) => ({ parts: [a, expr('1 + 1'), b] }));
    const texts = pairs.map(([a, b]) => `${a}2${b}`);
    expect(disagreements(pairs, texts, readBack(values).map(String))).toEqual([]);
  });

  test('and keys, and text inside calls', () => {
    const texts = sample(hostileLines, 500);
    const values = texts.map((text) =>
      call('merge', object({ [text]: call('join', text, tuple(['', ''])) })),
    );
    expect(readBack(values)).toEqual(texts.map((text) => ({ [text]: text })));
  });

  test("and a variable's default, where functions aren't allowed", () => {
    const { text } = writeHcl([block('variable', ['x'], [attribute('default', 'one\ntwo')])], 'current');
    expect(evaluate(['var.x'], { 'main.tf': text })).toEqual(['one\ntwo']);
  });

  test('tofu fmt leaves random trees alone', () => {
    const texts = sample(hclFile, 300).map((body) => writeHcl(body, 'current').text);
    expect(formatProblems(numbered(texts, '.tf'))).toBe('');
  });

  test('and carelessly typed expressions', () => {
    const typed = [
      ...sampleExpressions.map((source) => source.replace(/ ?([,=:?+*]) /g, '$1')),
      '"${ var.x }"',
      'var.a\n? 1\n: - 2',
      'merge( {\na=1\nlong=[\n1,2]\n} , {\n  b=2\n})',
      '[for x in[1]:x] # why',
      'provider::a::b (1)',
    ];
    const texts = typed.map((source) => `value = ${formatExpression(source, '').text}\n`);
    expect(formatProblems(numbered(texts, '.tf'))).toBe('');
  });
});

test('tofu fmt leaves a tidy file alone after attributes and blocks come and go', () => {
  const file = (body) => [{ path: 'main.tf', syntax: 'current', body }];
  const thinned = (items, drops) =>
    items
      .filter(() => drops.pop() !== 0)
      .map((item) => (item.body ? { ...item, body: thinned(item.body, drops) } : item));
  const texts = sample(fc.tuple(hclFile, fc.array(fc.nat(3), { minLength: 30 })), 150).flatMap(
    ([whole, drops]) => {
      const part = thinned(whole, drops);
      return [
        [whole, part],
        [part, whole],
      ].map(([before, after]) => {
        const { text } = writeHcl(before, 'current');
        return (
          patchHcl({ 'main.tf': text }, file(before), file(after), byField(sameField))['main.tf']?.text ?? ''
        );
      });
    },
  );
  expect(formatProblems(numbered(texts, '.tf'))).toBe('');
});

test('the parser reads heredocs as OpenTofu does', () => {
  const line = fc.constantFrom(
    'a',
    '  b',
    '    c',
    '\td',
    '',
    ' ',
    '      ',
    '  $${x}',
    '   $',
    '\u00a0e',
    '  EOT2',
    '  f\r',
  );
  const heredocs = sample(
    fc.tuple(fc.constantFrom('<<', '<<-'), fc.array(line), fc.constantFrom('', '  ')),
    1000,
  ).map(([opener, lines, indent]) => [`${opener}EOT`, ...lines, `${indent}EOT`].join('\n'));
  const ours = heredocs.map((heredoc) => readTree(`value = ${heredoc}\n`, 'current')[0].value);
  expect(disagreements(heredocs, ours, evaluate(heredocs))).toEqual([]);
});

describe('templates', () => {
  test('templatefile gives our text, and refuses what we refuse', () => {
    // A template of one interpolation would give that value's own type.
    const templates = sample(template, 3000).map((body) => `.${body}`);
    const calls = templates.map((_, index) => `try(templatefile("${index}.tftpl", local.variables), null)`);
    const files = {
      ...numbered(templates, '.tftpl'),
      'main.tf': `locals {\nvariables = ${JSON.stringify(sampleVariables)}\n}`,
    };
    const ours = templates.map((source) => renderTemplate(source, sampleVariables).text ?? null);
    expect(disagreements(templates, ours, evaluate(calls, files))).toEqual([]);
    expect(ours.filter((text) => text !== null).length).toBeGreaterThan(2500);
  });

  /** Compared as JSON text, with `null` for an error. */
  function compare(expressions) {
    const encoded = expressions.map((source) => `try(jsonencode(${source}), null)`);
    const ours = encoded
      .map((source) => evaluateExpression(source))
      .map(({ value, problems }) => problems[0] ?? value);
    return disagreements(expressions, ours, evaluate(encoded));
  }

  test('operators and functions give the same values and the same errors', () => {
    expect(Object.keys(functions).filter((name) => !sampleExpressions.join().match(`\\b${name}\\(`))).toEqual(
      [],
    );
    expect(compare(sampleExpressions)).toEqual([]);
  });

  test('jsonencode and yamlencode agree on random values', () => {
    const words = fc.array(fc.constantFrom('word', 'a-longer-word', '', 'é', '"'), {
      maxLength: 40,
      size: 'max',
    });
    const text = fc
      .oneof(
        hostileLines.filter((lines) => !/[\u2028\ufeff]/.test(lines)),
        words.map((all) => all.join(' ')),
      )
      .map((one) => quote(one));
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(text, text, fc.constantFrom('1', '-0.5', 'true', 'null')),
        fc.array(tie('value'), { maxLength: 3 }).map((items) => `[${items.join(', ')}]`),
        fc
          .array(fc.tuple(fc.constantFrom('a', 'B', '"1"', '"é x"'), tie('value')), { maxLength: 3 })
          .map((entries) => `{ ${entries.map((entry) => entry.join(' = ')).join(', ')} }`),
      ),
    }));
    expect(compare(sample(value, 1500).map((source) => `[${source}, yamlencode(${source})]`))).toEqual([]);
  });
});

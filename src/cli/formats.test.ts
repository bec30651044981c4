import { expect, test, vi } from 'vitest';
import { formats } from './formats.ts';

vi.mock('./repository.ts', () => ({ repositoryOf: () => '.' }));

const diagnostics = [
  {
    severity: 'advice',
    code: 'a-rule',
    effect: 'unit-fails',
    message: '100%\n::stop',
    file: 'a b,c.bu',
    line: 3,
    column: 5,
  },
  { severity: 'error', code: 'unreadable', message: 'No such file.' },
];

test('annotations keep a message on one line', () => {
  expect(formats.github(diagnostics)).toBe(
    '::notice file=a b%2Cc.bu,line=3,col=5,title=a-rule::100%25%0A::stop\n::error title=unreadable::No such file.\n',
  );
});

test('SARIF has a place for each result, and describes the rules that it uses', () => {
  const rules = [
    { code: 'a-rule', summary: 'A mistake.' },
    { code: 'unused', summary: '' },
  ];
  const [{ tool, results }] = JSON.parse(formats.sarif(diagnostics, rules)).runs;
  expect(tool.driver.rules).toEqual([
    { id: 'a-rule', shortDescription: { text: 'A mistake.' } },
    { id: 'unreadable' },
  ]);
  expect(results.map(({ level, locations }) => [level, locations[0].physicalLocation])).toEqual([
    ['note', { artifactLocation: { uri: 'a%20b%2Cc.bu' }, region: { startLine: 3, startColumn: 5 } }],
    ['error', { artifactLocation: { uri: '.' }, region: { startLine: 1 } }],
  ]);
});

test('what a SARIF message quotes is neither an argument nor a link', () => {
  const message = '${a} {0} [b](https://example.com) [c]';
  const [{ results }] = JSON.parse(formats.sarif([{ severity: 'error', code: 'a', message }], [])).runs;
  expect(results[0].message).toEqual({ text: '${{a}} {{0}} [b\\](https://example.com) [c]' });
});

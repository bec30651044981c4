import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { clashesOf, mergedText, mergeText } from './merge-text.ts';

const base = `files:
  - path: /a
    mode: 0644
    user: core
  - path: /b
    mode: 0600
`;

function merged(base, ours, theirs) {
  const merge = mergeText(base, ours, theirs);
  return clashesOf(merge).length > 0 ? clashesOf(merge) : mergedText(merge);
}

test.each([
  ['lines apart', ['/a', '/x'], ['0600', '0400']],
  ['new values on neighbouring lines', ['0644', '0755'], ['core', 'root']],
  ['a new value above a new line', ['0644', '0755'], ['    user', '    overwrite: true\n    user']],
  ['a new value above a removed line', ['0644', '0755'], ['    user: core\n', '']],
  ['a new value and a lost last newline', ['0600', '0400'], [/\n$/, '']],
])('merges %s', (_, ours, theirs) => {
  const both = base.replace(...ours).replace(...theirs);
  expect(merged(base, base.replace(...ours), base.replace(...theirs))).toBe(both);
  expect(merged(base, base.replace(...theirs), base.replace(...ours))).toBe(both);
});

test('two values for one line clash there, and the rest still merges', () => {
  const ours = `# ours\n${base.replace('0644', '0755')}`;
  const merge = mergeText(base, ours, base.replace('0644', '0700').replace('core', 'root'));
  expect(clashesOf(merge)).toEqual([{ line: 4, ours: ['    mode: 0755'], theirs: ['    mode: 0700'] }]);
  expect(mergedText(merge)).toBe(ours.replace('core', 'root'));
});

test('a key added to an entry that the other side removed does not join another entry', () => {
  const removed = base.replace('  - path: /b\n    mode: 0600\n', '');
  expect(merged(base, `${base}    user: root\n`, removed)).toHaveLength(1);
});

test('two additions at one place clash, unless they are the same', () => {
  expect(merged(base, `${base}a: 1\n`, `${base}b: 2\n`)).toEqual([
    { line: 7, ours: ['a: 1'], theirs: ['b: 2'] },
  ]);
  expect(merged(base, `${base}a: 1\n`, `# c\n${base}a: 1\n`)).toBe(`# c\n${base}a: 1\n`);
});

test('new line ends and a byte order mark merge with an edit', () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const edited = base.replace('files', 'links');
  expect(merged(base, edited, windows(base))).toBe(windows(edited));
  expect(merged(windows(base), windows(edited), base)).toBe(edited);
});

test('mixed line ends stay as they are', () => {
  expect(merged('a\r\nb\nc\r\n', 'A\r\nb\nc\r\n', 'a\r\nb\nC\r\n')).toBe('A\r\nb\nC\r\n');
});

test('a rewritten file is one clash', () => {
  const lines = (word) => Array.from({ length: 1500 }, (_, at) => word + at).join('\n');
  expect(merged(lines('a'), `${lines('a')}!`, lines('b'))).toHaveLength(1);
});

const numbered = Array.from({ length: 12 }, (_, at) => `key${at}: 0`);
const editOf = (side) =>
  fc.array(fc.nat(15), { minLength: 12, maxLength: 12 }).map((rolls) =>
    numbered
      .flatMap((line, at) => [[], [`key${at}: ${side}`], [line, `${side}${at}: 0`]][rolls[at]] ?? [line])
      .map((line) => `${line}\n`)
      .join(''),
  );
const numberedText = `${numbered.join('\n')}\n`;

test('no line that a side wrote is lost', () => {
  fc.assert(
    fc.property(editOf('ours'), editOf('theirs'), (ours, theirs) => {
      const kept = mergedText(mergeText(numberedText, ours, theirs), (clash) => [
        ...clash.ours,
        ...clash.theirs,
      ]);
      const written = `${ours}${theirs}`.split('\n').filter((line) => !numbered.includes(line));
      expect(kept.split('\n')).toEqual(expect.arrayContaining(written));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('whatever git merges comes out as git has it', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'kindling-merge-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  let compared = 0;
  for (const [ours, theirs] of fc.sample(fc.tuple(editOf('ours'), editOf('theirs')), {
    seed: 2,
    numRuns: 100,
  })) {
    for (const [name, text] of Object.entries({ ours, theirs, base: numberedText }))
      writeFileSync(join(cwd, name), text);
    const git = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], { cwd, encoding: 'utf8' });
    if (git.status !== 0) continue;
    expect(merged(numberedText, ours, theirs)).toBe(git.stdout);
    compared++;
  }
  expect(compared).toBeGreaterThan(10);
});

import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from './testing/temp-folder.ts';
import { writeAtomically } from './write.ts';

const modeOf = (path) => statSync(path).mode & 0o777;

test('a file keeps its mode, unless one is given, and nothing is left beside it', async () => {
  const folder = tempFolder({ 'a.tfvars': 'old' });
  const path = join(folder, 'a.tfvars');
  chmodSync(path, 0o660);
  await writeAtomically(path, 'new');
  expect([readFileSync(path, 'utf8'), modeOf(path)]).toEqual(['new', 0o660]);
  await writeAtomically(path, 'newer', { mode: 0o755 });
  expect(modeOf(path)).toBe(0o755);
  expect(readdirSync(folder)).toEqual(['a.tfvars']);
});

test('a link stays a link, also one to a file that is not there yet', async () => {
  const folder = tempFolder({ real: 'old' });
  for (const [link, target] of [
    ['link', 'real'],
    ['dangling', 'new/file'],
  ]) {
    symlinkSync(target, join(folder, link));
    await writeAtomically(join(folder, link), 'text');
    expect(lstatSync(join(folder, link)).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(folder, target), 'utf8')).toBe('text');
  }
});

test('a refusal names the file and the reason', async () => {
  const folder = tempFolder({ locked: 'old', 'dir/a': '' });
  chmodSync(join(folder, 'locked'), 0o444);
  for (const [name, why] of [
    ['locked', 'it is read-only'],
    ['dir', 'it is a folder'],
    ['dir/a/b', 'not a directory'],
  ]) {
    const path = join(folder, name);
    await expect(writeAtomically(path, 'new')).rejects.toThrow(`${path}: not written: ${why}.`);
  }
  expect(readFileSync(join(folder, 'locked'), 'utf8')).toBe('old');
});

test('a write that must stay in a folder follows no link out of it, or into .git', async () => {
  const top = tempFolder({ 'repo/.git/config': 'git', 'other/a': 'theirs' });
  const inside = join(top, 'repo');
  symlinkSync('../other', join(inside, 'out'));
  symlinkSync('../other/missing', join(inside, 'dangling'));
  symlinkSync('.git/config', join(inside, 'a.bu'));
  for (const path of ['out/a', 'out/new/b', 'dangling', '../other/a', 'a.bu', '.GIT/x', 'x.tfstate'])
    await expect(writeAtomically(join(inside, path), 'new', { inside })).rejects.toThrow('not written');
  expect(readdirSync(join(top, 'other'))).toEqual(['a']);
  await writeAtomically(join(inside, 'new/a.bu'), 'new', { inside });
  expect(readFileSync(join(inside, 'new/a.bu'), 'utf8')).toBe('new');
});

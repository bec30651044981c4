import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scanFolder } from '../project/folder/scan.ts';
import { diskSource } from './source.ts';
import { tempFolder } from './testing/temp-folder.ts';

const config = 'variant: fcos\nversion: 1.5.0\n';

test('links are followed inside the folder; each config that is not read gets its reason', async () => {
  const top = tempFolder({ 'repo/a.bu': config, 'repo/.git/config': config, 'other/b.bu': config });
  const repo = join(top, 'repo');
  chmodSync(join(repo, 'a.bu'), 0o600);
  const links = {
    'in.bu': 'a.bu',
    'out.bu': '../other/b.bu',
    'git.bu': '.git/config',
    'gone.bu': 'nothing',
    'loop.bu': 'loop.bu',
    elsewhere: '../other',
    again: '.',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(repo, link));
  execFileSync('mkfifo', [join(repo, 'pipe.bu')]);

  const { files, unread } = await scanFolder(diskSource(repo));
  expect(files.map(({ path, mode }) => [path, mode])).toEqual([
    ['a.bu', 0o600],
    ['in.bu', 0o600],
  ]);
  expect(Object.fromEntries(unread.map(({ file, message }) => [file, message]))).toEqual({
    'out.bu': expect.stringContaining('leads out of the folder'),
    'git.bu': expect.stringContaining('belongs to Git'),
    'gone.bu': expect.stringContaining('no such file'),
    'loop.bu': expect.stringContaining('too many symbolic links'),
    'pipe.bu': expect.stringContaining("isn't a regular file"),
  });
});

test('a local file behind a link that leads out is not read', async () => {
  const names = `${config}storage:\n  trees:\n    - local: out\n`;
  const top = tempFolder({ 'repo/a.bu': names, 'other/secret': 'x' });
  symlinkSync('../other', join(top, 'repo/out'));
  const { files, unread } = await scanFolder(diskSource(join(top, 'repo')));
  expect(files.map(({ path }) => path)).toEqual(['a.bu']);
  expect(unread.map(({ file }) => file)).toEqual(['out/']);
});

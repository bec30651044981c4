import { expect, test } from 'vitest';
import { changesOf, Workbench, withFiles } from '../testing/workbench.ts';

test('encryption goes between a partition and its filesystem, and comes out again', () => {
  const bench = Workbench.empty('fcos').add('disks', 'Data disk').set('disks', { size: '1.5 GiB' });
  const plain = bench.source();
  expect(plain).toContain('size_mib: 1536');
  expect(bench.set('disks', { encryption: 'tpm2' }).lines('disks')).toEqual([
    '/var/mnt/data: xfs · 1.5 GiB · on /dev/sdb · encrypted',
  ]);
  expect(bench.problems).toEqual([]);
  expect(bench.set('disks', { encryption: undefined }).source()).toBe(plain);
  expect(() => bench.set('disks', { size: '20' })).toThrow('Enter a size');
});

test('swap goes before a /var that fills the boot disk', () => {
  const bench = Workbench.empty('fcos').add('disks', 'Separate /var').add('disks', 'Swap partition');
  expect(bench.resource.values.config.storage.disks[0].partitions.map(({ label }) => label)).toEqual([
    'root',
    'swap',
    'var',
  ]);
  expect(bench.problems).toEqual([]);
  expect(changesOf(bench, () => bench.set('disks', { rootSize: '16G' }))).toEqual([
    '- size_mib: 10240',
    '+ size_mib: 16384',
  ]);
});

test('a mount unit’s name follows its path', () => {
  const bench = withFiles('flatcar', {
    '/etc/systemd/system/mnt.mount': '[Mount]\nWhat=nas:/a\nWhere=/mnt\n',
  });
  expect(bench.set('disks', { path: '/mnt/my-nas' }).file('mnt-my\\x2dnas.mount')).toContain(
    'Where=/mnt/my-nas\n',
  );
});

import { expect, test } from 'vitest';
import { changesOf, Workbench, withFiles } from './testing/workbench.ts';

test('arguments part at spaces, but not in quotes', () => {
  const bench = Workbench.empty('fcos').set('kernel', { added: 'console=ttyS0,115200 dyndbg="file a +p"' });
  expect(bench.resource.values.config.kernel_arguments.should_exist).toEqual([
    'console=ttyS0,115200',
    'dyndbg="file a +p"',
  ]);
});

test('a sysctl changes in its own file', () => {
  const bench = withFiles('fcos', {
    '/etc/sysctl.d/a.conf': 'a.b = 1\n',
    '/etc/sysctl.d/b.conf': '# Why.\nc.d = 1 2\ne.f = 3\n',
  });
  const rows = bench.values('kernel').sysctls1;
  expect(rows[0]).toEqual({ key: 'c.d', value: '1 2' });
  expect(
    changesOf(bench, () => bench.set('kernel', { sysctls1: rows.with(1, { key: 'e.f', value: '4' }) })),
  ).toEqual(['- e.f = 3', '+ e.f=4']);
  expect(() => bench.set('kernel', { sysctls: [{ key: 'a.b', value: '1\nx.y=2' }] })).toThrow('line break');
});

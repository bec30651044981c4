import { expect, test } from 'vitest';
import { changesOf, Workbench, withFiles } from './testing/workbench.ts';

test.each([
  ['fcos', 'chrony.conf', 'server a.example iburst\nserver 192.0.2.1 iburst\n'],
  ['flatcar', '10-servers.conf', '[Time]\nNTP=a.example 192.0.2.1\n'],
])('%s: files come with their values, and go with them', (system, file, text) => {
  const values = { hostname: 'nas', zone: 'Europe/Berlin', servers: 'a.example, 192.0.2.1' };
  const bench = Workbench.empty(system).set('identity', values);
  expect(bench.file(file)).toContain(text);
  expect([bench.values('identity'), bench.problems]).toEqual([values, []]);
  bench.set('identity', { hostname: undefined, zone: undefined, servers: undefined });
  expect(bench.source()).toBe(Workbench.empty(system).source());
});

test('a time server keeps its options', () => {
  const bench = withFiles('fcos', { '/etc/chrony.conf': 'pool a.example nts\nrtcsync\n' });
  expect(changesOf(bench, () => bench.set('identity', { servers: 'b.example' }))).toEqual([
    '- pool a.example nts',
    '+ pool b.example nts',
  ]);
});

test('wrong values are errors at their fields', () => {
  const bench = Workbench.empty('fcos').set('identity', { hostname: 'my_host', zone: 'Berlin' });
  expect(bench.errors('identity')).toEqual(['hostname', 'zone']);
});

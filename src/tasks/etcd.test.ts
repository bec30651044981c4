import { expect, test } from 'vitest';
import { changesOf, Workbench, withFiles } from './testing/workbench.ts';

test.each(['fcos', 'flatcar'])('%s: the URLs follow the name and the address', (system) => {
  const bench = Workbench.empty(system)
    .add('etcd', 'etcd member')
    .set('etcd', { name: 'a', address: '10.0.0.1' });
  expect(bench.values('etcd')).toMatchObject({
    cluster: 'a=http://10.0.0.1:2380',
    listenClients: 'http://10.0.0.1:2379, http://127.0.0.1:2379',
  });
  expect(bench.problems).toEqual([]);
});

test('a flag is changed as a flag', () => {
  const dropin =
    '[Service]\nExecStart=\nExecStart=/usr/lib/coreos/etcd-wrapper $ETCD_OPTS \\\n  --name="a" \\\n  --debug\n';
  const bench = withFiles('flatcar', { '/etc/systemd/system/etcd-member.service.d/a.conf': dropin });
  bench.change((config) => config.setUnit('etcd-member.service', 'enabled', true));
  expect(changesOf(bench, () => bench.set('etcd', { name: 'b' }))).toEqual([
    '- --name="a" \\',
    '+ --name=b \\',
  ]);
});

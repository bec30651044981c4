import { describe, expect, test } from 'vitest';
import { changesOf, Workbench, withFiles } from '../testing/workbench.ts';

describe.each(['fcos', 'flatcar'])('on %s', (system) => {
  test('a VLAN on a bond keeps its references through a rename', () => {
    const bench = Workbench.empty(system).add('network', 'Bond').set('network', { members: 'eno1, eno2' });
    bench.add('network', 'VLAN').set('network', { vlanId: '20' }, 1).set('network', { name: 'up0' });
    expect(bench.lines('network')).toEqual(['up0: bond eno1 eno2 · DHCP', 'vlan10: VLAN 20 · DHCP']);
    expect([bench.values('network', 1).parent, bench.problems]).toEqual(['up0', []]);
    expect(bench.set('network', { members: 'eno3' }).source()).not.toMatch(/eno[12]/);
  });

  test('a second interface, bond or VLAN is the next of its series', () => {
    const bench = Workbench.empty(system);
    for (const label of ['DHCP', 'DHCP', 'VLAN', 'VLAN', 'Bond', 'Bond']) bench.add('network', label);
    expect(bench.lines('network').map((line) => line.replace(/ ?·? DHCP/, ''))).toEqual([
      ...(system === 'fcos' ? ['enp1s0:', 'enp2s0:'] : ['eth0:', 'eth1:']),
      'vlan10: VLAN 10',
      'vlan11: VLAN 11',
      'bond0: bond',
      'bond1: bond',
    ]);
  });

  test('wrong addresses are errors at their fields', () => {
    const bench = Workbench.empty(system).add('network', 'Static address');
    bench.set('network', { addresses: '192.168.1.10', gateway: '192.168.1.256', dns: '1.1.1.1, one' });
    expect(bench.errors('network')).toEqual(['addresses', 'gateway', 'dns']);
    bench.set('network', { addresses: '192.168.1.10/24', gateway: '192.168.1.1', dns: '1.1.1.1, 9.9.9.9' });
    expect([bench.errors('network'), bench.problems]).toEqual([[], []]);
  });
});

test('a gateway after an address’s comma changes there, and DHCP drops both', () => {
  const text =
    '[connection]\nid=lan\ntype=ethernet\ninterface-name=ens2\n[ipv4]\naddress1=10.0.0.5/24,10.0.0.1\ndns=8.8.8.8;\ndns-search=\nmethod=manual\n';
  const bench = withFiles('fcos', { '/etc/NetworkManager/system-connections/lan.nmconnection': text });
  const changes = (values) => changesOf(bench, () => bench.set('network', values));
  expect(changes({ gateway: '10.0.0.2' })).toEqual([
    '- address1=10.0.0.5/24,10.0.0.1',
    '+ address1=10.0.0.5/24,10.0.0.2',
  ]);
  expect(changes({ addresses: '10.0.0.5/24, 10.0.1.5/24' })).toEqual(['+ address2=10.0.1.5/24']);
  expect(changes({ dns: '8.8.8.8 1.1.1.1' })).toEqual(['- dns=8.8.8.8;', '+ dns=8.8.8.8;1.1.1.1;']);
  expect(changes({ search: 'lan' })).toEqual(['- dns-search=', '+ dns-search=lan;']);
  expect(bench.set('network', { method: 'auto' }).source()).not.toContain('10.0.');
});

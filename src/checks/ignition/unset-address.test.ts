import { expect, test } from 'vitest';
import { applyEdits } from '../../formats/diagnostic.ts';
import { cloudConfigUpgrader } from '../../importers/conversions/cloud-config-to-ignition/upgrader.ts';
import { problemsOf, resourceOf } from './testing/cases.ts';

const upgraded = (values) =>
  cloudConfigUpgrader.upgrade({ kind: 'cloud-config', name: 'a', target: 'cloudinit', values }).values;
const found = (values) => problemsOf(resourceOf(values), 'unset-address');
const etcd2 = { 'advertise-client-urls': 'http://$private_ipv4:2379' };

test('an upgrade with no platform leaves a problem, which choosing a cloud lets a fix settle', () => {
  const values = upgraded({ etcd2 });
  expect(found(values)).toMatchObject([{ message: expect.stringContaining('COREOS_CUSTOM_PRIVATE_IPV4') }]);

  const onEc2 = { ...values, cloud: 'ec2' };
  const fixed = applyEdits(onEc2, found(onEc2)[0].fix.edits);
  expect(fixed.config).toEqual(upgraded({ etcd2, cloud: 'ec2' }).config);
  expect(found(fixed)).toEqual([]);
});

test('a file that sets the variable settles it too', () => {
  const write_files = [{ path: '/opt/bin/metadata', content: 'echo COREOS_CUSTOM_PRIVATE_IPV4=10.0.0.1' }];
  expect(found(upgraded({ etcd2, write_files }))).toEqual([]);
});

test('an address that is left in a network unit is a problem on any platform', () => {
  const units = [{ name: '10-eth.network', content: '[Network]\nAddress=$private_ipv4/24\n' }];
  expect(found(upgraded({ units, cloud: 'ec2' }))).toMatchObject([{ effect: 'no-effect' }]);
});

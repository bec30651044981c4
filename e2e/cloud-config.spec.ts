import { expect, test } from './support/studio.ts';

test('fills in a cloud-config, and exports what the pane shows', async ({ studio }) => {
  await studio.startEmpty('cloud-config');
  await studio.field('hostname').fill('no');
  await studio.expectPane('hostname: "no"');

  await studio.unfold('flannel');
  await studio.field('flannel/interface').fill('$private_ipv4');
  await studio.expectPane(/coreos:\n {2}flannel:\n {4}interface: \$private_ipv4/);
  await studio.expectAccessible();

  const files = await studio.exportZip();
  expect(files['cloud-config/cloud-config.yaml']).toBe(
    '#cloud-config\nhostname: "no"\ncoreos:\n  flannel:\n    interface: $private_ipv4\n',
  );
  expect(files['cloud-config/main.tf']).toContain('file("${path.module}/cloud-config.yaml")');
});

test('writes the module call with var!, beside what the module yields', async ({ studio }) => {
  await studio.openPreset('cloud-config-module');
  await studio.unfold('fleet');
  await studio.field('fleet/metadata').fill('ip=$public_ipv4');
  await studio.expectPane('"ip=var!public_ipv4"');

  const files = await studio.exportZip();
  expect(files['cluster/cloud-config.yaml']).toContain("metadata: 'ip=$public_ipv4'");
  expect(files['cluster/units.yml']).toBe('- name: docker.service\n  command: start\n');
});

test('fixes a script that cannot run, and shows it on the machine', async ({ studio }) => {
  const values = {
    cloud: 'ec2',
    write_files: [{ path: '/opt/bin/app', content: '#!/bin/sh\n' }],
    units: [{ name: 'app.service', command: 'start', content: '[Service]\nExecStart=/opt/bin/app\n' }],
  };
  await studio.openProject([{ kind: 'cloud-config', name: 'app', target: 'cloudinit', values }]);
  await studio.problems.getByRole('button', { name: 'Change the mode to 0755' }).click();
  await studio.expectPane('permissions: "0755"');
  await expect(studio.problems).toHaveCount(0);

  await studio.output.getByRole('tab', { name: 'Machine' }).click();
  await expect(studio.output).toContainText('/opt/bin/app');
  await expect(studio.output).toContainText('Amazon EC2');
});

import { expect, test } from './support/studio.ts';

test('a config is filled in, seen on the machine and exported', async ({ studio }) => {
  await studio.openPreset('flatcar-container');
  await studio.form.getByRole('button', { name: 'Add to Files', exact: true }).click();
  await studio.field('config/storage/files/0/path').fill('/etc/motd');
  await studio.field('config/storage/files/0/mode').fill('0600');
  await studio.expectPane('path: /etc/motd');

  await studio.output.getByRole('tab', { name: 'Machine' }).click();
  await expect(studio.output.getByRole('button', { name: /^\/etc\/motd.*0600/ })).toBeVisible();
  await expect(studio.output.getByText('--publish 80:80')).toBeVisible();
  await studio.expectAccessible();
  await studio.output
    .getByRole('region', { name: 'Units' })
    .getByRole('button', { name: /^web.service/ })
    .click();
  await expect(studio.field('config/systemd/units/0/name')).toBeInViewport();

  const files = await studio.exportZip();
  expect(JSON.parse(files['web/config.ign']).storage.files).toEqual([{ path: '/etc/motd', mode: 0o600 }]);
});

test('a row in the nodes table gives for_each and a file of its own', async ({ studio }) => {
  await studio.openPreset('flatcar-etcd');
  await studio.form.getByRole('button', { name: 'Add to Nodes' }).click();
  await studio.field('template/nodes/3/name').fill('etcd4');
  await studio.form.getByLabel('ip of etcd4').pressSequentially('10.0.0.14');
  await studio.showFile('main.tf');
  await studio.expectPane(/etcd4 = \{\s+ip = "10.0.0.14"/);
  await studio.expectPane(/^locals/);

  await studio.output.getByRole('tab', { name: 'Machine' }).click();
  await studio.output.getByLabel('Node').selectOption('etcd4');
  await expect(studio.output.getByText('ETCD_LISTEN_PEER_URLS=http://10.0.0.14:2380')).toBeVisible();
  await studio.expectAccessible();
  expect((await studio.exportZip())['etcd/etcd4.ign']).toContain('ETCD_NAME=etcd4');
});

test('a dropped file is embedded, measured and exported', async ({ studio, page }) => {
  const config = {
    variant: 'fcos',
    version: '1.5.0',
    storage: { files: [{ path: '/opt/blob', contents: { local: 'blob' } }] },
  };
  await studio.openProject([
    { kind: 'ignition', name: 'a', target: 'butane', values: { config, cloud: 'ec2' } },
  ]);
  await expect(studio.problems.filter({ hasText: 'local' })).toHaveCount(1);
  await studio.unfold('Local files');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([crypto.getRandomValues(new Uint8Array(20_000))], 'blob'));
    return transfer;
  });
  await studio.form.getByRole('group', { name: 'Add local files' }).dispatchEvent('drop', { dataTransfer });

  await studio.output.getByRole('tab', { name: 'Machine' }).click();
  await expect(studio.output.getByText('binary, 20,000 bytes')).toBeVisible();
  await expect(studio.output.getByRole('region', { name: 'Size of the user data' })).toContainText(
    'too many',
  );
  expect(await studio.exportZip()).toHaveProperty(['a/files/blob']);
});

test('a config moves between form and text with its contents', async ({ studio }) => {
  await studio.openPreset('fcos-static-address');
  await studio.form.getByRole('button', { name: 'Edit as text' }).click();
  await expect(studio.field('text')).toHaveValue(/address1=192.0.2.10/);
  await studio.field('text').fill('# Mine\nvariant: fcos\nversion: 1.4.0\n');
  await studio.form.getByRole('button', { name: 'Edit as a form' }).click();
  await expect(studio.field('config/version')).toHaveValue('1.4.0');
  await studio.expectPane('# Mine');
});

test('Export says that Butane alone writes no Terraform, and offers the switch', async ({ studio, page }) => {
  await studio.openPreset('fcos-container');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('writes no Terraform');
  await page.getByRole('button', { name: /^Switch to ct 0.14/ }).click();
  await expect(page.getByRole('dialog')).toContainText('main.tf');
  await expect(page.getByRole('dialog')).not.toContainText('writes no Terraform');
});

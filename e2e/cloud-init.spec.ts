import { expect, test } from './support/studio.ts';

test('fills in cloud-init user data, and exports what the pane shows', async ({ studio }) => {
  await studio.openPreset('cloud-init-web');
  await studio.field('hostname').fill('no');
  await studio.expectPane('hostname: "no"');
  await studio.expectAccessible();

  await studio.output.getByRole('tab', { name: 'Machine' }).click();
  await expect(studio.output).toContainText('/var/www/html/index.html');

  const files = await studio.exportZip();
  expect(files['web/cloud-config.yaml']).toMatch(
    /^#cloud-config\n.*\nhostname: "no"\npackages:\n {2}- nginx\n/,
  );
  expect(files['web/cloud-config.yaml']).toContain('runcmd:\n  - systemctl enable --now nginx\n');
});

test('asks whose a cloud-config is, where it could be either', async ({ studio, page }) => {
  await studio.openPreset('cloud-init-web');
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', '#cloud-config\nhostname: a\n');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Read a CoreOS cloud-config');
  await dialog.getByRole('checkbox', { name: /for cloud-init/ }).check();
  await expect(dialog).toContainText('Read a cloud-init config');
  await studio.expectAccessible();
});

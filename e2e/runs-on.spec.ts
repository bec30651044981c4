import { expect, test } from './support/studio.ts';

test('a platform is chosen, its code follows the form, and its disks are offered', async ({
  studio,
  page,
}) => {
  const config = { variant: 'fcos', version: '1.5.0', storage: { disks: [{ device: '/dev/x' }] } };
  await studio.openProject([{ kind: 'ignition', name: 'web', target: 'butane', values: { config } }]);
  await studio.unfold('Runs on');
  const platform = studio.form.getByLabel('Platform', { exact: true });
  await platform.selectOption({ label: 'Hetzner Cloud' });
  await studio.field('runsOn/hetzner/server_type').fill('cx33');
  await studio.showFile('runs-on.tf');
  await studio.expectPane(/server_type += "cx33"/);
  await studio.expectAccessible();
  expect(Object.keys(await studio.exportZip())).toEqual(
    expect.arrayContaining(['web/runs-on.tf', 'web/providers.tf', 'web/prepare-image.sh', 'web/config.ign']),
  );

  await platform.selectOption({ label: 'QEMU' });
  await studio.showFile('qemu.sh');
  expect(Object.keys(await studio.exportZip()).filter((path) => path.endsWith('.tf'))).toEqual([]);
  await studio.find('disks device');
  await expect(page.locator('datalist option[value="/dev/vdb"]')).toBeAttached();
});

test.describe('in the overview', () => {
  test.use({ opensOn: 'overview' });

  test("a preset's platform has a line, which opens into its settings", async ({ studio }) => {
    await studio.openPreset('flatcar-qemu');
    await studio.form.getByRole('button', { name: /^Runs on.*QEMU/ }).click();
    await studio.field('runsOn/qemu/memory').fill('4096');
    await studio.showFile('qemu.sh');
    await studio.expectPane('memory=4096');
  });
});

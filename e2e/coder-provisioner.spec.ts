import { expect, test } from './support/studio.ts';

test('a provisioner is filled in and exported', async ({ studio }) => {
  await studio.openPreset('provisioner');
  await studio.field('spec/replicas').fill('3');
  await studio.expectPane('replicas: 3');

  await studio.form.getByRole('button', { name: 'Add to Tags' }).click();
  await studio.field('spec/tags/0/key').fill('gpu');
  await studio.field('spec/tags/0/value').fill('no');
  await studio.expectPane('gpu: "no"');

  await studio.form.getByRole('button', { name: 'Add to Environment variables' }).click();
  await studio.field('spec/extraEnv/0/name').fill('VAULT_TOKEN');
  await studio.unfold('Value from');
  await studio.form.getByLabel('Source', { exact: true }).selectOption({ label: 'Secret' });
  await studio.field('spec/extraEnv/0/valueFrom/secretKeyRef/name').fill('vault');
  await studio.field('spec/extraEnv/0/valueFrom/secretKeyRef/key').fill('token');
  await studio.expectPane(/secretKeyRef:\s+name: vault\s+key: token/);
  await expect(studio.problems).toHaveCount(0);

  const files = await studio.exportZip();
  expect(files['provisioner/coderprovisioner.yaml']).toContain('  tags:\n    gpu: "no"\n  replicas: 3\n');
  expect(files['provisioner/kustomization.yaml']).toContain('- coderprovisioner.yaml');
  await studio.expectAccessible();
});

test('"From a Secret" asks for the Secret, and for no value', async ({ studio }) => {
  await studio.openPreset('provisioner');
  await studio.form.getByRole('button', { name: /Ready-made.*Environment variables/i }).click();
  await studio.page.getByRole('menuitem', { name: 'From a Secret' }).click();
  await expect(studio.field('spec/extraEnv/0/valueFrom/secretKeyRef/key')).toBeVisible();
  await expect(studio.field('spec/extraEnv/0/value')).toHaveCount(0);
});

test('half a byte of memory is fixed with a click', async ({ studio }) => {
  await studio.openPreset('provisioner');
  await studio.field('spec/resources/requests/1/value').fill('768m');
  await studio.problems.getByRole('button', { name: 'Change to 768Mi' }).click();
  await studio.expectPane('memory: 768Mi');
  await expect(studio.problems).toHaveCount(0);
});

import { expect, test } from './support/studio.ts';

const provisioner = (spec: object, target = 'crd-0.1.0') => ({
  kind: 'coder-provisioner',
  name: 'builder',
  target,
  values: { metadata: { name: 'builder' }, spec: { controlPlaneRef: { name: 'coder' }, ...spec } },
});

test('an invalid value gets a message at its field, and export says so first', async ({ studio, page }) => {
  await studio.openPreset('provisioner');
  await studio.field('spec/replicas').fill('two');
  await expect(studio.field('spec/replicas')).toHaveAttribute('aria-invalid', 'true');
  await expect(studio.field('spec/replicas')).toHaveAccessibleDescription(/Enter a number/);
  await expect(studio.problems).toContainText(['Replicas · coderprovisioner.yaml:']);
  await studio.expectPane('namespace: coder');

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('provisioner has errors');
  await page.keyboard.press('Escape');

  await studio.unfold('Metadata');
  await studio.field('metadata/name').focus();
  await studio.problems.getByRole('button').first().click();
  await expect(studio.field('spec/replicas')).toBeFocused();
});

test('zero and empty text are values, and a cleared field is unset', async ({ studio, page }) => {
  await studio.openPreset('provisioner');
  await studio.field('spec/replicas').fill('0');
  await studio.expectPane('replicas: 0');
  await studio.field('spec/replicas').fill('');
  await expect.poll(() => studio.paneText()).not.toContain('replicas');
  await expect(studio.field('spec/replicas')).toHaveAttribute('placeholder', '1');

  await studio.find('spec.image');
  await page.keyboard.press('Alt+Enter');
  await studio.expectPane(/image: (""|'')/);
});

test('a field highlights its lines, and a line leads to its field', async ({ studio, page }) => {
  await studio.openPreset('provisioner');
  const line = (text: string) => studio.output.locator('.view-line', { hasText: text });
  await studio.field('spec/replicas').focus();
  // Monaco replaces a line as it colours it, and one that is gone has no box.
  const top = async (locator) => (await locator.boundingBox())?.y ?? Number.NaN;
  await expect
    .poll(async () => (await top(studio.output.locator('.field-lines'))) - (await top(line('replicas'))))
    .toBe(0);

  await studio.form.getByRole('button', { name: /^Metadata/ }).click();
  await line('namespace').click();
  await expect(studio.field('metadata/namespace')).toBeVisible();
  await line('namespace').click({ modifiers: ['Alt'] });
  await expect(studio.field('metadata/namespace')).toBeFocused();

  await line('replicas').click();
  await page.keyboard.press('Alt+Enter');
  await expect(studio.field('spec/replicas')).toBeFocused();
});

test('rows are added, duplicated, moved and removed, and each step can be undone', async ({
  studio,
  page,
}) => {
  await studio.openProject([provisioner({ extraEnv: [{ name: 'A', value: '1' }] })]);
  const names = async () => (await studio.paneText()).match(/(?<=- name: )\w+/g);
  const rowAction = async (row: string, action: string) => {
    await studio.form.getByRole('button', { name: `Move or duplicate ${row}` }).click();
    await page.getByRole('menuitem', { name: action }).click();
  };
  await studio.form.getByRole('button', { name: /^Add to Environment/ }).click();
  await expect(studio.field('spec/extraEnv/1/name')).toBeFocused();
  await page.keyboard.type('B');
  await rowAction('B', 'Move up');
  await expect.poll(names).toEqual(['B', 'A']);
  await expect(studio.field('spec/extraEnv/0/name')).toHaveValue('B');
  await rowAction('A', 'Duplicate');
  await expect.poll(names).toEqual(['B', 'A', 'A']);
  await studio.form.getByRole('button', { name: 'Remove B' }).click();
  await expect.poll(names).toEqual(['A', 'A']);

  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await expect.poll(names).toEqual(['B', 'A']);
  await page.keyboard.press('Control+Shift+z');
  await expect.poll(names).toEqual(['B', 'A', 'A']);
});

test('a long list holds only the rows in view, and search reaches any of them', async ({ studio, page }) => {
  const extraEnv = Array.from({ length: 2000 }, (_, at) => ({ name: `VAR_${at}`, value: `v${at}` }));
  await studio.openProject([provisioner({ extraEnv })]);
  expect(await studio.form.locator('.fold.card').count()).toBeLessThan(40);
  await studio.find('VAR_1777 value v1777');
  await expect(studio.field('spec/extraEnv/1777/value')).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type('-changed');
  await studio.expectPane('v1777-changed');
});

test('a change of target keeps what no longer fits until the user decides', async ({ studio }) => {
  await studio.openProject([
    provisioner({ bootstrap: { credentialsSecretRef: { name: 'token' } } }, 'crd-bootstrap'),
  ]);
  const target = studio.form.getByLabel('Target');
  await target.selectOption('crd-0.1.0');
  await expect(studio.form).toContainText("One setting doesn't fit this target");
  await expect.poll(() => studio.paneText()).not.toContain('bootstrap');
  await target.selectOption('crd-bootstrap');
  await studio.expectPane('name: token');

  await target.selectOption('crd-0.1.0');
  await studio.form.getByRole('button', { name: 'Remove it' }).first().click();
  await expect(studio.problems).toHaveCount(0);
});

test('permissions are typed in octal or ticked, and output that errors block is marked stale', async ({
  studio,
  page,
}) => {
  await studio.openPreset('flatcar-static-address');
  const mode = await studio.find('storage.files.0.mode');
  await mode.fill('750');
  await studio.expectPane('mode: 0750');
  await studio.form.getByRole('button', { name: 'rwxr-x---' }).click();
  await page.getByRole('group', { name: 'Others' }).getByLabel('Read').check();
  await studio.expectPane('mode: 0754');
  await page.keyboard.press('Escape');

  await studio.showFile('config.ign');
  await studio.field('config/storage/files/0/path').fill('relative');
  await expect(studio.output).toContainText('Stale');
  await expect(studio.output.getByRole('button', { name: 'Download config.ign' })).toBeDisabled();
});

test('a file that lacks only a sample says so, in its pane and in the export', async ({ studio, page }) => {
  const config = { variant: 'flatcar', version: '1.1.0', passwd: { users: [{ name: `\${user}` }] } };
  const template = { enabled: true, variables: [{ name: 'user' }] };
  await studio.openProject([
    { kind: 'ignition', name: 'web', target: 'ct-0.14', values: { config, template } },
  ]);
  await studio.showFile('config.ign');
  await expect(studio.output.getByRole('status')).toContainText('Only Terraform knows var.user');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('get samples: web/config.ign');
  await expect(page.getByRole('dialog')).not.toContainText('errors');
});

test("a resource's name can't lead outside the export folder", async ({ studio }) => {
  await studio.openPreset('provisioner');
  await studio.form.getByLabel('Resource name').fill('../../etc');
  await expect(studio.form.getByRole('alert')).toContainText("can't be a folder's name");
  expect(Object.keys(await studio.exportZip())).toContain('provisioner/kustomization.yaml');
});

test('lines pasted from Windows into a one-line field arrive as lines, and keep the focus', async ({
  studio,
  page,
}) => {
  await studio.openProject([provisioner({ extraEnv: [{ name: 'BANNER' }] })]);
  const value = studio.field('spec/extraEnv/0/value');
  await value.focus();
  await page.context().grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('one\r\ntwo'));
  await page.keyboard.press('Control+v');
  await expect(value).toHaveValue('one\ntwo');
  await expect(value).toBeFocused();
  await studio.expectPane(/value: \|-\n +one\n +two/);
});

test('the notice of a deleted resource brings it back, and leaves later edits alone', async ({
  studio,
  page,
}) => {
  await studio.openProject([provisioner({}), { ...provisioner({}), name: 'other' }]);
  await studio.form.getByRole('button', { name: 'Resource menu' }).click();
  await page.getByRole('menuitem', { name: 'Delete resource' }).click();
  await expect(studio.form.getByLabel('Resource name')).toHaveValue('other');
  await studio.form.getByLabel('Resource name').fill('renamed');
  await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('navigation', { name: 'Resources' }).getByRole('listitem')).toHaveText([
    /^builder/,
    /^renamed/,
  ]);
});

test('panes and problems follow a config of many nodes through undo, another resource, a target and a reload', async ({
  studio,
  page,
}) => {
  const config = { variant: 'flatcar', version: '1.1.0', storage: { files: [{ path: '/etc/first' }] } };
  // So many that each rendering is paused on its way.
  const template = { enabled: true, nodes: Array.from({ length: 60 }, (_, at) => ({ name: `n${at}` })) };
  await studio.openProject([
    { kind: 'ignition', name: 'many', target: 'ct-0.14', values: { config, template } },
    { kind: 'ignition', name: 'one', target: 'butane', values: { config: { ...config, storage: {} } } },
  ]);
  const resources = page.getByRole('navigation', { name: 'Resources' });
  const readOnly = studio.problems.filter({ hasText: 'is under /usr' });
  const expectPath = async (path: string, problems: number) => {
    await studio.showFile('n0.ign');
    await studio.expectPane(`"${path}"`);
    await expect(readOnly).toHaveCount(problems);
  };

  const path = await studio.find('config.storage.files.0.path');
  await path.fill('/usr/second');
  await page.keyboard.press('Control+z');
  await expect(studio.field('config/storage/files/0/path')).toHaveValue('/etc/first');
  await expectPath('/etc/first', 0);

  await page.keyboard.press('Control+Shift+z');
  await resources.getByRole('button', { name: /^one/ }).first().click();
  await expect.poll(() => studio.paneText()).not.toContain('path');
  await resources.getByRole('button', { name: /^many/ }).first().click();
  await expectPath('/usr/second', 1);

  const code = studio.output.getByRole('tab', { name: 'main.tf' });
  await studio.form.getByLabel('Target').selectOption('butane');
  await expect(code).toBeHidden();
  await studio.form.getByLabel('Target').selectOption('ct-0.14');
  await expect(code).toBeVisible();
  await studio.saved();
  await page.reload();
  await expectPath('/usr/second', 1);
});

test('a lone row starts unfolded, unless its text is large', async ({ studio, page }) => {
  const withFile = (name: string, text: string) => ({
    kind: 'ignition',
    name,
    target: 'butane',
    values: { config: { variant: 'flatcar', version: '1.1.0' }, localFiles: [{ path: `${name}.txt`, text }] },
  });
  await studio.openProject([withFile('small', 'a\n'), withFile('large', 'a line\n'.repeat(20_000))]);
  await expect(studio.field('localFiles/0/text')).toBeVisible();
  await page
    .getByRole('navigation', { name: 'Resources' })
    .getByRole('button', { name: /^large/ })
    .first()
    .click();
  await expect(studio.form.getByRole('group', { name: 'large.txt' })).toBeVisible();
  await expect(studio.field('localFiles/0/text')).toBeHidden();
});

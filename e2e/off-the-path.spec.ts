import { expect, Studio, test } from './support/studio.ts';

const butane = (values, name = 'web') => ({ kind: 'ignition', name, target: 'butane', values });
const withFiles = (...files) =>
  butane({ config: { variant: 'flatcar', version: '1.1.0', storage: { files } } });
const resourcesOf = (page) => page.getByRole('navigation', { name: 'Resources' }).getByRole('listitem');
const focusOf = (page) => page.evaluate(() => document.activeElement?.closest('[aria-label]')?.ariaLabel);

async function resourceMenu(studio, item) {
  await studio.form.getByRole('button', { name: 'Resource menu' }).click();
  await studio.page.getByRole('menuitem', { name: item }).click();
}

test('moving the focus edits nothing, and no action loses it', async ({ studio, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await page.goto(studio.url);
  await page.locator('[data-preset="provisioner"]').press('Enter');
  await studio.ready();
  await expect(studio.form).toBeFocused();

  await studio.output.getByRole('tab', { name: 'Files' }).focus();
  for (let presses = 0; presses < 8; presses++) await page.keyboard.press('Tab');
  expect(await page.evaluate(() => document.activeElement.closest('.output'))).toBeNull();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();

  await studio.output.locator('.view-line').last().click();
  await page.keyboard.press('Tab');
  await page.keyboard.type('# indented');
  await studio.expectPane(/\n +# indented/);

  for (const [item, count] of [
    ['Duplicate resource', 2],
    ['Delete resource', 1],
  ]) {
    await resourceMenu(studio, item);
    await expect(resourcesOf(page)).toHaveCount(count);
    await expect(studio.form).toBeFocused();
  }
  await page.getByRole('button', { name: 'Add a resource' }).press('Enter');
  await page.getByRole('dialog').locator('[data-preset="provisioner"]').press('Enter');
  await expect(resourcesOf(page)).toHaveCount(2);
  await expect.poll(() => focusOf(page)).toMatch(/Form|Resources/);
});

test("a new snippet has a form, and an option's text stays with its own row", async ({ studio }) => {
  await studio.openPreset('ct-worker');
  await studio.form.getByRole('button', { name: 'Add to Snippets' }).click();
  const snippet = await studio.unfold('Snippets', 'Snippet 3');
  await expect(snippet.getByRole('button', { name: 'Edit as text' })).toBeVisible();

  await studio.page.getByRole('button', { name: 'Kindling' }).click();
  await studio.openProject([
    withFiles(
      { path: '/etc/a', contents: { inline: 'of A' } },
      { path: '/etc/b', contents: { source: 'https://example.com/b' } },
    ),
  ]);
  const choose = async (file, label) =>
    (await studio.unfold(file)).getByRole('combobox').first().selectOption({ label });
  const text = studio.field('config/storage/files/0/contents/inline');
  await choose('/etc/a', 'URL');
  await studio.form
    .getByRole('group', { name: '/etc/a', exact: true })
    .locator('.fold-toggle')
    .first()
    .click();
  await choose('/etc/a', 'Text');
  await expect(text).toHaveValue('of A');
  await choose('/etc/a', 'URL');
  await studio.form.getByRole('button', { name: 'Remove /etc/a' }).click();
  await choose('/etc/b', 'Text');
  await expect(text).toHaveValue('');
});

test('a rename is one step, whenever it is undone or reloaded', async ({ studio, page }) => {
  await studio.openPreset('coder-kubernetes');
  await studio.unfold('Parameters', 'cpu');
  await studio.field('parameters/0/label').fill('');
  await studio.field('parameters/0/label').fill('cores');
  await studio.saved();
  await page.keyboard.press('Control+z');
  await expect(studio.field('parameters/0/label')).not.toHaveValue('cores');
  await page.keyboard.press('Control+Shift+z');
  await expect(studio.field('parameters/0/label')).toHaveValue('cores');
  await studio.saved();
  await page.reload();
  expect((await studio.exportZip())['kubernetes/main.tf']).toContain('data.coder_parameter.cores.value');
});

test('a double click dismisses one advice, and a refused name leaves the one from before', async ({
  studio,
}) => {
  await studio.openProject([
    withFiles({ path: '/usr/a' }, { path: '/usr/b' }, { path: '/usr/c' }),
    butane({}, 'web2'),
  ]);
  const advice = studio.problems.filter({ hasText: '/usr' });
  await expect(advice).toHaveCount(3);
  await advice.first().getByRole('button', { name: 'Dismiss' }).dblclick({ delay: 200 });
  await studio.saved();
  await expect(advice).toHaveCount(2);

  const name = studio.form.getByLabel('Resource name');
  for (const keys of [
    ['x', 'Backspace', '2'],
    ['Backspace', 'Backspace', 'Backspace'],
  ]) {
    await name.press('End');
    for (const key of keys) await name.press(key);
    await name.blur();
    await expect(name).toHaveValue('web');
  }
});

test("a notice's Undo, and a first screen that was left open, act on the project as it is now", async ({
  studio,
  page,
  context,
}) => {
  await studio.openPreset('provisioner');
  await studio.saved();
  const other = new Studio(await context.newPage(), studio.url);
  await other.page.goto(studio.url);
  await other.page.getByRole('button', { name: 'Kindling' }).click();
  await studio.field('spec/replicas').fill('7');
  await studio.saved();
  const file = await other.download(() => other.page.getByRole('button', { name: /^Download/ }).click());
  expect(String(file)).toContain('replicas: 7');
  await other.page.close();

  await resourceMenu(studio, 'Delete resource');
  await page.getByRole('button', { name: 'Kindling' }).click();
  await page.locator('[data-preset="coder-docker"]').click();
  await studio.ready();
  await page.getByRole('region', { name: 'Notices' }).getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('provisioner is back in Coder provisioner.')).toBeVisible();
  await expect(resourcesOf(page)).toHaveCount(1);
  await page.getByRole('button', { name: 'Kindling' }).click();
  await page
    .getByRole('region', { name: 'Your projects' })
    .getByRole('button', { name: /^Coder provisioner/ })
    .click();
  await expect(studio.field('spec/replicas')).toHaveValue('7');
});

test('Changes opens on the change, with the rest folded', async ({ studio }) => {
  const files = Array.from({ length: 160 }, (_, at) => ({ path: `/etc/file-${at}` }));
  await studio.openProject([withFiles(...files)]);
  await (await studio.find('/etc/file-152 path')).fill('/etc/changed');
  await studio.output.getByRole('tab', { name: 'Changes' }).click();
  await studio.expectPane('/etc/changed');
  await expect(studio.output.getByText(/1\d\d hidden lines/).first()).toBeAttached();
});

test("a cell's error is at the cell, and its node's name stays in view", async ({ studio }) => {
  const names = ['file', ...'abcdefgh'];
  const node = (name, file) => ({
    name,
    values: names.map((key) => ({ key, value: key === 'file' ? file : key })),
  });
  const template = {
    enabled: true,
    variables: names.map((name) => ({ name })),
    nodes: [node('one', '/etc/a'), node('two', 'relative')],
  };
  await studio.openProject([
    { ...butane({ ...withFiles({ path: '${file}' }).values, template }), target: 'ct-0.14' },
  ]);
  await studio.unfold('Template and nodes');
  const cell = studio.form.getByRole('cell').filter({ has: studio.page.getByLabel('file of two') });
  await expect(cell).toContainText('On two:');
  await studio.form.getByLabel('h of two').focus();
  await expect(studio.form.getByLabel('Name of node 2')).toBeInViewport({ ratio: 0.9 });
  await studio.problems.getByRole('button', { name: 'Change to /relative' }).click();
  await expect(studio.form.getByLabel('file of two')).toHaveValue('/relative');
});

test('on a phone, Export and its buttons are on the screen, and say what the target leaves out', async ({
  studio,
  page,
}) => {
  await studio.openProject([
    butane({ config: { variant: 'flatcar', version: '1.0.0', boot_device: { layout: 'x86_64' } } }),
  ]);
  await page.setViewportSize({ width: 390, height: 700 });
  const open = page.getByRole('button', { name: 'Export', exact: true });
  await expect(open).toBeInViewport({ ratio: 1 });
  await open.click();
  await expect(page.getByRole('dialog')).toContainText('are left out of these files');
  await expect(page.getByRole('dialog')).not.toContainText('may refuse');
  for (const button of await page.getByRole('dialog').getByRole('button').all())
    await expect(button).toBeInViewport({ ratio: 1 });
});

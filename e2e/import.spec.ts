import { zipSync } from 'fflate';
import { expect, test } from './support/studio.ts';

const config = `\uFEFF---
# The web tier.
variant: flatcar
version: 1.1.0
passwd:
  users:
  - name: 'core'   # the admin
    password_hash: "*"
storage:
  files:
  - path: /etc/motd
    overwrite: true
    contents: {inline: hello}`.replaceAll('\n', '\r\n');

async function importFile(studio, name = 'web.bu', contents = config) {
  await studio.page.goto(studio.url);
  await studio.page.getByRole('button', { name: 'Import your files' }).click();
  await studio.choose(
    () => studio.page.getByRole('button', { name: 'Choose files or a zip' }).click(),
    name,
    contents,
  );
  await studio.page.getByRole('button', { name: 'Import', exact: true }).click();
  await studio.ready();
}

async function clickEndOf(studio, text: string) {
  await studio.output.locator('.view-line', { hasText: text }).click();
  await studio.page.keyboard.press('End');
}

const exported = (studio) =>
  studio.download(() => studio.output.getByRole('button', { name: 'Download web.bu' }).click()).then(String);

test('an imported file comes back with only what the user changed', async ({ studio }) => {
  await importFile(studio);
  expect(await exported(studio)).toBe(config);
  await studio.field('config/passwd/users/0/name').fill('deploy');
  await studio.expectPane("'deploy'");
  expect(await exported(studio)).toBe(config.replace("'core'", "'deploy'"));

  await studio.output.getByRole('tab', { name: 'Changes' }).click();
  await expect(studio.output).toContainText('can replace a running machine');
  await expect(studio.output.locator('.line-insert')).toHaveCount(1);
  await studio.expectAccessible();
  await studio.exportZip();
  await expect(studio.output).toContainText('No changes since');
});

test('the form follows the pane, under one undo history', async ({ studio, page }) => {
  await importFile(studio);
  await studio.field('config/passwd/users/0/name').fill('deploy');
  await studio.expectPane('deploy');
  await clickEndOf(studio, '/etc/motd');
  await page.keyboard.type('.d/welcome-to-the-machine');
  const path = studio.field('config/storage/files/0/path');
  await expect(path).toHaveValue('/etc/motd.d/welcome-to-the-machine');
  expect(await exported(studio)).toBe(
    config.replace("'core'", "'deploy'").replace('motd', 'motd.d/welcome-to-the-machine'),
  );

  await clickEndOf(studio, '/etc/motd');
  const undo = page.getByRole('button', { name: 'Undo' });
  await expect(async () => {
    await page.keyboard.press('Control+z');
    await expect(undo).toBeDisabled({ timeout: 500 });
  }).toPass();
  await expect(path).toHaveValue('/etc/motd');
  await studio.expectPane("'core'");
});

test("text that doesn't parse is kept, with its error, across switching and reloading", async ({
  studio,
  page,
}) => {
  await importFile(studio);
  await clickEndOf(studio, 'overwrite');
  await page.keyboard.type(': oops: again');
  await expect(studio.problems).toContainText(['web.bu:12']);
  await expect(studio.field('config/storage/files/0/path')).toBeDisabled();
  await studio.output.getByRole('tab', { name: 'Changes' }).click();
  await studio.saved();
  await page.reload();
  await studio.expectPane('overwrite: true: oops: again');
  await expect(studio.problems).toContainText(['web.bu:12']);

  await clickEndOf(studio, 'overwrite');
  for (const _ of ': oops: again') await page.keyboard.press('Backspace');
  await expect(studio.field('config/storage/files/0/path')).toBeEnabled();
  expect(await exported(studio)).toBe(config);
});

test('a pane completes keys and explains them, and a derived one is read-only', async ({ studio, page }) => {
  await importFile(studio);
  await studio.hoverInPane('overwrite');
  await expect(page.locator('.monaco-hover:visible')).toContainText('Overwrite');

  await clickEndOf(studio, 'overwrite');
  await page.keyboard.press('Enter');
  await page.keyboard.type('mod');
  await expect(page.locator('.suggest-widget')).toContainText('mode');
  await page.keyboard.press('Tab');
  await page.keyboard.type('0600');
  await expect(studio.field('config/storage/files/0/mode')).toHaveValue('0600');

  await studio.showFile('web.ign');
  await expect(studio.output).toContainText('Read-only');
  await studio.expectPane('"mode":384');
  const before = await studio.paneText();
  await studio.output.getByRole('textbox').press('x');
  await expect(studio.output).toContainText('This file follows from the others');
  expect(await studio.paneText()).toBe(before);
});

test('a dropped zip is imported, and anything else is named and changes nothing', async ({
  studio,
  page,
}) => {
  await studio.openPreset('provisioner');
  const drop = async (name: string, bytes: Uint8Array) => {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
      },
      [name, [...bytes]] as const,
    );
    await page.dispatchEvent('body', 'drop', { dataTransfer });
  };
  const dialog = page.getByRole('dialog');
  const accept = dialog.getByRole('button', { name: 'Import', exact: true });
  await drop('evil.zip', zipSync({ '../web.bu': Buffer.from(config) }));
  await expect(dialog).toContainText('leads outside its folder');
  await dialog.getByLabel('Text to import').fill('#cloud-config\nhostname: {{ .Name }}\n');
  await expect(dialog).toContainText('Go template');
  await expect(accept).toBeDisabled();
  await studio.expectAccessible();

  await drop('configs.zip', zipSync({ 'configs/web.bu': Buffer.from(config) }));
  await accept.click();
  await expect(page.getByRole('navigation', { name: 'Resources' }).getByRole('listitem')).toHaveText([
    /^provisioner/,
    /^web/,
  ]);
});

test('an upgrade is shown as a diff, and happens only once accepted', async ({ studio, page }) => {
  await importFile(
    studio,
    'old.yaml',
    '#cloud-config\nhostname: web\ncoreos:\n  fleet:\n    metadata: role=web\n',
  );
  await studio.form.getByRole('button', { name: 'Upgrade', exact: true }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('details').first()).toContainText(/Can't carry over.*fleet/s);
  await expect(dialog.locator('.diff')).toContainText('flatcar');
  await studio.expectAccessible();
  await dialog.getByRole('button', { name: 'Accept the upgrade' }).click();
  await expect(studio.form.getByLabel('Target')).toHaveValue('butane');
  await studio.expectPane('/etc/hostname');
  await page.getByRole('button', { name: 'Undo' }).click();
  await studio.expectPane('role=web');
});

test("a share link warns of secrets, and adds to the reader's work", async ({ studio, page }) => {
  await importFile(studio);
  await studio.form.getByRole('button', { name: 'Resource menu' }).click();
  await page.getByRole('menuitem', { name: 'Share as a link' }).click();
  await expect(page.getByRole('dialog')).toContainText('Password hash');
  await page.getByRole('button', { name: 'Make the link anyway' }).click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await studio.expectAccessible();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Kindling' }).click();
  await page.locator('[data-preset="provisioner"]').click();
  await studio.ready();

  await page.goto(link);
  await expect(page.getByRole('dialog')).toContainText('The open project is Coder provisioner.');
  await expect(page.getByRole('button', { name: 'Open it as a new project' })).toBeVisible();
  await page.getByRole('button', { name: 'Add it to this project' }).click();
  await expect(page.getByRole('navigation', { name: 'Resources' }).getByRole('listitem')).toHaveText([
    /^provisioner/,
    /^web/,
  ]);
  expect(await exported(studio)).toBe(config);
  expect(page.url()).not.toContain('#');

  await page.goto(link.slice(0, -60));
  await expect(page.getByRole('dialog')).toContainText('cut short');
});

import { expect, test } from './support/studio.ts';

const config = `variant: fcos
version: 1.5.0
storage:
  files:
    - path: /etc/containers/systemd/cache.container
      contents:
        inline: |
          # The cache, for %H.
          [Container]
          Imgae=docker.io/library/redis:7
          Volume=%S/cache:/data:Z

          [Service]
          RestartSec=5
`;
const inline = 'config/storage/files/0/contents/inline';

async function paste(studio, text: string) {
  await studio.page.goto(studio.url);
  await studio.page.getByRole('button', { name: 'Import your files' }).click();
  await studio.page.getByLabel('Text to import').fill(text);
  await studio.page.getByRole('button', { name: 'Import', exact: true }).click();
  await studio.ready();
}

test('the form’s editor marks a slip in a Quadlet, explains its keys and completes them', async ({
  studio,
  page,
}) => {
  await paste(studio, config);
  await studio.problems.getByRole('button', { name: /Did you mean/ }).click();
  const area = studio.field(inline);
  await expect(area).toBeFocused();
  expect(await area.evaluate((one) => one.value.slice(one.selectionStart, one.selectionEnd))).toBe('Imgae');
  await expect(studio.form.locator('.underlines > span')).toHaveText(['Imgae']);
  await expect(studio.form.getByRole('button', { name: 'Line 3' })).toBeVisible();
  await studio.form.locator('.token-key', { hasText: 'Volume' }).hover({ force: true });
  await expect(page.getByRole('tooltip')).toContainText('Mounts a host path');
  await studio.form.getByRole('button', { name: 'Change it to Image' }).click();
  await expect(studio.problems).toHaveCount(0);

  await area.press('ControlOrMeta+End');
  await page.keyboard.type('rest');
  await expect(page.getByRole('listbox').getByRole('option', { selected: true })).toHaveText('Restart');
  await studio.expectAccessible();
  await page.keyboard.press('Enter');
  await page.getByRole('listbox').getByRole('option', { name: 'on-failure' }).click();
  // A value that is typed out leaves Enter alone, and so does a list that Escape has closed.
  await page.keyboard.type('\nType=notify\nNice');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('listbox')).toBeHidden();
  await page.keyboard.type('=1\n');
  await expect(area).toHaveValue(/RestartSec=5\nRestart=on-failure\nType=notify\nNice=1\n$/);
  await studio.expectPane(/ {10}Restart=on-failure\n {10}Type=notify/);
});

test('the pane colours, explains and completes a Quadlet inside the YAML', async ({ studio, page }) => {
  await paste(studio, config.replace('Imgae', 'Image'));
  await expect(studio.output.locator('.token-section')).toHaveText(['[Container]', '[Service]']);
  await studio.hoverInPane('RestartSec');
  const help = page.locator('.monaco-hover', { hasText: 'The pause before a restart' });
  await expect(help).toBeVisible();
  // The help covers the line that is clicked next.
  await page.mouse.move(0, 0);
  await expect(help).toBeHidden();

  await studio.output.locator('.view-line', { hasText: 'Volume' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type('\nAutoU');
  await expect(page.locator('.suggest-widget .focused')).toContainText('AutoUpdate');
  await page.keyboard.press('Enter');
  await expect(page.locator('.suggest-widget .focused')).toContainText('registry');
  await page.keyboard.press('Enter');
  await studio.expectPane(/:Z\n {10}AutoUpdate=registry\n/);
});

test('a local file is checked and fixed in its own pane', async ({ studio, page }) => {
  const text =
    'variant: fcos\nversion: 1.5.0\nsystemd:\n  units:\n    - name: a.timer\n      contents_local: a.timer\n';
  const localFiles = [{ path: 'a.timer', text: '[Timer]\nOnCalendar=dayly\n' }];
  await studio.openProject([
    { kind: 'ignition', name: 'host', target: 'butane', values: { text, localFiles } },
  ]);
  await studio.showFile('files/a.timer');
  await expect(studio.output.locator('.token-key')).toHaveText(['OnCalendar']);
  await expect(studio.output.locator('[class*="squiggly"]')).toHaveCount(1);
  await studio.output.locator('.view-line', { hasText: 'dayly' }).click();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.locator('.action-widget', { hasText: 'Change it to daily' })).toBeVisible();
  await page.keyboard.press('Enter');
  await studio.expectPane('OnCalendar=daily');
});

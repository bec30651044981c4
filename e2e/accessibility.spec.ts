import { strFromU8, unzipSync } from 'fflate';
import { kindIds } from '../src/project/kinds/catalog.ts';
import { presets } from '../src/project/presets/presets.ts';
import { expect, test } from './support/studio.ts';

test('the first screen, menus and dialogs pass axe', async ({ studio, page }) => {
  await studio.openPreset('provisioner');
  for (const name of ['Export', 'Add a resource', /^Go to anything/, 'Project menu']) {
    await page.getByRole('button', { name, exact: true }).click();
    await expect(page.getByRole('dialog').or(page.getByRole('menu'))).toBeVisible();
    await studio.expectAccessible();
    await page.keyboard.press('Escape');
  }
  await page.getByRole('button', { name: 'Kindling' }).click();
  await expect(page.getByRole('region', { name: 'Your projects' })).toBeVisible();
  await studio.expectAccessible();
});

for (const kind of kindIds) {
  test(`the ${kind} form and its views pass axe`, async ({ studio }) => {
    await studio.openPreset(presets.find(({ resources }) => resources[0].kind === kind).id);
    for (const tab of await studio.output.getByRole('tablist', { name: 'Views' }).getByRole('tab').all()) {
      await tab.click();
      await expect(studio.output.getByRole('tabpanel').first()).toHaveAccessibleName(await tab.innerText());
      await expect(studio.output).not.toContainText('Loading');
      await studio.expectAccessible();
    }
  });
}

// A window of 1280 by 800 pixels is 640 by 400 at 200% zoom.
for (const viewport of [
  { width: 768, height: 1024 },
  { width: 640, height: 400 },
]) {
  test(`the layout holds at ${viewport.width} px`, async ({ studio, page }) => {
    await page.setViewportSize(viewport);
    const overflows = (selector: string) =>
      page.locator(selector).evaluate((element) => element.scrollWidth > element.clientWidth);
    await page.goto(studio.url);
    await expect(page.locator('[data-preset]').first()).toBeVisible();
    expect(await overflows('html')).toBe(false);
    await page.locator('[data-preset="provisioner"]').click();
    await studio.field('spec/replicas').fill('3');
    expect([await overflows('html'), await overflows('.form-scroller')]).toEqual([false, false]);
    await expect(page.getByRole('button', { name: 'Export', exact: true })).toBeInViewport({ ratio: 1 });
    await studio.expectAccessible();
    await page.getByRole('button', { name: 'Output', exact: true }).click();
    await studio.expectPane('replicas: 3');
  });
}

test('a whole job can be done by keyboard alone', async ({ studio, page }) => {
  const { keyboard } = page;
  const tabTo = async (target) => {
    await expect(target).toBeAttached();
    for (
      let presses = 0;
      presses < 60 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      await keyboard.press('Tab');
    }
    await expect(target).toBeFocused();
  };
  await page.goto(studio.url);
  await tabTo(page.locator('[data-preset="provisioner"]'));
  await keyboard.press('Enter');
  await studio.ready();

  await keyboard.press('Control+k');
  await keyboard.type('grace period');
  await keyboard.press('Enter');
  await expect(studio.field('spec/terminationGracePeriodSeconds')).toBeFocused();
  await keyboard.type('90');

  // Into the editor, and out again.
  await tabTo(studio.output.getByRole('textbox'));
  await keyboard.press('Escape');
  await expect(studio.output.getByRole('tab', { name: 'coderprovisioner.yaml' })).toBeFocused();

  await keyboard.press('Control+e');
  await tabTo(page.getByRole('button', { name: 'Download zip' }));
  const zip = unzipSync(await studio.download(() => keyboard.press('Enter')));
  expect(strFromU8(zip['provisioner/coderprovisioner.yaml'])).toContain('terminationGracePeriodSeconds: 90');
});

test("a field's flash follows the theme, and is readable at its brightest", async ({ studio, page }) => {
  await studio.openPreset('flatcar-container');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await studio.form.getByRole('button', { name: 'Add to Files', exact: true }).click();
  const flashing = page.locator('.field:focus-within');
  await expect(flashing).toHaveCSS('background-color', /^color\(srgb 0\.99/);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(flashing).toHaveCSS('background-color', /^color\(srgb 0\.22/);
  await studio.expectAccessible();
});

import { once } from 'node:events';
import { appendFileSync, cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { expect, Studio, test } from './support/studio.ts';

/** A plain static host, with a copy of the build under a sub-path. */
async function host() {
  const root = test.info().outputPath('site');
  cpSync('dist/app', `${root}/tools/kindling`, { recursive: true });
  const server = createServer(sirv(root, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return {
    url: `http://127.0.0.1:${server.address().port}/tools/kindling/`,
    folder: `${root}/tools/kindling`,
    stop,
  };
}

test('the build works under a sub-path, and its first screen needs under 100 KB of script', async ({
  page,
}) => {
  const { url, stop } = await host();
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(url);
  await expect(page.locator('[data-preset]').first()).toBeVisible();
  const scripts = await Promise.all(
    responses.filter((response) => response.url().endsWith('.js')).map((response) => response.body()),
  );
  expect(scripts.length).toBeGreaterThan(0);
  expect(scripts.reduce((sum, script) => sum + gzipSync(script).length, 0)).toBeLessThan(100_000);

  const studio = new Studio(page, url);
  await studio.openPreset('provisioner');
  await studio.expectPane('kind: CoderProvisioner');
  expect(
    responses
      .filter((response) => !response.url().startsWith(url) || response.status() >= 400)
      .map((response) => response.url()),
  ).toEqual([]);
  stop();
});

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' });
  const cached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

  test('one visit to the first screen is enough to work offline', async ({ page }) => {
    const { url, stop } = await host();
    await page.goto(url);
    await cached(page);
    stop();
    const studio = new Studio(page, `${url}?from=chat`);
    await studio.openPreset('fcos-container');
    await studio.showFile('config.ign');
    await studio.expectPane('"ignition"');
  });

  async function takeUpdate(studio: Studio) {
    const { page } = studio;
    await studio.field('spec/replicas').fill('7');
    await studio.saved();
    const reload = page.getByRole('button', { name: 'Reload' });
    await expect(reload).toBeVisible();
    await Promise.all([page.waitForEvent('load'), reload.click()]);
    await expect(studio.field('spec/replicas')).toHaveValue('7');
  }
  const checkForUpdate = (page) =>
    page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

  test('an update waits for the user, and keeps their work', async ({ page }) => {
    const { url, folder, stop } = await host();
    const studio = new Studio(page, url);
    await studio.openPreset('provisioner');
    await cached(page);
    appendFileSync(`${folder}/sw.js`, '\n// A new version.');
    await checkForUpdate(page);
    await takeUpdate(studio);

    // This one is still downloading when the page next opens.
    const slowly = 'new Promise((done) => setTimeout(done, 4000))';
    appendFileSync(
      `${folder}/sw.js`,
      `\naddEventListener('install', (event) => event.waitUntil(${slowly}));`,
    );
    await checkForUpdate(page);
    await page.reload();
    await takeUpdate(studio);
    stop();
  });
});

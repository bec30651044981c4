import { readFileSync } from 'node:fs';
import { expect, Studio, test } from './support/studio.ts';

const openMenuItem = async (page, name: string) => {
  await page.getByRole('button', { name: 'Project menu' }).click();
  await page.getByRole('menuitem', { name }).click();
};

test('work survives a reload, and a saved kindling.json opens the same', async ({ studio, page }) => {
  await studio.openPreset('provisioner');
  await studio.field('spec/replicas').fill('7');
  await studio.saved();
  await page.reload();
  await expect(studio.field('spec/replicas')).toHaveValue('7');

  const file = String(await studio.download(() => page.keyboard.press('Control+s')));
  await studio.field('spec/replicas').fill('8');
  await studio.choose(() => openMenuItem(page, 'Open kindling.json'), 'kindling.json', file);
  await expect(studio.field('spec/replicas')).toHaveValue('7');

  // The project that was open is still there.
  await openMenuItem(page, 'All projects');
  await page.getByRole('region', { name: 'Your projects' }).locator('.list-button').nth(1).click();
  await expect(studio.field('spec/replicas')).toHaveValue('8');
});

test('a reload comes back to the resource that was showing', async ({ studio, page }) => {
  await studio.openProject(
    [1, 2].map((replicas) => ({
      kind: 'coder-provisioner',
      name: `pool-${replicas}`,
      target: 'crd-0.1.0',
      values: { spec: { replicas } },
    })),
  );
  await page.getByRole('navigation', { name: 'Resources' }).getByText('pool-2').click();
  await studio.saved();
  await page.reload();
  await expect(studio.field('spec/replicas')).toHaveValue('2');
});

for (const [what, file, message] of [
  ['damaged', '{"formatVersion": 1, "resou', "isn't JSON"],
  ['newer', '{"formatVersion": 3, "name": "x", "resources": []}', 'newer Kindling'],
]) {
  test(`a ${what} project file is refused, and the open work stays`, async ({ studio, page }) => {
    await studio.openPreset('provisioner');
    await studio.choose(() => openMenuItem(page, 'Open kindling.json'), 'kindling.json', file);
    await expect(page.getByRole('region', { name: 'Notices' })).toContainText(message);
    await expect(studio.field('spec/replicas')).toHaveValue('2');
  });
}

/** Stores a project as the first release's autosave does, and opens the app on it. */
async function openAutosave({ page, url }: Studio, file: object) {
  await page.goto(url);
  await expect(page.getByRole('heading', { name: 'Ignition' })).toBeVisible();
  await page.evaluate(async (file) => {
    const done = (request) =>
      new Promise<IDBDatabase>((resolve) =>
        request.addEventListener('success', () => resolve(request.result)),
      );
    const store = (await done(indexedDB.open('kindling')))
      .transaction('projects', 'readwrite')
      .objectStore('projects');
    await done(store.put({ id: 'saved', revision: 3, savedAt: 0, file, baselines: {} }, 'saved'));
  }, file);
  await page.reload();
}

const format1 = readFileSync('src/project/fixtures/format-1.json', 'utf8');

test('an autosave of format 1 opens as whole as its file does', async ({ studio, page, browser }) => {
  await openAutosave(studio, JSON.parse(format1));
  await studio.ready();
  const saved = String(await studio.download(() => page.keyboard.press('Control+s')));
  expect(JSON.parse(saved).resources).toHaveLength(JSON.parse(format1).resources.length);

  const other = new Studio(await browser.newPage(), studio.url);
  await other.openProjectFile(format1);
  expect(String(await other.download(() => other.page.keyboard.press('Control+s')))).toBe(saved);
  await other.page.close();
});

test('an autosave from a newer Kindling is left as it is, and can be downloaded', async ({
  studio,
  page,
}) => {
  const newer = { ...JSON.parse(format1), formatVersion: 9 };
  await openAutosave(studio, newer);
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('format 9');
  const file = await studio.download(() => page.getByRole('button', { name: 'Download Every kind' }).click());
  expect(JSON.parse(String(file))).toEqual(newer);
});

const storageFaults = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
  blocked: () => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    }
  },
};

for (const [what, fault] of Object.entries(storageFaults)) {
  test(`with ${what} storage the app works, and says that the work is only in the tab`, async ({
    studio,
    page,
  }) => {
    await page.addInitScript(fault);
    await studio.openPreset('provisioner');
    await studio.field('spec/replicas').fill('7');
    await expect(page.getByRole('main')).toContainText('your work is only in this tab');
    const file = await studio.download(() =>
      page.getByRole('button', { name: 'Save kindling.json' }).click(),
    );
    expect(String(file)).toContain('replicas: 7');
  });
}

test('a second tab follows the first', async ({ studio, context }) => {
  await studio.openPreset('provisioner');
  await studio.saved();
  const second = new Studio(await context.newPage(), studio.url);
  await second.page.goto(studio.url);
  await second.field('spec/replicas').fill('5');
  await expect(studio.field('spec/replicas')).toHaveValue('5');
  await studio.field('metadata/namespace').fill('builds');
  await expect(second.field('metadata/namespace')).toHaveValue('builds');
  await expect(second.field('spec/replicas')).toHaveValue('5');

  await second.output.getByRole('tab', { name: 'Changes' }).click();
  await studio.exportZip();
  await expect(second.output).toContainText('No changes since');
});

test('two tabs that change a project at once both keep their work', async ({ studio, context, page }) => {
  // Tabs that don't hear of each other's saves are as good as simultaneous.
  await context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => undefined;
  });
  await studio.openPreset('provisioner');
  await studio.saved();
  const second = new Studio(await context.newPage(), studio.url);
  await second.page.goto(studio.url);
  await second.field('spec/replicas').fill('5');
  await second.saved();
  await studio.field('spec/replicas').fill('6');
  await expect(page.getByLabel('Project name')).toHaveValue('Coder provisioner (copy)');
  await studio.saved();
  for (const [tab, replicas] of [
    [studio, '6'],
    [second, '5'],
  ] as const) {
    await tab.page.reload();
    await expect(tab.field('spec/replicas')).toHaveValue(replicas);
  }
});

test('a crashed worker is replaced, with the work intact', async ({ studio, page }) => {
  await studio.openPreset('provisioner');
  const [worker] = page.workers().filter((candidate) => candidate.url().includes('engine.worker'));
  page.removeAllListeners('pageerror');
  const closed = worker.waitForEvent('close');
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        throw new Error('A crash');
      }),
  );
  await closed;
  await studio.field('spec/replicas').fill('9');
  await studio.expectPane('replicas: 9');
});

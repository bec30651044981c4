import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync, statSync } from 'node:fs';
import { expect, FolderStudio, test } from './support/repo.ts';

const web = `# The web tier.
variant: fcos
version: 1.5.0
passwd:
  users:
    - name: core # do not rename lightly
      shell: /bin/bash
storage:
  files:
    - path: /etc/motd
      contents:
        inline: Hello
`;
const db = web.replace('web tier', 'database');
const user = 'config/passwd/users/0/name';
const renamed = ['-    - name: core # do not rename lightly', '+    - name: deploy # do not rename lightly'];

test("day two: a commit to the next line merges, undo spares it, and git diff shows only the user's line", async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'machines/web.bu': web, 'notes.txt': 'Nothing to see.' });
  chmodSync(repo.path('machines/web.bu'), 0o600);
  await app.open((await repo.serve()).url);
  await app.expectUnsaved(0);
  await app.field(user).fill('deploy');
  await app.expectUnsaved(1);
  expect(repo.changes()).toEqual([]);

  repo.commit({ 'machines/web.bu': web.replace('bash', 'zsh') });
  await app.expectPane(/deploy.*\n.*zsh/);
  await page.keyboard.press('Control+z');
  await app.expectPane(/core.*\n.*zsh/);
  await app.expectUnsaved(0);
  await expect(page.getByRole('banner').getByRole('button', { name: 'Undo' })).toBeDisabled();
  await page.keyboard.press('Control+Shift+z');
  await app.expectUnsaved(1);

  await page.reload();
  await app.expectPane(/deploy.*\n.*zsh/);
  await app.save();
  expect(repo.changes()).toEqual(renamed);
  expect(statSync(repo.path('machines/web.bu')).mode & 0o777).toBe(0o600);
});

test('day two: a commit to the same line is a conflict, which shows both sides and loses neither', async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'web.bu': web });
  await app.open((await repo.serve()).url);
  await app.field(user).fill('deploy');
  await app.expectUnsaved(1);
  repo.commit({ 'web.bu': web.replace('core', 'admin').replace('Hello', 'Welcome') });
  await expect(page.getByText('conflicts with changes on disk to web.bu')).toBeVisible();

  await page.reload();
  await app.expectPane('deploy');
  await page.keyboard.press('Control+s');
  await expect(app.dialog.locator('mark')).toHaveText([/deploy/, /admin/]);
  expect(repo.changes()).toEqual([]);
  await app.expectAccessible();

  await app.dialog.getByLabel("Take the disk's").check();
  await app.dialog.getByRole('button', { name: 'Resolve' }).click();
  await app.expectPane('admin');
  await page.locator('.notice').getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Resolve' }).click();
  await app.dialog.getByLabel('Keep mine').check();
  await app.dialog.getByRole('button', { name: 'Resolve' }).click();
  await app.expectPane('Welcome');
  await app.save();
  expect(repo.changes()).toEqual([renamed[0].replace('core', 'admin'), renamed[1]]);
});

test('typing in a pane goes on through commits to the same file, and reverts none', async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'web.bu': web });
  await app.open((await repo.serve()).url);
  await app.output.locator('.view-line', { hasText: 'The web tier' }).click();
  await page.keyboard.press('End');
  const words = ' It serves the shop, the blog and the status page, behind the load balancer.';
  const typing = page.keyboard.type(words, { delay: 15 });
  for (const greeting of ['Hi', 'Welcome']) {
    repo.commit({ 'web.bu': web.replace('Hello', greeting) });
    await app.expectPane(greeting);
  }
  await typing;
  await app.save();
  expect(repo.changes()).toEqual(['-# The web tier.', `+# The web tier.${words}`]);
});

test("undo can't lose either side of a conflict", async ({ app, repo, page }) => {
  repo.commit({ 'web.bu': web });
  await app.open((await repo.serve()).url);
  await app.field(user).fill('deploy');
  await app.expectUnsaved(1);
  repo.commit({ 'web.bu': web.replace('core', 'admin') });
  await page.getByRole('button', { name: 'Resolve' }).click();
  await app.dialog.getByLabel('Keep mine').check();
  await app.dialog.getByRole('button', { name: 'Resolve' }).click();
  await expect(page.getByRole('banner').getByRole('button', { name: 'Undo' })).toBeDisabled();

  await app.field('config/storage/files/0/path').fill('/etc/issue');
  await app.expectPane('/etc/issue');
  repo.commit({ 'web.bu': web.replace('core', 'admin').replace('motd', 'banner') });
  await page.getByRole('button', { name: 'Resolve' }).waitFor();
  await page.keyboard.press('Control+z');
  await app.expectPane(/deploy.*\/etc\/banner/s);
  await page
    .locator('.notice', { hasText: 'ends the conflict' })
    .getByRole('button', { name: 'Undo' })
    .click();
  await app.expectPane('/etc/issue');
});

test('configs come and go with a branch, and unsaved work follows a rename and a new row', async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'web.bu': web });
  repo.git('switch', '--create', 'next');
  repo.git('mv', 'web.bu', 'front.bu');
  repo.commit({ 'data/eu/db.bu': db, 'broken.bu': 'variant: fcos\nversion: 1.5.0\nstorage: [\n' });
  repo.git('switch', 'main');
  await app.open((await repo.serve()).url);
  await app.field(user).fill('deploy');
  await app.expectUnsaved(1);

  repo.git('switch', 'next');
  await expect(app.config('db.bu')).toBeVisible();
  await expect(app.config('front.bu')).toHaveAttribute('aria-current', 'true');
  await app.config('broken.bu').click();
  await app.dialog.locator('.view-line', { hasText: 'storage' }).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.press('Delete');
  await app.dialog.getByRole('button', { name: 'Done' }).click();
  await expect(app.config('broken.bu')).not.toContainText("Can't be read");
  await app.status.getByRole('button').click();
  await app.dialog.getByRole('button', { name: 'broken.bu' }).click();
  await app.dialog.getByRole('button', { name: 'Discard' }).click();
  await app.dialog.getByRole('button', { name: 'Close' }).click();

  repo.git('switch', 'main');
  await expect(app.config('db.bu')).toBeHidden();
  await expect(app.config('broken.bu')).toBeHidden();
  await app.field('config/storage/files/0/path').click();
  repo.commit({ 'web.bu': web.replace('  files:\n', '  files:\n    - path: /etc/issue\n') });
  await expect(app.field('config/storage/files/1/path')).toBeFocused();
  await app.save();
  expect(repo.changes()).toEqual(renamed);
});

test('a new resource goes where it is told, over no file, and deleting one is shown first', async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'web/config.bu': web, 'web/config.ign': '{"ignition":{"version":"3.4.0"}}' });
  await app.open((await repo.serve()).url);
  await app.tree.getByRole('button', { name: 'Add a resource' }).click();
  await page.locator('[data-preset="fcos-data-disk"]').click();
  for (const [directory, problem] of [
    ['web', 'web/config.bu already exists'],
    ['../out', 'inside the folder'],
  ]) {
    await app.dialog.getByLabel('Directory').fill(directory);
    await expect(app.dialog).toContainText(problem);
  }
  await app.dialog.getByLabel('Directory').fill('hosts/nas');
  await page.keyboard.press('Enter');
  await app.expectAccessible();
  await app.save();
  expect(repo.changes()).toEqual(['hosts/nas/config.bu']);

  await page.getByRole('button', { name: 'Resource menu' }).click();
  await page.getByRole('menuitem', { name: 'Delete resource' }).click();
  await app.expectUnsaved(1);
  await page.keyboard.press('Control+s');
  await app.dialog.getByRole('button', { name: 'Save, and delete 1 file' }).click();
  await app.expectUnsaved(0);
  expect(repo.changes()).toEqual([]);
});

test('a dismissal goes in the side file, which is there only while it has one', async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'web.bu': web.replace('/etc/motd', '/usr/motd') });
  await app.open((await repo.serve()).url);
  const dismiss = app.problems.filter({ hasText: '/usr' }).getByRole('button', { name: 'Dismiss' });
  await dismiss.click();
  await app.save();
  expect(repo.changes()).toEqual(['.kindling.yaml']);

  await page.getByRole('button', { name: 'Kindling', exact: true }).click();
  await page.getByRole('region', { name: 'Your folders' }).getByRole('button', { name: 'infra' }).click();
  await app.expectPane('/usr/motd');
  await expect(dismiss).toBeHidden();
  await page.getByRole('button', { name: 'Resource menu' }).click();
  await page.getByRole('menuitem', { name: 'Show dismissed advice again' }).click();
  await expect(dismiss).toBeVisible();
  await app.save();
  expect(repo.changes()).toEqual([]);
});

test('a read-only file, a full disk and a deleted file each get a message, and lose nothing', async ({
  app,
  repo,
  page,
}) => {
  repo.commit({ 'web.bu': web });
  const { url, pid } = await repo.serve();
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  await app.open(url);
  await app.field(user).fill('deploy');

  chmodSync(repo.path('web.bu'), 0o444);
  await page.keyboard.press('Control+s');
  await expect(page.getByText(/Not saved.*web.bu.*read-only/)).toBeVisible();
  chmodSync(repo.path('web.bu'), 0o644);
  limitFiles(20);
  await page.keyboard.press('Control+s');
  await expect(page.getByText(/Not saved.*web.bu.*too large/)).toBeVisible();
  expect(repo.changes()).toEqual([]);
  limitFiles('unlimited');

  rmSync(repo.path('web.bu'));
  await page.getByRole('button', { name: 'Resolve' }).click();
  await expect(app.dialog).toContainText('it was deleted on disk');
  expect(existsSync(repo.path('web.bu'))).toBe(false);
  await app.dialog.getByRole('button', { name: 'Keep mine' }).click();
  await app.save();
  expect(repo.changes()).toEqual(renamed);
});

test('unsaved work outlives the bridge, is shared by tabs, and never reaches another folder', async ({
  app,
  repo,
  page,
  context,
}) => {
  repo.commit({ 'a/web.bu': web, 'b/web.bu': web });
  const first = await repo.serve({ folder: 'a' });
  await app.open(first.url);
  // These tests have no offline cache, so the editor's own worker must have loaded.
  await expect.poll(() => page.workers()).toHaveLength(2);
  await first.stop();
  await app.field(user).fill('deploy');
  await page.keyboard.press('Control+s');
  await expect(page.getByText(/Not saved. The bridge has stopped/)).toBeVisible();
  await app.expectUnsaved(1);

  const tab = new FolderStudio(await context.newPage(), '');
  const other = await repo.serve({ folder: 'b', after: first.url });
  await tab.open(other.url);
  await tab.expectUnsaved(0);
  await page.keyboard.press('Control+s');
  await expect(page.getByText(/now serves another folder/)).toBeVisible();
  await other.stop();

  await tab.open((await repo.serve({ folder: 'a', after: first.url })).url);
  await tab.expectPane('deploy');
  expect(repo.changes()).toEqual([]);
  await tab.field('config/storage/files/0/path').fill('/etc/issue');
  await app.expectPane('/etc/issue');
  await app.save();
  await tab.expectUnsaved(0);
  expect(repo.read('a/web.bu')).toBe(web.replace('core', 'deploy').replace('motd', 'issue'));
  expect(repo.read('b/web.bu')).toBe(web);
});

test('with blocked storage, a folder opens and saves, and a banner says where the work is', async ({
  app,
  repo,
  page,
}) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  repo.commit({ 'web.bu': web });
  await app.open((await repo.serve()).url);
  await app.field(user).fill('deploy');
  await expect(page.getByText('only in this tab')).toBeVisible();
  await page.keyboard.press('Control+s');
  await expect.poll(() => repo.changes()).toEqual(renamed);
});

test('a folder picked in the browser works the same way', async ({ app, page }) => {
  // No test can answer the system's dialog, so it gives a folder of the browser's own file system.
  await page.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('infra', { create: true });
  });
  const onDisk = (path: string, text?: string) =>
    page.evaluate(
      async ([path, text]) => {
        const [directory, name] = path.split('/');
        const parent = await (await window.showDirectoryPicker()).getDirectoryHandle(directory, {
          create: true,
        });
        const file = await parent.getFileHandle(name, { create: true });
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      },
      [path, text],
    );
  await app.openPreset('fcos-data-disk');
  await onDisk('machines/web.bu', web);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('button', { name: 'Add to a folder' }).click();
  await app.dialog.getByLabel('Directory').fill('nas');
  await page.keyboard.press('Enter');
  await app.config('web.bu').click();
  await app.field(user).fill('deploy');
  await app.expectUnsaved(2);

  await page.reload();
  await app.expectPane('deploy');
  await onDisk('machines/web.bu', web.replace('bash', 'zsh'));
  await onDisk('data/db.bu', db);
  await expect(app.config('db.bu')).toBeVisible();
  await app.expectPane('zsh');
  await app.save();
  expect(await onDisk('machines/web.bu')).toBe(web.replace('core', 'deploy').replace('bash', 'zsh'));
  expect(await onDisk('nas/config.bu')).toContain('variant: fcos');
});

import type { Locator } from '@playwright/test';
import { expect, type Studio, test } from './support/studio.ts';

test.use({ opensOn: 'overview' });

const publicKey =
  'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl me@laptop';

const section = (studio: Studio, title: string) => studio.form.getByRole('region', { name: title });

async function add(studio: Studio, title: string, starter?: string) {
  await studio.form.getByRole('button', { name: `Add to ${title}` }).click();
  if (starter) await studio.page.getByRole('menuitem', { name: starter, exact: true }).click();
  await expect(section(studio, title).locator('.task-body :focus')).toBeVisible();
}

async function fill(studio: Studio, values: Record<string, string>) {
  for (const [key, value] of Object.entries(values)) {
    const control = studio.field(`task/${key}`);
    if (await control.evaluate((node) => node.matches('select'))) await control.selectOption(value);
    else await control.fill(value);
  }
}

async function addLogin(studio: Studio) {
  await add(studio, 'Logins');

  await studio.choose(
    () => studio.form.getByRole('button', { name: 'Add from a .pub file' }).click(),
    'id.pub',
    `\uFEFF${publicKey}\r\n`,
  );
  await expect(studio.field('task/keys/0')).toHaveValue(publicKey);
}

/** Each line of the overview, with the values of its form. */
async function formsOf(studio: Studio) {
  const lines = studio.form.locator('.task:not([aria-label="Variables and nodes"]) .task-toggle');
  await expect(lines.first()).toBeVisible();
  for (const line of await studio.form.locator('.task-toggle[aria-expanded="true"]').all())
    await line.click();
  const valuesIn = (controls: Locator) =>
    controls.evaluateAll((all: HTMLInputElement[]) =>
      all.map(({ name, value, checked }) => [name, value, checked]),
    );
  const forms = [];
  for (const line of await lines.all()) {
    await line.dispatchEvent('click');
    await expect(line).toHaveAttribute('aria-expanded', 'true');
    forms.push([await line.textContent(), await valuesIn(studio.form.locator('.task-body [name]'))]);
  }
  return forms;
}

async function expectSameFromText(studio: Studio, butane: string) {
  const forms = await formsOf(studio);
  await studio.page.getByRole('button', { name: 'Kindling' }).click();
  await studio.page.getByRole('button', { name: 'Import your files' }).click();
  await studio.page.getByLabel('Text to import').fill(butane);
  await studio.page.getByRole('button', { name: 'Import', exact: true }).click();
  await studio.ready();
  expect(await formsOf(studio)).toEqual(forms);
}

const butaneIn = (files: Record<string, string>) =>
  Object.entries(files).find(([path]) => path.endsWith('.bu'))[1];

test('a home lab is built with no raw text, and its .bu alone opens to the same forms', async ({
  studio,
  page,
}) => {
  await studio.startEmpty('Ignition');
  await studio.form.getByLabel('Operating system').selectOption('fcos');
  await studio.form.getByRole('button', { name: 'Hostname and time' }).click();
  await fill(studio, { hostname: 'nas', zone: 'Europe/Berlin' });

  await addLogin(studio);
  await studio.form.getByLabel('Password', { exact: true }).fill('correct horse');
  await page.keyboard.press('Enter');
  await expect(section(studio, 'Logins')).toContainText('1 SSH key · password');

  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('static');
  await page.getByRole('option', { name: 'Add: Static address' }).click();
  await expect(studio.field('task/name')).toBeFocused();
  await page.keyboard.type('eno1');
  await studio.field('task/addresses').pressSequentially('192.168.1.10');
  await expect(studio.field('task/addresses')).toHaveAccessibleDescription(/192.168.1.10\/24/);
  await page.keyboard.type('/24');
  await fill(studio, { gateway: '192.168.1.1', dns: '192.168.1.1, 9.9.9.9' });

  await add(studio, 'Containers', 'Container');
  await fill(studio, { name: 'dns', image: 'docker.io/adguard/adguardhome:latest', ports: '3000:3000' });
  await studio.form.getByRole('button', { name: 'Add to Environment' }).click();
  await page.keyboard.type('MOTD');
  await studio.field('task/environment/0/value').pressSequentially('100% "up" $5');
  await studio.expectAccessible();
  await studio.form.getByRole('button', { name: 'Paste docker run or compose' }).click();
  const dialog = page.getByRole('dialog');
  await dialog
    .getByRole('textbox')
    .fill(
      'services:\n  wiki:\n    image: mediawiki\n    ports: ["8080:80"]\n    depends_on: [db]\n    shm_size: 1g\n  db:\n    image: mariadb\n',
    );
  await expect(dialog.getByRole('listitem')).toHaveText(['wiki: shm_size has no field.']);
  await dialog.getByRole('button', { name: 'Add 2 containers' }).click();

  await add(studio, 'Disks', 'Data disk');
  await fill(studio, { device: '/dev/disk/by-id/ata-data', path: '/var/mnt/media' });
  await expect(section(studio, 'Disks').getByRole('list', { name: /ata-data/ })).toContainText(
    'xfs on /var/mnt/media',
  );

  await studio.form.getByRole('button', { name: 'Updates', exact: true }).click();
  await fill(studio, { strategy: 'periodic', start: '04:30' });
  await studio.form.getByRole('button', { name: 'Sat', exact: true }).click();
  await studio.form.getByRole('button', { name: 'Add a window' }).click();
  await expect(section(studio, 'Updates')).toContainText('reboots Sun at 04:30 for 60 min; Wed at 03:00');
  await expect(studio.problems).toHaveCount(0);

  const files = await studio.exportZip();
  expect(JSON.stringify(files)).not.toContain('correct horse');
  expect(butaneIn(files)).toMatch(/password_hash: "?\$2b\$12\$/);
  expect(butaneIn(files)).toContain('Environment="MOTD=100%% \\"up\\" $$5"');
  await page.keyboard.press('Escape');
  await expectSameFromText(studio, butaneIn(files));
  expect((await studio.form.locator('.overview').boundingBox()).height).toBeLessThan(900);
});

test('a k3s cluster is built from one config and a table of nodes', async ({ studio, page }) => {
  await studio.startEmpty('Ignition');
  await addLogin(studio);
  await studio.form.getByRole('button', { name: 'Variables and nodes', exact: true }).click();
  await studio.field('template/enabled').check();
  for (const [index, name] of ['host', 'ip', 'api'].entries()) {
    await studio.form.getByRole('button', { name: 'Add to Variables' }).click();
    await studio.field(`template/variables/${index}/name`).fill(name);
  }
  for (const node of [1, 2, 3]) {
    await studio.form.getByRole('button', { name: 'Add to Nodes' }).click();
    await studio.field(`template/nodes/${node - 1}/name`).fill(`k${node}`);
    await studio.form.getByLabel(`host of k${node}`).fill(`k${node}.lan`);
    await studio.form.getByLabel(`ip of k${node}`).fill(`10.0.0.1${node}`);
    await studio.form.getByLabel(`api of k${node}`).fill(node === 1 ? "''" : 'https://10.0.0.11:6443');
  }
  await studio.form.getByRole('button', { name: 'Hostname and time' }).click();
  await studio.field('task/hostname').pressSequentially('${host}');
  await add(studio, 'Network', 'Static address');
  await fill(studio, { addresses: '${ip}/24', gateway: '10.0.0.1', dns: '10.0.0.1' });
  await add(studio, 'Extensions', 'k3s server');
  await studio.field('task/clusterInit').check();
  await fill(studio, { server: '${api}', token: 'a: "b" #c' });
  await expect(studio.problems).toHaveCount(0);

  const files = await studio.exportZip();
  const configs = Object.keys(files).filter((path) => path.endsWith('.ign'));
  expect(configs).toHaveLength(3);
  expect(decodeURIComponent(files[configs[1]])).toContain('k2.lan');
  await page.keyboard.press('Escape');
  await expectSameFromText(studio, butaneIn(files));
});

test('a snippet opens as tasks, and a template held as text leads to its lines', async ({ studio }) => {
  const header = { variant: 'flatcar', version: '1.1.0' };
  const text =
    'variant: flatcar\nversion: 1.1.0\npasswd:\n  users:\n%{ for name in ["ada"] ~}\n    - name: ${name}\n%{ endfor ~}\n    - name: core\n';
  const values = { text, template: { enabled: true }, snippets: [{ config: header }] };
  await studio.openProject([{ kind: 'ignition', name: 'lab', target: 'ct-0.14', values }]);
  await section(studio, 'Logins').getByRole('button', { name: /^ada/ }).click();
  await expect(studio.output.locator('.editor')).toHaveAttribute('data-file', 'rendered/config.preview.yaml');

  await studio.form.getByLabel('Config or snippet').selectOption('snippet-1.yaml');
  await studio.form.getByRole('button', { name: 'Updates', exact: true }).click();
  await fill(studio, { channel: 'lts' });
  await studio.showFile('snippet-1.yaml');
  await studio.expectPane('GROUP=lts');
});

test('a problem leads to its field, and the chosen view is remembered', async ({ studio, page }) => {
  await studio.openPreset('home-lab');
  await studio.output.locator('.view-line', { hasText: 'ssh_authorized_keys' }).click();
  await expect(studio.field('task/name')).toHaveValue('core');
  await expect(studio.output.locator(':focus')).toHaveCount(1);
  await studio.form.getByRole('button', { name: /^jellyfin/ }).click();
  await studio.field('task/ports').fill('8096:8096, 99999:1');
  await expect(studio.field('task/ports')).toHaveAttribute('aria-invalid', 'true');
  await studio.problems.filter({ hasText: '99999' }).getByRole('button').first().click();
  await expect(studio.form.locator('textarea:focus')).toHaveValue(/PublishPort=99999:1/);
  await studio.form.getByRole('button', { name: 'Overview' }).click();
  await page.keyboard.press('Control+z');
  await expect(studio.field('task/ports')).toHaveValue('8096:8096');
  await studio.form.getByRole('button', { name: 'All fields', exact: true }).click();
  await studio.saved();
  await page.reload();
  await expect(studio.field('config/variant')).toBeVisible();
});

test('a cloud-init host is built from tasks, and exported with its network config', async ({ studio }) => {
  await studio.openPreset('cloud-init-web');
  await add(studio, 'Logins');
  await fill(studio, { name: 'ops', 'keys/0': publicKey });
  await studio.field('task/sudo').check();
  await add(studio, 'Network', 'Static address');
  await fill(studio, { addresses: '10.0.0.2/24', gateway: '10.0.0.1' });
  await add(studio, 'Services and timers', 'Script on a schedule');
  await fill(studio, { name: 'backup', schedule: '' });
  await expect(section(studio, 'Services and timers').locator('.task-facts')).not.toContainText('every');
  await expect(studio.field('task/schedule')).toBeFocused();
  await fill(studio, { schedule: 'every hour' });
  await expect(section(studio, 'Services and timers')).toContainText('backup');
  await studio.expectAccessible();

  const files = await studio.exportZip();
  expect(files['web/cloud-config.yaml']).toMatch(/- default\n {2}- name: ops\n/);
  expect(files['web/cloud-config.yaml']).toMatch(/sudo:\n +- ALL=\(ALL\) NOPASSWD:ALL\n/);
  expect(files['web/cloud-config.yaml']).toContain('  - systemctl enable --now backup.timer\n');
  expect(files['web/network-config.yaml']).toMatch(/- 10.0.0.2\/24\n.*via: 10.0.0.1\n/s);
});

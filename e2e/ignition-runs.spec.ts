import { join } from 'node:path';
import { makeKey } from '../src/bridge/testing/sshd.ts';
import { held } from '../src/bridge/testing/stand-ins.ts';
import { appUnit, twoNodes } from './support/ignition-hosts.ts';
import { type RunView, test } from './support/run-view.ts';
import { expect } from './support/studio.ts';

async function open(run: RunView, resource: object) {
  const { studio, rig } = run;
  const { os_user, ssh_port, identity_file } = rig.values();
  await studio.openProject([resource]);
  await studio.output.getByRole('tab', { name: 'Run' }).click();
  await studio.output.getByLabel('User', { exact: true }).fill(os_user);
  await studio.output.getByLabel('Port').fill(String(ssh_port));
  await studio.output.getByLabel('Identity file').fill(identity_file);
}

test('each node is installed with its own config, on the disk that was picked and typed for', async ({
  run,
  rig,
  page,
}) => {
  // More than one message can hold.
  const large = { path: '/opt/large', contents: { source: `data:,${'x'.repeat(300_000)}` } };
  const { hosts, machines, resource } = twoNodes(rig, [large]);
  const newKey = makeKey(join(machines[0].home, 'host_key'));
  machines[0].bootsInstalled(newKey.file);
  machines[1].behave(held);
  await open(run, resource);
  await run.button('Look at hosts').click();
  await run.expectSummary('2 seen');
  await expect(page.getByRole('list', { name: 'Disks' })).toContainText('/dev/sda, 480 GB, Samsung SSD 883');
  await expect(page.getByRole('list', { name: 'Interfaces' })).toContainText('enp1s0');

  await run.button('Install…').click();
  const [first, second] = hosts.map((host) => page.getByRole('dialog').getByRole('group', { name: host }));
  await expect(first.getByRole('radio', { name: /Cruzer.*mounted on/ })).toBeDisabled();
  await first.getByRole('radio', { name: /Samsung.*ext4 "old data"/ }).check();
  await page.getByLabel('Type erase 1 disk').fill('erase 1 disk');
  await second.getByRole('radio', { name: /KIOXIA/ }).check();
  await page.getByLabel('Then reboot').check();
  await expect(run.button('Install on 2 hosts')).toBeDisabled();
  await page.getByLabel('Type erase 2 disks').fill('erase 2 disks');
  await run.studio.expectAccessible();
  await run.button('Install on 2 hosts').click();

  await expect.poll(machines[1].processes).toHaveLength(2);
  rig.killSession(hosts[1]);
  await expect(run.row(hosts[1])).toContainText(/connection was lost.*nvme0n1 may be half-written/);
  await expect(page.getByRole('list', { name: 'Unknown host keys' })).toContainText(
    `${newKey.fingerprint}It is new since the install`,
  );
  await run.button(/^Trust /).click();
  await run.expectSummary('1 installed, 1 failed');
  await expect(run.row(hosts[0])).toContainText('It came back as Flatcar');
  await expect(run.button(/^Retry/)).toHaveCount(0);
  expect(machines.map((machine) => machine.calls()[0])).toEqual([
    'flatcar-install -d /dev/sda -i CONFIG',
    'flatcar-install -d /dev/nvme0n1 -i CONFIG',
  ]);
  expect(machines[0].read('installed.ign')).toBe((await run.studio.exportZip())['nodes/node1.ign']);

  await run.studio.unfold('Template and nodes', 'Nodes');
  const offered = await page
    .getByLabel('disk of node1')
    .evaluate((input: HTMLInputElement) => [...input.list.options].map(({ value }) => value));
  expect(offered).toContain('/dev/disk/by-id/ata-Samsung_SSD_883_S45PNA0M');
});

test('drift is shown without secrets, pushed through a lost connection, and rolled back', async ({
  run,
  rig,
  page,
}) => {
  const { hosts, machines, resource } = twoNodes(rig);
  const old = 'listen = 0.0.0.0\npassword = old-secret\n';
  for (const machine of machines) {
    machine.put('etc/app.conf', old);
    machine.put('etc/systemd/system/app.service', appUnit);
  }
  let received = '';
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      received += payload;
    }),
  );
  await open(run, resource);
  await run.button('Compare').click();
  await run.expectSummary('2 compared');
  await expect(run.row(hosts[0])).toContainText('3 differences');
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText(
    `+listen = ${hosts[0]}+password = ••••`,
  );
  expect(received).not.toContain('-secret');
  await run.studio.expectAccessible();

  machines[0].write('between-files', 'touch ~/waiting; until [[ -e ~/released ]]; do sleep 0.05; done');
  await run.button('Push…').click();
  const first = page.getByRole('dialog').getByRole('group', { name: hosts[0] });
  await expect(first.getByLabel('Restart app.service')).toBeChecked();
  await first.getByLabel('disk.issue').uncheck();
  await run.button('Push to 2 hosts').click();
  await expect.poll(() => machines[0].has('waiting')).toBe(true);
  rig.killSession(hosts[0]);
  machines[0].release();
  await run.expectSummary('1 failed, 1 not started');
  await expect(run.row(hosts[0])).toContainText('either old or new');
  await expect.poll(machines[0].isLocked).toBe(false);
  expect(machines[0].calls()).toContain('systemctl restart app.service');
  expect(machines.map((machine) => machine.file('etc/app.conf'))).toEqual([
    expect.stringContaining('new-secret'),
    old,
  ]);
  expect(machines[0].has('root/etc/issue.d')).toBe(false);

  await run.button('Roll back…').click();
  await expect(page.getByRole('figure', { name: hosts[0] })).toContainText('/etc/app.conf');
  await run.button('Roll back 1 host').click();
  await run.expectSummary('1 rolled back');
  expect(machines[0].file('etc/app.conf')).toBe(old);

  await run.button('Last compare').click();
  await expect(page.getByRole('list', { name: 'Differences' })).toBeVisible();
  await expect(run.studio.output).not.toContainText('has changed since');
  await run.studio.field('config/passwd/users/0/name').fill('other');
  await expect(run.studio.output).toContainText('The config has changed since this comparison.');
});

test('a config whose boot would stop can be compared, but goes to no host', async ({ run, rig }) => {
  await open(run, twoNodes(rig, [{ path: '/usr/bin/tool', contents: { inline: 'x' } }]).resource);
  await expect(run.studio.output).toContainText(/can't be installed or pushed.*\/usr/);
  await expect(run.button('Compare')).toBeEnabled();
  await expect(run.button('Install…')).toBeDisabled();
  await expect(run.button('Push…')).toBeDisabled();
});

test('a secret is asked for, goes to the host whole, and is neither shown nor stored', async ({
  run,
  rig,
  page,
}) => {
  const { machines, resource } = twoNodes(rig, [{ path: '/etc/token', contents: { inline: 'T ${token}' } }]);
  resource.values.template.variables.push({ name: 'token', secret: true });
  await open(run, resource);
  await expect(run.button('Look at hosts')).toBeEnabled();
  await expect(run.button('Install…')).toBeDisabled();
  await page.getByLabel('The secret token').fill('hunter2-typed');
  await page.keyboard.press('Enter');
  await run.button('Compare').click();
  await run.expectSummary('2 compared');
  await expect(page.getByRole('list', { name: 'Differences' })).toContainText('/etc/token');
  await expect(page.getByRole('list', { name: 'Differences' })).not.toContainText('hunter2');
  await expect(run.studio.output).not.toContainText('has changed since');

  await run.button('Install…').click();
  await page
    .getByRole('radio', { name: /Samsung/ })
    .first()
    .check();
  await page.getByLabel('Type erase 1 disk').fill('erase 1 disk');
  await run.button('Install on 1 host').click();
  await run.expectSummary('1 installed');
  expect(machines[0].read('installed.ign')).toContain('"data:,T%20hunter2-typed"');
  const stored = await page.context().storageState({ indexedDB: true });
  expect(JSON.stringify(stored)).toContain('/etc/token');
  expect(JSON.stringify([stored, await run.studio.exportZip()])).not.toContain('hunter2');
});

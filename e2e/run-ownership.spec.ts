import { held } from '../src/bridge/testing/stand-ins.ts';
import { serve } from './support/cli.ts';
import { test } from './support/run-view.ts';
import { expect } from './support/studio.ts';

test("another project's resource of the same name has no part in a run", async ({ run, rig, page }) => {
  rig.host(rig.hosts[0]).behave('exit 1');
  await run.open({ agent_ips: [rig.hosts[0]] });
  await run.start();
  await run.expectSummary('1 failed');
  await run.studio.output.getByRole('tab', { name: 'Files' }).click();
  await run.button('Kindling').click();
  await run.open({ agent_ips: [rig.hosts[1]] });
  await expect(run.studio.output).toContainText('Check hosts logs in');
  await run.button('All runs').click();
  await expect(page.getByRole('dialog')).toContainText('1 failed');
  await expect(run.button(/^Retry/)).toHaveCount(0);
});

test('Retry goes by the form as it is now, and has other settings confirmed', async ({ run, rig, page }) => {
  const [first, second] = rig.hosts.map(rig.host);
  second.behave('exit 1');
  await run.open({ agent_ips: rig.hosts.slice(0, 2), os_user: 'no-such-user', dcos_install_mode: 'upgrade' });
  await run.start();
  await run.expectSummary('1 failed, 1 not started');
  await run.studio.field('os_user').fill(rig.values().os_user);
  await run.button('Run 2 unfinished').click();
  await run.expectSummary('1 upgraded, 1 failed');

  await run.studio.field('dcos_version').fill('1.13.5');
  await run.button('Upgrade…').click();
  await expect(run.button('Upgrade 2 hosts')).toBeVisible();
  await expect(page.getByLabel('Leave out the hosts')).toHaveCount(0);
  await run.button('Not now').click();
  await run.button('Retry 1 failed').click();
  await expect(page.getByRole('dialog', { name: 'Upgrade to DC/OS 1.13.5?' })).toContainText(
    'Upgrade 1 host',
  );
  expect([first.calls().length, second.calls().length]).toEqual([1, 1]);
});

test('a run stays in reach after a rename, a check, a deletion and on the first screen', async ({
  run,
  rig,
  page,
}) => {
  const host = rig.host(rig.hosts[0]);
  host.behave('echo no space left; exit 1');
  await run.open({ agent_ips: [rig.hosts[0]] });
  await run.start();
  await run.expectSummary('1 failed');
  await page.getByLabel('Resource name').fill('renamed');
  await run.button('Check hosts').click();
  await run.expectSummary('1 ready');
  await run.button('Last install').click();
  await expect(run.terminal).toContainText('no space left');

  host.behave(held);
  await run.button('Retry 1 failed').click();
  await expect.poll(host.processes).toHaveLength(2);
  await run.button('Resource menu').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await run.button('Kindling').click();
  await run.button('All runs').click();
  await expect(page.locator('.xterm-rows')).toContainText('Holding');
  await run.button('Cancel').click();
  await run.button('Cancel the run').click();
  await expect(page.getByRole('dialog', { name: 'All runs' })).toContainText('1 cancelled');
  expect(host.processes()).toEqual([]);
});

test("a restarted bridge's address, opened in another tab, connects this one too", async ({
  run,
  bridge,
  context,
}) => {
  await run.open();
  await expect(run.button('Check hosts')).toBeVisible();
  bridge.stop();
  await expect(run.button('Try again')).toBeVisible();
  const restarted = await serve({}, ['--port', new URL(bridge.url).port]);
  try {
    await (await context.newPage()).goto(restarted.url);
    await expect(run.button('Check hosts')).toBeVisible();
  } finally {
    restarted.stop();
  }
});

test('the page says where the ssh config ends a promise', async ({ run, rig }) => {
  rig.configure('UserKnownHostsFile /dev/null', 'StrictHostKeyChecking no');
  await run.open({ agent_ips: [rig.hosts[0]] });
  await run.button('Check hosts').click();
  await run.expectSummary('1 key unknown');
  await expect(run.studio.output).toContainText("A key that you trust isn't remembered");
});

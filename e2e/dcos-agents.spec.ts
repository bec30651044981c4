import { expect, test } from './support/studio.ts';

test('a form filled in from nothing is exported as kindling render writes it', async ({ studio, page }) => {
  await studio.startEmpty('DC/OS agents');
  await expect(studio.problems).toHaveCount(2);
  await studio.form.getByRole('button', { name: /^Add/ }).first().click();
  await studio.field('agent_ips/0').evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '10.0.4.21, 10.0.4.22\r\n10.0.4.23\r\n');
    input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await studio.expectPane('["10.0.4.21", "10.0.4.22", "10.0.4.23"]');
  await (await studio.find('Bootstrap address')).fill('10.0.0.10:80');
  await expect(studio.problems).toHaveText([/with no user, port or spaces/]);
  await page.keyboard.press('Control+A');
  await page.keyboard.type('10.0.0.10');
  await (await studio.find('Mode')).selectOption('upgrade');
  await (await studio.find('Skip health checks')).click();
  await studio.expectPane(/DCOS_SKIP_CHECKS += true/);
  await expect(studio.problems).toHaveCount(0);

  const files = await studio.exportZip();
  const [, script] = Object.entries(files).find(([path]) => path.endsWith('/private-agent.sh'));
  expect(script).toContain('BOOTSTRAP_PRIVATE_IP:-10.0.0.10}');
  expect(script).toMatch(/dcos_node_upgrade\.sh --skip-checks\n$/);
});

test("the module preset is the module's own example", async ({ studio }) => {
  await studio.openPreset('dcos-module');
  await studio.expectPane('module "dcos-private-agents-install"');
  await studio.expectPane(/private_agent_ips += \["\$\{module\.dcos-infrastructure/);
  await studio.exportZip();
});

test('without a token, Run says how to start the bridge and opens no socket', async ({ studio, page }) => {
  const sockets: string[] = [];
  page.on('websocket', (socket) => sockets.push(socket.url()));
  await page.goto(studio.url.replace(/#.*/, ''));
  await page.getByText('Older systems and releases').click();
  await page.locator('[data-preset="dcos-install"]').click();
  await studio.output.getByRole('tab', { name: 'Run' }).click();
  await expect(studio.output).toContainText('kindling serve');
  await studio.expectAccessible();
  expect(sockets).toEqual([]);

  await page.goto(studio.url);
  await expect(page.getByRole('button', { name: 'Check hosts' })).toBeEnabled();
  expect(page.url()).not.toContain('token');
});

test('hosts are pasted as Terraform, YAML or JSON writes them', async ({ studio }) => {
  await studio.startEmpty('DC/OS agents');
  await studio.form.getByRole('button', { name: /^Add/ }).first().click();
  for (const [text, hosts] of [
    ['["10.0.0.1"]', '["10.0.0.1"]'],
    ['- a\n- b\n', '["a", "b"]'],
    ['tolist([\n  "c",\n  "d",\n])', '["c", "d", "b"]'],
  ]) {
    await studio.field('agent_ips/0').selectText();
    await studio.field('agent_ips/0').evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await studio.expectPane(`= ${hosts}`);
  }
});

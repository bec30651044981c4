import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rig } from '../src/bridge/testing/rig.ts';
import { startKindling } from './support/cli.ts';
import { twoNodes } from './support/ignition-hosts.ts';
import { test } from './support/run-view.ts';
import { expect } from './support/studio.ts';

function commandFor(rig: Rig, resource: object) {
  const project = join(rig.folder, 'kindling.json');
  writeFileSync(project, JSON.stringify({ formatVersion: 1, name: 'Test', resources: [resource] }));
  return commandOn(rig, project);
}

function commandOn(rig: Rig, project: string) {
  const { os_user, ssh_port, identity_file } = rig.values();
  const login = ['--user', os_user, '--port', `${ssh_port}`, '--identity-file', identity_file];
  return (args: string[], input = '') =>
    startKindling(['install', project, '--ssh-config', rig.sshConfig, ...login, ...args], input).ended;
}

test('an install needs a free disk for each host, and the typed phrase, which --yes does not give', async ({
  rig,
}) => {
  const { machines, resource } = twoNodes(rig);
  const install = commandFor(rig, resource);
  expect((await install(['--look', '--node', 'node2'])).stdout).toMatch(
    /^node2 \(127.0.0.12\)\n.*Debian.*KIOXIA.*enp1s0/s,
  );
  for (const [args, refusal] of [
    [['--yes', '--disk', '/dev/sda'], "add --confirm 'erase 2 disks'"],
    [['--confirm', 'erase 2 disks', '--disk', '/dev/sdb'], 'mounted on /run/rescue'],
  ]) {
    expect(await install(args)).toMatchObject({ status: 1, stderr: expect.stringContaining(refusal) });
  }
  expect(machines.flatMap((machine) => machine.calls())).toEqual([]);

  const { status, stderr } = await install(['--disk', 'node1=S45PNA0M'], '/dev/nvme0n1\nerase 2 disks\n');
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/will be lost:.*Samsung.*old data.*2 installed/s),
  ]);
  expect(machines.flatMap((machine) => machine.calls())).toEqual([
    'flatcar-install -d /dev/sda -i CONFIG',
    'flatcar-install -d /dev/nvme0n1 -i CONFIG',
  ]);
});

test('--compare exits with 2 until --push has run, and --rollback undoes that', async ({ rig }) => {
  const { machines, resource } = twoNodes(rig);
  const install = commandFor(rig, resource);
  expect(await install(['--compare'])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('+password = ••••'),
  });
  expect(await install(['--push'], 'n\n')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('only with --restart: app.service'),
  });
  expect((await install(['--push', '--yes', '--restart', 'app.service'])).status).toBe(0);
  expect(machines[1].file('etc/app.conf')).toContain('127.0.0.12');
  expect((await install(['--compare'])).status).toBe(0);
  expect((await install(['--rollback', '--yes'])).stderr).toContain('2 rolled back');
  expect(machines[1].has('root/etc/app.conf')).toBe(false);
});

test("a folder's plain Butane file goes to the hosts that are named", async ({ rig }) => {
  const { hosts, machines } = twoNodes(rig);
  const folder = join(rig.folder, 'configs');
  mkdirSync(folder);
  const config =
    'variant: fcos\nversion: 1.5.0\nstorage:\n  files:\n    - path: /etc/note\n      contents: { inline: hello }\n';
  writeFileSync(join(folder, 'web.bu'), config);
  expect((await commandOn(rig, folder)(['--push', '--yes', '--host', hosts[1]])).status).toBe(0);
  expect(machines.map((machine) => machine.file('etc/note'))).toEqual(['', 'hello']);
});

test("a secret variable's value is in no difference, whatever stands before it", async ({ rig }) => {
  const { resource } = twoNodes(rig, [{ path: '/etc/join', contents: { inline: 'with ${word}' } }]);
  resource.values.template.variables.push({ name: 'word', secret: true });
  process.env.TF_VAR_word = 'hunter2';
  const { stdout, stderr } = await commandFor(rig, resource)(['--compare', '--node', 'node1']);
  delete process.env.TF_VAR_word;
  expect(stdout).toMatch(/\/etc\/join: missing\n.*\n +\+••••/);
  expect(stdout + stderr).not.toContain('hunter2');
});

test('a config with a placeholder reaches no host', async ({ rig }) => {
  const { resource } = twoNodes(rig, [{ path: '/etc/region', contents: { inline: '${region}' } }]);
  resource.values.template.variables.push({ name: 'region' });
  const { status, stderr } = await commandFor(rig, resource)(['--push', '--yes']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/placeholders.*region/)]);
  expect(rig.sshd.log()).not.toContain('Accepted');
});

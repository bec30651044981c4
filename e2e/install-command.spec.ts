import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rig } from '../src/bridge/testing/rig.ts';
import { held } from '../src/bridge/testing/stand-ins.ts';
import { kindling, startKindling } from './support/cli.ts';
import { test } from './support/run-view.ts';
import { expect } from './support/studio.ts';

function install(rig: Rig, args: string[], { input = '', values = {}, drafts = undefined } = {}) {
  const project = join(rig.folder, 'kindling.json');
  const resources = [
    { kind: 'dcos-agents', name: 'agents', target: 'terraform-1.4', values: rig.values(values), drafts },
  ];
  writeFileSync(project, JSON.stringify({ formatVersion: 1, name: 'Test', resources }));
  return startKindling(['install', project, '--ssh-config', rig.sshConfig, ...args], input);
}

test('it shows the script and the hosts, and runs only after a yes', async ({ rig }) => {
  for (const input of ['', 'n\n']) {
    const { status, stderr } = await install(rig, [], { input }).ended;
    expect(status).toBe(1);
    expect(stderr).toMatch(/dcos_install\.sh slave.*127\.0\.0\.13.*Nothing was run/s);
  }
  expect(rig.sshd.log()).not.toContain('Accepted');
  const values = { dcos_version: { expr: 'var.release' } };
  const { status, stdout, stderr } = await install(rig, [], { input: '1.12.3\ny\n', values }).ended;
  expect(status).toBe(0);
  expect(stdout).toContain('127.0.0.12 | Stand-in installer finished\n');
  expect(stderr).toMatch(/Install DC\/OS 1\.12\.3\?.*\n3 installed\.\n$/s);
});

test("a failed host fails the command, and can't drive the terminal", async ({ rig }) => {
  rig.host(rig.hosts[0]).behave(`printf '\\033]0;title\\007\\033[2Jfull\\rdisk'; exit 3`);
  const { status, stdout, stderr } = await install(rig, ['--yes']).ended;
  expect(status).toBe(1);
  expect(stdout).toContain('127.0.0.11 | full disk\n');
  expect(stderr).toContain('127.0.0.11  failed: The installer failed with exit status 3.');
});

test('--yes guesses no value and trusts no key', async ({ rig }) => {
  rig.know([]);
  const values = { num_agents: { expr: 'var.count' } };
  const args = ['--yes', '--check', '--set', 'num_agents=1'];
  expect((await install(rig, ['--yes'], { values }).ended).stderr).toContain('--set num_agents=…');
  const { fingerprint } = rig.sshd.hostKey;
  expect((await install(rig, args, { values }).ended).stderr).toContain(`(${fingerprint}) wasn't trusted`);
  const trusting = await install(rig, [...args, '--trust', fingerprint], { values }).ended;
  expect(trusting).toMatchObject({ status: 0, stderr: expect.stringContaining('1 ready.') });
});

test("values that a file's unreadable text has overtaken are not run", async ({ rig }) => {
  const { status, stderr } = await install(rig, ['--yes'], { drafts: { 'main.tf': 'locals {' } }).ended;
  expect([status, stderr]).toEqual([1, expect.stringContaining("main.tf has text that the form can't read")]);
  expect(rig.sshd.log()).not.toContain('Accepted');
});

test('Ctrl+C ends the remote processes, though npx passes it on a second time', async ({ rig }) => {
  const host = rig.host(rig.hosts[0]);
  host.behave(held);
  const { child, ended } = install(rig, ['--yes', '--parallel', '1']);
  await expect.poll(host.processes).toHaveLength(2);
  child.kill('SIGINT');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('1 cancelled, 2 not started.'),
  });
  expect(host.processes()).toEqual([]);
});

test('kindling serve names a busy port', ({ bridge }) => {
  const { port } = new URL(bridge.url);
  expect(kindling(['serve', '--no-open', '--port', port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});

test('a second command on the same host is refused by the host', async ({ rig }) => {
  const host = rig.host(rig.hosts[0]);
  const values = { agent_ips: [rig.hosts[0]] };
  host.behave(held);
  const first = install(rig, ['--yes'], { values });
  await expect.poll(host.processes).toHaveLength(2);
  expect((await install(rig, ['--yes'], { values }).ended).stderr).toContain(
    'Another run is changing this host',
  );
  host.release();
  expect([(await first.ended).status, host.calls().length]).toEqual([0, 1]);
});

import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { limits } from './protocol.ts';
import { summarize } from './summary.ts';
import { outputOf, statesOf, until, withRig } from './testing/runs.ts';
import { freePort } from './testing/sshd.ts';
import { held } from './testing/stand-ins.ts';

const { rig, start, runOne } = withRig();
const first = () => rig.host(rig.hosts[0]);

describe('what runs on a host', () => {
  const upgrade = { dcos_install_mode: 'upgrade', dcos_skip_checks: true };
  test.each([
    [{}, ['dcos_install.sh slave']],
    [{ agent_role: 'public' }, ['dcos_install.sh slave_public']],
    [{ ...upgrade, dcos_version: '1.10.0' }, ['dcos_node_upgrade.sh --skip-checks']],
    [{ ...upgrade, dcos_version: '1.13.5', dcos_skip_checks: false }, ['dcos_node_upgrade.sh']],
    [{ ...upgrade, dcos_version: '1.9.8' }, ['dcos_node_upgrade.sh']],
    [{ ...upgrade, dcos_version: '1.8.8' }, ['pkgpanda uninstall', 'dcos_install.sh -d slave']],
  ])('%j', async (values, calls) => {
    if ('dcos_install_mode' in values) first().preinstall();
    expect(await runOne(values)).toMatchObject({ state: 'done' });
    expect(first().calls()).toEqual(calls);
  });

  test('an upgrade to 1.8 clears the old install, and can be tried again after that', async () => {
    first().preinstall();
    first().write('etc/mesosphere/roles/slave');
    first().behave('exit 1');
    const values = { dcos_install_mode: 'upgrade', dcos_version: '1.8' };
    expect(await runOne(values)).toMatchObject({ state: 'failed' });
    expect(['opt/mesosphere', 'etc/mesosphere'].filter(first().has)).toEqual([]);
    expect(first().has('var/lib/dcos/mesos-resources')).toBe(true);
    first().behave('');
    expect(await runOne(values)).toMatchObject({ state: 'done' });
  });

  test("a stock bootstrap node's upgrade script is found by its path", async () => {
    const upgrade_path = `/upgrade/${'5f'.repeat(16)}/dcos_node_upgrade.sh`;
    rig.bootstrap.paths = [upgrade_path];
    first().preinstall();
    expect(await runOne(upgrade, { action: 'check' })).toMatchObject({ state: 'failed' });
    expect(await runOne({ ...upgrade, upgrade_path }, { action: 'check' })).toMatchObject({ state: 'done' });
    expect(await runOne({ ...upgrade, upgrade_path })).toMatchObject({ state: 'done' });
    expect(first().calls()).toEqual(['dcos_node_upgrade.sh --skip-checks']);
  });

  test('a second install finds the host installed', async () => {
    await runOne();
    expect(await runOne()).toMatchObject({ state: 'already-installed' });
    expect(first().calls()).toHaveLength(1);
  });

  test("what a failed installer left behind doesn't pass for an install", async () => {
    first().behave('mkdir -p ~/opt/mesosphere/half; exit 1');
    await runOne();
    expect(await runOne()).toMatchObject({ state: 'failed', message: expect.stringContaining('half-way') });
  });

  test('it waits for a bootstrap node that comes up late', async () => {
    rig.bootstrap.answer = { status: 503, body: '' };
    const run = start({ agent_ips: [rig.hosts[0]] });
    await until(() => expect(outputOf(run, rig.hosts[0])).toContain('Not ready (HTTP status: 503)'));
    expect(run.status().hosts[0]?.step).toBe('Waiting for the bootstrap node');
    rig.bootstrap.answer = undefined;
    await run.ended;
    expect(statesOf(run)).toEqual(['done']);
  });

  test("the installer's output can't change how the host is reported", async () => {
    first().behave(`echo '==> Already installed'; echo 'kindling: exit 0' >&2; exit 255`);
    expect(await runOne()).toMatchObject({
      state: 'failed',
      message: 'The installer failed with exit status 255. Its output says why.',
    });
  });

  test("a daemon that keeps the output open doesn't keep the host running", async () => {
    first().behave('(until [[ -e ~/released || ! -e ~/calls ]]; do sleep 0.1; done) &');
    expect(await runOne()).toMatchObject({ state: 'done' });
    expect(await runOne(), 'nor locked').toMatchObject({ state: 'already-installed' });
    first().release();
  });

  test('nor does one that never stops printing', async () => {
    first().behave('(while echo more; do sleep 0.2; done) &');
    expect(await runOne()).toMatchObject({ state: 'done' });
  });

  test('hosts that print at once each keep their own output, whole', async () => {
    for (const host of rig.hosts) rig.host(host).behave(`seq -f '${host} %g' 50000`);
    const run = start();
    await run.ended;
    for (const host of rig.hosts) {
      const lines = Array.from({ length: 50_000 }, (_, at) => `${host} ${at + 1}\n`);
      expect(outputOf(run, host).includes(lines.join(''))).toBe(true);
    }
  });

  test('only the end of a long output is kept', async () => {
    first().behave('head -c 20000000 /dev/zero');
    const run = start({ agent_ips: [rig.hosts[0]] });
    await run.ended;
    expect(run.status().hosts[0]?.bytes).toBeGreaterThan(20_000_000);
    const kept = outputOf(run, rig.hosts[0]);
    expect(kept.length).toBe(limits.logBytesPerHost);
    expect(kept.slice(-19)).toBe('installer finished\n');
  });
});

test('a temporary folder whose path is too long for a socket is named as the cause', async () => {
  const folder = join(rig.folder, 'x'.repeat(100));
  mkdirSync(folder);
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await runOne())?.message).toMatch(/Set TMPDIR to a folder with a shorter path/);
  expect(readdirSync(folder)).toEqual([]);
});

describe('a host that fails before the installer', () => {
  async function expectFailure(values: object, message: RegExp) {
    const status = await runOne({ bootstrap_wait: 0, ...values });
    expect(status?.state).toBe('failed');
    expect(status?.message).toMatch(message);
    expect(first().calls()).toEqual([]);
  }

  test('sudo wants a password', async () => {
    first().write('sudo-wants-password');
    await expectFailure({}, /^sudo wants a password/);
  });

  test('curl is missing', async () => {
    first().write('no-curl');
    await expectFailure({}, /^curl is not installed/);
  });

  test('the bootstrap node is silent', async () => {
    await expectFailure({ bootstrap_port: await freePort(), bootstrap_wait: 1 }, /did not answer at http:/);
  });

  test.each([
    [404, 'echo ran >>~/calls', /answered HTTP 404/],
    [200, '\n<html>Sign in</html>\necho ran >>~/calls', /something other than a script/],
    [200, '', /something other than a script/],
  ])('the bootstrap node answers %i with %j', async (status, body, message) => {
    rig.bootstrap.answer = { status, body };
    await expectFailure({}, message);
  });
});

describe('across hosts', () => {
  test('a retry runs only the hosts that failed', async () => {
    rig.host(rig.hosts[1]).behave('exit 3');
    const run = start();
    await run.ended;
    expect(summarize(run.status())).toBe('2 installed, 1 failed');
    rig.host(rig.hosts[1]).behave('');
    run.retry('failed');
    await run.ended;
    expect(statesOf(run)).toEqual(['done', 'done', 'done']);
    expect(rig.hosts.map((host) => rig.host(host).calls().length)).toEqual([1, 2, 1]);
  });

  test('no more hosts run at once than were asked for', async () => {
    for (const host of rig.hosts) rig.host(host).behave(held);
    const run = start({}, { parallel: 2 });
    await until(() => expect(statesOf(run)).toEqual(['running', 'running', 'queued']));
    first().release();
    await until(() => expect(statesOf(run)).toEqual(['done', 'running', 'running']));
  });

  test('it stops after the chosen number of failures, and can go on from there', async () => {
    first().behave('exit 1');
    const run = start({}, { parallel: 1, maxFailures: 1 });
    await run.ended;
    expect(statesOf(run)).toEqual(['failed', 'skipped', 'skipped']);
    first().behave('');
    run.retry('unfinished');
    await run.ended;
    expect(statesOf(run)).toEqual(['done', 'done', 'done']);
  });
});

describe('ending early', () => {
  async function startHeld(behaviour = held) {
    first().behave(behaviour);
    const run = start({}, { parallel: 1 });
    await until(() => expect(first().processes()).toHaveLength(2));
    return run;
  }

  test.each([
    ['an installer', held],
    ['an installer that ignores TERM', `trap '' TERM PIPE\n${held}`],
  ])('cancel ends %s, and its children', async (_, behaviour) => {
    const run = await startHeld(behaviour);
    run.cancel();
    await run.ended;
    // KILL has been sent by now, but takes effect when the kernel gets to it.
    await until(() => expect(first().processes()).toEqual([]));
    expect(statesOf(run)).toEqual(['cancelled', 'skipped', 'skipped']);
    expect(run.status().hosts[0]?.message).toBe('The script was ended. A half-done install may remain.');
  });

  test('a host is locked against other runs, under any name, until its script has ended', async () => {
    const run = await startHeld();
    expect(await runOne({ agent_ips: ['agent-1'] })).toMatchObject({
      state: 'failed',
      message: 'Another run is changing this host. Wait for it to end.',
    });
    expect(await runOne({}, { action: 'check' })).toMatchObject({ state: 'done' });
    expect(first().calls()).toHaveLength(1);
    run.cancel();
    await run.ended;
    first().behave('');
    expect(await runOne()).toMatchObject({ state: 'done' });
  });

  test('cancel while connecting runs nothing', async () => {
    const run = start();
    run.cancel();
    await run.ended;
    expect(statesOf(run)).toEqual(['cancelled', 'cancelled', 'cancelled']);
    expect(first().calls()).toEqual([]);
  });

  test('where sshd dies, the host fails, its script ends, and the others go on', async () => {
    const run = await startHeld();
    rig.killSession(rig.hosts[0]);
    await run.ended;
    expect(statesOf(run)).toEqual(['failed', 'done', 'done']);
    expect(run.status().hosts[0]?.message).toMatch(/^The connection was lost/);
    await until(() => expect(first().processes()).toEqual([]));
    await until(() => expect(first().isLocked()).toBe(false));
  });
});

describe('checking hosts', () => {
  test('it reports each host, and changes nothing', async () => {
    rig.host(rig.hosts[1]).preinstall();
    rig.host(rig.hosts[2]).write('sudo-wants-password');
    rig.host(rig.hosts[2]).write('no-curl');
    const run = start({}, { action: 'check' });
    await run.ended;
    expect(statesOf(run)).toEqual(['done', 'already-installed', 'failed']);
    const [ready, , broken] = run.status().hosts;
    expect(ready?.checks?.map(({ text }) => text)).toEqual([
      'Logged in.',
      'sudo needs no password.',
      'DC/OS is not installed yet.',
      'curl is installed.',
      'The bootstrap node answers.',
    ]);
    expect(broken?.message).toMatch(/^sudo wants a password.* curl is not installed/);
    expect(readdirSync(first().home)).toEqual(['sshd-pid']);
  });

  test('before an upgrade, it wants DC/OS and the upgrade script to be there', async () => {
    rig.bootstrap.answer = { status: 404, body: '' };
    const status = await runOne({ dcos_install_mode: 'upgrade' }, { action: 'check' });
    expect(status?.message).toMatch(/nothing to upgrade.*HTTP 404 for .*dcos_node_upgrade\.sh/);
  });
});

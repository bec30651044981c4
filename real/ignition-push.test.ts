import { execFileSync } from 'node:child_process';
import { mkdirSync, readlinkSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { outputOf, statesOf, until } from '../src/bridge/testing/runs.ts';
import { pushIdAt } from '../src/runners/ignition/job.ts';
import { makeMachine } from '../src/runners/ignition/testing/machines.ts';
import { configWith, fileWith, withMachine } from '../src/runners/ignition/testing/runs.ts';

const { rig, machine, start, visit, forFirst } = withMachine();

const unit = (command: string) => `[Service]\nExecStart=${command}\n[Install]\nWantedBy=multi-user.target\n`;
const awkward = `/etc/odd/-rf $(touch ran) 'a" *\n`;
const binary = Uint8Array.from({ length: 70_000 }, (_, at) => at % 251);
const config = configWith({
  storage: {
    directories: [{ path: '/etc/app', mode: 0o750 }],
    files: [
      fileWith('/etc/app/app.conf', 'port = 8080\npassword = new-secret\n'),
      fileWith('/etc/motd', 'Hello\n'),
      fileWith('/etc/same', 'same\n'),
      fileWith('/opt/bin/tool', binary, { mode: 0o755 }),
      fileWith(awkward, ''),
      { path: '/etc/fetched', contents: { source: 'https://example.com/file' } },
    ],
    links: [{ path: '/etc/current', target: 'app/app.conf', overwrite: true }],
  },
  systemd: {
    units: [
      { name: 'app.service', enabled: true, contents: unit('/usr/bin/app -c /etc/app/app.conf') },
      {
        name: 'new.service',
        enabled: true,
        contents: unit('/bin/true'),
        dropins: [{ name: 'a.conf', contents: '[Unit]\n' }],
      },
      { name: 'noisy.service', mask: true },
    ],
  },
});

beforeEach(() => {
  machine.put('etc/app/app.conf', 'port = 80\npassword = old-secret\n');
  machine.put('etc/motd', 'Hello\n', 0o600);
  machine.put('etc/same', 'same\n');
  machine.link('etc/current', 'motd');
  machine.put('etc/systemd/system/app.service', unit('/usr/bin/app -c /etc/app/app.conf'));
  machine.write('states/app.service', 'active\n');
});

const compare = async (text = config) => (await visit('compare', { configs: forFirst(text) })).findings;
const summariesOf = ({ differences }) =>
  Object.fromEntries(differences.map(({ name, summary }) => [name, summary]));

async function pushOf(restart = ['app.service', 'new.service'], only?: string[]) {
  const chosen = (await compare()).differences.filter(
    ({ name, obstacle }) => only?.includes(name) ?? !obstacle,
  );
  const differences = chosen.map(({ name, seen }) => ({ name, seen }));
  return { id: pushIdAt(new Date()), configs: forFirst(config), changes: forFirst({ differences, restart }) };
}

/** Every path's type, mode, target and contents, but for the backups. systemctl leaves its empty directories. */
const snapshot = () =>
  execFileSync(
    'bash',
    [
      '-c',
      `find . -path ./var/lib/kindling -prune -o ! -name '*.wants' -printf '%p %y %m %l\\n' -type f -exec cksum {} + | sort`,
    ],
    { cwd: machine.root, encoding: 'utf8' },
  );

test('a comparison names each difference, shows no secret, and changes nothing', async () => {
  const before = snapshot();
  const { findings, run } = await visit('compare', { configs: forFirst(config) });
  expect(summariesOf(findings)).toEqual({
    '/etc/app': 'mode 0755, not 0750',
    '/etc/app/app.conf': 'contents differ',
    '/etc/current': 'leads to motd, not app/app.conf',
    '/etc/fetched': 'missing',
    '/etc/motd': 'mode 0600, not 0644',
    [awkward]: 'missing',
    '/etc/systemd/system/new.service': 'missing',
    '/etc/systemd/system/new.service.d/a.conf': 'missing',
    '/etc/systemd/system/noisy.service': 'not masked',
    '/opt/bin/tool': 'missing',
    'app.service': 'disabled, not enabled',
    'new.service': 'not found, not enabled',
  });
  expect(findings.differences[1]).toMatchObject({
    diff: ['@@ line 1', '-port = 80', '-password = ••••', '+port = 8080', '+password = ••••'],
    affects: ['app.service'],
  });
  expect(findings.reinstallOnly).toEqual([
    expect.stringMatching(/^Users/),
    'What is downloaded to /etc/fetched',
  ]);
  expect(JSON.stringify(findings)).not.toContain('-secret');
  expect(outputOf(run, rig.hosts[0])).toBe('==> Reading files and units\n');
  expect([snapshot(), machine.calls(), machine.has('root/var/lib/kindling')]).toEqual([before, [], false]);
});

test('a push leaves only what it has no contents for, and a rollback leaves the host as it was', async () => {
  const before = snapshot();
  const job = await pushOf();
  expect(await visit('push', job)).toMatchObject({ state: 'done' });
  expect(machine.calls()).toEqual(
    [
      'daemon-reload',
      'enable app.service',
      'enable new.service',
      'restart app.service',
      'restart new.service',
    ].map((call) => `systemctl ${call}`),
  );
  const after = await compare();
  expect(after.differences).toMatchObject([{ name: '/etc/fetched', obstacle: expect.any(String) }]);
  expect((await visit('look')).findings.lastPush).toMatchObject({
    id: job.id,
    paths: expect.arrayContaining([awkward]),
  });
  expect(readlinkSync(join(machine.root, 'etc/systemd/system/noisy.service'))).toBe('/dev/null');
  expect(statSync(join(machine.root, 'var/lib/kindling/pushes')).mode & 0o777).toBe(0o700);
  expect(snapshot()).not.toMatch(/^\.\/ran /m);

  expect((await visit('rollback', { id: pushIdAt(new Date(0)) })).message).toMatch(/isn't this host's last/);
  expect(await visit('rollback', { id: job.id })).toMatchObject({ state: 'done' });
  expect(snapshot()).toBe(before);
  expect([machine.has('states/app.service'), machine.has('states/new.service')]).toEqual([true, false]);
  expect((await visit('look')).findings.lastPush).toBeUndefined();
});

test('only the chosen differences are pushed, and a rollback keeps a later edit', async () => {
  const job = await pushOf([], ['/etc/app/app.conf']);
  await visit('push', job);
  expect(Object.keys(summariesOf(await compare()))).toHaveLength(11);
  machine.put('etc/app/app.conf', 'edited by hand');
  expect((await visit('rollback', { id: job.id })).message).toMatch(
    /app.conf has changed since the push.*Nothing was changed/,
  );
  expect(machine.file('etc/app/app.conf')).toBe('edited by hand');
});

describe('nothing is changed where', () => {
  test.each([
    [
      'a file was edited since the comparison',
      () => machine.put('etc/motd', 'edited', 0o600),
      /motd has changed since/,
    ],
    [
      'a file is where a directory must be',
      () => machine.put('opt', ''),
      /tool is in a place that can't be written/,
    ],
    [
      'the job names a path that the config lacks',
      ({ differences }) => differences.push({ name: '/etc/shadow', seen: 'x' }),
      /can't push \/etc\/shadow/,
    ],
    ['or a unit', ({ restart }) => restart.push('sshd.service'), /can't push sshd.service/],
  ])('%s', async (_, change, reason) => {
    const job = await pushOf();
    change(job.changes[rig.hosts[0]]);
    const before = snapshot();
    const { message } = await visit('push', job);
    expect(message).toMatch(reason);
    expect(message).toMatch(/Nothing was changed\.$/);
    expect([snapshot(), machine.calls()]).toEqual([before, []]);
  });
});

test("a drop-in that overrides one of the config's units is a difference", async () => {
  machine.put('etc/systemd/system/app.service.d/override.conf', '[Service]\n');
  machine.put('etc/systemd/system/new.service.d/a.conf', '[Unit]\n');
  const strays = (await compare()).differences.filter(({ summary }) => summary === 'not in the config');
  expect(strays).toMatchObject([{ name: '/etc/systemd/system/app.service.d/override.conf' }]);
});

test('a directory in the way, or an owner that the host lacks, is an obstacle', async () => {
  mkdirSync(join(machine.root, 'etc/a'));
  const files = [fileWith('/etc/a', ''), fileWith('/etc/same', 'same\n', { user: { name: '-no such' } })];
  expect((await compare(configWith({ storage: { files } }))).differences).toMatchObject([
    { summary: 'a directory, not a file', obstacle: 'Move what is there away first.' },
    { obstacle: expect.stringContaining("doesn't exist") },
  ]);
});

describe('between two files', () => {
  async function startHeld() {
    const before = snapshot();
    machine.write(
      'between-files',
      '[[ $* != */etc/motd ]] || { touch ~/waiting; until [[ -e ~/released ]]; do sleep 0.05; done; }',
    );
    const job = await pushOf([]);
    const run = start('push', job);
    await until(() => expect(machine.has('waiting')).toBe(true));
    return { before, run, id: job.id };
  }

  test('a cancel lets the push finish, and the host is reported as pushed', async () => {
    const { run } = await startHeld();
    run.cancel();
    machine.release();
    await run.ended;
    expect(statesOf(run)).toEqual(['done']);
  });

  test('so does a lost connection, which the host is reported with', async () => {
    const { run } = await startHeld();
    rig.killSession(rig.hosts[0]);
    await run.ended;
    expect(run.status().hosts[0].message).toMatch(/^The connection was lost.*either old or new/);
    machine.release();
    await until(() => expect(machine.calls()).toContain('systemctl enable new.service'));
    expect((await compare()).differences).toHaveLength(1);
  });

  test('a push that is killed leaves each file old or new, and can be rolled back', async () => {
    const { before, run, id } = await startHeld();
    run.cancel();
    await run.ended;
    expect(statesOf(run)).toEqual(['cancelled']);
    expect([machine.file('etc/app/app.conf'), machine.has('root/opt')]).toEqual([
      expect.stringContaining('8080'),
      false,
    ]);
    machine.release();
    expect(await visit('rollback', { id })).toMatchObject({ state: 'done' });
    expect(snapshot()).toBe(before);
  });
});

test("a unit that doesn't stay up stops the push before the next host, whatever pace was asked for", async () => {
  const hosts = rig.hosts.slice(0, 2);
  const second = makeMachine(rig, hosts[1]);
  machine.behave('echo failed >~/states/"$unit"');
  const each = (value: unknown) => Object.fromEntries(hosts.map((host) => [host, value]));
  const changes = each({ differences: [], restart: ['app.service'] });
  const run = start('push', { id: pushIdAt(new Date()), hosts, configs: each(config), changes }, 10);
  await run.ended;
  expect([...statesOf(run), second.calls()]).toEqual(['failed', 'skipped', []]);
  expect(run.status().hosts[0].message).toMatch(/^app.service didn't stay up.*All files were written/);
});

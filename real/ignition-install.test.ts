import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { outputOf, statesOf, until } from '../src/bridge/testing/runs.ts';
import { makeKey } from '../src/bridge/testing/sshd.ts';
import { held } from '../src/bridge/testing/stand-ins.ts';
import { configWith, fileWith, withMachine } from '../src/runners/ignition/testing/runs.ts';

const { rig, machine, start, visit, forFirst } = withMachine();
const config = configWith({ storage: { files: [fileWith('/etc/token', 'hunter2'.repeat(40_000))] } });

async function installOn(path = '/dev/sda', changes = {}) {
  const { findings } = await visit('look');
  const { fingerprint } = findings.disks.find((disk) => disk.path === path);
  return {
    os: 'flatcar',
    reboot: false,
    configs: forFirst(config),
    disks: forFirst({ path, fingerprint }),
    ...changes,
  };
}

test('a look lists the system, the disks and the interfaces', async () => {
  const { message, findings } = await visit('look');
  expect(message).toBe('Debian GNU/Linux 12 (rescue), 3 disks');
  expect(findings).toMatchObject({
    installers: ['flatcar-install', 'coreos-installer'],
    interfaces: [{ name: 'enp1s0', mac: '52:54:00:12:34:56', addresses: ['192.0.2.21/24', 'fe80::1/64'] }],
    disks: [
      {
        path: '/dev/sda',
        bytes: 480e9,
        model: 'Samsung SSD 883',
        serial: 'S45PNA0M',
        links: ['/dev/disk/by-id/ata-Samsung_SSD_883_S45PNA0M'],
        contents: ['/dev/sda1 200 GB ext4 "old data"'],
        use: undefined,
      },
      { path: '/dev/sdb', use: '/dev/sdb1 is mounted on /run/rescue' },
      { path: '/dev/nvme0n1', contents: [], use: undefined },
    ],
  });
  expect(readdirSync(machine.home).sort()).toEqual(['root', 'sshd-pid']);
});

test('without sudo, it says so', async () => {
  machine.write('sudo-wants-password');
  expect((await visit('look')).message).toMatch(/^sudo wants a password/);
});

test.each([
  [{}, 'flatcar-install -d /dev/sda -i CONFIG'],
  [{ channel: 'beta' }, 'flatcar-install -d /dev/sda -i CONFIG -C beta'],
  [{ os: 'fcos', channel: 'next' }, 'coreos-installer install --ignition-file CONFIG --stream next /dev/sda'],
])(
  '%j gives the installer the config, which is in no argument, log or file afterwards',
  async (changes, call) => {
    // The installer and all above it, up to sshd.
    machine.behave(`for ((pid = $$; pid != $(<~/sshd-pid); pid = $(cut -d ' ' -f 4 /proc/$pid/stat))); do
    cat /proc/$pid/{cmdline,environ}
  done >~/visible`);
    const { state, run } = await visit('install', await installOn('/dev/sda', changes));
    expect([state, ...machine.calls()]).toEqual(['done', call]);
    expect(machine.read('installed.ign')).toBe(config);
    expect(machine.read('visible')).toContain('Writing the disk');
    expect(machine.read('visible')).not.toContain('/etc/token');
    expect(machine.read('visible').length).toBeLessThan(config.length / 4);
    expect(outputOf(run, rig.hosts[0])).toBe(
      '==> Checking the disk\n==> Writing the disk\n  Stand-in installer finished\n',
    );
    expect(readdirSync(join(machine.root, 'run'))).toEqual([]);
  },
);

test.each([
  [
    'another disk has its name',
    () => machine.put('dev/sda', 'ID_MODEL=Samsung SSD 883\nID_SERIAL_SHORT=OTHER\n'),
    /isn't as you saw it/,
  ],
  ['it holds something new', () => machine.put('dev/sda1', 'ID_FS_TYPE=xfs\n'), /isn't as you saw it/],
  [
    'it is another boot or machine',
    () => machine.put('proc/sys/kernel/random/boot_id', '1\n'),
    /has restarted/,
  ],
  ['it has been mounted', () => machine.mount('8:1', '/dev/sda1', '/mnt'), /sda1 is mounted on \/mnt/],
  ['it has gone', () => rmSync(join(machine.root, 'sys/block/sda')), /lsblk doesn't list it/],
  ['btrfs has it', () => machine.put('sys/fs/btrfs/5d1c/devices/sda1', ''), /mounted btrfs/],
  [
    'an array is active on it',
    () => {
      for (const [name, value] of Object.entries({ dev: '9:0', size: '8', ro: '0', 'md/level': 'raid1' }))
        machine.put(`sys/devices/block/md0/${name}`, `${value}\n`);
      machine.link('sys/block/md0', '../devices/block/md0');
      machine.link('sys/dev/block/9:0', '../../devices/block/md0');
      machine.link('sys/devices/block/md0/slaves/sda1', '../../sda/sda1');
      machine.link('sys/devices/block/sda/sda1/holders/md0', '../../../md0');
    },
    /raid1 device \/dev\/md0 is active/,
  ],
])('the host refuses a disk where %s since the look', async (_, change, reason) => {
  const job = await installOn();
  change();
  const { state, message } = await visit('install', job);
  expect([state, message]).toEqual(['failed', expect.stringMatching(reason)]);
  expect(message).toMatch(/\/dev\/sda is untouched\.$/);
  expect(machine.calls()).toEqual([]);
});

test("a failed installer can't pass for a success, and leaves a disk that needs another look", async () => {
  machine.behave(`echo '::finished'; echo '==> Rebooting'; exit 3`);
  const job = await installOn('/dev/sda', { reboot: true });
  expect(await visit('install', job)).toMatchObject({
    state: 'failed',
    step: 'Writing the disk',
    message: expect.stringMatching(/^flatcar-install failed with exit status 3.*may be half-written/),
  });
  expect((await visit('install', job)).message).toMatch(/isn't as you saw it/);
  expect(machine.calls()).toHaveLength(1);
});

test.each([
  ['cancelled', (run) => run.cancel()],
  ['failed', () => rig.killSession(rig.hosts[0])],
])('an install that is cut short is %s, and its installer gets to clean up', async (state, cut) => {
  machine.behave(`trap 'echo Wiping; echo Wiping; touch ~/wiped' EXIT\n${held}`);
  const run = start('install', await installOn());
  await until(() => expect(machine.processes()).toHaveLength(2));
  cut(run);
  await run.ended;
  expect(run.status().hosts).toMatchObject([
    { state, message: expect.stringContaining('may be half-written') },
  ]);
  await until(() => expect([machine.processes(), machine.has('wiped')]).toEqual([[], true]));
  await until(() => expect(readdirSync(join(machine.root, 'run'))).toEqual([]));
});

describe('after a reboot', () => {
  async function rebootWithNewKey() {
    const folder = join(machine.home, 'keys');
    mkdirSync(folder);
    const { file, fingerprint } = makeKey(join(folder, 'host_key'));
    for (const end of ['', '.pub']) copyFileSync(rig.sshd.hostKey.file + end, join(folder, `old${end}`));
    onTestFinished(() => {
      for (const end of ['', '.pub']) copyFileSync(join(folder, `old${end}`), rig.sshd.hostKey.file + end);
    });
    machine.bootsInstalled(file);
    const run = start('install', await installOn('/dev/sda', { reboot: true }));
    await until(() => expect(run.status().unknownKeys).toMatchObject([{ fingerprint, replacesOld: true }]));
    return { run, key: run.status().unknownKeys[0] };
  }
  const knowsOldKey = () =>
    rig.knownHosts().includes(`[${rig.hosts[0]}]:${rig.sshd.port} ${rig.sshd.hostKey.publicKey}`);

  test('the new key is asked about, and then replaces only that of this host', async () => {
    const { run, key } = await rebootWithNewKey();
    expect(knowsOldKey()).toBe(true);
    run.trust(key, true);
    await run.ended;
    expect(run.status().hosts[0].message).toBe(
      'Installed on /dev/sda. It came back as Flatcar Container Linux.',
    );
    expect([knowsOldKey(), rig.knownHosts().trim().split('\n').length]).toEqual([false, 4]);
  });

  test("a new key that isn't trusted is named, and known_hosts stays", async () => {
    const { run, key } = await rebootWithNewKey();
    run.trust(key, false);
    await run.ended;
    expect(run.status().hosts[0].message).toContain(`${key.fingerprint}. That wasn't trusted`);
    expect([...statesOf(run), knowsOldKey()]).toEqual(['done', true]);
  });

  test('a host that starts the rescue system again has failed', async () => {
    expect(await visit('install', await installOn('/dev/sda', { reboot: true }))).toMatchObject({
      state: 'failed',
      message: expect.stringMatching(/^Installed on .* came back as Debian.* boot order/),
    });
  });
});

test.each([
  { disks: {} },
  { channel: 'next' },
  { channel: '-y' },
  { disks: { '127.0.0.11': { path: '/dev/sda; false', fingerprint: '0'.repeat(64) } } },
  { disks: { '127.0.0.11': { path: '/dev/../etc/passwd', fingerprint: '0'.repeat(64) } } },
])('a job with %j is refused', (changes) => {
  const disks = forFirst({ path: '/dev/sda', fingerprint: '0'.repeat(64) });
  expect(() =>
    start('install', { os: 'flatcar', reboot: false, configs: forFirst(config), disks, ...changes }),
  ).toThrow(Object.keys(changes)[0]);
});

import { describe, expect, it } from 'vitest';
import { toBase64 } from '../../formats/bytes.ts';
import { rehearse } from './rehearse.ts';

const spec3 = (config) => ({ ...config, ignition: { version: '3.4.0', ...config.ignition } });
const text = (contents) => ({ source: `data:;base64,${toBase64(contents)}` });
const files = (...list) => ({ storage: { files: list } });
const users = (...list) => ({ passwd: { users: list } });
const merging = (child) => ({
  ignition: { config: { merge: [text(typeof child === 'string' ? child : JSON.stringify(spec3(child)))] } },
});
const formats = (device, more = {}) => ({ device, format: 'ext4', ...more });
const bootDisk = (partitions, more = {}) => ({
  storage: { disks: [{ device: '/dev/disk/by-id/coreos-boot-disk', partitions, ...more }] },
});
const onSdb = (partitions, ...filesystems) => ({
  storage: { disks: [{ device: '/dev/sdb', wipeTable: true, partitions }], filesystems },
});
const hardLink = (target) => ({ storage: { links: [{ path: '/etc/a', target, hard: true }] } });
const faultsOf = (config, os) =>
  rehearse(spec3(config), { os }).faults.map(({ code, effect }) =>
    effect === 'boot-stops' ? code : `${code} ${effect}`,
  );

describe('faults', () => {
  it.each([
    ['fcos', 'bad-merge', merging('variant: fcos\n')],
    ['fcos', 'bad-merge', merging({ storage: { files: [{ path: 1 }] } })],
    ['fcos', 'unknown-owner', merging(files({ path: '/etc/a', user: { name: 'app' } }))],
    [
      'fcos',
      'inherited-gzip',
      {
        ...files({ path: '/etc/a', contents: { ...text('a'), compression: 'gzip' } }),
        ...merging(files({ path: '/etc/a', contents: { source: 'https://example.com/a' } })),
      },
    ],
    [
      'fcos',
      'config-replaced no-effect',
      { ...users({ name: 'a b' }), ignition: { config: { replace: { source: 'https://example.com/a' } } } },
    ],
    ['fcos', 'bad-partition', bootDisk([{ number: 4, label: 'root', sizeMiB: 9000 }])],
    ['fcos', 'bad-partition', bootDisk([{ number: 4, label: 'var' }])],
    ['fcos', 'bad-partition', onSdb([{ label: 'a' }, { label: 'b', sizeMiB: 1 }])],
    ['fcos', 'no-root', bootDisk([], { wipeTable: true })],
    [
      'fcos',
      'no-root',
      { storage: { filesystems: [formats('/dev/disk/by-label/root', { wipeFilesystem: true })] } },
    ],
    [
      'fcos',
      'filesystem-exists',
      { storage: { filesystems: [formats('/dev/disk/by-label/root', { label: 'root' })] } },
    ],
    ['fcos', 'missing-device', { storage: { filesystems: [formats('/dev/disk/by-label/ROOT')] } }],
    ['fcos', 'missing-device', onSdb([{ label: 'data' }], formats('/dev/disk/by-partlabel/dtaa'))],
    ['fcos', 'missing-device', onSdb([{ label: 'data' }], formats('/dev/sdb2'))],
    [
      'fcos',
      'missing-device',
      {
        storage: {
          raid: [{ name: 'a', devices: ['/dev/mapper/b'] }],
          luks: [{ name: 'b', device: '/dev/sdb' }],
        },
      },
    ],
    [
      'fcos',
      'filesystem-exists',
      { storage: { luks: [{ name: 'a', device: '/dev/sdb' }], filesystems: [formats('/dev/sdb')] } },
    ],
    ['fcos', 'bad-mount-path', { storage: { filesystems: [formats('/dev/sdb', { path: '/data' })] } }],
    ['fcos', 'account-exists', users({ name: 'app', uid: 1000 })],
    ['fcos', 'account-exists', users({ name: 'docker' })],
    ['flatcar', 'account-exists', users({ name: 'etcd', uid: 2000 })],
    ['fcos', 'unknown-group', users({ name: 'core', groups: ['dialout'] })],
    ['flatcar', 'unknown-group', users({ name: 'app', groups: ['docker', 'kvm'] })],
    ['flatcar', 'unknown-group no-effect', users({ name: 'core', groups: ['kvm'] })],
    ['fcos', 'bad-account', users({ name: 'app', noCreateHome: true, sshAuthorizedKeys: ['a'] })],
    ['fcos', 'read-only-path', users({ name: 'app', homeDir: '/app' })],
    ['fcos', 'read-only-path', files({ path: '/data/a' })],
    ['fcos', 'needs-overwrite', files({ path: '/home/core/.bashrc', contents: text('a') })],
    ['flatcar', 'needs-overwrite', files({ path: '/etc/profile', append: [text('a')] })],
    ['fcos', 'path-conflict', files({ path: '/opt/a' }, { path: '/var/opt/a' })],
    ['fcos', 'path-conflict', { storage: { directories: [{ path: '/opt' }] } }],
    ['flatcar', 'broken-hard-link', hardLink('/opt/a')],
    ['flatcar', 'broken-hard-link', hardLink('/usr/bin/true')],
    ['flatcar', 'hidden-path no-effect', files({ path: '/var/run/a' })],
  ])('%s meets %s in %j', (os, fault, config) => {
    expect(faultsOf(config, os)).toEqual([fault]);
  });

  it.each([
    ['fcos', { ...merging(users({ name: 'app' })), ...files({ path: '/etc/a', user: { name: 'app' } }) }],
    ['fcos', bootDisk([{ number: 4, label: 'root', sizeMiB: 9000, resize: true }, { label: 'var' }])],
    ['fcos', onSdb([{ label: 'data' }], formats('/dev/sdb1'), formats('/dev/disk/by-partlabel/backups'))],
    ['fcos', users({ name: 'core', uid: 1001 }, { name: 'app', uid: 1000 })],
    ['fcos', users({ name: 'core', shouldExist: false }, { name: 'app', uid: 1000 })],
    ['fcos', users({ name: 'app', primaryGroup: 'users', groups: ['wheel,docker', '4'] })],
    ['fcos', files({ path: '/etc/a', user: { name: 'zincati' }, group: { name: 'systemd-oom' } })],
    [
      'fcos',
      files(
        { path: '/etc/group', append: [text('app:x:900:\n')] },
        { path: '/etc/app/a', group: { name: 'app' } },
      ),
    ],
    ['flatcar', files({ path: '/data/a' })],
    [
      'flatcar',
      { storage: { filesystems: [formats('/dev/disk/by-label/OEM', { path: '/usr/share/oem' })] } },
    ],
    ['flatcar', hardLink('/etc/unknown')],
    [
      undefined,
      { ...files({ path: '/usr/bin/a', user: { name: 'app' } }), ...users({ name: 'a', groups: ['b'] }) },
    ],
  ])('%s boots %j', (os, config) => {
    expect(faultsOf(config, os)).toEqual([]);
  });

  it("come in Ignition's order, whatever the config's", () => {
    const config = {
      storage: { files: [{ path: '/data/a' }], filesystems: [formats('/dev/sdb', { path: '/' })] },
      ...users({ name: 'a b' }),
    };
    expect(rehearse(spec3(config), { os: 'fcos' }).faults.map(({ step }) => step)).toEqual([
      'mounts',
      'users',
      'files',
    ]);
  });
});

it('tells what becomes of each file', () => {
  const config = files(
    { path: '/home/core/a', contents: text('a') },
    { path: '/etc/hosts', overwrite: true, contents: text('b') },
    { path: '/etc/bashrc', append: [text('c')] },
    { path: '/etc/chrony.conf', mode: 0o600 },
    { path: '/var/lib/systemd/linger/core' },
  );
  expect(
    rehearse(spec3(config), { os: 'fcos' }).entries.map(({ realPath, change, text }) => [
      realPath,
      change,
      text,
    ]),
  ).toEqual([
    ['/var/home/core/a', 'new', 'a'],
    [undefined, 'replaced', 'b'],
    [undefined, 'appended', 'c'],
    [undefined, 'adjusted', undefined],
    [undefined, 'new', ''],
  ]);
});

it('lays out the disks, with what each area holds and loses', () => {
  const storage = {
    ...bootDisk([{ number: 4, label: 'root', sizeMiB: 9000, resize: true }, { label: 'var' }]).storage,
    luks: [{ name: 'var', device: '/dev/disk/by-partlabel/var', wipeVolume: true }],
    filesystems: [formats('/dev/mapper/var', { path: '/var' })],
  };
  const [disk, volume] = rehearse(spec3({ storage }), { os: 'fcos' }).disks;
  expect(disk.areas.slice(3)).toMatchObject([
    { number: 4, change: 'resized', sizeMiB: 9000, mountPath: '/' },
    { number: 5, change: 'new', memberOf: '/dev/mapper/var', isWiped: true },
  ]);
  expect(volume).toMatchObject({ type: 'luks', areas: [{ format: 'ext4', mountPath: '/var' }] });
});

it('reads spec 2 as Flatcar does', () => {
  const { entries, units, faults } = rehearse(
    {
      ignition: { version: '2.3.0' },
      storage: {
        filesystems: [{ name: 'oem', mount: formats('/dev/disk/by-label/OEM') }],
        files: [
          { filesystem: 'root', path: '/etc/hosts', contents: text('a') },
          { filesystem: 'oem', path: '/grub.cfg', append: true, contents: text('b') },
        ],
      },
      systemd: {
        units: [
          { name: 'a.service', enable: true },
          { name: 'a.service', contents: 'c' },
        ],
      },
    },
    { os: 'flatcar' },
  );
  expect(faults).toEqual([]);
  expect(entries).toMatchObject([{ change: 'replaced' }, { realPath: '/oem/grub.cfg', text: 'b' }]);
  expect(units).toMatchObject([{ state: 'enabled', contents: 'c' }]);
});

it('follows a hundred embedded configs, and takes the rest for unseen', () => {
  const merge = Array.from({ length: 101 }, (_, at) =>
    text(JSON.stringify(spec3(files({ path: `/etc/${at}` })))),
  );
  const { entries, unseen } = rehearse(spec3({ ignition: { config: { merge } } }));
  expect([entries.length, unseen.length]).toEqual([100, 1]);
});

import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';

const { constantFrom: oneOf, record } = fc;
const maybe = (arbitrary, odds = 3) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: odds - 1 }, arbitrary);
/** Mistakes are rare, so that most configs get as far as their files. */
const mostly = (usual, ...slips) => fc.oneof({ arbitrary: oneOf(...usual), weight: 14 }, oneOf(...slips));
const some = (arbitrary, key, maxLength) =>
  fc.uniqueArray(arbitrary, { selector: (item) => item[key], maxLength });

const dataUrl = (bytes) => `data:;base64,${Buffer.from(bytes).toString('base64')}`;
const hashOf = (name, text) => ({ hash: `${name}-${createHash(name).update(text).digest('hex')}` });

const resource = fc
  .tuple(
    oneOf('', 'a\n', 'né=1'),
    mostly(['plain', 'plain', 'gzip', 'hashed', 'hashed gzip'], 'stale', 'not gzip'),
  )
  .map(([text, form]) => ({
    source: dataUrl(/^(hashed )?gzip/.test(form) ? gzipSync(text) : text),
    ...(form.includes('gzip') && { compression: 'gzip' }),
    ...(form.includes('hashed') && { verification: hashOf(form === 'hashed' ? 'sha256' : 'sha512', text) }),
    ...(form === 'stale' && { verification: hashOf('sha512', 'old') }),
  }));

const owner = (usual) =>
  maybe(fc.oneof(record({ name: mostly(usual, 'app', 'ops') }), record({ id: oneOf(0, 1234) })));
const node = {
  user: owner(['root', 'core']),
  group: owner(['core', 'wheel']),
  overwrite: maybe(fc.boolean()),
};
const mode = maybe(oneOf(0o600, 0o644, 0o755, 0o700, 0o444), 2);

// No path leads through a link that a config makes, so nothing is written outside the scratch root.
const newFiles = [
  '/etc/a',
  '/etc/app/a',
  '/etc/app/x/y',
  '/opt/bin/a',
  '/home/core/a',
  '/var/home/core/a',
  '/root/a',
];
const takenFiles = [
  '/etc/hosts',
  '/etc/resolv.conf',
  '/etc/profile',
  '/etc/app',
  '/etc/hosts/a',
  '/etc/coreos/update.conf',
  '/home/core/.bashrc',
  '/home/app/.bashrc',
  '/home/core/.ssh/authorized_keys.d/ignition',
];
const file = record({
  ...node,
  path: fc.oneof({ arbitrary: oneOf(...newFiles), weight: 3 }, oneOf(...takenFiles)),
  mode,
  contents: fc.option(resource, { nil: undefined, freq: 3 }),
  append: maybe(fc.array(resource, { minLength: 1, maxLength: 2 })),
}).map((entry) => ({ ...entry, overwrite: entry.contents && entry.overwrite }));
const directory = record({
  ...node,
  path: mostly(
    ['/etc/app', '/etc/app/x', '/etc/sudoers.d', '/home/core', '/home/core/.ssh', '/var/lib/a/b'],
    '/etc/motd',
    '/mnt',
  ),
  mode,
}).map((entry) => ({ ...entry, overwrite: entry.path === '/mnt' ? undefined : entry.overwrite }));
const link = fc.oneof(
  record({
    ...node,
    path: mostly(['/etc/link', '/opt/links/a'], '/etc/os-release', '/etc/shells'),
    target: oneOf('a', '../usr/lib/os-release', '/nowhere'),
  }),
  record({
    path: oneOf('/etc/hard', '/opt/hard'),
    target: mostly(['/etc/hosts'], '/opt/bin/a', '/opt/bin'),
    hard: fc.constant(true),
  }),
);

const user = record({
  name: mostly(['core', 'app', 'web', 'root'], 'ops', 'a b'),
  uid: maybe(mostly([1500, 1600], 1000, 1001, 500), 5),
  groups: maybe(
    fc.uniqueArray(mostly(['wheel', 'docker', 'sudo'], 'ops', 'dialout'), { minLength: 1, maxLength: 2 }),
  ),
  primaryGroup: maybe(mostly(['wheel'], 'ops'), 6),
  shell: maybe(mostly(['/bin/sh'], 'bash'), 4),
  gecos: maybe(mostly(['An app'], 'a:b'), 4),
  homeDir: maybe(mostly(['/var/lib/home'], 'home'), 6),
  noCreateHome: maybe(fc.boolean(), 6),
  passwordHash: maybe(mostly(['$6$a$b'], 'a:b'), 5),
  sshAuthorizedKeys: maybe(oneOf(['ssh-ed25519 AAAA a'], ['ssh-ed25519 AAAA a', 'ssh-rsa BBBB']), 2),
  // How usermod moves a home and hands it over isn't rehearsed, nor that two users share one.
}).map(({ uid, homeDir, primaryGroup, ...more }) =>
  ['core', 'root'].includes(more.name)
    ? // Only a real image has groups under /usr, which usermod finds and then passes over.
      { ...more, groups: more.groups?.filter((name) => name !== 'dialout') }
    : { ...more, uid, primaryGroup, homeDir: homeDir && `${homeDir}/${more.name}` },
);
const group = record({ name: mostly(['ops', 'team'], 'app'), gid: maybe(mostly([2000, 2001], 10)) });

const install = oneOf(
  '',
  'WantedBy=multi-user.target',
  'WantedBy=a.service b.timer',
  'RequiredBy=x.target\nAlso=c.service',
  'WantedBy=x.target\nWantedBy=',
);
const unitText = install.map((lines) => `[Unit]\nDescription=A\n${lines && `[Install]\n${lines}\n`}`);
const unit = record({
  name: oneOf('a.service', 'b.timer', 'c.service', 'd.service'),
  contents: fc.option(unitText, { nil: undefined }),
  enabled: oneOf(true, true, false, undefined),
  mask: maybe(fc.boolean(), 6),
  dropins: maybe(some(record({ name: oneOf('1.conf', '2.conf'), contents: unitText }), 'name', 2)),
});

const filesystem = record({
  device: oneOf('/dev/disk/by-partlabel/kindling-a', '/dev/disk/by-partlabel/kindling-b'),
  format: fc.constant('xfs'),
  path: oneOf('/var/data', '/var/lib/a', '/mnt/data'),
});

const config = record({
  ignition: fc.constant({ version: '3.3.0' }),
  passwd: record({ users: some(user, 'name', 2), groups: some(group, 'name', 2) }),
  storage: record({
    filesystems: maybe(some(filesystem, 'device', 1), 4),
    directories: some(directory, 'path', 2),
    files: some(file, 'path', 4),
    links: some(link, 'path', 2),
  }).map((storage) => {
    const others = [...storage.directories, ...storage.links].map(({ path }) => path);
    return { ...storage, files: storage.files.filter(({ path }) => !others.includes(path)) };
  }),
  systemd: record({ units: some(unit, 'name', 4) }),
});

const withChild = fc.tuple(config, maybe(config)).map(([parent, child]) => {
  const merge = child && [{ source: dataUrl(JSON.stringify(child)) }];
  return JSON.parse(JSON.stringify({ ...parent, ignition: { ...parent.ignition, config: { merge } } }));
});

/** Valid Ignition configs over a small world, so that their entries meet each other and the image. */
export function randomConfigs(seed: number, count: number) {
  return fc.sample(withChild, { seed, numRuns: count, unbiased: true });
}

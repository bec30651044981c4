import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { renderResource } from '../../project/render.ts';
import {
  describeRule,
  fcos,
  file,
  flatcar,
  imported,
  inline,
  listed,
  problemsOf,
  resourceOf,
} from './testing/cases.ts';

const user = (name, ...lines) => listed('passwd', 'users', `name: ${name}`, ...lines);
const filesystem = (device, ...lines) =>
  listed('storage', 'filesystems', `device: ${device}`, 'format: ext4', ...lines);
const sha256 = (text) => `sha256-${createHash('sha256').update(text).digest('hex')}`;
const hashed = (text, hash) => file('/etc/a', ...inline(text), '  verification:', `    hash: ${hash}`);
const dataDisk = '  disks:\n    - device: /dev/sdb\n      partitions:\n        - label: DATA\n';
const ownedBy = (name) => file('/etc/a', 'user:', `  name: ${name}`);
const merging = '\nignition:\n  config:\n    merge:\n      - source: https://example.com/a.ign\n';

describeRule(
  'hash-mismatch',
  [{ text: fcos(hashed('new', sha256('old'))), at: 'hash:', fix: [sha256('old'), sha256('new')] }],
  [fcos(hashed('new', sha256('new'))), fcos(hashed('a'.repeat(500), sha256('a'.repeat(500))))],
);

describeRule(
  'missing-device',
  [
    {
      text: flatcar(filesystem('/dev/disk/by-label/DATA') + dataDisk),
      at: 'by-label',
      fix: ['by-label', 'by-partlabel'],
    },
  ],
  [flatcar(filesystem('/dev/disk/by-label/DATA', 'label: DATA'))],
);

describeRule(
  'bad-mount-path',
  [
    {
      text: flatcar(filesystem('/dev/sda1', 'path: /', 'label: ROOT')),
      at: 'path',
      fix: ['      path: /\n', ''],
    },
    { text: fcos(filesystem('/dev/sdb', 'path: /mnt/a')), at: 'path', fix: ['/mnt/a', '/var/mnt/a'] },
  ],
  [flatcar(filesystem('/dev/sdb', 'path: /mnt/a'))],
);

describeRule(
  'account-exists',
  [
    {
      text: fcos(`${user('a')}  groups:\n    - name: render\n      system: true\n`),
      at: 'render',
      fix: ['  groups:\n    - name: render\n      system: true\n', ''],
    },
    {
      text: fcos(`${user('app', 'uid: 2000')}  groups:\n    - name: app\n`),
      at: 'app',
      fix: ['app\n      uid', 'app\n      primary_group: app\n      uid'],
    },
  ],
  [fcos(listed('passwd', 'groups', 'name: docker'))],
);

describeRule(
  'unknown-owner',
  [
    { text: fcos(ownedBy('app')), at: 'name: app' },
    {
      text: file('/a', 'filesystem: root', 'mode: 0644', 'group:', '  name: cor'),
      at: 'name: cor',
      says: 'Did you mean core?',
    },
  ],
  [fcos(ownedBy('app') + user('app')), fcos(ownedBy('app') + merging), fcos(ownedBy('"{{ user }}"'))],
);

describeRule(
  'never-mounted',
  [
    {
      text: flatcar(filesystem('/dev/sdb', 'path: /var/data')),
      at: 'path',
      fix: ['/dev/sdb\n', '/dev/sdb\n      with_mount_unit: true\n'],
    },
  ],
  [
    flatcar(filesystem('/dev/sdb', 'path: /var/data') + listed('systemd', 'units', 'name: var-data.mount')),
    flatcar(
      `${filesystem('/dev/sdb', 'path: /var/data')}  files:\n    - path: /etc/fstab\n      append:\n        - inline: UUID=1 /var/data ext4\n`,
    ),
    flatcar(filesystem('/dev/disk/by-label/OEM', 'path: /oem')),
  ],
);

it('takes a sample for unknown, and a value that the template is given for known', () => {
  const found = (variable, text) =>
    problemsOf(
      resourceOf({
        text: fcos(text),
        template: { enabled: true, variables: [{ name: 'who', ...variable }] },
      }),
      'unknown-owner',
    );
  expect(found({ value: 'app' }, ownedBy('${who}'))).toHaveLength(1);
  expect(found({ sample: 'app' }, ownedBy('${who}'))).toEqual([]);
  expect(found({}, ownedBy('${who}'))).toEqual([]);
  expect(found({ sample: 'web' }, ownedBy('app') + user('${who}'))).toEqual([]);
});

it('finds the gzip that a URL inherits from long inline text, and clears it', () => {
  const overriding = (url) =>
    resourceOf({
      text: fcos(file('/etc/a', ...inline('a'.repeat(500)))),
      snippets: [{ text: fcos(file('/etc/a', 'contents:', `  source: ${url}`)) }],
    });
  const [found] = problemsOf(overriding('https://example.com/a'), 'inherited-gzip');
  expect(found).toMatchObject({ effect: 'boot-stops', file: 'snippet-1.yaml', line: 7 });
  expect(found.fix.textEdits).toMatchObject([{ insert: expect.stringMatching(/compression: (""|'')$/) }]);
  expect(problemsOf(overriding('https://example.com/a.gz'), 'inherited-gzip')).toEqual([]);
});

it.each([
  [file('/etc/a', 'mode: 0600'), file('/etc/a', 'mode: 0644'), 'to 0644, from the 0600'],
  [
    listed('systemd', 'units', 'name: docker.service', 'enabled: true'),
    listed('systemd', 'units', 'name: docker.service', 'enabled: false'),
    'disables',
  ],
  [
    listed('systemd', 'units', 'name: docker.service', 'enabled: true'),
    listed('systemd', 'units', 'name: docker.service', 'mask: true'),
    'masks',
  ],
])('says what a snippet changes of %j', (main, snippet, says) => {
  const merged = (text) => resourceOf({ text: fcos(main), snippets: [{ text: fcos(text) }] });
  expect(problemsOf(merged(snippet), 'snippet-changes')).toMatchObject([
    { line: 6, message: expect.stringContaining(says) },
  ]);
  expect(problemsOf(merged(main), 'snippet-changes')).toEqual([]);
});

it('leaves the output as it is, in strict mode too', () => {
  const { files, diagnostics } = renderResource(
    resourceOf({ ...imported(fcos(ownedBy('app'))).values, strict: true }),
  );
  expect(diagnostics.filter(({ effect }) => effect)).toMatchObject([
    { severity: 'advice', effect: 'boot-stops' },
  ]);
  expect(files.find(({ userData }) => userData).text).toContain('"name":"app"');
});

it.each([
  ['read-only-path', (path) => file(path)],
  ['bad-mount-path', (path) => filesystem('/dev/sdb', `path: ${path}`)],
])('gives no %s beside the error of a relative path', (code, entry) => {
  expect(problemsOf(resourceOf({ text: fcos(entry('/data')) }), code)).toHaveLength(1);
  expect(problemsOf(resourceOf({ text: fcos(entry('data')) }), code)).toEqual([]);
});

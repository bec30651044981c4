import { expect, it } from 'vitest';
import { importFiles } from '../../importers/ignition/testing/import.ts';
import { renderResource } from '../../project/render.ts';
import { applyFix } from '../../project/testing/edit.ts';
import {
  describeRule,
  fcos,
  file,
  flatcar,
  imported,
  inline,
  listed,
  login,
  problemsOf,
  resourceOf,
} from './testing/cases.ts';

const updateConf = (...lines) => file('/etc/flatcar/update.conf', ...lines);
const overwriting = (path): [string, string] => [`${path}\n`, `${path}\n      overwrite: true\n`];
const onRoot = ['filesystem: root', 'mode: 0644'];
const resolvLink = (...lines) =>
  listed('storage', 'links', 'path: /etc/resolv.conf', 'target: /run/a', ...lines);

describeRule(
  'needs-overwrite',
  [
    {
      text: flatcar(updateConf(...inline('GROUP=beta'))),
      at: 'update.conf',
      fix: overwriting('update.conf'),
    },
    {
      text: fcos(file('/etc/hosts', ...inline('a'))),
      at: '/etc/hosts',
      says: 'Fedora CoreOS',
      fix: overwriting('hosts'),
    },
    {
      text: flatcar(resolvLink()),
      at: '/etc/resolv.conf',
      fix: overwriting('/etc/resolv.conf'),
    },
    { text: resolvLink('filesystem: root'), at: '/etc/resolv.conf', fix: overwriting('/etc/resolv.conf') },
    { text: updateConf(...onRoot, 'overwrite: false', ...inline('a')), at: 'false', fix: ['false', 'true'] },
  ],
  [
    flatcar(updateConf('overwrite: true', ...inline('a'))),
    flatcar(updateConf('append:', '  - inline: a')),
    flatcar(updateConf('mode: 0600')),
    fcos(updateConf(...inline('a'))),
    flatcar(file('/etc/hostname', ...inline('a'))),
    fcos(file('/etc/containers/policy.json', ...inline('a'))),
    resolvLink('filesystem: root', 'overwrite: true'),
    updateConf(...onRoot, ...inline('a')),
  ],
);

it('takes `overwrite` from the config that a snippet is merged into', () => {
  const snippets = [{ text: flatcar(updateConf(...inline('b'))) }];
  const resource = resourceOf({ text: flatcar(updateConf('overwrite: true', ...inline('a'))), snippets });
  expect(problemsOf(resource, 'needs-overwrite')).toEqual([]);
});

describeRule(
  'read-only-path',
  [
    { text: flatcar(file('/usr/local/bin/a')), at: '/usr/local', says: '/opt/bin/a' },
    { text: fcos(file('/bin/a')), at: '/bin/a', says: '/usr/local/bin/a' },
    { text: fcos(file('/lib/systemd/system/a.service')), at: '/lib', says: '/etc/systemd/system/a.service' },
    { text: fcos(listed('storage', 'directories', 'path: /usr/localized')), at: '/usr', says: '/opt' },
    { text: flatcar(listed('storage', 'links', 'path: /sbin/a', 'target: /opt/a')), at: '/sbin' },
    { text: file('/usr/bin/a', ...onRoot), target: 'ct-0.2', at: '/usr' },
  ],
  [
    fcos(file('/usr/local/bin/a')),
    flatcar(file('/usr/share/oem/grub.cfg')),
    flatcar(file('/library/a')),
    flatcar(listed('storage', 'links', 'path: /opt/a', 'target: /usr/bin/a')),
    file('/bin/a', 'filesystem: oem', 'mode: 0644'),
  ],
);

const gzip = '  compression: gzip';
const withoutGzip: [string, string] = [`      ${gzip}\n`, ''];

describeRule(
  'not-gzip',
  [
    { text: fcos(file('/etc/a', ...inline('a'), gzip)), at: 'gzip', fix: withoutGzip },
    { text: fcos(file('/etc/a', 'contents:', gzip, '  source: data:,a')), at: 'gzip', fix: withoutGzip },
    {
      text: fcos(file('/etc/a', 'append:', '  - inline: a', `  ${gzip}`)),
      at: 'gzip',
      fix: [`        ${gzip}\n`, ''],
    },
    {
      text: file('/a', ...onRoot, 'contents:', '  remote:', '    url: data:,a', `  ${gzip}`),
      at: 'gzip',
      fix: [`        ${gzip}\n`, ''],
    },
  ],
  [
    fcos(file('/etc/a', 'contents:', gzip, '  source: https://example.com/a')),
    fcos(file('/etc/a', 'contents:', gzip, '  source: data:;base64,H4sIAAAAAAAAA0sEAEO+t+gBAAAA')),
    fcos(file('/etc/a', ...inline('!!binary H4sIAAAAAAAAA0sEAEO+t+gBAAAA'), gzip)),
    fcos(file('/etc/a', ...inline('a'.repeat(500)))),
  ],
);

it('looks into a local file that is said to be gzip', () => {
  const text = fcos(file('/etc/a', 'contents:', gzip, '  local: ./a.gz'));
  const withFile = (contents) => resourceOf({ text, localFiles: [{ path: 'a.gz', ...contents }] });
  expect(problemsOf(withFile({ text: 'a' }), 'not-gzip')).toHaveLength(1);
  expect(problemsOf(withFile({ base64: 'H4sIAAAAAAAAA0sEAEO+t+gBAAAA' }), 'not-gzip')).toEqual([]);
});

const owned = ['user:', '  name: core'];
const folder = (path) => `    - path: ${path}\n      user:\n        name: core\n`;
const inConfig = file('/home/core/.config/x/a', ...owned);
const [config, x] = [folder('/home/core/.config'), folder('/home/core/.config/x')];

describeRule(
  'root-owned-parents',
  [
    {
      text: fcos(inConfig),
      at: '.config/x/a',
      fix: ['storage:\n', `storage:\n  directories:\n${config}${x}`],
    },
    {
      text: fcos(file('/var/home/core/a/b', ...owned)),
      at: 'a/b',
      says: '/var/home/core/a ',
      fix: ['storage:\n', `storage:\n  directories:\n${folder('/var/home/core/a')}`],
    },
    { text: file('/home/core/a/b', ...onRoot, 'user:', '  id: 500'), target: 'ct-0.2', at: 'a/b' },
  ],
  [
    fcos(`${inConfig}  directories:\n${config}${x.replace('/home', '/var/home')}`),
    fcos(file('/home/core/.bashrc', ...owned)),
    fcos(file('/home/core/.config/x/a')),
    fcos(file('/opt/x/a', ...owned)),
    fcos(login + file('/home/core/.ssh/config', ...owned)),
    `${file('/home/core/.config/x/a', ...onRoot, ...owned)}  directories:\n${x}`,
  ],
);

it.each([
  ['a form', (text) => imported(text)],
  ['text', (text) => resourceOf({ text })],
])('adds only the missing folders to those of %s', (_, hold) => {
  const resource = hold(fcos(`${file('/home/core/.config/x/y/a', ...owned)}  directories:\n${config}`));
  const fixed = applyFix(resource, problemsOf(resource, 'root-owned-parents')[0].fix);
  const folders = renderResource(fixed).machines[0].entries.filter(({ type }) => type === 'directory');
  expect(folders.map(({ path, user }) => `${user} ${path}`).sort()).toEqual(
    ['.config', '.config/x', '.config/x/y'].map((path) => `core /home/core/${path}`),
  );
});

it("doesn't blame a lone snippet for folders that its parent may declare", () => {
  const [resource] = importFiles({ 'user-snippet.bu': fcos(inConfig) });
  expect(problemsOf(resource, 'root-owned-parents')).toEqual([]);
});

describeRule(
  'decimal-mode',
  [
    { text: fcos(file('/etc/a', 'mode: 644')), at: 'mode', fix: ['644', '0644'] },
    {
      text: fcos(listed('storage', 'directories', 'path: /etc/a', 'mode: 755')),
      at: 'mode',
      fix: ['755', '0755'],
    },
    {
      text: file('/a', 'filesystem: root', 'mode: 600'),
      at: 'mode',
      says: 'rw-------',
      fix: ['600', '0600'],
    },
    { text: file('/a', 'filesystem: root', 'mode: 700'), target: 'ct-0.3', at: 'mode', fix: ['700', '0700'] },
  ],
  [fcos(file('/etc/a', 'mode: 420')), file('/a', 'filesystem: root', 'mode: 0644')],
);

it.each([
  ['0620', 0],
  ['0670', 0],
  ['400', 1],
  ['440', 1],
])('tells the mode %s from the same number in the other base', (mode, count) => {
  const resource = resourceOf({ text: file('/a', 'filesystem: root', `mode: ${mode}`) }, 'ct-0.11');
  expect(problemsOf(resource, 'decimal-mode')).toHaveLength(count);
});

it("finds a tree's decimal modes once, however many files it has", () => {
  const text = fcos(
    listed('storage', 'trees', 'local: t', 'path: /etc/t', 'file_mode: 640', 'dir_mode: 750'),
    '1.7.0',
  );
  const resource = resourceOf({ text, localFiles: [{ path: 't/a' }, { path: 't/b' }] }, 'butane');
  const fixed = problemsOf(resource, 'decimal-mode').map(({ fix }) => applyFix(resource, fix).values.text);
  expect(fixed).toEqual([text.replace('640', '0640'), text.replace('750', '0750')]);
});

it("keeps the transpiler's severity, and gives its finding the fix, in strict mode too", () => {
  const text = fcos(file('/etc/a', 'mode: 644'));
  const found = (strict) => problemsOf(resourceOf({ text, strict }), 'decimal-mode');
  expect(found(false)).toMatchObject([{ severity: 'warning', fix: { textEdits: [{ insert: '0644' }] } }]);
  expect(found(true)).toMatchObject([{ severity: 'error', fix: { textEdits: [{ insert: '0644' }] } }]);
});

it('takes a file that has no path for no path at all', () => {
  const resource = resourceOf({ text: flatcar(listed('storage', 'files', 'mode: 0644')) });
  expect(problemsOf(resource, 'needs-overwrite')).toEqual([]);
});

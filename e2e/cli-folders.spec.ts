import { symlinkSync, truncateSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/scratch.ts';

const empty = 'variant: fcos\nversion: 1.5.0\n';
const quadlet =
  '[Container]\nImage=docker.io/library/redis:7\nEnvironment=NOTE=a: b\n\n[Install]\nWantedBy=multi-user.target\n';
const withLocal = (name: string) =>
  `${empty}storage:\n  files:\n    - path: /etc/containers/systemd/${name}\n      contents:\n        local: ${name}\n`;
const places = (json: string) => JSON.parse(json).map(({ file, code }) => `${file} ${code}`);

test('check names each config that it did not read, and --strict fails for it', ({ here }) => {
  here.write('repo/good.bu', empty);
  here.write('repo/utf-16.bu', Buffer.from(`\uFEFF${empty}`, 'utf16le'));
  here.write('repo/latin-1.yaml', Buffer.from(`${empty}# café\n`, 'latin1'));
  here.write('repo/empty.ign', '');
  here.write('elsewhere.bu', empty);
  symlinkSync('../elsewhere.bu', here.path('repo/linked.bu'));
  const { status, stdout } = here.run('check --strict --json repo');
  expect([status, places(stdout)]).toEqual([
    1,
    [
      'repo/empty.ign not-imported',
      'repo/latin-1.yaml not-read',
      'repo/linked.bu not-read',
      'repo/utf-16.bu not-read',
    ],
  ]);
  expect(here.run('check repo').status).toBe(0);
  expect(here.run('check --strict repo/linked.bu').status).toBe(0);
});

test('in a monorepo only configs count, and .gitignore is followed', ({ here }) => {
  const files = {
    'host.bu': withLocal('cache.container'),
    'cache.container': quadlet,
    'unused.container': quadlet,
    'chart/values.yaml': 'etcd:\n  enabled: true\n  version: 3.5.0\n',
    'chart/prod.yaml': 'etcd:\n  enabled: true\n  name: a\n',
    'chart/templates/map.yaml': 'kind: ConfigMap\n{{- if .Values.empty }}\ndata: {}\n{{- end }}\n',
    'theme.yaml': 'variant: dark\n',
    'site.yaml': 'storage: 10Gi\n',
    '.gitignore': 'build/\n',
    'build/broken.bu': 'variant: [',
    'disk.img': '',
  };
  for (const [name, text] of Object.entries(files)) here.write(`repo/${name}`, text);
  truncateSync(here.path('repo/disk.img'), 2 ** 30);
  here.shell('mkdir repo/src; cd repo/src; touch {1..5100}.ts');
  expect(here.run('check --strict repo')).toMatchObject({ status: 0, stderr: 'No problems.\n' });

  const { status, stderr } = here.run('import repo -o p.json');
  expect([status, JSON.parse(here.read('p.json')).resources.map(({ name }) => name)]).toEqual([0, ['host']]);
  here.shell('rm -r repo/src repo/disk.img');
  expect(stderr).not.toContain("can't be read");
  expect(here.run('import repo -o p.json').stderr).toMatch(
    /unused\.container: warning: It is a systemd unit or a Quadlet/,
  );
});

test('a named config finds its trees, and the files in files/', ({ here }) => {
  here.write('a.bu', `${withLocal('a.container')}  trees:\n    - local: tree\n      path: /var/lib/a\n`);
  here.write('files/a.container', quadlet);
  here.write('files/tree/a.txt', 'a');
  expect(here.run('check a.bu --strict')).toMatchObject({ status: 0, stderr: 'No problems.\n' });
});

test('a second YAML document gets advice', ({ here }) => {
  here.write('repo/a.bu', `${empty}---\npasswd: {}\n`);
  here.write('repo/b.yaml', '#cloud-config\nhostname: a\n---\nhostname: b\n');
  expect(JSON.parse(here.run('check repo --json').stdout)).toMatchObject([
    { file: 'repo/a.bu', line: 3, code: 'second-document', severity: 'advice' },
    { file: 'repo/b.yaml', line: 3, code: 'second-document', severity: 'advice' },
  ]);
  expect(here.run('ignition repo/a.bu --strict')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^repo\/a\.bu:3:1: advice: /),
  });
});

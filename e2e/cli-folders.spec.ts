import { chmodSync, existsSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/scratch.ts';

const empty = 'variant: fcos\nversion: 1.5.0\n';
const quadlet =
  '[Container]\nImage=docker.io/library/redis:7\nEnvironment="NOTE=a: b"\n\n[Install]\nWantedBy=multi-user.target\n';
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

const fixable = `${empty}storage:\n  files:\n    - path: /etc/a\n      mode: 644\n`;
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(`${folder}/${path}`).isFile())
    .sort();

test("render writes what a repo's configs give, in its layout, and --check finds drift", ({ here }) => {
  const files = {
    'hosts/web.bu': withLocal('cache.container'),
    'hosts/cache.container': quadlet,
    'tf/main.tf':
      'variable "name" {}\ndata "ct_config" "db" {\n  content = templatefile("db.yaml", { name = var.name })\n}\n',
    'tf/db.yaml': `${empty}storage:\n  files:\n    - path: /etc/hostname\n      contents: {inline: "\${name}"}\n`,
    'tf/terraform.tfvars': 'name = "db-1"\n',
  };
  for (const [name, text] of Object.entries(files)) here.write(name, text);
  expect(here.run('render . --out out --check').status).toBe(1);
  for (const _ of ['first', 'again']) expect(here.run('render . --out out').status).toBe(0);
  expect(filesIn(here.path('out'))).toEqual(['hosts/web.ign', 'tf/db.ign', 'tf/rendered/db.preview.yaml']);
  expect(`${here.read('out/hosts/web.ign')}\n`).toBe(
    here.run('ignition hosts/web.bu --files-dir hosts').stdout,
  );
  expect(here.read('out/tf/db.ign')).toContain('data:,db-1');
  expect(here.run('render . --out out --check').status).toBe(0);

  here.write('tf/terraform.tfvars', 'name = "db-2"\n');
  expect(here.run('render . --out out --check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('db-2'),
  });
  here.run('render . --out .');
  here.write('tf/terraform.tfvars', 'name = "db-3"\n');
  here.run('render . --out .');
  expect(here.read('tf/db.ign')).toContain('data:,db-3');
  expect(existsSync(here.path('.kindling-replaced'))).toBe(false);
});

test('render writes no placeholder and says why; a config that it could not read fails it', ({ here }) => {
  here.write(
    'repo/main.tf',
    'data "ct_config" "a" {\n  content = templatefile("a.yaml", { ip = aws_eip.a.public_ip })\n}\n',
  );
  here.write(
    'repo/a.yaml',
    `${empty}storage:\n  files:\n    - path: /etc/ip\n      contents: {inline: "\${ip}"}\n`,
  );
  expect(here.run('render repo --out out')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/out\/a\.ign: not written, as it would hold placeholders for .*ip/),
  });
  expect(existsSync(here.path('out'))).toBe(false);
  here.write('repo/old/b.bu', Buffer.from(`\uFEFF${empty}`, 'utf16le'));
  expect(here.run('render repo --out out').status).toBe(1);
  expect(here.run('render repo --out out --exclude old/').status).toBe(0);
});

test("the notes file's dismissals count, also for a subfolder, one file, and rendered output", ({ here }) => {
  here.write('hosts/a.bu', `${empty}---\na: b\n`);
  here.write('hosts/b.bu', 'variant: flatcar\nversion: 1.1.0\nstorage:\n  files:\n    - path: /usr/a\n');
  here.run('render . --out out');
  expect(places(here.run('check . --json').stdout)).toEqual([
    'hosts/a.bu second-document',
    'hosts/b.bu read-only-path',
  ]);
  here.write(
    '.kindling.yaml',
    'configs:\n  - file: hosts/a.bu\n    name: a\n    dismissed:\n      - {code: second-document, at: [config]}\n',
  );
  for (const paths of ['.', 'hosts', 'hosts/a.bu hosts/b.bu'])
    expect(places(here.run(`check ${paths} --json`).stdout), paths).toEqual(['hosts/b.bu read-only-path']);
});

test('stale rendered files never overwrite a newer project, and check sees the errors in both', ({
  here,
}) => {
  here.write('web.bu', fixable);
  here.run('import web.bu -o infra/kindling.json');
  here.run('render infra/kindling.json --out infra');
  const project = here.read('infra/kindling.json');
  here.write('infra/kindling.json', project.replace('path: /etc/a', 'path: etc/newer'));
  expect(JSON.parse(here.run('check infra --json').stdout)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        severity: 'error',
        file: 'infra/kindling.json',
        message: expect.stringMatching(/^In web\/web\.bu:5: /),
      }),
      expect.objectContaining({ file: 'infra/web/web.bu', code: 'decimal-mode' }),
    ]),
  );

  here.write('infra/kindling.json', project.replace('/etc/a', '/etc/newer'));
  expect(here.run('check infra --fix').status).toBe(0);
  expect(here.read('infra/kindling.json')).toBe(
    project.replace('/etc/a', '/etc/newer').replace('mode: 644', 'mode: 0644'),
  );
  expect(here.read('infra/web/web.bu')).toBe(fixable.replace('644', '0644'));
});

test('a file that --fix may not write is named, and the others are fixed', ({ here }) => {
  for (const name of ['a.bu', 'b.bu']) here.write(name, fixable);
  chmodSync(here.path('a.bu'), 0o444);
  expect(here.run('check . --fix')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a.bu: not written: it is read-only.'),
  });
  expect([here.read('a.bu'), here.read('b.bu')]).toEqual([fixable, fixable.replace('644', '0644')]);
});

test('modes survive import and render, and secrets that come along get a word', ({ here }) => {
  const modes = { 'main.tf': 0o640, 'prod.tfvars': 0o600, run: 0o755, 'lib.sh': 0o644, '.env': 0o600 };
  const texts = {
    'main.tf': 'resource "coder_agent" "main" {\n  os = "linux"\n  arch = "amd64"\n}\n',
    'lib.sh': '#!/bin/sh\n',
  };
  for (const [name, mode] of Object.entries(modes)) {
    here.write(`dev/${name}`, texts[name] ?? '# a\n');
    chmodSync(here.path(`dev/${name}`), mode);
  }
  expect(here.run('import dev -o p.json').stderr).toContain(
    '.env, prod.tfvars came along and may hold secrets',
  );
  here.write('out/dev/.env', '');
  here.run('render p.json --out out');
  for (const [name, mode] of Object.entries(modes))
    expect(statSync(here.path(`out/dev/${name}`)).mode & 0o777, name).toBe(mode);
});

test('local files are found in a folder above the configs too', ({ here }) => {
  for (const host of ['a', 'b']) here.write(`hosts/${host}/config.bu`, withLocal('cache.container'));
  here.write('files/cache.container', quadlet);
  here.write('hosts/b/cache.container', quadlet.replace('redis:7', 'redis:8'));
  expect(here.run('check . --strict')).toMatchObject({ status: 0, stderr: 'No problems.\n' });
  here.run('render . --out out');
  for (const [host, filesDir] of [
    ['a', 'files'],
    ['b', 'hosts/b'],
  ]) {
    const { stdout } = here.run(`ignition hosts/${host}/config.bu --files-dir ${filesDir}`);
    expect(`${here.read(`out/hosts/${host}/config.ign`)}\n`).toBe(stdout);
  }
});

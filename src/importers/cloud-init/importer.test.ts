import { describe, expect, it } from 'vitest';
import { toBytes } from '../../formats/bytes.ts';
import { importFiles } from '../../project/import.ts';
import { renderResource } from '../../project/render.ts';
import { applyFix, editValues } from '../../project/testing/edit.ts';
import { problemsOf, read } from './testing/read.ts';

const key = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${'A'.repeat(43)} me`;
const imported = (text) => read({ 'user-data': text }).imported[0].resource;
const config = (body) => imported(`#cloud-config\ntimezone: UTC\n${body}`);
const bodyOf = (resource) =>
  renderResource(resource).files[0].text.replace('#cloud-config\ntimezone: UTC\n', '');

describe('importing', () => {
  it.each([
    ['#cloud-config\npackages: [git]\n', 'cloud-init'],
    ['#cloud-config\nusers:\n  - name: a\n    sudo: ALL\n', 'cloud-init'],
    ['runcmd: [ls]\n', 'cloud-init'],
    ['#cloud-config\n# for cloud-init\nhostname: a\n', 'cloud-init'],
    ['#cloud-config\nhostname: a\n', 'cloud-config'],
    ['#cloud-config\nruncmd: [ls]\ncoreos: {}\n', 'cloud-config'],
  ])('reads %j as %s', (text, kind) => {
    expect(read({ 'user-data': text }).imported.map(({ resource }) => resource.kind)).toEqual([kind]);
  });

  it.each([
    ['user-data', 1],
    ['cloud-init.yaml', 1],
    ['cloud-init.cfg', 0],
    ['vars.yaml', 0],
  ])('among other files, takes %s with no header for %i configs', (path, count) => {
    const { imported } = read({ [path]: 'runcmd: [ls]\n', 'README.md': '# Hosts\n' });
    expect(imported.map(({ resource }) => problemsOf(resource)[0].code)).toEqual(
      Array(count).fill('missing-header'),
    );
  });

  it.each([
    ['## template: jinja\n#cloud-config\nhostname: {{ v1.region }}\n', 'a Jinja template'],
    [
      'Content-Type: multipart/mixed; boundary="b"\r\n\r\n--b\r\n\r\n#!/bin/sh\r\n--b--\r\n',
      'a multipart archive',
    ],
  ])('keeps %j whole, and names it', (text, what) => {
    const [{ resource, summary }] = read({ 'user-data': text }).imported;
    expect(summary).toContain(what);
    expect(renderResource(resource)).toMatchObject({ files: [{ text }], diagnostics: [] });
  });

  it.each([
    ['hostname: a', true, 'cloud-init'],
    ['coreos: {}', false, 'cloud-config'],
  ])('lets the user say whose %j is, if it could be either', (line, isUndecided, kind) => {
    const files = [{ path: 'user-data', bytes: toBytes(`#cloud-config\n${line}\n`) }];
    expect(importFiles(files).undecided).toEqual(isUndecided ? ['user-data'] : []);
    expect(importFiles(files, [], true).imported.map(({ resource }) => resource.kind)).toEqual([kind]);
  });

  it('leaves a Coder template whole, and finds it once', () => {
    const { imported, failures } = read({
      'main.tf': `resource "coder_agent" "main" {\n  os   = "linux"\n  arch = "amd64"\n}\nresource "aws_instance" "dev" {\n  user_data = templatefile("init.yaml.tftpl", { name = "a" })\n}\n`,
      'init.yaml.tftpl': '#cloud-config\nhostname: ${name}\npackages: [git]\n',
      'README.md': '# Dev\n',
    });
    expect(failures).toEqual([]);
    expect(
      imported.map(({ resource }) => [resource.kind, Object.keys(resource.parsed.files).sort()]),
    ).toEqual([
      ['cloud-init', ['init.yaml.tftpl', 'main.tf']],
      ['coder-template', ['README.md', 'init.yaml.tftpl', 'main.tf']],
    ]);
  });
});

describe('a form edit changes only its own text', () => {
  const set = (path, value) => ({ path, value });
  const insert = (path, value) => ({ type: 'insert', path, rows: [value] });
  const user = (line) => `users:\n- default # theirs\n- name: a\n  doas: [x]\n  ${line}\n`;
  it.each([
    [
      user('groups: sudo, adm'),
      set(['users', 1, 'name'], 'b'),
      user('groups: sudo, adm').replace(': a', ': b'),
    ],
    [user('groups: sudo, adm'), set(['users', 1, 'groups', 1], 'x'), user('groups:\n  - sudo\n  - x')],
    [user('sudo: ALL'), set(['users', 1, 'sudo', 0], 'NONE'), user('sudo:\n  - NONE')],
    ['users:\n- a\n', set(['users', 0, 'shell'], '/bin/sh'), 'users:\n- name: a\n  shell: /bin/sh\n'],
    [
      'runcmd:\n- [ls, -l] # why\n- pwd\n',
      set(['runcmd', 0, 'words', 1], '/'),
      'runcmd:\n- [ls, /] # why\n- pwd\n',
    ],
    ['runcmd:\n- ls # why\n', set(['runcmd', 0, 'line'], 'echo a: b'), 'runcmd:\n- "echo a: b" # why\n'],
    ['runcmd:\n- ls # why\n- pwd\n', { type: 'remove', path: ['runcmd', 0] }, 'runcmd:\n- pwd\n'],
    ['packages:\n- [a, "1"]\n', insert(['packages', 1], 'no'), 'packages:\n- [a, "1"]\n- "no"\n'],
    ['mounts:\n- [sdb, /a]\n', set(['mounts', 0, 'options'], 'ro'), 'mounts:\n- [sdb, /a, auto, ro]\n'],
    [
      'mounts:\n- [sdb, /a, auto, ro]\n',
      set(['mounts', 0, 'type'], 'xfs'),
      'mounts:\n- [sdb, /a, xfs, ro]\n',
    ],
    ['mounts:\n- [sdb, null]\n', set(['mounts', 0, 'path'], '/a'), 'mounts:\n- [sdb, /a]\n'],
  ])('in %j (case %#)', (before, operation, after) => {
    expect(bodyOf(editValues(config(before), [operation]))).toBe(after);
  });
});

describe('checks', () => {
  const owned = 'write_files:\n- path: /a\n  owner: ubuntu\n';
  const mode = (value) => `write_files:\n- path: /a\n  permissions: ${value}\n`;
  const dropped = `ssh_authorized_keys: [${key}]\nusers:\n- name: a\n`;
  const locked = 'users:\n- default\n- name: a\n  passwd: $6$a$b\n';
  const unit = (line) =>
    `write_files:\n- path: /etc/systemd/system/a.service\n  content: |\n    [Service]\n    ${line}\n`;
  it.each([
    ['unknown-key', 'pakages: [a]\n', 'packages: [a]\n'],
    ['deprecated-key', 'apt_update: yes\n', 'package_update: yes\n'],
    ['command-as-map', 'runcmd:\n- echo a: b\n', "runcmd:\n- 'echo a: b'\n"],
    ['wrong-type', 'hostname: no\n', "hostname: 'no'\n"],
    ['wrong-type', mode('0644'), mode('"0644"')],
    ['decimal-mode', mode('644'), mode('"0644"')],
    ['owner-not-yet-there', owned, `${owned}  defer: true\n`],
    ['default-user-dropped', dropped, `${dropped}- default\n`],
    ['locked-password', locked, `${locked}  lock_passwd: false\n`],
    ['misspelt-setting', unit('Execstart=/bin/true'), unit('ExecStart=/bin/true')],
  ])('fix %s (case %#)', (code, before, after) => {
    const resource = config(before);
    const problems = problemsOf(resource);
    expect(problems.map((problem) => problem.code)).toContain(code);
    const mended = applyFix(resource, problems.find((problem) => problem.code === code).fix);
    expect(bodyOf(mended)).toBe(after);
    expect(problemsOf(mended)).toEqual([]);
  });

  it.each(['runcmd: [ls]\n', '\uFEFF#cloud-config\nruncmd: [ls]\n'])('fix the header of %j', (text) => {
    const resource = imported(text);
    const [{ code, fix }] = problemsOf(resource);
    expect(code).toBe('missing-header');
    expect(bodyOf(applyFix(resource, fix))).toBe('#cloud-config\nruncmd: [ls]\n');
  });

  it('ask for a login only where no platform hands over a key', () => {
    const onMetal = editValues(config(''), [{ path: ['cloud'], value: 'bare-metal' }]);
    expect(problemsOf(config(''))).toEqual([]);
    expect(problemsOf(onMetal)).toMatchObject([{ code: 'no-login' }]);
  });

  it('know the hashes that cloud-init takes for a password', () => {
    expect(problemsOf(config('password: $6$a$b\n'))).toEqual([]);
    expect(problemsOf(config('password: $y$j9T$a$b\n'))).toMatchObject([{ code: 'hash-as-password' }]);
  });

  it('measure the user data', () => {
    expect(problemsOf(config(`# ${'x'.repeat(17_000)}\n`))).toMatchObject([{ code: 'user-data-too-large' }]);
  });
});

it('shows files, users and the units that commands start', () => {
  const files = 'write_files:\n- {path: /a, encoding: b64, content: aGk=, permissions: "600"}\n';
  const { machines } = renderResource(
    config(`${files}ssh_authorized_keys: [${key}]\nruncmd:\n- systemctl enable --now nginx\n`),
  );
  expect(machines).toMatchObject([
    {
      entries: [{ path: '/a', text: 'hi', mode: 0o600, field: ['write_files', 0] }],
      users: [{ name: 'the default user', sshKeys: [key] }],
      units: [{ name: 'nginx.service', state: 'started' }],
    },
  ]);
});

import { expect, test } from 'vitest';
import { transpile } from '../transpile.ts';
import { findings, header, run } from './testing/run.ts';

test.each([
  ['storage:', ['warning empty-section at storage']],
  ['storage: {files: }', []],
  ['passwd: {users: [~, {name: a}]}', ['warning empty-section at passwd.users.0']],
  ['passwd: {users: [{name: a}, ~]}', []],
  ['passwd: {users: [&a {name: a}], groups: [*a]}', ['warning map-alias at passwd.groups.0']],
  ['passwd: {users: &a [{name: a, uid: 1}], groups: *a}', []],
  ['passwd: {users: [{<<: {name: a}}]}', ['warning merge-key at passwd.users.0']],
  ['passwd: {users: [{name: a, name: b}]}', ['error duplicate-key at passwd.users.0.name']],
  ['passwd: {users: [{name: a, uid: "1"}]}', ['error wrong-type at passwd.users.0.uid']],
  ['passwd: {users: core}', ['error wrong-type at passwd.users']],
  ['!!int passwd: {}', ['error wrong-type at passwd']],
  ['passwd: {users: [{name: !!binary YQ}]}', ['error wrong-type at passwd.users.0.name']],
  ['constructor: 1', ['warning unused-key at constructor']],
])('%s', (body, expected) => {
  expect(findings(body)).toEqual(expected);
});

test('an entry after an empty one is still reported at its own place', () => {
  const { diagnostics } = run('storage:\n  files:\n    -\n    - path: a\n');
  expect(diagnostics.at(-1)).toMatchObject({ path: ['storage', 'files', 1, 'path'], line: 6, column: 13 });
});

test.each([
  ['fcos 1.5.0', 'storgae: {}', 'Did you mean `storage`?'],
  [
    'fcos 1.5.0',
    'passwd: {users: [{name: a, sshAuthorizedKeys: []}]}',
    'Did you mean `ssh_authorized_keys`?',
  ],
  ['fcos 1.5.0', 'systemd: {units: [{name: a.service, enable: true}]}', 'Did you mean `enabled`?'],
  ['fcos 1.5.0', 'units: []', 'under `systemd`?'],
  ['fcos 1.2.0', 'kernel_arguments: {}', 'It needs fcos 1.4.0 or later.'],
  ['flatcar 1.1.0', 'grub: {}', 'It needs fcos 1.5.0 or later.'],
])('%s explains the unused key in %s', (spec, body, hint) => {
  expect(run(body, { spec }).diagnostics[0].message).toContain(hint);
});

test.each([
  ['', 'butane', 'no-variant', 'variant: flatcar'],
  ['etcd: {name: a}', 'butane', 'wrong-dialect', 'Container Linux Config'],
  ['{"ignition": {"version": "3.4.0"}}', 'butane', 'wrong-dialect', 'Ignition JSON'],
  ['#cloud-config\ncoreos: {}', 'butane', 'wrong-dialect', 'cloud-config'],
  [header('rhcos 0.1.0'), 'butane', 'unsupported-variant', 'replaced by openshift'],
  [header('fcos 1.5'), 'butane', 'invalid-version', '1.0.0 to 1.7.0'],
  [header('flatcar 1.5.0'), 'butane', 'unsupported-version', '1.0.0 to 1.1.0'],
  [header('fcos 1.6.0'), 'ct-0.14', 'unsupported-version', '1.0.0 to 1.5.0'],
  [header('flatcar 1.1.0'), 'ct-0.11', 'wrong-dialect', 'ct-0.14'],
])('%j on %s is refused as %s', (text, target, code, hint) => {
  const { diagnostics } = transpile({ main: { name: 'a', text } }, target);
  expect(diagnostics).toMatchObject([{ severity: 'error', code, message: expect.stringContaining(hint) }]);
});

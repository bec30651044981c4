import { expect, test } from 'vitest';
import { passwordProblem } from './password.ts';
import { changesOf, Workbench } from './testing/workbench.ts';

const users =
  'variant: fcos\nversion: 1.6.0\npasswd:\n  users:\n    - name: ada # Me.\n      uid: 1200\n      groups:\n        - docker\n';

test('sudo is a group, and the others stay', () => {
  const bench = new Workbench(users);
  expect(changesOf(bench, () => bench.set('logins', { sudo: true }))).toEqual(['+ - sudo']);
  expect(changesOf(bench, () => bench.set('logins', { groups: 'wheel' }))).toEqual([
    '- - docker',
    '+ - wheel',
  ]);
  expect(bench.lines('logins')).toEqual(['ada: sudo']);
});

test('passwords over SSH take a file, which goes again', () => {
  const bench = new Workbench(users).set('logins', { password: '$2b$12$abc', overSsh: true });
  expect(bench.file('20-enable-passwords.conf')).toBe('PasswordAuthentication yes\n');
  expect(bench.set('logins', { overSsh: false, password: undefined }).source()).toBe(users);
});

test('a private key is refused, and other text is an error at its row', () => {
  const bench = new Workbench(users);
  expect(() => bench.set('logins', { keys: ['-----BEGIN OPENSSH PRIVATE KEY-----', 'b3Bl'] })).toThrow(
    'private key',
  );
  expect(bench.set('logins', { keys: ['ssh-ed25519 AAAAC3 me', 'id_rsa.pub'] }).errors('logins')).toEqual([
    'keys.1',
  ]);
});

test('a key takes the place of the presets’ placeholder', () => {
  const bench = new Workbench(
    `${users}      ssh_authorized_keys:\n        - ssh-ed25519 REPLACE_WITH_YOUR_PUBLIC_KEY\n`,
  );
  expect([bench.lines('logins'), bench.values('logins').keys]).toEqual([['ada: needs your SSH key'], ['']]);
  expect(changesOf(bench, () => bench.set('logins', { keys: ['ssh-ed25519 AAAAC3 me'] }))).toEqual([
    '- - ssh-ed25519 REPLACE_WITH_YOUR_PUBLIC_KEY',
    '+ - ssh-ed25519 AAAAC3 me',
  ]);
});

test('a password that bcrypt would cut short is refused', () => {
  expect([passwordProblem('é'.repeat(36)), passwordProblem('é'.repeat(37))]).toEqual([
    undefined,
    expect.stringContaining('72 bytes'),
  ]);
});

import { expect, test } from 'vitest';
import { maskedDiff } from './masked-diff.ts';

const added = (text: string, path = '/etc/app.conf', isPrivate = false) =>
  maskedDiff(path, '', `${text}\n`, isPrivate).slice(1).join('\n');

test.each([
  'DB_PASSWORD=hunter2',
  'Environment="API_TOKEN=hunter2" "B=c"',
  '  "client_secret": "hunter2",',
  'ExecStart=/bin/app --password hunter2',
  'ExecStart=/bin/app --token \\\n--hunter2',
  'PresharedKey = hunter2',
  'psk=hunter2\r',
  'password: |\n  one\n\n  hunter2',
  'url = postgres://app:hunter2@db/app',
  'url = postgres://app:a/hunter2@db/app',
  `${'x '.repeat(140)}redis://app:hunter2hunter2@db`,
  'core:$6$salt$hunter2.a.b.c.d.e.f.g.h',
  'curl -u admin:hunter2 https://example.com',
  '-H "Authorization: Bearer hunter2"',
  'join K10aa8bc3f94hunter2d7e6b1c05',
  '-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2',
])('%j is masked', (text) => {
  expect(added(text)).not.toContain('hunter2');
  expect(added(text)).toContain('••••');
});

test.each([
  'ExecStart=/usr/lib/systemd/systemd-networkd-wait-online --any',
  `Image=quay.io/app@sha256:${'5f'.repeat(32)}`,
  'listen_addresses = 10.0.0.1:5432',
])('%j is shown', (text) => expect(added(text)).toBe(`+${text}`));

test('a private file shows only the names of its variables', () => {
  expect(added('A_B=c\nhunter2\nHUNTER==', '/etc/env', true)).toBe('+A_B=••••\n+••••\n+••••');
  expect(added('hunter2', '/etc/k3s/token')).toBe('+••••');
});

test('each hunk has its own lines, and an unchanged secret beside them stays masked', () => {
  const text = (last: string) => `${'a\n'.repeat(9)}token=hunter2\n${last}\n`;
  expect(maskedDiff('/a', text('b'), text('c'), false)).toEqual([
    '@@ line 9',
    ' a',
    ' token=••••',
    '-b',
    '+c',
  ]);
});

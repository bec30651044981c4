import { expect, it } from 'vitest';
import {
  imported,
  problemsOf,
  publicKey,
  resourceOf,
} from '../../importers/cloud-config/testing/resources.ts';
import { describeRule } from '../cloud-config/testing/cases.ts';
import { noLogin } from './access.ts';

const key = (text) => ({ ssh_authorized_keys: [text] });
const password = (passwd) => ({ users: [{ name: 'core', passwd }] });
const file = (content, more = {}) => ({ write_files: [{ path: '/opt/bin/a', content, ...more }] });
const unit = (content, more = {}) => ({ units: [{ name: 'a.service', content, ...more }] });
const runs = (command) => unit(`[Service]\n${command}\n`);
const firstKey = ['ssh_authorized_keys', 0];

describeRule('no-login', {
  mistakes: [
    [{ hostname: 'a', cloud: 'bare-metal' }, ['ssh_authorized_keys']],
    [{ ...file('$private_ipv4'), cloud: 'bare-metal' }, ['ssh_authorized_keys']],
    [password('*'), ['ssh_authorized_keys']],
  ],
  nearMisses: [
    key(publicKey),
    password('$6$a$b'),
    { cloud: 'gce' },
    file('$private_ipv4'),
    file(publicKey, { path: '/home/core/.ssh/authorized_keys' }),
  ],
});

it('asks a form for a login, but leaves that of an imported file with no users to its platform', () => {
  const config = '#cloud-config\nhostname: a\n';
  const inModule = (argument) =>
    imported({
      'a.yaml': config,
      'main.tf': `resource "vultr_instance" "a" {\n  user_data = file("a.yaml")\n  ${argument} = var.a\n}\n`,
    });
  expect(problemsOf(resourceOf({ hostname: 'a' }), 'no-login')).toHaveLength(1);
  expect(problemsOf(imported(config), 'no-login')).toEqual([]);
  expect(problemsOf(inModule('ssh_key_ids'), 'no-login')).toEqual([]);
  expect(problemsOf(inModule('tags'), 'no-login')).toHaveLength(1);
});

it("doesn't blame a snippet for having no login", () => {
  const subject = { machine: { entries: [], units: [], users: [] }, siteOf: () => ({ place: {} }) };
  expect(noLogin.check(subject)).toHaveLength(1);
  expect(noLogin.check({ ...subject, isPartial: true })).toEqual([]);
});

describeRule('malformed-ssh-key', {
  mistakes: [
    'ssh-rsa AAAAB3NzaC1yc2E...',
    '<your key>',
    '~/.ssh/id_rsa.pub',
    publicKey.split(' ')[1],
    publicKey.replace('AAAA core', ' core'),
    publicKey.replace('AAAAAAAA', 'AAAA\nAAAA'),
    publicKey.replace('ssh-ed25519', 'ssh-rsa'),
  ].map((text) => [key(text), firstKey]),
  nearMisses: [
    key(publicKey),
    key(`from="10.0.0.1",no-pty ${publicKey}`),
    key(`command="/opt/run ssh-tunnel \\"to db\\"",no-pty ${publicKey}`),
    key(`# Deployment\n${publicKey}\n`),
    key(`${publicKey} and so on...`),
  ],
});

describeRule('private-key', {
  mistakes: [[key('-----BEGIN OPENSSH PRIVATE KEY-----\nabc\n'), firstKey]],
  nearMisses: [key(publicKey), file('-----BEGIN RSA PRIVATE KEY-----\nabc\n')],
});

describeRule('plain-password', {
  mistakes: ['secret', '$ecret'].map((text) => [password(text), ['users', 0, 'passwd']]),
  nearMisses: ['$6$rounds=4096$salt$hash', '$y$j9T$salt$hash', '$2b$10$hash', '!', 'abJnggxhB/yWI'].map(
    password,
  ),
});

describeRule('unfilled-placeholder', {
  mistakes: [
    [key('${ssh_key}'), firstKey],
    [{ hostname: '${name}' }, ['hostname']],
    [{ etcd2: { discovery: '${DISCOVERY}' } }, ['etcd2', 'discovery']],
    [file('server=${server_ip}\n'), ['write_files', 0, 'content']],
    [file('#!/bin/sh\n. /etc/a\necho ${var.name}\n'), ['write_files', 0, 'content']],
    [runs('ExecStart=/a ${image}'), ['units', 0, 'content']],
  ],
  nearMisses: [
    file('#!/bin/sh\nname=a\nfor f in *; do echo ${name} ${f} ${HOME} ${1} ${x:-y}; done\n'),
    file('#!/bin/sh\n. /etc/a\necho ${name}\n'),
    runs('Environment=image=a\nExecStart=/a ${image} ${COREOS_PRIVATE_IPV4} $${other}'),
    { ...file('$${name}'), template: { enabled: true } },
  ],
});

describeRule('decimal-mode', {
  mistakes: [[file('', { permissions: 644 }), ['write_files', 0, 'permissions'], 0o644]],
  nearMisses: [0o644, 0o764, 0o620, 0o670, 0o1777].map((permissions) => file('', { permissions })),
});

describeRule('script-not-executable', {
  mistakes: [
    [
      { ...file('#!/bin/sh\n'), ...runs('ExecStart=/opt/bin/a --flag') },
      ['write_files', 0, 'permissions'],
      0o755,
    ],
    [
      { ...file('', { permissions: 0o600 }), ...runs('ExecStartPre=-/opt/bin/a') },
      ['write_files', 0, 'permissions'],
      0o700,
    ],
  ],
  nearMisses: [
    { ...file('', { permissions: 0o744 }), ...runs('ExecStart=/opt/bin/a') },
    { ...file(''), ...runs('ExecStart=/bin/sh /opt/bin/a') },
    { ...file(''), ...runs('ExecStart=/opt/bin/a\nExecStart=\nExecStart=/bin/true') },
    { ...file(''), ...runs('ExecStartPre=/bin/chmod +x /opt/bin/a\nExecStart=/opt/bin/a') },
  ],
});

it.each([
  ['ExecStartPre=/opt/bin/a', 'unit-fails'],
  ['ExecStartPre=-/opt/bin/a', 'no-effect'],
])('a script that %s can’t run has the effect %s, wherever the unit is written', (line, effect) => {
  const asFile = file(`[Service]\n${line}\n`, { path: '/etc/systemd/system/a.service' }).write_files;
  for (const values of [
    { ...file(''), ...runs(line) },
    { write_files: [...file('').write_files, ...asFile] },
  ])
    expect(problemsOf(resourceOf(values), 'script-not-executable')).toMatchObject([{ effect }]);
});

describeRule('enabled-without-install', {
  mistakes: [
    [
      unit('[Service]\n', { enable: true }),
      ['units', 0, 'content'],
      '[Service]\n\n[Install]\nWantedBy=multi-user.target\n',
    ],
  ],
  nearMisses: [
    unit('[Service]\n', { enable: true, command: 'start' }),
    unit(undefined, { enable: true }),
    unit('[Service]\n', {
      enable: true,
      'drop-ins': [{ name: 'a.conf', content: '[Install]\nWantedBy=b.target' }],
    }),
    { units: [...unit('[Service]\n', { enable: true }).units, { name: 'a.timer', command: 'start' }] },
    ...[
      ['/etc/containers/systemd/b.container', '[Unit]\nRequires=a.service\n[Container]\nImage=b\n'],
      ['/etc/systemd/system/a.timer', '[Timer]\nOnBootSec=1\n'],
      ['/etc/systemd/system/a.service.d/a.conf', '[Install]\nWantedBy=multi-user.target\n'],
    ].map(([path, text]) => ({ ...unit('[Service]\n', { enable: true }), ...file(text, { path }) })),
  ],
});

it('names the largest parts of user data that is over the limit', () => {
  const values = {
    write_files: [
      { path: '/small', content: 'a' },
      { path: '/large', content: 'a'.repeat(17_000) },
    ],
  };
  const findings = (cloud) => problemsOf(resourceOf({ ...values, cloud }), 'user-data-too-large');
  expect(findings('ec2')[0].message).toMatch(
    /Amazon EC2 takes 16,384 bytes.*\/large \(17,000 bytes\), \/small/,
  );
  expect(findings(undefined)).toHaveLength(1);
  expect([...findings('gce'), ...findings('bare-metal')]).toEqual([]);
});

import { expect, test } from 'vitest';
import { textsOf } from '../../project/testing/platforms.ts';
import { Config } from '../core/config.ts';
import { formOf } from '../core/edit.ts';
import { overviewOf } from '../overview.ts';
import { changesOf, Workbench } from '../testing/workbench.ts';
import { cloudInitTasks } from './tasks.ts';

const head = '#cloud-config\nlocale: C\n';
const empty = () => new Workbench(head);
const starters = cloudInitTasks.flatMap((task) =>
  (task.starters?.(new Config(empty().resource)) ?? []).map(({ label }) => [label, task.id]),
);

test.each(starters)('"%s" opens again from its text alone, and goes without a trace', (label, id) => {
  const bench = empty().add(id, label);
  const [index, { 'user-data': text, ...others }] = [bench.lines(id).length - 1, textsOf(bench.resource)];
  expect(new Workbench(text, others).values(id, index)).toEqual(bench.values(id, index));
  expect(bench.rendering.diagnostics.filter(({ severity }) => severity !== 'advice')).toEqual([]);
  expect(overviewOf(bench.resource).others.map(({ name }) => name)).toEqual(['Locale']);
  const left = id === 'containers' ? `${head}packages:\n  - docker.io\n` : head;
  expect(
    Object.values(textsOf(bench.remove(id, index).resource)).map((one) => one.split('\n').sort()),
  ).toEqual([left.split('\n').sort()]);
});

test('a password is unlocked, and has a prefix that cloud-init takes for a hash', () => {
  const bench = empty().add('logins', 'Login');
  const setFor = (index) => changesOf(bench, () => bench.set('logins', { password: '$2b$12$abc' }, index));
  expect(setFor(0)).toEqual(['+ password: $2y$12$abc', '+ chpasswd:', '+ expire: false']);
  expect(setFor(1)).toEqual(['+ hashed_passwd: $2y$12$abc', '+ lock_passwd: false']);
  expect(bench.problems).toEqual([]);
});

const unit = (name) =>
  `  - path: /etc/systemd/system/${name}.service\n    content: |\n      [Service]\n      ExecStart=/bin/${name}\n      [Install]\n      WantedBy=multi-user.target\n`;
const withCommands = (commands) =>
  new Workbench(`${head}write_files:\n${unit('a')}${unit('b')}runcmd:\n${commands}`);
const commandsOf = (bench) => bench.source().split('runcmd:\n')[1];

test.each([
  ['- systemctl enable --now a b # both\n', '- systemctl enable --now b # both\n'],
  ['- [systemctl, enable, a.service, b]\n', '- [systemctl, enable, b]\n'],
  ['- |\n  systemctl enable a\n  systemctl start a\n  echo a\n', '- |\n  echo a\n'],
])("a service's commands follow it in %j", (commands, without) => {
  expect(withCommands(commands).values('services').enabled).toBe(true);
  expect(commandsOf(withCommands(commands).set('services', { enabled: false }))).toBe(without);
  expect(commandsOf(withCommands(commands).remove('services'))).toBe(without);
  expect(commandsOf(withCommands(commands).set('services', { name: 'c' }))).toBe(
    commands.replace(/(?<!echo) a(\.service)?\b/g, ' c.service'),
  );
});

test('a command that does more than enable a service is left to its author', () => {
  expect(() => withCommands('- make && systemctl enable a\n').set('services', { enabled: false })).toThrow(
    'Edit that',
  );
});

test('a static address becomes a network config, with a route for each gateway', () => {
  const bench = empty().add('network', 'Static address');
  bench.set('network', {
    name: 'lan',
    addresses: '10.0.0.2/24',
    gateway: '10.0.0.1, fe80::1',
    dns: '10.0.0.1',
  });
  expect(bench.lines('network')).toEqual(['lan: matches e* · 10.0.0.2/24 · via 10.0.0.1 · via fe80::1']);
  expect(bench.source('network-config.yaml')).toMatch(
    /- to: 0.0.0.0\/0\n +via: 10.0.0.1\n +- to: "?::\/0"?\n/,
  );
  expect(bench.problems).toEqual([]);
});

test('a package with a version is never lost', () => {
  expect(new Workbench(`${head}packages: [a, [b, "1"]]\n`).values('packages')).not.toHaveProperty('names');
});

test('template values pass through, and a list that Terraform supplies is not replaced', () => {
  const bench = empty().apply([
    { path: ['template'], value: { enabled: true, variables: [{ name: 'a', sample: 'one' }] } },
    { path: ['users'], value: { expr: 'jsonencode([a])' } },
  ]);
  expect(bench.set('identity', { hostname: '${a}' }).source('rendered/user-data.preview.yaml')).toMatch(
    /^hostname: .?one/m,
  );
  expect(() => bench.add('logins', 'Login')).toThrow('Terraform supplies');
});

const addLogin = (bench) => bench.add('logins', 'Login');

test.each([
  ['users: []\n', addLogin],
  ['users:\n  bob: {shell: /bin/sh}\n', addLogin],
  ['users: [{name: a, groups: {adm: null}}]\n', (bench) => bench.set('logins', { groups: 'docker' })],
  ['users: [{name: a, ssh-authorized-keys: [k]}]\n', (bench) => bench.set('logins', { keys: ['new'] })],
  ['runcmd: echo hi\n', (bench) => bench.add('services', 'Service')],
])('%j has no form, so no task writes over it', (body, edit) => {
  expect(() => edit(new Workbench(head + body))).toThrow(/has no form\. Edit line [34]/);
});

test.each([
  ['users: []\n', []],
  ['users: bob\n', ['bob: ']],
  ['users: default, bob\n', ['Default user: sudo', 'bob: ']],
  ['users: [{name: a, sudo: false}]\n', ['a: ']],
])('%j has the logins %j', (body, lines) => {
  expect(new Workbench(head + body).lines('logins')).toEqual(lines);
});

test('users in one text stay when another is added, and `sudo: false` can be turned on', () => {
  expect(addLogin(new Workbench(`${head}users: default, bob\n`)).lines('logins')).toHaveLength(3);
  const bench = new Workbench(`${head}users: [{name: a, sudo: false}]\n`);
  expect(bench.set('logins', { sudo: true }).lines('logins')).toEqual(['a: sudo']);
});

test("a user's files and password follow its name", () => {
  const text = (name) =>
    `${head}users:\n- name: ${name}\nwrite_files:\n- path: /a\n  owner: ${name}:adm\n- path: /b\n  owner: anna\nchpasswd:\n  users:\n  - name: ${name}\n    type: RANDOM\n`;
  expect(new Workbench(text('ann')).set('logins', { name: 'bob' }).source()).toBe(text('bob'));
});

test('interfaces are numbered as the kernel numbers them', () => {
  expect(empty().add('network', 'DHCP').add('network', 'DHCP').lines('network')).toEqual([
    'eth0: matches e* · DHCP',
    'eth1: DHCP',
  ]);
});

test('a second interface says so while the first matches every card', () => {
  const bench = empty().add('network', 'DHCP').add('network', 'DHCP');
  const help = () =>
    formOf(bench.resource, { task: bench.task('network'), index: 1 }).root.children.name.help;
  expect(help()).toContain('`eth0` matches `e*`');
  bench.set('network', { pattern: 'ens18' });
  expect(help()).not.toContain('eth0');
});

import { expect, it } from 'vitest';
import { problemsOf, read } from '../../importers/cloud-init/testing/read.ts';
import { applyFix } from '../../project/testing/edit.ts';

const config = (body) =>
  read({ 'user-data': `#cloud-config\ntimezone: UTC\n${body}\n` }).imported[0].resource;
const writes = (path, ...lines) => `write_files:\n- path: ${[path, ...lines].join('\n  ')}\n`;
const owned = (owner, ...lines) => writes('/a', `owner: ${owner}`, ...lines);
const script = writes('/opt/app/a.sh', 'content: "#!/bin/sh"');
const served = `${script}- path: /etc/systemd/system/a.service\n  content: "[Service]\\nExecStart=/opt/app/a.sh"\n`;
const keyfile = writes(
  '/etc/NetworkManager/system-connections/a.nmconnection',
  'content: "[connection]\\ntype=ethernet"',
);
const app = 'users: [default, {name: app}]';

it.each([
  ['owner-not-yet-there', `${owned('root:docker')}groups: [docker]`],
  ['owner-not-yet-there', `${owned('postgres')}packages: [postgresql-16]`],
  ['home-made-for-root', `${writes('/home/app/.bashrc')}${app}`],
  ['home-made-for-root', writes('/home/ubuntu/bin/a')],
  ['script-not-executable', `${script}runcmd: [/opt/app/a.sh now]`],
  ['script-not-executable', `${served}runcmd: [chmod +x /usr/bin/other]`],
  ['keyfile-mode', keyfile],
])('mends %s in %j', (code, body) => {
  const problems = problemsOf(config(body));
  expect(problems).toMatchObject([{ code }]);
  expect(problemsOf(applyFix(config(body), problems[0].fix))).toEqual([]);
});

it.each([
  ['content-not-encoded', writes('/a', 'encoding: b64', 'content: "echo $HOME"')],
  ['content-not-encoded', writes('/a', 'encoding: gz+b64', 'content: H4sIAAA')],
  ['unreadable-permissions', writes('/a', 'permissions: u+x')],
  ['unreadable-permissions', writes('/a', 'permissions: "0799"')],
])('finds %s in %j', (code, body) => {
  expect(problemsOf(config(body))).toMatchObject([{ code }]);
});

it('offers no defer for an owner that runcmd makes', () => {
  const [found] = problemsOf(config(`${owned('app', 'defer: true')}runcmd: [useradd -r app]`));
  expect(found.message).toContain('use chown');
  expect(found.fix).toBeUndefined();
});

it('finds instance data in a file that is no Jinja template', () => {
  expect(problemsOf(config('runcmd:\n- echo {{ v1.region }}'))).toMatchObject([
    { code: 'jinja-without-header', line: 4 },
  ]);
});

it.each([
  writes('/a', 'encoding: b64', 'content: >', '  aGVsbG8g', '  d29ybGQ='),
  writes('/a', 'encoding: b64', 'content: ""', 'permissions: "0o600"'),
  `${served}runcmd: [chmod +x /opt/app/a.sh]`,
  `${served}runcmd: [[chmod, -R, '755', /opt]]`,
  `${served}runcmd: [cd /opt/app, chmod +x a.sh]`,
  `${script}runcmd: [sh /opt/app/a.sh]`,
  `${writes('/a', 'content: ls', 'permissions: "0755"')}runcmd: [/a]`,
  `${keyfile}runcmd: [chmod 600 /etc/NetworkManager/system-connections/*]`,
  `${writes('/etc/sysctl.d/tuning', 'content: a=1')}runcmd: [sysctl -p /etc/sysctl.d/tuning]`,
  `${writes('/etc/systemd/system/a.service', 'content: "[Service]"')}runcmd: [echo ExecStart=a >>/etc/systemd/system/a.service]`,
  `${owned('root:adm')}groups: [adm]`,
  `${owned('www-data')}packages: [nginx]`,
  `${owned('app')}runcmd: [id app || useradd app]`,
  `${owned('app')}bootcmd: [useradd app]\n${app}`,
  `${writes('/home/app/a')}${app}\nruncmd: [chown -R app /home/app]`,
  `${writes('/home/app/a')}users: [default, {name: app, homedir: /srv/app}]`,
  `runcmd:\n- cloud-init query -f '{{ v1.region }}'`,
  '# With Jinja, {{ v1.region }} would do.',
])('lets %j pass', (body) => {
  expect(problemsOf(config(body))).toEqual([]);
});

import { expect, it } from 'vitest';
import { publicKey } from '../../importers/cloud-config/testing/resources.ts';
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
  unit,
} from './testing/cases.ts';

const service = ['contents: |', '  [Service]', '  ExecStart=/opt/bin/a'];
const install = ['', '[Install]', 'WantedBy=multi-user.target'].map((line) => line && `        ${line}`);
const installed: [string, string] = ['/opt/bin/a\n', `/opt/bin/a\n${install.join('\n')}\n`];
const stranded = unit('a.service', 'enabled: true', ...service);
const onRoot = ['filesystem: root', 'mode: 0644'];

describeRule(
  'no-install-section',
  [
    { text: flatcar(stranded), at: 'contents', fix: installed },
    { text: stranded + login, at: 'contents', fix: installed },
  ],
  [flatcar(stranded.replace(...installed)), flatcar(unit('docker.service', 'enabled: true'))],
);

describeRule(
  'enabled-without-install',
  [{ text: unit('a.service', 'enable: true', ...service), target: 'ct-0.2', at: 'contents', fix: installed }],
  [flatcar(stranded), flatcar(unit('a.service', ...service))],
);

it('sees a unit that one config enables and another writes', () => {
  const text = flatcar(unit('a.service', 'enabled: true'));
  const resource = resourceOf({ text, snippets: [{ text: flatcar(unit('a.service', ...service)) }] });
  expect(problemsOf(resource, 'enabled-without-install')).toMatchObject([
    { file: 'snippet-1.yaml', line: 6 },
  ]);
});

const instance = `${unit('a@.service', ...service)}    - name: a@1.service\n      enabled: true\n`;

describeRule(
  'template-without-install',
  [fcos(instance), instance].map((text) => ({ text, at: 'enabled', fix: installed })),
  [fcos(instance.replace(...installed)), fcos(unit('getty@tty2.service', 'enabled: true'))],
);

const script = (...lines) => file('/opt/bin/a', ...lines, ...inline('a')) + unit('a.service', ...service);

describeRule(
  'script-not-executable',
  [
    { text: flatcar(script('mode: 0640')), at: 'mode', fix: ['0640', '0750'] },
    { text: flatcar(script()), at: 'path', fix: ['/opt/bin/a\n', '/opt/bin/a\n      mode: 0755\n'] },
  ],
  [flatcar(script('mode: 0700'))],
);

const address = ['contents: |', '  [Service]', '  Environment=IP={PRIVATE_IPV4}'];

describeRule(
  'dynamic-data-not-replaced',
  [
    { text: unit('a.service', ...address), at: 'contents', says: 'COREOS_EC2_IPV4_LOCAL' },
    { text: file('/a', ...onRoot, ...inline('a {HOSTNAME}')), at: 'inline', says: 'COREOS_EC2_HOSTNAME' },
    {
      text: fcos(unit('a.service', 'dropins:', '  - name: a.conf', ...address.map((line) => `    ${line}`))),
      at: 'contents',
      says: 'AFTERBURN',
    },
  ],
  [
    file('/a', ...onRoot, ...inline(`$${'{HOSTNAME}'}`)),
    file('/a', ...onRoot, ...inline('sed -i s/{HOSTNAME}/a/ /b')),
    file('/a', ...onRoot, ...inline('a {OTHER}')),
  ],
);

it('names the metadata variable of the chosen platform, and leaves the etcd section alone', () => {
  const text = `etcd:\n  name: "{HOSTNAME}"\n${unit('a.service', ...address)}`;
  const found = problemsOf(resourceOf({ text, platform: 'gce' }, 'ct-0.11'), 'dynamic-data-not-replaced');
  expect(found).toMatchObject([{ line: 6, message: expect.stringContaining('COREOS_GCE_IP_LOCAL_0') }]);
});

const ownMember = unit('etcd-member.service', 'enabled: true');

describeRule(
  'unit-beside-section',
  [{ text: `etcd:\n  name: a\n${ownMember}`, at: 'etcd-member', says: 'The `etcd` section' }],
  [ownMember, `etcd:\n  name: a\n${unit('a.service')}`],
);

it('points at the etcd section too, and offers the upgrade', () => {
  expect(problemsOf(imported(`etcd:\n  name: a\n${ownMember}`), 'unit-beside-section')).toMatchObject([
    { related: [['config', 'etcd']], fix: { upgrade: true } },
  ]);
});

const user = (...lines) => flatcar(listed('passwd', 'users', 'name: core', ...lines));
const key = (text) => user('ssh_authorized_keys:', `  - ${publicKey}`, `  - ${text}`);

describeRule('no-login', [{ text: user(), at: 'core' }], [flatcar(login), flatcar(file('/etc/a'))]);
describeRule('malformed-ssh-key', [{ text: key('ssh-rsa AAAA...'), at: 'AAAA...' }], [flatcar(login)]);
describeRule(
  'private-key',
  [{ text: key('"-----BEGIN RSA PRIVATE KEY-----"'), at: 'BEGIN' }],
  [flatcar(login)],
);
describeRule(
  'plain-password',
  [{ text: user('password_hash: secret'), at: 'secret' }],
  [user('password_hash: $6$a$b')],
);

it('takes the login from any config of the machine, and from one that is fetched', () => {
  const text = flatcar(file('/etc/a'));
  const merging = `${text}ignition:\n  config:\n    merge:\n      - source: https://example.com/a.ign\n`;
  expect(problemsOf(resourceOf({ text }), 'no-login')).toHaveLength(1);
  expect(problemsOf(resourceOf({ text: flatcar(login), snippets: [{ text }] }), 'no-login')).toEqual([]);
  expect(problemsOf(resourceOf({ text, snippets: [{ expression: 'var.users' }] }), 'no-login')).toEqual([]);
  expect(problemsOf(resourceOf({ text, terraform: { moreSnippets: 'var.more' } }), 'no-login')).toEqual([]);
  expect(problemsOf(resourceOf({ text: merging }), 'no-login')).toEqual([]);
});

it('takes the login from Terraform code that hands the cloud a key', () => {
  const module = (argument) => {
    const code = `data "ct_config" "a" {\n  content = file("a.yaml")\n}\nresource "digitalocean_droplet" "a" {\n  ${argument} = var.a\n}\n`;
    return importFiles({ 'main.tf': code, 'a.yaml': flatcar(file('/etc/a')) })[0];
  };
  expect(problemsOf(module('ssh_keys'), 'no-login')).toEqual([]);
  expect(problemsOf(module('tags'), 'no-login')).toHaveLength(1);
});

it('finds a placeholder in a config that is no template', () => {
  const withName = (name) => resourceOf({ text: flatcar(file('/etc/a', ...inline(`a $\{${name}}`))) });
  expect(problemsOf(withName('host_name'), 'unfilled-placeholder')).toMatchObject([{ line: 7 }]);
  expect(problemsOf(withName('HOME'), 'unfilled-placeholder')).toEqual([]);
});

it("measures the user data against the cloud's limit, and names the largest part", () => {
  const text = file('/large', ...onRoot, ...inline('a'.repeat(17_000)));
  const on = (cloud) => problemsOf(resourceOf({ text, cloud }, 'ct-0.11'), 'user-data-too-large');
  expect(on('ec2')).toMatchObject([{ message: expect.stringContaining('/large') }]);
  expect(on('gce')).toEqual([]);
  expect(on(undefined)).toHaveLength(1);
  expect(on('bare-metal')).toEqual([]);
  expect(problemsOf(resourceOf({ text, platform: 'packet' }, 'ct-0.11'), 'user-data-too-large')).toEqual([]);
});

it('takes the login from a cloud, but not from bare metal', () => {
  const on = (cloud) => problemsOf(resourceOf({ text: flatcar(file('/etc/a')), cloud }), 'no-login');
  expect(on('gce')).toEqual([]);
  expect(on('bare-metal')).toHaveLength(1);
});

it.each([
  ['ct-0.3', flatcar(login), 'ct-0.14'],
  ['butane', login, 'ct-0.11'],
  ['ct-0.11', 'variant: fcos\nversion: 1.7.0\n', 'butane'],
])('on %s, names the wrong dialect once and offers the switch', (target, text, other) => {
  const { diagnostics } = renderResource(resourceOf({ text }, target));
  expect(diagnostics.filter(({ fix }) => fix)).toMatchObject([
    { code: 'wrong-dialect', fix: { target: other } },
  ]);
});

const cluster = (...lines) =>
  `etcd:\n  initial_cluster: a=http://10.0.0.1:2380,b=http://10.0.0.2:2380,c=http://10.0.0.3:2380\n${lines.map((line) => `  ${line}\n`).join('')}`;
const member = (name, host, ...lines) =>
  cluster(`name: ${name}`, `initial_advertise_peer_urls: http://${host}:2380`, ...lines);
const sound = member('a', '10.0.0.1');

describeRule(
  'etcd-name-not-in-cluster',
  [{ text: member('x', '10.0.0.2'), at: 'name', fix: ['name: x', 'name: b'] }],
  [sound],
);
describeRule(
  'etcd-peer-urls-differ',
  [{ text: member('a', '10.0.0.9'), at: 'advertise', fix: ['10.0.0.9', '10.0.0.1'] }],
  [sound],
);
describeRule(
  'etcd-election-timeout',
  [{ text: `${sound}  election_timeout: 499\n`, at: '499', fix: ['499', '500'] }],
  [sound],
);
describeRule(
  'etcd-two-bootstraps',
  [
    { text: `${sound}  discovery: https://example.com/a\n`, at: 'discovery' },
    {
      text: flatcar(
        unit(
          'etcd-member.service',
          'contents: |',
          '  [Service]',
          '  Environment=ETCD_DISCOVERY=https://example.com ETCD_INITIAL_CLUSTER=a=http://a:2380',
        ),
      ),
      at: 'contents',
    },
  ],
  [sound],
);

const locks = 'locksmith:\n  reboot_strategy: etcd-lock\n';
const locksInFile = (more = '') =>
  flatcar(file('/etc/flatcar/update.conf', ...inline(`"REBOOT_STRATEGY=etcd-lock${more}"`)));
const flannel = (network) => `flannel:\n  version: 0.7.0\n  network_config: '{"Network": "${network}"}'\n`;

describeRule(
  'no-etcd',
  [
    { text: locks, at: 'etcd-lock' },
    { text: locksInFile(), at: 'inline' },
    { text: flannel('10.1.0.0/16'), at: 'flannel' },
  ],
  [
    sound + locks,
    `${locks}  etcd_endpoints: http://10.0.0.1:2379\n`,
    locksInFile('\\nLOCKSMITHD_ENDPOINT=http://10.0.0.1:2379'),
  ],
);
describeRule(
  'flannel-network',
  [{ text: flannel('10.1.0.0'), at: 'network_config' }],
  [flannel('10.1.0.0/16')],
);

it.each(['#cloud-config\ncoreos: {}\n', '{"ignition": {"version": "3.4.0"}}'])(
  'offers no switch for %j, which no target reads',
  (text) => {
    const [found] = problemsOf(resourceOf({ text }), 'wrong-dialect');
    expect(found.fix).toBeUndefined();
  },
);

it.each(['\n', '\r\n'])('takes a key off the first line of a config', (ending) => {
  const text = `hostname: a\n${flatcar(file('/etc/a'))}`.replaceAll('\n', ending);
  const resource = resourceOf({ text });
  const { values } = applyFix(resource, problemsOf(resource, 'unused-key')[0].fix);
  expect(values.text).toMatch(/^variant: flatcar.*path: \/etc\/hostname/s);
});

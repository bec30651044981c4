import { describe, expect, it } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { applyFix } from '../../project/testing/edit.ts';
import { describeRule as describeCloudRule } from '../cloud-config/testing/cases.ts';
import {
  describeRule,
  fcos,
  file,
  flatcar,
  imported,
  problemsOf,
  resourceOf,
  unit,
} from '../ignition/testing/cases.ts';
import { languageRules } from './rules.ts';

const block = (key, text) => [`${key}: |`, ...text.split('\n').map((line) => `  ${line}`)];
const contents = (text) => ['contents:', ...block('inline', text).map((line) => `  ${line}`)];

describe('in each way to hold a config', () => {
  describeRule(
    'misspelt-setting',
    [
      {
        text: flatcar(unit('a.service', ...block('contents', '[Service]\nExecstart=/bin/a'))),
        at: 'Execstart',
        fix: ['Execstart', 'ExecStart'],
      },
      {
        text: `networkd:\n  units:\n    - name: a.network\n      ${block('contents', '[Match]\nNmae=a').join('\n      ')}\n`,
        at: 'Nmae',
        fix: ['Nmae', 'Name'],
      },
    ],
    [],
  );
  describeRule(
    'misplaced-setting',
    [
      {
        text: fcos(
          file('/etc/containers/systemd/a.container', ...contents('[Container]\nRestart=always\nImage=a')),
        ),
        at: 'Restart',
        fix: [
          'Restart=always\n          Image=a\n',
          'Image=a\n\n          [Service]\n          Restart=always\n',
        ],
      },
    ],
    [],
  );
  describeRule(
    'mount-name',
    [
      {
        text: fcos(unit('data.mount', ...block('contents', '[Mount]\nWhat=a\nWhere=/var/data'))),
        at: 'Where',
        fix: ['data.mount', 'var-data.mount'],
      },
    ],
    [],
  );
  describeCloudRule('invalid-setting', {
    mistakes: [
      [
        { units: [{ name: 'a.service', content: '[Service]\nExecStart=/a\nType=simpel\n' }] },
        ['units', 0, 'content'],
        '[Service]\nExecStart=/a\nType=simple\n',
      ],
      [
        { write_files: [{ path: '/etc/flatcar/update.conf', content: 'GROUP=stabel\n' }] },
        ['write_files', 0, 'content'],
        'GROUP=stable\n',
      ],
    ],
    nearMisses: [
      { units: [{ name: 'a.network', content: '[Match]\nName=a\n[Network]\nAddress=$private_ipv4/24\n' }] },
    ],
  });
});

describe('places', () => {
  const broken = '[Service]\nExecStart=/a\nRestart=allways\n';

  it.each([
    ['|', `|\n        ${broken.replaceAll('\n', '\n        ')}`],
    ['quotes', JSON.stringify(broken)],
    ['>', `>\n        ${broken.replaceAll('\n', '\n\n        ')}`],
  ])('points at the value, in %s', (_, scalar) => {
    const text = flatcar(unit('a.service', `contents: ${scalar}`));
    const [{ line, column }] = problemsOf(resourceOf({ text }), 'invalid-setting');
    expect(text.split('\n')[line - 1].slice(column - 1)).toMatch(/^allways/);
    expect(problemsOf(imported(text), 'invalid-setting')[0].inField).toEqual({
      from: { line: 3, column: 9 },
      to: { line: 3, column: 16 },
    });
  });

  it('points into a local file, and fixes it there', () => {
    const resource = resourceOf({
      text: fcos(unit('a.service', 'contents_local: a')),
      localFiles: [{ path: 'a', text: broken }],
    });
    const [found] = problemsOf(resource, 'invalid-setting');
    expect(found).toMatchObject({ file: 'files/a', line: 3, column: 9 });
    expect(applyFix(resource, found.fix).values.localFiles[0].text).toBe(broken.replace('allways', 'always'));
  });

  it('names the line of an encoded file', () => {
    const text = fcos(
      file('/etc/systemd/system/a.service', 'contents:', `  source: data:,${encodeURIComponent(broken)}`),
    );
    expect(problemsOf(resourceOf({ text }), 'invalid-setting')[0].message).toMatch(
      /^In line 3 of the file: /,
    );
  });

  it('gives Ignition’s own refusal of a unit the line and the fix', () => {
    const text = flatcar(unit('a.service', ...block('contents', '[Service]\nExecStart: /a')));
    const found = renderResource(resourceOf({ text })).diagnostics.filter(({ line }) => line > 4);
    expect(found).toMatchObject([
      { code: 'invalid-unit', severity: 'error', line: 8, fix: { title: 'Change : to =' } },
    ]);
  });

  it('leaves a template’s sample alone, and fixes the text beside it', () => {
    const { values } = imported(
      flatcar(
        unit('a.service', ...block('contents', '[Service]\nExecStart=/a\nType=${kind}\nRestat=${kind}')),
      ),
    );
    const resource = resourceOf({
      ...values,
      template: { enabled: true, variables: [{ name: 'kind', sample: 'example' }] },
    });
    expect(renderResource(resource).machines[0].units[0].contents).toContain('Type=example');
    expect(problemsOf(resource, 'invalid-setting')).toEqual([]);
    const [{ fix }] = problemsOf(resource, 'misspelt-setting');
    expect(JSON.stringify(applyFix(resource, fix).values)).toContain('Restart=${kind}');
  });
});

const quadlets = '/etc/containers/systemd';
const units = '/etc/systemd/system';
const keyfile = '/etc/NetworkManager/system-connections/a.nmconnection';
const container = (lines) => `[Container]\nImage=quay.io/a\n${lines}\n[Install]\nWantedBy=default.target\n`;
const profile = (lines) => `[connection]\ntype=ethernet\n[ipv4]\n${lines}\n`;
const network = (lines) => ({ '/etc/systemd/network/a.network': `[Match]\nName=a\n[Network]\n${lines}\n` });
const zincati = (text) => ({ '/etc/zincati/config.d/a.toml': text });
const window = '[[updates.periodic.window]]\ndays = ["Sat"]\nstart_time = "1:00"\n';

/** What the rules say of some files. `mode` is every file's, and `more` goes at the top of the config. */
function adviceOn({ mode = 0o600, more = '', ...files }) {
  const list = Object.entries(files).map(([path, inline]) => ({ path, mode, contents: { inline } }));
  const { diagnostics } = renderResource(
    resourceOf({ text: fcos(`${more}storage: ${JSON.stringify({ files: list })}\n`) }),
  );
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  return diagnostics.filter(({ code }) => languageRules.some((rule) => rule.code === code));
}

it.each([
  ['missing-setting', 'no `ExecStart=`', { [`${units}/a.service`]: '[Service]\nUser=a' }],
  ['missing-setting', 'in [Match]', { '/etc/systemd/network/a.network': '[Network]\nDHCP=yes' }],
  ['missing-setting', 'no `method=`', { [keyfile]: profile('dns=1.1.1.1') }],
  [
    'refused-service',
    'second ExecStart=',
    { [`${units}/a.service`]: '[Service]\nExecStart=/a\nExecStart=/b' },
  ],
  ['refused-service', 'docker.service', { [`${units}/docker.service.d/a.conf`]: '[Service]\nExecStart=/a' }],
  [
    'refused-service',
    'Restart=always',
    { [`${units}/a.service`]: '[Service]\nType=oneshot\nExecStart=/a\nRestart=always' },
  ],
  ['mount-name', 'var-my\\x2ddata.swap', { [`${units}/var-my-data.swap`]: '[Swap]\nWhat=/var/my-data' }],
  [
    'export-in-environment-file',
    'A isn’t set',
    { [`${units}/a.service.d/a.conf`]: '[Service]\nEnvironmentFile=-/etc/a', '/etc/a': 'export A=b' },
  ],
  [
    'mount-through-link',
    '/var/mnt/data',
    { [`${units}/mnt-data.mount`]: '[Mount]\nWhat=a\nWhere=/mnt/data' },
  ],
  [
    'variable-as-program',
    '`${BIN}`',
    { [`${units}/a.service`]: '[Service]\nEnvironment=BIN=/a\nExecStart=${BIN} b' },
  ],
  [
    'missing-quadlet',
    'systemd-data',
    {
      [`${quadlets}/a.container`]: container('Volume=data:/a'),
      [`${quadlets}/data.volume`]: '[Volume]\nUser=1',
    },
  ],
  [
    'refused-quadlet',
    'names its registry',
    { [`${quadlets}/a.container`]: '[Container]\nImage=nginx:1.27\nAutoUpdate=registry' },
  ],
  ['missing-setting', '`Id=`', { '/etc/systemd/network/a.netdev': '[NetDev]\nName=a\nKind=vlan' }],
  ['unread-file', 'here .container', { [`${quadlets}/a.conf`]: container('') }],
  ['unread-file', 'zincati/config.d', { '/etc/zincati/a.toml': '[updates]' }],
  ['unread-file', 'journald.conf.d', { '/etc/systemd/journald.d/a.conf': '[Journal]' }],
  ['refused-quadlet', 'Type=', { [`${quadlets}/a.container`]: container('[Service]\nType=simple') }],
  ['missing-quadlet', '`data.volume`', { [`${quadlets}/a.container`]: container('Volume=data.volume:/a') }],
  [
    'missing-quadlet',
    'mean `web.pod`',
    { [`${quadlets}/a.container`]: container('Pod=wbe.pod'), [`${quadlets}/web.pod`]: '[Pod]' },
  ],
  [
    'missing-quadlet',
    'web.network isn’t called',
    { [`${quadlets}/a.container`]: container('Network=web'), [`${quadlets}/web.network`]: '[Network]' },
  ],
  [
    'missing-quadlet',
    '`b.network`',
    {
      [`${quadlets}/users/a.container`]: container('Network=b.network'),
      [`${quadlets}/b.network`]: '[Network]',
    },
  ],
  [
    'quadlet-folder',
    'core/.config/containers/systemd',
    { '/var/home/core/.config/systemd/user/a.container': container('') },
  ],
  [
    'port-used-twice',
    'port 81',
    {
      [`${quadlets}/a.container`]: container('PublishPort=80-81:80-81'),
      [`${quadlets}/b.container`]: container('PublishPort=10.0.0.1:81:1'),
    },
  ],
  ...['--rm --name b -p 80:2', '--no-hosts -dp80:2'].map((options) => [
    'port-used-twice',
    'port 80',
    {
      [`${quadlets}/a.container`]: `[Unit]\nWants=b.service\n${container('PublishPort=80:1')}`,
      [`${units}/b.service`]: `[Service]\nExecStart=/usr/bin/docker run ${options} b`,
    },
  ]),
  ['keyfile-mode', '0640', { mode: 0o640, [keyfile]: profile('method=auto') }],
  ['refused-profile', 'needs an address1=', { [keyfile]: profile('method=manual') }],
  [
    'gateway-outside-subnet',
    '10.0.1.1',
    { [keyfile]: profile('method=manual\naddress1=10.0.0.2/24,10.0.1.1') },
  ],
  ['gateway-outside-subnet', '10.0.1.1', network('Address=10.0.0.2/32\nGateway=10.0.1.1')],
  [
    'gateway-outside-subnet',
    'Podman',
    { [`${quadlets}/a.network`]: '[Network]\nSubnet=10.0.0.0/24\nGateway=10.0.1.1' },
  ],
  ['incomplete-updates', 'needs a [[', zincati('[updates]\nstrategy = "periodic"')],
  ['incomplete-updates', 'no `length_minutes`', zincati(`[updates]\nstrategy = "periodic"\n${window}`)],
  ['incomplete-updates', 'count only with', zincati(`${window}length_minutes = 5`)],
  [
    'incomplete-updates',
    'WINDOW_LENGTH',
    { '/etc/flatcar/update.conf': 'LOCKSMITHD_REBOOT_WINDOW_START=04:00' },
  ],
  ['unread-file', 'only the .conf files', { '/etc/sysctl.d/90-forward': 'a=1' }],
  ['unread-file', 'a dot', { '/etc/sudoers.d/core.conf': 'a' }],
  ['unread-file', '.timer unit belongs', { [`${quadlets}/a.timer`]: '[Timer]\nOnBootSec=1' }],
  ['unread-file', 'drop-in’s folder', { [`${units}/docker.d/a.conf`]: '[Service]\nUser=a' }],
])('%s says %j', (code, says, files) => {
  expect(adviceOn(files)).toMatchObject([
    { code, message: expect.stringContaining(says), effect: expect.any(String) },
  ]);
});

it.each([
  { [`${units}/a.service`]: '[Service]\nUser=a', [`${units}/a.service.d/b.conf`]: '[Service]\nExecStart=/a' },
  { [`${units}/a.service`]: '[Service]\n{{ template "start" }}' },
  {
    [`${units}/docker.service.d/a.conf`]: '[Service]\nExecStart=\nExecStart=/a',
    [`${units}/other.service.d/a.conf`]: '[Service]\nExecStart=/a',
  },
  {
    [`${quadlets}/a.container`]: container('Network=b.network'),
    more: 'ignition: {config: {merge: [{source: "https://example.com/a"}]}}\n',
  },
  { [`${quadlets}/a.container`]: container('Network=web'), '/opt/setup': 'podman network create web' },
  {
    [`${quadlets}/a.container`]: container('Network=web\nVolume=named:/a'),
    [`${quadlets}/sub/b.network`]: '[Network]\nNetworkName=web',
  },
  { '/etc/containers/spare/a.container': container(''), '/opt/setup': 'cp /etc/containers/spare/* .' },
  {
    [`${quadlets}/a.container`]: container('PublishPort=53:53\nPublishPort=10.0.0.1:80:1'),
    [`${quadlets}/b.container`]: container('PublishPort=53:53/udp\nPublishPort=10.0.0.2:80:1'),
  },
  {
    [`${quadlets}/a.container`]: container('PublishPort=80:1'),
    [`${quadlets}/spare.container`]: '[Container]\nImage=a\nPublishPort=80:1',
  },
  { [keyfile]: profile('method=manual\naddress1=203.0.113.2/32,172.31.1.1') },
  network(
    'Address=10.0.0.2/32\nAddress=2001:db8::2/64\nGateway=fe80::1\n[Route]\nGateway=10.0.1.1\nGatewayOnLink=yes',
  ),
  network('Address=10.0.0.2/32\nGateway=10.0.1.1\n[Route]\nDestination=10.0.1.1'),
  network('Address=${address}\nAddress=10.0.0.2/24\nGateway=10.0.1.1'),
  {
    '/etc/systemd/network/a.network': '[Match]\nDriver=veth\n[Network]\nDHCP=yes',
    '/etc/systemd/network/wg0.private': 'a',
  },
  {
    ...zincati('[updates]\nstrategy = "periodic"'),
    '/etc/zincati/config.d/b.toml': `${window}length_minutes = 5`,
  },
  {
    '/etc/ssh/sshd_config.d/keys': 'a',
    '/etc/ssh/sshd_config.d/a.conf': 'AuthorizedKeysFile /etc/ssh/sshd_config.d/keys',
  },
])('says nothing of %j', (files) => {
  expect(adviceOn(files)).toEqual([]);
});

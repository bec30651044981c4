import { expect, test } from 'vitest';
import { renderResource } from '../../project/render.ts';
import { addressesIn, cautionsOf, lastPushOn, parseBastion, refusalsOf, targetsOf } from './plan.ts';

function rendered(config: object, rest: object = {}, target = 'butane') {
  const values = { config: { variant: 'flatcar', version: '1.1.0', ...config }, ...rest };
  return [values, renderResource({ kind: 'ignition', name: 'nodes', target, values })] as const;
}
const withFile = (path: string, inline = 'x') => ({ storage: { files: [{ path, contents: { inline } }] } });
const node = (name: string, cells = {}) => ({
  name,
  values: Object.entries(cells).map(([key, value]) => ({ key, value })),
});

test("a node's address is in a column named for one, or is its name; no other column is taken for it", () => {
  const nodes = [
    node('a', { gateway_ip: '10.0.0.1', address: '10.0.0.5/24' }),
    node('b', { ip: '10.0.0.6', ssh_host: 'b.example.com' }),
    node('c.example.com'),
    node('d', { peer_ip: '10.0.0.7', ip: { expr: 'var.ip' } }),
  ];
  const addresses = addressesIn({ template: { enabled: true, nodes } }, { files: [], diagnostics: [] });
  expect([...addresses.values()]).toEqual(['10.0.0.5', 'b.example.com', 'c.example.com', '']);
  const given = new Map(Object.entries({ a: '', b: ' ', d: '10.0.0.8', gone: '10.0.0.9' }));
  expect(targetsOf(addresses, given)).toEqual([
    { node: 'c.example.com', host: 'c.example.com' },
    { node: 'd', host: '10.0.0.8' },
  ]);
});

test.each([
  ['nothing wrong', rendered(withFile('/etc/a')), []],
  ['an error', rendered(withFile('relative')), ['compare', 'push', 'install']],
  [
    'a variable with no value',
    rendered(withFile('/etc/a', '${a}'), { template: { enabled: true, variables: [{ name: 'a' }] } }),
    ['compare', 'push', 'install'],
  ],
  [
    "Terraform's snippet",
    rendered({}, { snippets: [{ expression: 'var.more' }] }, 'ct-0.14'),
    ['compare', 'push', 'install'],
  ],
  ['a boot that stops', rendered(withFile('/usr/bin/a')), ['push', 'install']],
  [
    'a key that lets nobody in',
    rendered({ passwd: { users: [{ name: 'core', ssh_authorized_keys: ['ssh-ed25519 AAAA...'] }] } }),
    ['install'],
  ],
  ['another system', rendered({ variant: 'fiot', version: '1.0.0' }), ['install']],
])('a config with %s', (_, [values, rendering], refused) => {
  expect(
    ['compare', 'push', 'install'].filter((action) => refusalsOf(action, values, rendering).length > 0),
  ).toEqual(refused);
});

test('dismissing the advice that the boot stops allows a push, but no install', () => {
  const [values, { diagnostics: dismissed }] = rendered(withFile('/usr/bin/a'));
  const rendering = renderResource({ kind: 'ignition', name: 'nodes', target: 'butane', values, dismissed });
  expect(rendering.diagnostics).toEqual([]);
  expect(refusalsOf('push', values, rendering)).toEqual([]);
  expect(refusalsOf('install', values, rendering)).toMatchObject([{ effect: 'boot-stops' }]);
});

test('samples, and the other disks that the first boot wipes, are named before an install', () => {
  const storage = { disks: [{ device: '/dev/sdb', wipe_table: true }, { device: '/dev/sdc' }] };
  const template = { enabled: true, variables: [{ name: 'token', sample: 'abc' }] };
  expect(cautionsOf('install', ...rendered({ storage }, { template }))).toEqual([
    expect.stringContaining('samples of token,'),
    expect.stringMatching(/erases data on \/dev\/sdb\.$/),
  ]);
});

test('a rollback leaves out the hosts that the newest push never reached', () => {
  const surveys = {
    a: { lastPush: { id: '2', paths: ['/a'] } },
    b: { lastPush: { id: '1', paths: ['/b'] } },
    c: {},
  };
  expect(lastPushOn(new Map(Object.entries(surveys)))).toEqual({ id: '2', paths: new Map([['a', ['/a']]]) });
});

test.each([
  ['me@gate:2222', { user: 'me', host: 'gate', port: 2222 }],
  ['[fd00::1]:22', { host: 'fd00::1', port: 22 }],
  ['fd00::1', { host: 'fd00::1' }],
])('the bastion %s', (text, bastion) => expect(parseBastion(text)).toEqual(bastion));

import { expect, it } from 'vitest';
import { applyFix, editValues } from '../../project/testing/edit.ts';
import { textsOf } from '../../project/testing/platforms.ts';
import { problemsOf, read } from './testing/read.ts';

const userData = '#cloud-config\npackages: [git]\n';
const beside = (text) => read({ 'user-data': userData, 'network-config': text }).imported[0].resource;
const bonded = `version: 2
ethernets:
  eth0: {} # the upper port
bonds:
  bond0:
    interfaces: [eth0]
    addresses: [10.0.0.2/24]
    accept-ra: false
`;
const nested = `network:\n${bonded.replace(/^(?=.)/gm, '  ')}`;

it.each([bonded, nested, `\uFEFF${bonded.replaceAll('\n', '\r\n')}`])(
  'a new ID changes only itself and what refers to it (case %#)',
  (text) => {
    const resource = editValues(beside(text), [{ path: ['network', 'ethernets', 0, 'key'], value: 'ens3' }]);
    expect(textsOf(resource)).toEqual({
      'user-data': userData,
      'network-config': text.replaceAll('eth0', 'ens3'),
    });
    expect(problemsOf(resource)).toEqual([]);
  },
);

it.each(['version: 1\nconfig:\n- {type: physical, name: eth0}\n', 'network: {config: disabled}\n'])(
  'keeps %j as written',
  (text) => {
    expect(beside(text).values.network.text).toBe(text);
    expect(problemsOf(beside(text))).toEqual([]);
  },
);

it.each([
  ['version: 2\n', '', 'network-version', 1],
  ['/24', '', 'invalid-value', 7],
  ['[eth0]', '[eth1]', 'unknown-interface', 6],
  ['bond0', 'eth0', 'duplicate-interface', 5],
  ['addresses', 'adresses', 'unknown-key', 7],
  ['accept-ra: false', 'gateway4: 10.0.0.1', 'deprecated-key', 8],
])('finds %j changed to %j', (from, to, code, line) => {
  expect(problemsOf(beside(bonded.replace(from, to)))).toMatchObject([
    { code, file: 'network-config', line },
  ]);
});

it('turns a netmask into a prefix length', () => {
  const resource = beside(bonded.replace('/24', '/255.255.255.0'));
  expect(problemsOf(resource)).toMatchObject([{ severity: 'warning' }]);
  expect(textsOf(applyFix(resource, problemsOf(resource)[0].fix))['network-config']).toBe(bonded);
});

it("takes each node's values, and shows a wrong one at its cell", () => {
  const node = (name, value) => ({ name, values: [{ key: 'ip', value }] });
  const resource = {
    kind: 'cloud-init',
    name: 'web',
    target: 'cloud-init-26',
    values: {
      network: { ethernets: [{ key: 'eth0', value: { addresses: ['${ip}/24'] } }] },
      template: {
        enabled: true,
        variables: [{ name: 'ip' }],
        nodes: [node('a', '10.0.0.2'), node('b', '10.0.0')],
      },
    },
  };
  const texts = textsOf(resource);
  expect(texts['rendered/network-config.a.yaml']).toContain("- '10.0.0.2/24'");
  expect(problemsOf(resource)).toMatchObject([{ path: ['template', 'nodes', 1, 'values', 0, 'value'] }]);
  const { imported, skipped } = read(texts);
  expect([imported.map((one) => textsOf(one.resource)), skipped]).toEqual([[texts], []]);
});

it('uses the variables that Terraform code passes to it', () => {
  const [{ resource }] = read({
    'main.tf': `resource "libvirt_cloudinit_disk" "a" {
  user_data      = templatefile("user-data.tftpl", { name = "a" })
  network_config = templatefile("network_config.cfg", { ip = "10.0.0.2/24" })
}\n`,
    'user-data.tftpl': `${userData}hostname: \${name}\n`,
    'network_config.cfg': bonded.replace('[10.0.0.2/24]', '["${ip}"]'),
  }).imported;
  expect(textsOf(resource)['rendered/network_config.cfg.preview.yaml']).toContain('["10.0.0.2/24"]');
  expect(problemsOf(resource)).toEqual([]);
});

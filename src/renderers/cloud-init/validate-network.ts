import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import { effectiveEntries, type MapEntry, nodeAt, textAt, type YamlNode } from '../../formats/yaml/nodes.ts';
import { pythonTypeOf } from '../../formats/yaml/python.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import { addressOf, subnetOf, withPrefixLength } from '../../machine/languages/networking/addresses.ts';
import { itemsAt } from '../../schemas/cloud-init/boot.ts';
import { deviceTypes } from '../../schemas/cloud-init/network.ts';
import { networkShape } from './shapes.ts';
import { Judge } from './validate.ts';

/** The config itself, which may be under a `network` key. */
export function networkIn(root: YamlNode | undefined): YamlNode | undefined {
  return nodeAt(root, 'network') ?? root;
}

/** What cloud-init and netplan say of a network config. An error leaves the machine with no network. */
export function validateNetwork(file: string, text: string): Diagnostic[] {
  const { root, diagnostics, position } = readYaml(text);
  const network = networkIn(root);
  const version = nodeAt(network, 'version');
  if (diagnostics.length > 0 || !network || textAt(network, 'config') === 'disabled') return diagnostics;
  const judge = new Judge(file, text, position);
  if (!version || pythonTypeOf(version) !== 'integer' || !/^[12]$/.test(textAt(version) ?? ''))
    refuse(
      judge,
      version ?? network,
      'network-version',
      'A network config needs `version: 2`, or 1 for the older format.',
    );
  else if (textAt(version) === '2') {
    judge.value(network, networkShape, '');
    checkDevices(judge, network);
  }
  return judge.diagnostics;
}

function refuse(judge: Judge, node: YamlNode, code: string, message: string, fix?: Fix): void {
  judge.warn(node, code, message, { severity: 'error', fix });
}

function entriesOf(node: YamlNode | undefined): MapEntry[] {
  return node?.type === 'map' ? effectiveEntries(node).filter(({ key }) => key !== 'renderer') : [];
}

function checkDevices(judge: Judge, network: YamlNode): void {
  const devices = deviceTypes.flatMap((type) => entriesOf(nodeAt(network, type)));
  // netplan has more types than the form.
  const ids = new Set(entriesOf(network).flatMap(({ value }) => entriesOf(value).map(({ key }) => key)));
  const seen = new Set<string>();
  for (const { key, keyNode, value: device } of devices) {
    if (seen.has(key)) refuse(judge, keyNode, 'duplicate-interface', `${key} is another interface's ID too.`);
    seen.add(key);
    for (const node of [...itemsAt(device, 'interfaces'), nodeAt(device, 'link')]) {
      if (node?.type === 'scalar' && !ids.has(node.text))
        refuse(
          judge,
          node,
          'unknown-interface',
          `No interface here has the ID ${node.text}. List it under ethernets.`,
        );
    }
    checkValues(judge, device);
    const gateway = entriesOf(device).find((entry) => /^gateway[46]$/.test(entry.key));
    if (gateway) {
      const to = gateway.key === 'gateway4' ? '0.0.0.0/0' : '::/0';
      judge.warn(gateway.keyNode, 'deprecated-key', `${gateway.key} is deprecated. Use a route to ${to}.`);
    }
  }
}

function checkValues(judge: Judge, device: YamlNode): void {
  const expect = (
    nodes: (YamlNode | undefined)[],
    isRight: (text: string) => unknown,
    wanted: string,
    withoutNetmask?: (text: string) => string | undefined,
  ): void => {
    for (const node of nodes) {
      if (node?.type !== 'scalar' || isRight(node.text)) continue;
      const meant = withoutNetmask?.(node.text);
      const fix = meant ? judge.replace(node, `Change it to ${meant}`, meant) : undefined;
      // cloud-init itself reads a netmask after a slash.
      if (meant && node.text.includes('/'))
        judge.warn(node, 'invalid-value', `netplan, as on Ubuntu, refuses a netmask. Write ${meant}.`, {
          fix,
        });
      else refuse(judge, node, 'invalid-value', `"${node.text}" isn't ${wanted}.`, fix);
    }
  };
  const ofRoutes = (key: string) => itemsAt(device, 'routes').map((route) => nodeAt(route, key));
  expect(
    itemsAt(device, 'addresses'),
    subnetOf,
    'an address with its prefix length, such as 192.168.1.10/24',
    withPrefixLength,
  );
  expect([nodeAt(device, 'gateway4')], (text) => addressOf(text, 'ipv4'), 'an IPv4 address');
  expect([nodeAt(device, 'gateway6')], (text) => addressOf(text, 'ipv6'), 'an IPv6 address');
  expect([...ofRoutes('via'), ...itemsAt(device, 'nameservers', 'addresses')], addressOf, 'an IP address');
  expect(
    ofRoutes('to'),
    (text) => text === 'default' || subnetOf(text) || addressOf(text),
    'a network, such as 0.0.0.0/0',
    withPrefixLength,
  );
  expect(
    [nodeAt(device, 'match', 'macaddress')],
    (text) => /^[\da-f]{2}((:[\da-f]{2}){5}|(:[\da-f]{2}){19})$/i.test(text),
    'a MAC address, such as 52:54:00:12:34:56',
  );
  expect(
    [nodeAt(device, 'id')],
    (text) => /^\d+$/.test(text) && Number(text) <= 4094,
    'a VLAN ID, up to 4094',
  );
  expect([nodeAt(device, 'mtu'), ...ofRoutes('metric')], (text) => /^\d+$/.test(text), 'a whole number');
}

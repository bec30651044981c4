import type { Config } from '../core/config.ts';
import { File, filesMatching } from '../core/file.ts';
import { keySlot } from '../core/keys.ts';
import { choiceSetting, nameSetting, textSetting, wordsSetting } from '../core/settings.ts';
import { checked, firstOf, followedBy, replaceIn, type Slot, strict } from '../core/slot.ts';
import type { Entry, Settings, Starter } from '../core/task.ts';
import { asDomain, asInterface, asMtu, asSubnet, asVlanId, bondModes, freeInterface } from './common.ts';

const folder = '/etc/systemd/network/';

const filesOf = (config: Config, suffix: string): File[] =>
  filesMatching(config, new RegExp(`^${folder}[^/]+\\.${suffix}$`));
const network = (file: File, key: string): Slot => keySlot(file, 'Network', key);
const matchOf = (file: File): Slot => keySlot(file, 'Match', 'Name');
const deviceName = (file: File): Slot => keySlot(file, 'NetDev', 'Name');

/** A bond or a VLAN is a .netdev file, and its addresses are in the .network file that matches its name. */
export function networkdEntries(config: Config): Entry[] {
  const devices = filesOf(config, 'netdev');
  const bonds = devices.map((device) => firstOf(deviceName(device)));
  const networks = filesOf(config, 'network').filter(
    (file) =>
      !network(file, 'Bond')
        .read()
        .some((bond) => bonds.includes(bond)),
  );
  const deviceOf = (file: File): File | undefined =>
    devices.find((device) =>
      deviceName(device)
        .read()
        .includes(firstOf(matchOf(file)) ?? ''),
    );
  const unmatched = devices.filter((device) => !networks.some((file) => deviceOf(file) === device));
  return [
    ...networks.map((file) => link(file, deviceOf(file))),
    ...unmatched.map((device) =>
      link(networkFor(config, firstOf(deviceName(device)) ?? device.stem, ''), device),
    ),
  ];
}

export function networkdStarters(config: Config): Starter[] {
  const names = filesOf(config, 'network').map((file) => firstOf(matchOf(file)));
  const free = (first: string): string =>
    freeInterface(
      first,
      (other) => names.includes(other) || config.parts.has(`${folder}10-${other}.network`),
    );
  const add = (first: string, dhcp: string, device?: string): void => {
    const name = free(first);
    if (device) new File(config, `${folder}10-${name}.netdev`).text = `[NetDev]\nName=${name}\n${device}`;
    network(networkFor(config, name, ''), 'DHCP').write([dhcp]);
  };
  return [
    { label: 'Static address', add: () => add('eth0', 'no') },
    { label: 'DHCP', add: () => add('eth0', 'yes') },
    {
      label: 'Bond',
      add: () => add('bond0', 'yes', 'Kind=bond\n\n[Bond]\nMode=active-backup\nMIIMonitorSec=100ms\n'),
    },
    {
      label: 'VLAN',
      add() {
        const name = free('vlan10');
        add(name, 'yes', `Kind=vlan\n\n[VLAN]\nId=${name.slice('vlan'.length)}\n`);
        carriers(config, 'VLAN', name).write([names.find(Boolean) ?? 'eth0']);
      },
    },
  ];
}

/** The interface's own file. A new one starts with `settings`, and goes once it has no others. */
function networkFor(config: Config, name: string, settings: string): File {
  const options = { blank: `[Match]\nName=${name}\n\n[Network]\n${settings}` };
  const known = filesOf(config, 'network').find((file) => firstOf(matchOf(file)) === name);
  return new File(config, known?.path ?? `${folder}10-${name}.network`, options);
}

/** The interfaces whose files name a bond or a VLAN. A VLAN's parent keeps the DHCP that the image would give it. */
function carriers(config: Config, key: 'Bond' | 'VLAN', name: string): Slot & { files(): File[] } {
  const files = (): File[] =>
    filesOf(config, 'network').filter((file) => network(file, key).read().includes(name));
  const read = (): string[] => files().map((file) => firstOf(matchOf(file)) ?? file.stem);
  const slotOf = (other: string): Slot =>
    network(networkFor(config, other, key === 'VLAN' ? 'DHCP=yes\n' : ''), key);
  const write = (next: readonly string[]): void => {
    const old = read();
    for (const slot of old.filter((other) => !next.includes(other)).map(slotOf))
      slot.write(slot.read().filter((other) => other !== name));
    for (const slot of [...new Set(next)].filter((other) => !old.includes(other)).map(slotOf))
      slot.write(key === 'Bond' ? [name] : [...slot.read(), name]);
  };
  return { files, ...strict(asInterface({ read, write })) };
}

function link(file: File, device: File | undefined): Entry {
  const { config } = file;
  const kind = device && firstOf(keySlot(device, 'NetDev', 'Kind'));
  const title = firstOf(matchOf(file)) ?? file.stem;
  const name = followedBy(matchOf(file), ([next = ''], [old = '']) => {
    if (device) deviceName(device).write([next]);
    for (const other of device ? filesOf(config, 'network') : []) {
      replaceIn(network(other, 'Bond'), old, next);
      replaceIn(network(other, 'VLAN'), old, next);
    }
    const stem = next.replace(/[*?[\]! ]/g, '');
    for (const own of [file, device]) {
      if (stem && own?.row && own.stem.endsWith(`-${old}`))
        own.renameTo(own.stem.slice(0, -old.length) + stem);
    }
  });
  const [members, parent] = [carriers(config, 'Bond', title), carriers(config, 'VLAN', title)];
  const [dhcp, addresses, gateway] = [
    network(file, 'DHCP'),
    network(file, 'Address'),
    network(file, 'Gateway'),
  ];
  const ownSections = (section: string, key: string): Slot[] =>
    Array.from({ length: file.countSections(section) }, (_, nth) => keySlot(file, section, key, { nth }));
  const numbered = (section: string, key: string, label: string): Settings =>
    Object.fromEntries(
      ownSections(section, key).map((slot, nth) => [
        `${section}${key}${nth}`,
        textSetting(slot, { label: label.replace('#', String(nth + 1)), common: true }),
      ]),
    );
  const usesDhcp = !/^(no|false|0|off)$/.test(firstOf(dhcp) ?? 'no');
  const vlanId = device && keySlot(device, 'VLAN', 'Id');
  return {
    title,
    facts: [
      kind === 'vlan' && vlanId ? `VLAN ${firstOf(vlanId)}` : kind && [kind, ...members.read()].join(' '),
      usesDhcp && 'DHCP',
      ...[addresses, ...ownSections('Address', 'Address')].flatMap((slot) => slot.read()),
      firstOf(gateway) && `via ${firstOf(gateway)}`,
    ],
    parts: [file, device, ...(device ? members.files() : [])].map((own) => own?.row),
    remove() {
      if (device) for (const slot of [members, parent]) slot.write([]);
      config.remove(file.row, device?.row);
    },
    settings: () => ({
      name: nameSetting(
        device
          ? asInterface(name)
          : checked(name, /^[\w.@+*?[\]! -]+$/, 'Enter a name such as `eth0`, or a pattern such as `en*`.'),
        {
          label: 'Interface',
          required: firstOf(name) !== undefined,
          help: device ? undefined : 'As `ip link` names it on the machine, or a pattern such as `en*`.',
        },
      ),
      members:
        kind === 'bond' && wordsSetting(members, { label: 'Members', example: 'eth0, eth1', required: true }),
      mode:
        kind === 'bond' &&
        device &&
        choiceSetting(keySlot(device, 'Bond', 'Mode'), bondModes, {
          label: 'Mode',
          default: 'balance-rr',
          common: true,
        }),
      vlanId: kind === 'vlan' && vlanId && nameSetting(asVlanId(vlanId), { label: 'VLAN ID' }),
      parent: kind === 'vlan' && nameSetting(parent, { label: 'On interface' }),
      dhcp: choiceSetting(
        dhcp,
        { no: 'Off: static addresses', yes: 'IPv4 and IPv6', ipv4: 'IPv4', ipv6: 'IPv6' },
        { label: 'DHCP', default: 'no', common: true },
      ),
      addresses: wordsSetting(asSubnet(addresses), {
        label: 'Address',
        example: '192.168.1.10/24, 2001:db8::10/64',
        common: true,
      }),
      ...numbered('Address', 'Address', 'Address #'),
      gateway: wordsSetting(gateway, { label: 'Gateway', example: '192.168.1.1', common: true }),
      ...numbered('Route', 'Destination', 'Route # to'),
      ...numbered('Route', 'Gateway', 'Route # through'),
      dns: wordsSetting(keySlot(file, 'Network', 'DNS', { separator: ' ', oneOnEachLine: true }), {
        label: 'DNS servers',
        example: '192.168.1.1, 9.9.9.9',
        common: true,
      }),
      search: wordsSetting(asDomain(keySlot(file, 'Network', 'Domains', { separator: ' ' })), {
        label: 'Search domains',
        example: 'home.arpa',
      }),
      mtu: textSetting(asMtu(keySlot(file, 'Link', 'MTUBytes')), { label: 'MTU', default: '1500' }),
    }),
  };
}

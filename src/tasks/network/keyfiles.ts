import { freeName } from '../../formats/free-name.ts';
import { settingsIn } from '../../machine/languages/choose.ts';
import type { Family } from '../../machine/languages/networking/addresses.ts';
import type { Config } from '../core/config.ts';
import { File, filesMatching } from '../core/file.ts';
import { keySlot } from '../core/keys.ts';
import { choiceSetting, nameSetting, textSetting, wordsSetting } from '../core/settings.ts';
import { editList, firstOf, followedBy, replaceIn, type Slot, single, strict } from '../core/slot.ts';
import type { Entry, Settings, Starter } from '../core/task.ts';
import {
  asAddress,
  asDomain,
  asInterface,
  asMtu,
  asSubnet,
  asVlanId,
  bondModes,
  freeInterface,
} from './common.ts';

const folder = '/etc/NetworkManager/system-connections/';

const profilesIn = (config: Config): File[] =>
  filesMatching(config, new RegExp(`^${folder}[^/]+\\.nmconnection$`));
const connection = (file: File, key: string): Slot => keySlot(file, 'connection', key);
const interfaceOf = (file: File): string | undefined => firstOf(connection(file, 'interface-name'));

/** `master` is the older name. */
function controllerOf(file: File): Slot {
  return connection(file, firstOf(connection(file, 'master')) ? 'master' : 'controller');
}

export function keyfileEntries(config: Config): Entry[] {
  const profiles = profilesIn(config);
  const portsOf = (file: File): File[] => {
    const names = [interfaceOf(file), firstOf(connection(file, 'id'))];
    return profiles.filter(
      (other) =>
        other !== file &&
        controllerOf(other)
          .read()
          .some((name) => names.includes(name)),
    );
  };
  const ports = new Set(profiles.flatMap(portsOf));
  return profiles
    .filter((file) => !ports.has(file) || portsOf(file).length > 0)
    .map((file) => profile(file, portsOf(file)));
}

export function keyfileStarters(config: Config): Starter[] {
  const names = profilesIn(config).map(interfaceOf);
  const free = (first: string): string =>
    freeInterface(first, (other) => names.includes(other) || newProfile(config, other).row !== undefined);
  const add = (first: string, type: string, rest: string): void => {
    const name = free(first);
    newProfile(config, name).text = `${header(name, type, name)}\n${rest}`;
  };
  const dhcp = '[ipv4]\nmethod=auto\n';
  const parent = names.find(Boolean) ?? 'enp1s0';
  return [
    {
      label: 'Static address',
      add: () => add('enp1s0', 'ethernet', '[ipv4]\nmethod=manual\nmay-fail=false\n'),
    },
    { label: 'DHCP', add: () => add('enp1s0', 'ethernet', dhcp) },
    { label: 'Bond', add: () => add('bond0', 'bond', `[bond]\nmode=active-backup\nmiimon=100\n\n${dhcp}`) },
    {
      label: 'VLAN',
      add() {
        const name = free('vlan10');
        add(name, 'vlan', `[vlan]\nid=${name.slice('vlan'.length)}\nparent=${parent}\n\n${dhcp}`);
      },
    },
  ];
}

/** NetworkManager ignores a keyfile that others can read. */
function newProfile(config: Config, name: string): File {
  return new File(config, `${folder}${name}.nmconnection`, { row: { mode: 0o600 } });
}

function header(id: string, type: string, name: string): string {
  return `[connection]\nid=${id}\ntype=${type}\ninterface-name=${name}\n`;
}

function profile(file: File, ports: File[]): Entry {
  const type = firstOf(connection(file, 'type')) ?? 'ethernet';
  const [v4, v6] = [addressing(file, 'ipv4'), addressing(file, 'ipv6')];
  const [vlanId, parent] = [keySlot(file, 'vlan', 'id'), keySlot(file, 'vlan', 'parent')];
  const name = followedBy(connection(file, 'interface-name'), ([next = ''], [old = '']) => {
    replaceIn(connection(file, 'id'), old, next);
    for (const other of profilesIn(file.config)) {
      replaceIn(controllerOf(other), old, next);
      replaceIn(keySlot(other, 'vlan', 'parent'), old, next);
    }
    if (file.stem === old) file.renameTo(next);
  });
  const members = membersOf(file, type, ports);
  return {
    title: interfaceOf(file) ?? file.stem,
    facts: [
      type === 'vlan'
        ? `VLAN ${firstOf(vlanId)}`
        : type !== 'ethernet' && [type, ...members.read()].join(' '),
      (firstOf(v4.method) ?? 'auto') === 'auto' && 'DHCP',
      ...v4.addresses.read(),
      ...v6.addresses.read(),
      firstOf(v4.gateway) && `via ${firstOf(v4.gateway)}`,
    ],
    parts: [file, ...ports].map(({ row }) => row),
    settings: () => ({
      name: nameSetting(asInterface(name), {
        label: 'Interface',
        required: interfaceOf(file) !== undefined,
        help: type === 'ethernet' ? 'As `ip link` names it on the machine.' : undefined,
      }),
      members:
        /^(bond|team|bridge)$/.test(type) &&
        wordsSetting(members, {
          label: 'Members',
          example: 'enp1s0, enp2s0',
          required: type !== 'bridge',
          common: true,
        }),
      mode:
        type === 'bond' &&
        choiceSetting(keySlot(file, 'bond', 'mode'), bondModes, {
          label: 'Mode',
          default: 'balance-rr',
          common: true,
        }),
      vlanId: type === 'vlan' && nameSetting(asVlanId(vlanId), { label: 'VLAN ID' }),
      parent: type === 'vlan' && nameSetting(asInterface(parent), { label: 'On interface' }),
      ssid:
        type === 'wifi' &&
        textSetting(keySlot(file, 'wifi', 'ssid'), { label: 'Network name', common: true }),
      ...addressSettings(v4),
      search: wordsSetting(asDomain(keySlot(file, 'ipv4', 'dns-search', { separator: ';' })), {
        label: 'Search domains',
        example: 'home.arpa',
      }),
      mtu:
        type !== 'wifi' &&
        textSetting(asMtu(keySlot(file, 'ethernet', 'mtu')), { label: 'MTU', default: '1500' }),
      ...addressSettings(v6),
    }),
  };
}

/** Each member is a profile of its own, which names its controller. */
function membersOf(file: File, type: string, ports: File[]): Slot {
  const read = (): string[] => ports.map((port) => interfaceOf(port) ?? port.stem);
  return strict(
    asInterface({
      read,
      write(names) {
        const owner = interfaceOf(file) ?? file.stem;
        const idOf = (name: string): string => `${owner}-port-${name}`;
        const freeId = (name: string): string =>
          freeName(idOf(name), (id) => newProfile(file.config, id).row !== undefined);
        editList(read(), names, {
          replace(at, name) {
            const port = ports[at];
            if (port?.stem.endsWith(`-port-${read()[at]}`)) {
              connection(port, 'id').write([freeId(name)]);
              port.renameTo(freeId(name));
            }
            if (port) connection(port, 'interface-name').write([name]);
          },
          insert(_, name) {
            const id = freeId(name);
            newProfile(file.config, id).text =
              `${header(id, 'ethernet', name)}master=${owner}\nslave-type=${type}\n`;
          },
          remove: (at) => ports[at]?.remove(),
        });
      },
    }),
  );
}

type Addressing = { family: Family } & Record<'method' | 'addresses' | 'gateway' | 'dns', Slot>;

/** Addresses are `address1=`, `address2=` and so on. The gateway has its own key, or follows an address's comma. */
function addressing(file: File, family: Family): Addressing {
  const key = (name: string): Slot => keySlot(file, family, name);
  const keys = (): string[] =>
    settingsIn(file.language, file.text).settings.flatMap(({ section, key, value }) =>
      section === family && value && /^address(es)?\d*$/.test(key) ? key : [],
    );
  const halves = (name: string): string[] => (firstOf(key(name)) ?? '').split(',');
  const carrier = (): string | undefined => keys().find((name) => halves(name)[1]);
  const gateway = single(
    () => firstOf(key('gateway')) ?? halves(carrier() ?? 'gateway')[1]?.replace(/;$/, ''),
    (router) => {
      const name = firstOf(key('gateway')) ? undefined : carrier();
      if (name) key(name).write([[halves(name)[0], router].filter(Boolean).join(',')]);
      else key('gateway').write(router ? [router] : []);
    },
  );
  const addresses: Slot = {
    read: () => keys().map((name) => halves(name)[0] ?? ''),
    write(texts) {
      const [old, router] = [keys(), gateway.read()];
      for (const [at, text] of texts.entries()) {
        let number = at + 1;
        while (keys().includes(`address${number}`)) number++;
        const name = old[at] ?? `address${number}`;
        key(name).write([halves(name).with(0, text).join(',')]);
      }
      for (const name of old.slice(texts.length)) key(name).write([]);
      gateway.write(router);
    },
  };
  const method = followedBy(key('method'), ([next], [old]) => {
    if (old !== 'manual' || next === 'manual') return;
    gateway.write([]);
    addresses.write([]);
  });
  // A section with no method has the profile refused.
  const dns = followedBy(keySlot(file, family, 'dns', { separator: ';' }), () =>
    key('method').write([firstOf(method) ?? 'auto']),
  );
  return { family, method, addresses, gateway, dns };
}

function addressSettings({ family, method, addresses, gateway, dns }: Addressing): Settings {
  const isV4 = family === 'ipv4';
  const suffix = isV4 ? '' : '6';
  const isStatic = firstOf(method) === 'manual';
  const common = isV4 || isStatic;
  const hasAddress = isStatic || addresses.read().length > 0;
  const neverUnset: Slot = { ...method, write: ([next = 'auto']) => method.write([next]) };
  return {
    [`method${suffix}`]: choiceSetting(
      neverUnset,
      { auto: isV4 ? 'DHCP' : 'Automatic', manual: 'Static', disabled: 'Off' },
      { label: isV4 ? 'IPv4' : 'IPv6', default: 'auto', common: true },
    ),
    [`addresses${suffix}`]:
      hasAddress &&
      wordsSetting(asSubnet(addresses, family), {
        label: isV4 ? 'Address' : 'IPv6 address',
        example: isV4 ? '192.168.1.10/24' : '2001:db8::10/64',
        required: isStatic,
        common: true,
      }),
    [`gateway${suffix}`]:
      hasAddress &&
      textSetting(asAddress(gateway, family), {
        label: isV4 ? 'Gateway' : 'IPv6 gateway',
        example: isV4 ? '192.168.1.1' : '2001:db8::1',
        common: true,
      }),
    [`dns${suffix}`]: wordsSetting(dns, {
      label: isV4 ? 'DNS servers' : 'IPv6 DNS servers',
      example: isV4 ? '192.168.1.1, 9.9.9.9' : '2620:fe::fe',
      common,
    }),
  };
}

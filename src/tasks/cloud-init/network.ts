import { isSame, type Path, samePath } from '../../formats/path.ts';
import { deviceTypes } from '../../schemas/cloud-init/network.ts';
import type { Config } from '../core/config.ts';
import { flagSetting, nameSetting, textSetting, wordsSetting } from '../core/settings.ts';
import { checked, listSlot, type Slot, valueSlot } from '../core/slot.ts';
import type { Entry, Task } from '../core/task.ts';
import { asAddress, asDomain, asInterface, asSubnet } from '../network/common.ts';
import { network } from '../network/network.ts';

const everyCard = { name: 'e*' };
const devicesIn = (config: Config): Path[] => deviceTypes.flatMap((type) => config.rows(['network', type]));

export const cloudInitNetwork: Task = {
  ...network,
  entries: (config) => devicesIn(config).map((row) => device(config, row)),
  starters(config) {
    // A heredoc has no file beside it.
    if (config.get(['inline']) || config.get(['network', 'text']) !== undefined) return [];
    const ids = devicesIn(config).map((row) => config.text([...row, 'key']));
    const add = (settings: object) => () => {
      // Its name differs from one hypervisor to the next, and most machines have only the one.
      const value = ids.length === 0 ? { match: everyCard, ...settings } : settings;
      config.add(['network', 'ethernets'], {
        key: `eth${[...ids.keys(), ids.length].find((at) => !ids.includes(`eth${at}`))}`,
        value,
      });
    };
    return [
      { label: 'Static address', add: add({ dhcp4: false }) },
      { label: 'DHCP', add: add({ dhcp4: true }) },
    ];
  },
};

function device(config: Config, row: Path): Entry {
  const at = (...steps: Path): Path => [...row, 'value', ...steps];
  const [addresses, gateways] = [listSlot(config, at('addresses')), gatewaysOf(config, at())];
  const isEthernet = row[1] === 'ethernets';
  const pattern = config.text(at('match', 'name'));
  return {
    title: config.text([...row, 'key']) ?? 'No name',
    facts: [
      pattern && `matches ${pattern}`,
      row[1] === 'vlans' && `VLAN ${config.get(at('id')) ?? ''}`,
      listSlot(config, at('interfaces')).read().join(' + '),
      config.get(at('dhcp4')) === true && 'DHCP',
      ...addresses.read(),
      ...gateways.read().map((gateway) => `via ${gateway}`),
    ],
    parts: [row],
    // With no config the machine uses DHCP, and with an empty one it has no network.
    remove: () => config.remove(devicesIn(config).length > 1 ? row : ['network']),
    settings: () => ({
      name: nameSetting(asInterface(valueSlot(config, [...row, 'key'])), {
        label: 'Interface',
        help: isEthernet ? nameHelp(config, row) : undefined,
      }),
      pattern:
        isEthernet &&
        textSetting(valueSlot(config, at('match', 'name')), {
          label: 'Matches names',
          example: 'en*',
          common: true,
        }),
      mac:
        isEthernet &&
        textSetting(
          checked(
            valueSlot(config, at('match', 'macaddress')),
            /^[\da-f]{2}(:[\da-f]{2}){5}$/,
            'Enter an address in lower case, such as `52:54:00:12:34:56`.',
          ),
          { label: 'Matches MAC address', example: '52:54:00:12:34:56' },
        ),
      dhcp: flagSetting(config, at('dhcp4'), { label: 'DHCP', common: true }),
      addresses: wordsSetting(asSubnet(addresses), {
        label: 'Address',
        example: '192.168.1.10/24, 2001:db8::10/64',
        common: true,
      }),
      gateway: wordsSetting(asAddress(gateways), { label: 'Gateway', example: '192.168.1.1', common: true }),
      dns: wordsSetting(asAddress(listSlot(config, at('nameservers', 'addresses'))), {
        label: 'DNS servers',
        example: '192.168.1.1, 9.9.9.9',
        common: true,
      }),
      search: wordsSetting(asDomain(listSlot(config, at('nameservers', 'search'))), {
        label: 'Search domains',
        example: 'home.arpa',
      }),
    }),
  };
}

/** The first interface starts out matching every card, which is wrong once there is a second. */
function nameHelp(config: Config, row: Path): string {
  const greedy = config
    .rows(['network', 'ethernets'])
    .find((other) => !samePath(other, row) && isSame(config.get([...other, 'value', 'match']), everyCard));
  return greedy
    ? `As \`ip link\` names it. \`${config.text([...greedy, 'key'])}\` matches \`${everyCard.name}\`, and so this card too: narrow that first.`
    : 'As `ip link` names it, unless it is matched below.';
}

/** The default routes, after the older keys. Older releases don't know `to: default`, so it isn't written. */
function gatewaysOf(config: Config, device: Path): Slot {
  const routes = [...device, 'routes'];
  const places = (): Path[] =>
    [
      ...['gateway4', 'gateway6'].map((key) => [...device, key]),
      ...config
        .rows(routes)
        .filter((route) => /^(default|0\.0\.0\.0\/0|::\/0)$/.test(config.text([...route, 'to']) ?? ''))
        .map((route) => [...route, 'via']),
    ].filter((place) => config.text(place) !== undefined);
  const everywhere = (via: string): string => (via.includes(':') ? '::/0' : '0.0.0.0/0');
  return {
    read: () => places().map((place) => config.text(place) ?? ''),
    write(texts) {
      const old = places();
      const rowOf = (place: Path): Path => (place.at(-1) === 'via' ? place.slice(0, -1) : place);
      for (const [index, via] of texts.entries()) {
        const place = old[index];
        const to = place?.at(-1) === 'via' ? place.with(-1, 'to') : undefined;
        if (!place) config.add(routes, { to: everywhere(via), via });
        else if (config.text(place) !== via) {
          config.set(place, via);
          if (to && config.text(to) !== 'default') config.set(to, everywhere(via));
        }
      }
      config.remove(...old.slice(texts.length).map(rowOf));
    },
  };
}

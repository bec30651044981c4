import type { Values } from '../../formats/path.ts';
import { code, group, list, map, number, select, text, toggle, variant } from '../builders.ts';
import { relativePath } from '../relative-path.ts';

export const bondModes = [
  'active-backup',
  '802.3ad',
  'balance-rr',
  'balance-xor',
  'balance-tlb',
  'balance-alb',
  'broadcast',
] as const;

const words = (label: string, item: string, example: string, help: string) =>
  list(text({ label: item, example }), { label, help, paste: 'words', common: true });

const route = group(
  {
    to: text({ label: 'To', help: '`0.0.0.0/0` or `::/0` for all.', example: '0.0.0.0/0', required: true }),
    via: text({ label: 'Via', help: "The router's address.", example: '192.168.1.1' }),
    metric: number({ label: 'Metric', help: 'Of two routes, the lower wins.' }),
  },
  { label: 'Route' },
);

const gateway = (label: string) => text({ label, help: 'Deprecated: add a route.', when: () => false });

const addressing = {
  dhcp4: toggle({ label: 'DHCP', help: 'For IPv4.', default: false, common: true }),
  dhcp6: toggle({ label: 'DHCPv6', help: 'For IPv6.', default: false }),
  addresses: words('Addresses', 'Address', '192.168.1.10/24', 'Each with its prefix length.'),
  gateway4: gateway('Gateway'),
  gateway6: gateway('IPv6 gateway'),
  routes: list(route, {
    label: 'Routes',
    help: 'A gateway is a route.',
    titleKeys: ['to', 'via'],
    common: true,
  }),
  nameservers: group(
    {
      addresses: words('Servers', 'Server', '192.168.1.1', 'By their addresses.'),
      search: words('Search domains', 'Domain', 'home.arpa', 'Tried for a name that has no dot.'),
    },
    { label: 'DNS', common: true },
  ),
  mtu: number({ label: 'MTU', help: 'The largest packet.', unit: 'bytes' }),
  optional: toggle({ label: 'Optional', help: "The boot doesn't wait for it.", default: false }),
};

const match = group(
  {
    macaddress: text({ label: 'MAC address', help: 'In lower case.', example: '52:54:00:12:34:56' }),
    name: text({ label: 'Name', help: 'A pattern needs netplan or networkd.', example: 'en*' }),
    driver: text({ label: 'Driver', help: "The kernel's name for it.", example: 'virtio_net' }),
  },
  { label: 'Match', help: "Without this, the ID is the interface's name." },
);

const members = words('Interfaces', 'ID', 'eth0', 'By their IDs in this config.');

const devices = <Fields extends Parameters<typeof group>[0]>(
  label: string,
  example: string,
  help: string,
  fields: Fields,
) =>
  map({ label: 'ID', example, renames: true }, group({ ...fields, ...addressing }, { label: 'Settings' }), {
    label,
    help,
  });

const deviceFields = {
  ethernets: devices('Ethernet interfaces', 'eth0', 'One that is left out stays down.', {
    match,
    'set-name': text({ label: 'Rename to', help: 'It needs a match by MAC address.', example: 'lan0' }),
  }),
  bonds: devices('Bonds', 'bond0', 'Several interfaces that act as one.', {
    interfaces: members,
    parameters: group(
      {
        mode: select(bondModes, { label: 'Mode', help: '802.3ad is LACP.', default: 'balance-rr' }),
        'mii-monitor-interval': text({
          label: 'Link check interval',
          help: 'In milliseconds. Without one, a dead link goes unnoticed.',
          example: '100',
        }),
      },
      { label: 'Bonding', common: true },
    ),
  }),
  bridges: devices('Bridges', 'br0', 'A switch in software, as for guests.', { interfaces: members }),
  vlans: devices('VLANs', 'vlan10', 'Tagged networks on another interface.', {
    id: number({ label: 'VLAN ID', help: 'Its tag.', common: true }),
    link: text({ label: 'On', help: "That interface's ID in this config.", example: 'eth0', common: true }),
  }),
};

export const deviceTypes = Object.keys(deviceFields) as (keyof typeof deviceFields)[];

/** Version 2, under netplan's own keys. */
export const networkForm = group(deviceFields, { label: 'Network config' });

export type NetworkValues = { text?: string; file?: string; isNested?: boolean } & Values;

export const network = group(
  {
    text: code({
      label: 'Network config as text',
      help: "Version 1, or a template that isn't YAML until Terraform has filled it in. It has no form.",
      language: 'yaml',
      widget: 'config-text',
      when: () => false,
    }),
    ...(Object.fromEntries(
      Object.entries(deviceFields).map(([key, field]) => [
        key,
        variant(field, { when: ({ text }) => text === undefined }),
      ]),
    ) as typeof deviceFields),
    isNested: toggle({
      label: 'Under a network key',
      help: "As in netplan's own files. cloud-init takes both.",
      when: () => false,
    }),
    file: text({
      label: 'File name',
      help: 'In a seed, it is always `network-config`.',
      default: 'network-config.yaml',
      check: relativePath,
    }),
  },
  {
    label: 'Network config',
    help: 'A file beside the user data, for QEMU, Proxmox or a seed. Without one, the first interface uses DHCP.',
    optional: true,
  },
);

/** Points bonds, bridges and VLANs at an interface's new ID. */
export function withDeviceRenamed(values: NetworkValues, previous: string, id: string): NetworkValues {
  const renamed = (name: unknown): unknown => (name === previous ? id : name);
  const followed = ({ value, ...row }: { value?: Values }): object => ({
    ...row,
    value: value && {
      ...value,
      ...(Array.isArray(value.interfaces) && { interfaces: value.interfaces.map(renamed) }),
      ...(value.link !== undefined && { link: renamed(value.link) }),
    },
  });
  const lists = deviceTypes.flatMap((type) => {
    const rows = values[type];
    return Array.isArray(rows) ? [[type, rows.map(followed)]] : [];
  });
  return { ...values, ...Object.fromEntries(lists) };
}

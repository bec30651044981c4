import {
  anyText,
  type Fault,
  key,
  type Language,
  obsolete,
  openSections,
  rare,
  type Section,
  section,
  type ValueType,
} from '../language.ts';
import { count, fatal, matching, mistakenFor, oneOf, usually, wholeNumber } from '../values.ts';
import { address, addressOf, type Family, subnetOf, withPrefixLength } from './addresses.ts';

const boolean: ValueType = {
  takes: '`true` or `false`',
  options: ['true', 'false'],
  check(value) {
    if (/^(true|false|1|0)\s*$/.test(value)) return undefined;
    return {
      instead: /^(yes|on|true)$/i.test(value)
        ? 'true'
        : /^(no|off|false)$/i.test(value)
          ? 'false'
          : undefined,
    };
  },
};

/** `address/length`, and then perhaps a gateway. */
function addressWithGateway(family: Family): ValueType {
  return {
    takes: `an address such as \`${family === 'ipv4' ? '192.0.2.10/24' : '2001:db8::10/64'}\`, and then perhaps a comma and the gateway`,
    check(value): Fault | undefined {
      const masked = /^[^,;]*/.exec(value)?.[0] ?? '';
      const instead = withPrefixLength(masked);
      if (instead) {
        const outcome = 'NetworkManager takes the mask for the gateway.';
        return {
          part: { from: 0, to: masked.length },
          reason: 'A prefix is given by its length.',
          outcome,
          instead,
        };
      }
      if (/\s/.test(value)) return { instead: /,\s|\s$/.test(value) ? value.replace(/\s/g, '') : undefined };
      const [, host = '', length, gateway] =
        /^([^/;,]*)(?:[/;,](\d+))?(?:[/;,]([^;]*))?;?$/.exec(value) ?? [];
      if (!addressOf(host, family)) return {};
      if (gateway && !addressOf(gateway, family)) return { isFatal: /^[\da-f.:]+$/i.test(gateway) };
      const isTooLong = length && !subnetOf(`${host}/${length}`);
      return isTooLong ? { outcome: 'NetworkManager guesses another prefix length.' } : undefined;
    },
  };
}

function nameServers(family: Family): ValueType {
  const isServer = (text: string): boolean =>
    text.includes('://') || Boolean(addressOf(text.replace(/[#%].*/, ''), family));
  return {
    takes: `${family === 'ipv4' ? 'IPv4' : 'IPv6'} addresses, with \`;\` and no space between them`,
    check(value) {
      if (value.split(';').every((server) => server.trim() === '' || isServer(server))) return undefined;
      const servers = value.split(/[\s,;]+/).filter(Boolean);
      return {
        outcome: 'NetworkManager drops what it can’t read.',
        instead: servers.every(isServer) ? `${servers.join(';')};` : undefined,
      };
    },
  };
}

function ipSection(family: Family, methods: string, more: string): Section {
  const method = fatal(mistakenFor(oneOf(methods), { static: 'manual', dhcp: 'auto', ignore: 'disabled' }));
  return section(
    {
      method: key(method, 'Where addresses come from: the network (`auto`), or address1= (`manual`).'),
      address1: key(addressWithGateway(family), 'A fixed address. More are address2= and so on.'),
      gateway: key(fatal(address(family)), 'The router for the default route. It needs a fixed address.'),
      dns: key(nameServers(family), 'Name servers.'),
      'dns-search': key(anyText, 'Domains to search for short names, each ended by `;`.'),
      route1: key(anyText, 'A route, as `destination/length,router,metric`. More are route2= and so on.'),
      'route-metric': key(anyText, 'The cost of its routes. The lowest wins.'),
      'may-fail': key(boolean, 'With `false`, the connection is up only once this family has an address.'),
      'never-default': key(boolean, 'Keeps the default route off this connection.'),
      'ignore-auto-dns': key(boolean, 'Uses only the name servers in dns=.'),
      'ignore-auto-routes': key(boolean, 'Takes no routes from the network.'),
      'dhcp-hostname': key(anyText, 'The name to give the DHCP server.'),
      ...rare(
        anyText,
        `routing-rule1 route-table dns-options dns-priority dhcp-timeout dhcp-iaid dhcp-dscp dhcp-reject-servers
        dhcp-send-hostname dhcp-send-hostname-v2 dhcp-send-release dhcp-hostname-flags dad-timeout required-timeout
        auto-route-ext-gw forwarding replace-local-rule routed-dns shared-dhcp-range shared-dhcp-lease-time ${more}`,
      ),
      ...obsolete('addresses1', addressWithGateway(family)),
      ...obsolete('routes1 dhcp-send-hostname-deprecated'),
    },
    {
      help: `The connection’s ${family === 'ipv4' ? 'IPv4' : 'IPv6'} addresses, routes and name servers.`,
      needs: [['method']],
      foreignKeys: { names: /^(netmask|prefix)$/, home: 'address1=, as a length after a `/`' },
      numberedKeys: /^(address|addresses|routes?|routing-rule)\d*(_options)?$/,
      mistakenKeys: {
        ip: 'address1',
        nameserver: 'dns',
        nameservers: 'dns',
        dns1: 'dns',
        gateway4: 'gateway',
      },
    },
  );
}

const hardwareKeys = {
  'mac-address': key(anyText, 'Uses only the interface that has this hardware address.'),
  'cloned-mac-address': key(anyText, 'A hardware address to give the interface.'),
  mtu: key(count, 'The largest packet, in bytes.'),
  ...rare(anyText, 'generate-mac-address-mask mac-address-denylist'),
  ...obsolete('mac-address-blacklist assigned-mac-address'),
};

const ethernet = section(
  {
    ...hardwareKeys,
    ...rare(boolean, 'auto-negotiate'),
    ...rare(
      anyText,
      'speed duplex port wake-on-lan wake-on-lan-password accept-all-mac-addresses s390-nettype s390-options s390-subchannels',
    ),
  },
  { help: 'Settings of a wired interface.' },
);

const wifi = section(
  {
    ssid: key(anyText, 'The network’s name.'),
    mode: key(usually('infrastructure ap adhoc mesh'), 'Whether it joins a network or offers one.'),
    hidden: key(boolean, 'The network doesn’t announce its name.'),
    ...hardwareKeys,
    ...rare(anyText, 'band bssid channel channel-width powersave ap-isolation wake-on-wlan'),
    ...obsolete('security seen-bssids rate tx-power mac-address-randomization'),
  },
  { help: 'The wireless network to join.' },
);

const wifiSecurity = section(
  {
    'key-mgmt': key(
      usually('wpa-psk sae wpa-eap owe none ieee8021x'),
      'How it logs in: `wpa-psk` for WPA2, `sae` for WPA3.',
    ),
    psk: key(anyText, 'The network’s password.'),
    ...rare(anyText, 'auth-alg group pairwise proto pmf fils psk-flags wps-method'),
  },
  { help: 'How it logs in to the wireless network.' },
);

const connectionType = mistakenFor(
  usually(
    'ethernet bond bridge vlan wifi wireguard dummy team vxlan macvlan ipvlan vrf veth tun infiniband loopback',
  ),
  { eth: 'ethernet' },
);

const portType = usually('bond bridge team vrf ovs-bridge ovs-port');

const sections: Record<string, Section> = {
  connection: section(
    {
      id: key(anyText, 'The name that nmcli shows.'),
      type: key(fatal(connectionType), 'The kind of connection.'),
      'interface-name': key(
        fatal(matching(/^[^\s/:]+$/, 'an interface’s name, with no space')),
        'The interface that it is for, or that it makes. Any that fits, if unset.',
      ),
      autoconnect: key(boolean, 'Whether it comes up by itself. It does, if unset.'),
      'autoconnect-priority': key(
        wholeNumber(-999, 999),
        'Of the profiles that fit an interface, the highest wins.',
      ),
      controller: key(anyText, 'The bond or bridge that it joins. It needs port-type=.'),
      'port-type': key(portType, 'The kind of its controller.'),
      master: key(anyText, 'The older name of controller=, which every release reads.'),
      'slave-type': key(portType, 'The older name of port-type=, which every release reads.'),
      uuid: key(anyText, 'The profile’s identity. Made from the file’s path, if unset.'),
      zone: key(anyText, 'Its firewalld zone.'),
      ...rare(
        anyText,
        `auth-retries autoconnect-ports autoconnect-retries autoconnect-slaves dns-over-tls dnssec down-on-poweroff lldp llmnr
        mdns metered multi-connect wait-activation-delay wait-device-timeout ip-ping-addresses ip-ping-addresses-require-all
        ip-ping-timeout gateway-ping-timeout mptcp-flags mud-url permissions secondaries stable-id timestamp`,
      ),
      ...obsolete('read-only'),
    },
    {
      help: 'What the profile is, and which interface it is for.',
      mistakenKeys: {
        name: 'id',
        interface: 'interface-name',
        ifname: 'interface-name',
        device: 'interface-name',
      },
    },
  ),
  ipv4: ipSection(
    'ipv4',
    'auto manual disabled link-local shared',
    'dhcp-client-id dhcp-fqdn dhcp-vendor-class-identifier dhcp-ipv6-only-preferred link-local clat',
  ),
  ipv6: ipSection(
    'ipv6',
    'auto manual disabled dhcp ignore link-local shared',
    'addr-gen-mode ip6-privacy ra-timeout temp-preferred-lifetime temp-valid-lifetime dhcp-duid dhcp-pd-hint token mtu',
  ),
  ethernet,
  bond: section(
    {
      mode: key(
        fatal(
          oneOf('active-backup 802.3ad balance-rr balance-xor broadcast balance-tlb balance-alb', /^[0-6]$/),
        ),
        'How the members share the traffic. `802.3ad` is LACP.',
      ),
      miimon: key(count, 'How often each member’s link is checked, in milliseconds.'),
      ...rare(anyText, 'lacp_rate xmit_hash_policy primary updelay downdelay arp_interval arp_ip_target'),
      ...obsolete('interface-name'),
    },
    { help: 'For type=bond: the kernel’s bonding options.' },
  ),
  vlan: section(
    {
      id: key(fatal(wholeNumber(0, 4094)), 'The VLAN’s tag.'),
      parent: key(anyText, 'The interface that carries it.'),
      ...rare(anyText, 'flags protocol egress-priority-map ingress-priority-map'),
      ...obsolete('interface-name'),
    },
    { help: 'For type=vlan.' },
  ),
  bridge: section(
    {
      stp: key(boolean, 'Runs the spanning tree protocol, which delays each port’s start.'),
      ...rare(
        anyText,
        'mac-address priority forward-delay hello-time max-age ageing-time multicast-snooping vlan-filtering vlans',
      ),
      ...obsolete('interface-name'),
    },
    { help: 'For type=bridge.' },
  ),
  wifi,
  'wifi-security': wifiSecurity,
  match: section(rare(anyText, 'interface-name driver path kernel-command-line'), {
    help: 'Picks interfaces by pattern.',
  }),
  '802-3-ethernet': { ...ethernet, isAlias: true },
  '802-11-wireless': { ...wifi, isAlias: true },
  '802-11-wireless-security': { ...wifiSecurity, isAlias: true },
  ...openSections(`802-1x bond-port bridge-port dummy ethtool hostname infiniband ip-tunnel ipvlan link loopback macsec
    macvlan ovs-bridge ovs-interface ovs-port ovs-patch ovs-dpdk ppp pppoe proxy sriov tc team team-port tun user veth vpn
    vrf vxlan wireguard`),
};

export const keyfileLanguage: Language = {
  name: 'NetworkManager keyfile',
  syntax: 'keyfile',
  reader: 'NetworkManager',
  refusal: { effect: 'no-effect', outcome: 'NetworkManager ignores the whole profile.' },
  sections: new Map(
    Object.entries(sections).map(([name, one]) => [name, { manual: 'nm-settings-keyfile(5)', ...one }]),
  ),
};

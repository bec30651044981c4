import {
  anyText,
  type Key,
  key,
  type Language,
  obsolete,
  openSections,
  rare,
  type Section,
  section,
  type ValueType,
} from '../language.ts';
import { boolean, booleanWords, timeSpan } from '../systemd/values.ts';
import { count, fatal, listOf, matching, oneOf, repeated, usually, wholeNumber } from '../values.ts';
import { address, addressOf, subnet } from './addresses.ts';

const many = repeated(anyText);
const ip = address();

/** networkd guesses a missing prefix length, and only warns. */
const interfaceAddress: ValueType = {
  ...subnet,
  check: (value) => (addressOf(value) ? undefined : subnet.check?.(value)),
};

const gateway: ValueType = {
  ...ip,
  check: (value) => (/^_(dhcp|ipv6ra)/.test(value) ? undefined : ip.check?.(value)),
};

const nameServers = listOf({
  takes: 'an IP address',
  check(value) {
    if (value.includes(',')) {
      return {
        reason: 'Servers are separated by spaces, not by commas.',
        instead: value.replaceAll(',', ' ').trim(),
      };
    }
    const host = value.replace(/[%#].*/, '').replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3');
    return addressOf(host) ? undefined : {};
  },
});

const mtu = key(matching(/^\d+(\.\d+)? ?[KMGB]?$/, 'a number of bytes'), 'The largest packet, in bytes.');
const machineTests = rare(
  anyText,
  'Host Virtualization KernelCommandLine KernelVersion Version Credential Architecture Firmware',
);
const deviceTests: Record<string, Key> = {
  MACAddress: key(many, 'The interface’s hardware address.'),
  Type: key({ ...many, options: ['ether', 'wlan', 'loopback'] }, 'The type of interface, such as `ether`.'),
  Driver: key(many, 'The interface’s kernel driver.'),
  ...rare(many, 'PermanentMACAddress Path Kind Property'),
  ...machineTests,
};

const dhcpClient: Record<string, Key> = {
  UseDNS: key(boolean, 'Takes name servers from the lease.'),
  UseNTP: key(boolean, 'Takes time servers from the lease.'),
  UseHostname: key(boolean, 'Takes the host name from the lease.'),
  ...rare(boolean, 'UseCaptivePortal RapidCommit SendRelease SendHostname UseSIP UseDNR'),
  ...rare(
    anyText,
    'UseDomains Hostname MUDURL RequestOptions UserClass IAID DUIDType DUIDRawData SendOption SendVendorOption NetLabel NFTSet',
  ),
};

const dhcp4 = section(
  {
    ...dhcpClient,
    UseRoutes: key(boolean, 'Takes routes from the lease.'),
    UseGateway: key(boolean, 'Takes the default route from the lease.'),
    UseMTU: key(boolean, 'Takes the MTU from the lease.'),
    RouteMetric: key(count, 'The cost of its routes. The lowest wins.'),
    ClientIdentifier: key(
      usually('mac duid'),
      'What the server knows the machine by. Reservations by hardware address need `mac`.',
    ),
    ...rare(
      boolean,
      'RoutesToDNS RoutesToNTP QuickAck Anonymize RequestBroadcast UseTimezone SendDecline Use6RD IPv6OnlyMode',
    ),
    ...rare(
      anyText,
      `RequestAddress Label VendorClassIdentifier MaxAttempts RouteTable ListenPort ServerPort DenyList AllowList
      IPServiceType SocketPriority RouteMTUBytes InitialCongestionWindow InitialAdvertisedReceiveWindow
      FallbackLeaseLifetimeSec`,
    ),
    ...obsolete('BlackList UseDomainName CriticalConnection'),
  },
  { help: 'What is taken from a DHCP lease.' },
);

const networkSections: Record<string, Section> = {
  Match: section(
    {
      Name: key(many, 'The interface’s name, or a pattern such as `en*`.'),
      ...deviceTests,
      ...rare(many, 'WLANInterfaceType SSID BSSID'),
    },
    {
      help: 'Which interfaces this is for. Each takes only the first file, by name, that matches it.',
      mistakenKeys: { Interface: 'Name', MAC: 'MACAddress' },
    },
  ),
  Network: section(
    {
      DHCP: key(
        oneOf('yes no ipv4 ipv6', new RegExp(`${booleanWords.source}|^(none|both|v4|v6)$`, 'i')),
        'Which addresses come from DHCP.',
      ),
      Address: key(repeated(interfaceAddress), 'A fixed address. One on each line.'),
      Gateway: key(repeated(gateway), 'The router for the default route.'),
      DNS: key(nameServers, 'Name servers.'),
      Domains: key(many, 'Domains to search for short names.'),
      NTP: key(many, 'Time servers.'),
      Bond: key(anyText, 'The bond that this interface joins.'),
      Bridge: key(anyText, 'The bridge that this interface joins.'),
      VLAN: key(many, 'A VLAN to make on this interface, by the name in its .netdev file.'),
      LinkLocalAddressing: key(
        usually('yes no ipv4 ipv6', booleanWords),
        'Which link-local addresses it gets.',
      ),
      IPv6AcceptRA: key(boolean, 'Takes IPv6 addresses and routes from router advertisements.'),
      ConfigureWithoutCarrier: key(boolean, 'Sets it up even with no cable.'),
      ...rare(
        boolean,
        `KeepMaster DHCPServer IPv4LLRoute DefaultRouteOnDevice DNSDefaultRoute IPv4Forwarding IPv6Forwarding IPv6ProxyNDP
        IPv4AcceptLocal IPv4RouteLocalnet ActiveSlave PrimarySlave IPv4ProxyARP IPv4ProxyARPPrivateVLAN
        DHCPPrefixDelegation`,
      ),
      ...rare(
        anyText,
        `Description BatmanAdvanced VRF IPoIB IPVLAN IPVTAP L2TP MACsec MACVLAN MACVTAP Tunnel VXLAN Xfrm
        IPv6LinkLocalAddressGenerationMode IPv6StableSecretAddress IPv4LLStartAddress LLDP EmitLLDP UseDomains LLMNR
        MulticastDNS DNSOverTLS DNSSEC DNSSECNegativeTrustAnchors IPMasquerade IPv6PrivacyExtensions
        IPv6DuplicateAddressDetection IPv6HopLimit IPv6MTUBytes IPv6ProxyNDPAddress IPv4ReversePathFilter BindCarrier
        IgnoreCarrierLoss KeepConfiguration IPv6SendRA IPv6RetransmissionTimeSec`,
      ),
      ...obsolete(
        'IPForward IPv4LL IPv6Token IPv6PrefixDelegation IPv6AcceptRouterAdvertisements ProxyARP DHCPv6PrefixDelegation',
      ),
    },
    {
      help: 'The interface’s addresses and servers.',
      mistakenKeys: { IPAddress: 'Address', Nameserver: 'DNS', Nameservers: 'DNS' },
    },
  ),
  Link: section(
    {
      MTUBytes: mtu,
      MACAddress: key(anyText, 'A hardware address to give the interface.'),
      RequiredForOnline: key(
        { options: ['yes', 'no', 'routable'] },
        'Whether network-online.target waits for it.',
      ),
      Unmanaged: key(boolean, 'Has networkd leave the interface alone.'),
      ...rare(boolean, 'ARP Multicast AllMulticast Promiscuous'),
      ...rare(anyText, 'Group ActivationPolicy RequiredFamilyForOnline'),
    },
    { help: 'Settings of the interface itself.', mistakenKeys: { MTU: 'MTUBytes' } },
  ),
  Address: section(
    {
      Address: key(interfaceAddress, 'A fixed address.'),
      Peer: key(interfaceAddress, 'The other end of a point-to-point link.'),
      ...rare(
        anyText,
        `Broadcast Label PreferredLifetime HomeAddress ManageTemporaryAddress PrefixRoute AddPrefixRoute AutoJoin
        DuplicateAddressDetection Scope RouteMetric NetLabel NFTSet`,
      ),
    },
    { help: 'One address, with its options.', repeats: true },
  ),
  Route: section(
    {
      Destination: key(interfaceAddress, 'Where the route leads. Everywhere, if unset.'),
      Gateway: key(gateway, 'The router to go through.'),
      GatewayOnLink: key(boolean, 'The router is reachable although it is outside the interface’s subnets.'),
      Metric: key(count, 'The route’s cost. The lowest wins.'),
      ...rare(
        anyText,
        `Source Scope PreferredSource Table IPv6Preference Protocol Type MultiPathRoute NextHop MTUBytes HopLimit
        TCPAdvertisedMaximumSegmentSize InitialCongestionWindow TCPRetransmissionTimeoutSec QuickAck
        InitialAdvertisedReceiveWindow TCPCongestionControlAlgorithm FastOpenNoCookie`,
      ),
      ...obsolete('GatewayOnlink TTLPropagate'),
    },
    { help: 'One route.', repeats: true },
  ),
  DHCPv4: dhcp4,
  DHCP: { ...dhcp4, isAlias: true },
  ...openSections(`DHCPv6 IPv6AcceptRA RoutingPolicyRule DHCPServer DHCPServerStaticLease Bridge BridgeFDB BridgeMDB
    BridgeVLAN IPv6AddressLabel Neighbor NextHop DHCPPrefixDelegation DHCPv6PrefixDelegation IPv6SendRA IPv6Prefix
    IPv6RoutePrefix IPv6PREF64Prefix IPv6PrefixDelegation LLDP CAN IPoIB SR-IOV QDisc CAKE`),
};

const netdevSections: Record<string, Section> = {
  NetDev: section(
    {
      Name: key(
        fatal(matching(/^[^\s/:%]{1,15}$/, 'a name of up to 15 characters')),
        'The new interface’s name.',
      ),
      Kind: key(
        fatal(
          usually(`bond bridge vlan dummy wireguard vxlan macvlan macvtap ipvlan ipvtap veth vrf tun tap gre gretap ip6gre
            ip6gretap ip6tnl ipip sit vti vti6 geneve erspan fou l2tp macsec xfrm bareudp batadv ifb ipoib nlmon vcan vxcan wlan`),
        ),
        'What kind of interface to make.',
      ),
      MTUBytes: mtu,
      ...rare(anyText, 'Description MACAddress'),
    },
    { help: 'A virtual interface to make.', needs: [['Name'], ['Kind']], mistakenKeys: { Type: 'Kind' } },
  ),
  Match: section(machineTests, { help: 'On which machines to make it.' }),
  VLAN: section(
    {
      Id: key(wholeNumber(0, 4094), 'The VLAN’s tag.'),
      ...rare(anyText, 'Protocol EgressQOSMaps IngressQOSMaps GVRP MVRP LooseBinding ReorderHeader'),
    },
    { help: 'For Kind=vlan.' },
  ),
  Bond: section(
    {
      Mode: key(
        oneOf('active-backup 802.3ad balance-rr balance-xor broadcast balance-tlb balance-alb'),
        'How the members share the traffic. `802.3ad` is LACP.',
      ),
      MIIMonitorSec: key(timeSpan, 'How often each member’s link is checked. Never, if unset.'),
      TransmitHashPolicy: key(
        usually('layer2 layer2+3 layer3+4 encap2+3 encap3+4'),
        'What decides the member for a packet.',
      ),
      LACPTransmitRate: key(oneOf('slow fast'), 'How often the switch is asked to send LACP packets.'),
      ...rare(timeSpan, 'UpDelaySec DownDelaySec ARPIntervalSec LearnPacketIntervalSec PeerNotifyDelaySec'),
      ...rare(
        anyText,
        `AdSelect FailOverMACPolicy ARPIPTargets ARPValidate ARPAllTargets PrimaryReselectPolicy ResendIGMP PacketsPerSlave
        GratuitousARP MinLinks AdActorSystemPriority AdUserPortKey AdActorSystem ARPMissedMax AllSlavesActive
        DynamicTransmitLoadBalancing`,
      ),
    },
    { help: 'For Kind=bond.' },
  ),
  WireGuard: section(
    {
      PrivateKeyFile: key(anyText, 'A file with this end’s key, which the user systemd-network can read.'),
      ListenPort: key(anyText, 'The UDP port to listen on.'),
      ...rare(anyText, 'PrivateKey FirewallMark FwMark RouteTable RouteMetric'),
    },
    { help: 'For Kind=wireguard.' },
  ),
  WireGuardPeer: section(
    {
      PublicKey: key(anyText, 'The peer’s key.'),
      AllowedIPs: key(many, 'The addresses behind the peer, with commas between them.'),
      Endpoint: key(anyText, 'Where the peer listens, as `host:port`.'),
      ...rare(
        anyText,
        'PublicKeyFile PresharedKey PresharedKeyFile PersistentKeepalive RouteTable RouteMetric',
      ),
    },
    { help: 'One peer.', repeats: true },
  ),
  ...openSections(`Bridge MACVLAN MACVTAP IPVLAN IPVTAP Tunnel FooOverUDP L2TP L2TPSession Peer VXCAN VXLAN GENEVE MACsec
    Tun Tap VRF BareUDP Xfrm BatmanAdvanced IPoIB WLAN`),
};

const linkSections: Record<string, Section> = {
  Match: section(
    { OriginalName: key(many, 'The name that the kernel gave the interface.'), ...deviceTests },
    { help: 'Which interfaces this is for.', mistakenKeys: { Name: 'OriginalName' } },
  ),
  Link: section(
    {
      Name: key(anyText, 'A name to give the interface.'),
      NamePolicy: key(anyText, 'Where a name comes from. It goes before Name=.'),
      MACAddressPolicy: key(usually('persistent random none'), 'Where its hardware address comes from.'),
      MTUBytes: mtu,
      WakeOnLan: key(anyText, 'What wakes the machine, such as `magic`.'),
      ...rare(
        anyText,
        'Description MACAddress Alias AlternativeName AlternativeNamesPolicy Property Driver BitsPerSecond Duplex AutoNegotiation',
      ),
    },
    { help: 'What udev sets when the interface appears.' },
  ),
  ...openSections('SR-IOV'),
};

/** By the file's suffix. */
export const networkdLanguages = new Map(
  Object.entries({ network: networkSections, netdev: netdevSections, link: linkSections }).map(
    ([type, sections]): [string, Language] => {
      const reader = type === 'link' ? 'udev' : 'networkd';
      const manual = `systemd.${type}(5)`;
      return [
        type,
        {
          name: `networkd .${type}`,
          syntax: 'systemd',
          reader,
          refusal: { effect: 'no-effect', outcome: `${reader} ignores the whole file.` },
          sections: new Map(Object.entries(sections).map(([name, one]) => [name, { manual, ...one }])),
        },
      ];
    },
  ),
);

import ipaddr from 'ipaddr.js';
import type { ValueType } from '../language.ts';

export type Family = 'ipv4' | 'ipv6';
export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Subnet = [Address, number];

/** As `inet_pton` reads it, so without the short and octal forms of IPv4. */
export function addressOf(text: string, family?: Family): Address | undefined {
  if (family !== 'ipv6' && ipaddr.IPv4.isValidFourPartDecimal(text)) return ipaddr.IPv4.parse(text);
  return family !== 'ipv4' && !text.includes('%') && ipaddr.IPv6.isValid(text)
    ? ipaddr.IPv6.parse(text)
    : undefined;
}

/** `address/length`. */
export function subnetOf(text: string, family?: Family): Subnet | undefined {
  const [, host = '', length] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = addressOf(host, family);
  return address && Number(length) <= bitsOf(address) ? [address, Number(length)] : undefined;
}

export function bitsOf(address: Address): number {
  return address.kind() === 'ipv4' ? 32 : 128;
}

export function contains([network, length]: Subnet, address: Address): boolean {
  return network.kind() === address.kind() && address.match(network, length);
}

/** `192.0.2.10/24` for `192.0.2.10/255.255.255.0`, and `undefined` for any other text. */
export function withPrefixLength(text: string): string | undefined {
  const [, host, mask = ''] = /^([\d.]+)[/ ](255\.[\d.]+)$/.exec(text) ?? [];
  const length = addressOf(mask, 'ipv4')?.prefixLengthFromSubnetMask();
  return length ? `${host}/${length}` : undefined;
}

export function address(family?: Family): ValueType {
  return {
    takes: `an ${family === 'ipv4' ? 'IPv4' : family === 'ipv6' ? 'IPv6' : 'IP'} address`,
    check(value) {
      if (addressOf(value, family)) return undefined;
      return { instead: subnetOf(value, family) && value.replace(/\/.*/, '') };
    },
  };
}

export const subnet: ValueType = {
  takes: 'an address with its prefix length, such as `192.0.2.10/24`',
  check: (value) => (subnetOf(value) ? undefined : { instead: withPrefixLength(value) }),
};

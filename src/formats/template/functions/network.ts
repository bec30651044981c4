import { invalid, unsupported } from '../faults.ts';
import type { TemplateValue } from '../types.ts';
import { asText, toInteger } from '../values.ts';
import { type FunctionTable, fixed } from './define.ts';

interface Network {
  first: bigint;
  prefix: number;
  bits: 32 | 128;
}

export const networkFunctions: FunctionTable = {
  cidrhost: fixed([toNetwork, toInteger], ({ first, prefix, bits }, host) => {
    const size = 1n << BigInt(bits - prefix);
    const offset = host < 0 ? size + exactly(host) : exactly(host);
    if (offset < 0n || offset >= size) invalid(`A /${prefix} network has no host ${host}.`);
    return addressText(first + offset, bits);
  }),
  cidrnetmask: fixed([toNetwork], ({ prefix, bits }) => {
    if (bits === 128) invalid('An IPv6 network has no netmask.');
    return addressText((1n << 32n) - (1n << BigInt(32 - prefix)), 32);
  }),
  cidrsubnet: fixed([toNetwork, toInteger, toInteger], ({ first, prefix, bits }, added, number) => {
    if (added < 0 || number < 0) unsupported('a negative subnet');
    if (prefix + added > bits) invalid(`A /${prefix} network has no room for ${added} more bits.`);
    if (number >= 2 ** added) invalid(`${added} more bits give no subnet ${number}.`);
    return `${addressText(first + (exactly(number) << BigInt(bits - prefix - added)), bits)}/${prefix + added}`;
  }),
};

function exactly(number: number): bigint {
  return Number.isSafeInteger(number) ? BigInt(number) : unsupported('numbers this large');
}

function toNetwork(value: TemplateValue): Network {
  const text = asText(value);
  const [, address = '', length] = /^([\da-fA-F.:]+)\/(\d+)$/.exec(text) ?? [];
  const bits = address.includes(':') ? 128 : 32;
  const number = bits === 32 ? readIpv4(address) : readIpv6(address);
  const prefix = Number(length);
  if (number === undefined || prefix > bits) {
    invalid(`${JSON.stringify(text)} isn't a network such as "10.0.0.0/16".`);
  }
  const hostBits = BigInt(bits - prefix);
  return { first: (number >> hostBits) << hostBits, prefix, bits };
}

/** Terraform reads `010` as ten, where ipaddr.js and URLs read it as octal. */
function readIpv4(address: string): bigint | undefined {
  if (!/^\d+(\.\d+){3}$/.test(address)) return undefined;
  const bytes = address.split('.').map(Number);
  return bytes.some((byte) => byte > 255)
    ? undefined
    : bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
}

function readIpv6(address: string): bigint | undefined {
  if (address.includes('.')) unsupported('an IPv4 address inside an IPv6 one');
  const [head = [], tail, extra] = address.split('::').map((half) => (half ? half.split(':') : []));
  const omitted = 8 - head.length - (tail?.length ?? 0);
  if (extra || (tail ? omitted < 1 : omitted !== 0)) return undefined;
  const groups = [...head, ...Array<string>(omitted).fill('0'), ...(tail ?? [])];
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return undefined;
  return BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`);
}

function addressText(address: bigint, bits: 32 | 128): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join('.');
  const groups = address
    .toString(16)
    .padStart(32, '0')
    .replace(/.{4}(?!$)/g, '$&:');
  // A URL writes its host in the shortest standard form.
  return new URL(`http://[${groups}]`).hostname.slice(1, -1);
}

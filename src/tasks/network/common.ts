import {
  addressOf,
  type Family,
  subnetOf,
  withPrefixLength,
} from '../../machine/languages/networking/addresses.ts';
import { checked, type Slot } from '../core/slot.ts';

export const bondModes = {
  'active-backup': 'One at a time (active-backup)',
  '802.3ad': 'LACP (802.3ad)',
  'balance-rr': 'Round robin (balance-rr)',
  'balance-xor': 'By hash (balance-xor)',
  'balance-tlb': 'By outgoing load (balance-tlb)',
  'balance-alb': 'By load (balance-alb)',
  broadcast: 'All at once (broadcast)',
};

export function asInterface(slot: Slot): Slot {
  return checked(
    slot,
    /^(?!\.+$)[\w.@+-]{1,15}$/,
    'Enter an interface’s name of up to 15 characters, such as `enp1s0`.',
  );
}

export function asVlanId(slot: Slot): Slot {
  return checked(
    slot,
    (text) => /^[1-9]\d*$/.test(text) && Number(text) <= 4094,
    'Enter a number from 1 to 4094.',
  );
}

export function asMtu(slot: Slot): Slot {
  return checked(
    slot,
    (text) => /^[1-9]\d*$/.test(text) && Number(text) >= 68 && Number(text) <= 65535,
    'Enter 68 to 65535 bytes.',
  );
}

export function asAddress(slot: Slot, family?: Family): Slot {
  return checked(
    slot,
    (text) => addressOf(text, family) !== undefined,
    `Enter an address such as \`${family === 'ipv6' ? '2001:db8::1' : '192.168.1.1'}\`.`,
  );
}

export function asSubnet(slot: Slot, family?: Family): Slot {
  return {
    ...slot,
    problem(text) {
      if (subnetOf(text, family)) return undefined;
      const meant = addressOf(text, family)
        ? `${text}/${text.includes(':') ? 64 : 24}`
        : withPrefixLength(text);
      return `Enter an address and its prefix length, such as \`${meant ?? (family === 'ipv6' ? '2001:db8::10/64' : '192.168.1.10/24')}\`.`;
    },
  };
}

export function asDomain(slot: Slot): Slot {
  return checked(slot, /^~?[\w.-]+$/, 'Enter domains such as `home.arpa`.');
}

/** The first free name in a series as the kernel counts it: `eth1` after `eth0`, and `enp2s0` after `enp1s0`. */
export function freeInterface(first: string, isTaken: (name: string) => boolean): string {
  let name = first;
  while (isTaken(name)) name = name.replace(/\d+/, (number) => String(Number(number) + 1));
  return name;
}

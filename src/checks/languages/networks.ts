import { octal } from '../../formats/mode.ts';
import type { Range } from '../../formats/spans.ts';
import { keyfileFolder, networkdFolder, settingsIn } from '../../machine/languages/choose.ts';
import { inEffect, valueRange } from '../../machine/languages/ini.ts';
import {
  addressOf,
  bitsOf,
  contains,
  type Family,
  type Subnet,
  subnetOf,
} from '../../machine/languages/networking/addresses.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding, Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { type Assembled, assembledOn } from './assembled.ts';
import { atKey, filesOn, isLiteral, isMentioned, type Line, lastLine } from './files.ts';

export const keyfileMode: Rule<MachineSubject> = {
  code: 'keyfile-mode',
  summary: 'A NetworkManager keyfile can be read by others than root, so it is ignored.',
  fixes: 'Sets the mode to 0600.',
  effect: 'no-effect',
  check: (subject) =>
    filesOn(subject).flatMap((file) => {
      const { part, language, name, path } = file;
      if (
        language?.syntax !== 'keyfile' ||
        !('entry' in part) ||
        part.entry.type !== 'file' ||
        file.isAppended
      )
        return [];
      // A system without NetworkManager ignores it whatever its mode, which is another rule's to say.
      if (subject.machine.os === 'flatcar') return [];
      const { entry } = part;
      const { mode = 0o644, user = 'root' } = entry;
      // A decimal 600 has its own advice.
      if (
        mode === 600 ||
        mode === 400 ||
        isMentioned(subject, keyfileFolder.exec(path)?.[0].slice(0, -1) ?? path, file)
      )
        return [];
      if (mode & 0o077) {
        const site = subject.siteOf({ of: 'mode', entry });
        const has = entry.mode === undefined ? 'With no mode, it gets 0644' : `Its mode is ${octal(mode)}`;
        const message = `NetworkManager ignores ${name}, since a keyfile must be for root alone. ${has}.`;
        return [{ ...site.place, message, fix: setAt(site, 'Set the mode to 0600', 0o600) }];
      }
      if (user === 'root' || user === '0') return [];
      return [
        {
          ...subject.siteOf({ of: 'entry', entry }).place,
          message: `NetworkManager ignores ${name}, since root must own a keyfile, not ${user}.`,
        },
      ];
    }),
};

const families = ['ipv4', 'ipv6'] as const;
const isAddressKey = (key: string): boolean => /^address(es)?\d*$/.test(key);

export const refusedProfile: Rule<MachineSubject> = {
  code: 'refused-profile',
  summary:
    'A keyfile’s settings don’t add up, such as `method=manual` with no address, so NetworkManager ignores it.',
  effect: 'no-effect',
  check: (subject) =>
    assembledOn(subject)
      .filter((one) => one.language.syntax === 'keyfile' && one.isComplete())
      .flatMap((profile) => {
        const { file, language, lines } = profile;
        const { outcome } = language.refusal;
        const { headers } = settingsIn(language, file.text ?? '');
        const [first] = headers;
        // The type follows from the section of a device, so only these few can't give one.
        const isTypeless = headers.every(({ name }) => /^(connection|ipv[46]|proxy|match)$/.test(name));
        if (
          first &&
          isTypeless &&
          !lastLine(lines, 'connection', 'type') &&
          !file.loses('connection', ['type'])
        ) {
          return file.report(first, `${file.name} has no \`type=\` in [connection]. ${outcome}`);
        }
        const faults = [
          ...connectionFaults(profile),
          ...families.flatMap((family) => addressFaults(profile, family)),
        ];
        return faults.flatMap(([line, reason]) => atKey(line, `${reason} ${outcome}`));
      }),
};

function connectionFaults({ file, lines, language }: Assembled): [Line, string][] {
  if (file.loses('connection') || file.loses('vlan')) return [];
  const has = (...keys: string[]): Line | undefined =>
    lines.find(({ key, value }) => keys.includes(key) && value !== '');
  const [type, controller] = [lastLine(lines, 'connection', 'type'), has('master', 'controller')];
  const hasPortSection = settingsIn(language, file.text ?? '').headers.some(({ name }) =>
    /-port$|^ovs-/.test(name),
  );
  if (controller && !has('slave-type', 'port-type') && !hasPortSection) {
    return [
      [
        controller,
        `${controller.key}= needs ${controller.key === 'master' ? 'slave-type' : 'port-type'}=, such as \`bond\` or \`bridge\`.`,
      ],
    ];
  }
  if (type && /^(bond|bridge|team)$/.test(type.value) && !has('interface-name'))
    return [[type, `A ${type.value} needs an interface-name=.`]];
  return type?.value === 'vlan' && !has('parent', 'mac-address', 'master', 'controller')
    ? [[type, 'A VLAN needs a parent= in [vlan].']]
    : [];
}

function addressFaults({ file, lines }: Assembled, family: Family): [Line, string][] {
  if (file.loses(family)) return [];
  const [method, gateway] = [lastLine(lines, family, 'method'), lastLine(lines, family, 'gateway')];
  const address = lines.find(
    ({ section, key, value }) => section === family && isAddressKey(key) && value !== '',
  );
  const hasRoute = lines.some(({ section, key }) => section === family && /^routes?\d*$/.test(key));
  if (method && !isLiteral(method)) return [];
  if (method?.value === 'manual' && !address && !hasRoute)
    return [[method, '`method=manual` needs an address1=.']];
  if (gateway && !address) return [[gateway, 'A gateway needs a fixed address beside it.']];
  const unwanted =
    address ??
    lines.find(
      ({ section, key, value }) =>
        section === family && key === 'dns' && addressOf(value.split(';')[0] ?? '', family),
    );
  const isOff = method && /^(disabled|ignore|link-local)$/.test(method.value);
  return isOff && unwanted
    ? [[unwanted, `${unwanted.key}= can’t stand beside \`method=${method.value}\`.`]]
    : [];
}

/** A gateway, and the subnets that it should be in. */
interface Hop {
  line: Line;
  /** The gateway's characters, in the value. */
  part?: Range;
  subnets: (Subnet | undefined)[];
}

export const gatewayOutsideSubnet: Rule<MachineSubject> = {
  code: 'gateway-outside-subnet',
  summary:
    'A gateway isn’t in the subnet of any of the interface’s addresses, in a keyfile, a networkd file or a Podman network.',
  check: (subject) =>
    assembledOn(subject).flatMap((one): Finding[] => {
      const isKeyfile = one.language.syntax === 'keyfile';
      const isNetworkd = one.type === 'network' && networkdFolder.test(one.file.path);
      const hops = isKeyfile
        ? keyfileHops(one)
        : isNetworkd
          ? networkdHops(one)
          : one.type === 'network'
            ? podmanHops(one)
            : [];
      const outcome = one.quadlet
        ? 'Podman refuses to make the network.'
        : isKeyfile
          ? 'Unless that router is on the same link, the machine can’t reach other networks.'
          : 'The kernel refuses the route, so the machine can’t reach other networks.';
      return hops.flatMap(({ line, part, subnets }) => {
        const text = line.value.slice(part?.from, part?.to);
        const gateway = addressOf(text);
        const own = subnets.filter((subnet) => !subnet || subnet[0].kind() === gateway?.kind());
        const [first] = own;
        if (!gateway || !first || gateway.range() === 'linkLocal' || gateway.range() === 'unspecified')
          return [];
        // NetworkManager adds a route to the gateway, and hosting firms rely on that: a single address, or the /56 around it.
        const reach = ([address, length]: Subnet): Subnet =>
          !isKeyfile ? [address, length] : [address, length === bitsOf(address) ? 0 : Math.min(length, 56)];
        if (own.some((subnet) => !subnet || contains(reach(subnet), gateway)) || !one.isComplete()) return [];
        const message = `The gateway ${text} isn’t in the subnet of ${first[0]}/${first[1]}. ${outcome}`;
        return line.file
          .report(valueRange(line, part), message)
          .map((found) => ({ ...found, effect: one.quadlet ? 'unit-fails' : 'no-effect' }));
      });
    }),
};

/** `undefined` stands for a subnet that we can't know. */
function subnetIn(line: Line, text = line.value): Subnet | undefined {
  return isLiteral(line)
    ? (subnetOf(text) ??
        (line.key !== 'Address' && !isAddressKey(line.key) ? subnetOf(`${text}/32`) : undefined))
    : undefined;
}

function keyfileHops({ lines }: Assembled): Hop[] {
  return families.flatMap((family): Hop[] => {
    if (lastLine(lines, family, 'method')?.value !== 'manual') return [];
    const own = lines.filter(({ section }) => section === family);
    const addresses = own.filter(({ key }) => isAddressKey(key));
    const direct = own.filter(({ key, value }) => /^route\d*$/.test(key) && !/,[^,]*[1-9]/.test(value));
    const subnets = [...addresses, ...direct].map((line) => subnetIn(line, line.value.replace(/[,;].*/, '')));
    const gateway = lastLine(own, family, 'gateway');
    if (gateway) return [{ line: gateway, subnets }];
    return addresses.flatMap((line) => {
      const found = /(?<=,)[^,;]+/.exec(line.value);
      return found ? [{ line, part: { from: found.index, to: found.index + found[0].length }, subnets }] : [];
    });
  });
}

function networkdHops({ lines }: Assembled): Hop[] {
  const dhcp = lastLine(lines, 'Network', 'DHCP');
  if (dhcp && !/^(no|false|none|0|off)$/.test(dhcp.value)) return [];
  const beside = (line: Line, key: RegExp): boolean =>
    line.section === 'Route' && lines.some((other) => other.header === line.header && key.test(other.key));
  const isDirectRoute = (line: Line): boolean => line.key === 'Destination' && !beside(line, /^Gateway$/);
  const subnets = lines
    .filter(
      (line) =>
        (/^(Address|Peer)$/.test(line.key) && /^(Network|Address)$/.test(line.section)) ||
        isDirectRoute(line),
    )
    .map((line) => subnetIn(line));
  return lines
    .filter(
      (line) =>
        line.key === 'Gateway' &&
        /^(Network|Route)$/.test(line.section) &&
        !beside(line, /^GatewayOn[Ll]ink$/),
    )
    .map((line) => ({ line, subnets }));
}

function podmanHops({ lines }: Assembled): Hop[] {
  const subnets = inEffect(lines, 'Network', 'Subnet');
  return inEffect(lines, 'Network', 'Gateway').flatMap((line, rank) =>
    subnets[rank] ? [{ line, subnets: [subnetIn(subnets[rank])] }] : [],
  );
}

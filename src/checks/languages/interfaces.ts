import { closestWord } from '../../formats/closest-word.ts';
import { octal } from '../../formats/mode.ts';
import { networkdFolder } from '../../machine/languages/choose.ts';
import { valueRange } from '../../machine/languages/ini.ts';
import { usualModes } from '../machine/modes.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding, Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { type Assembled, assembledOn } from './assembled.ts';
import { filesOn, isLiteral, isMentioned, type Line } from './files.ts';

export const networkdMode: Rule<MachineSubject> = {
  code: 'networkd-mode',
  summary: 'A `.network` or `.netdev` file is for root alone, but networkd runs as a user of its own.',
  fixes: 'Sets the mode to 0644, unless the file holds a key.',
  effect: 'no-effect',
  check: (subject) =>
    filesOn(subject).flatMap((file) => {
      const { part, path, name, text } = file;
      // udev reads .link files, as root.
      const isRead = networkdFolder.test(path) && /\.net(work|dev)(\.d\/.+\.conf)?$/.test(path);
      if (!isRead || !('entry' in part) || subject.machine.os === 'fcos') return [];
      const { entry } = part;
      const { mode = 0o644, user = 'root', group = 'root' } = entry;
      const isRoots = [user, group].every((owner) => owner === 'root' || owner === '0');
      if (
        mode & 0o004 ||
        !isRoots ||
        usualModes.includes(mode) ||
        isMentioned(subject, '/systemd/network', file)
      )
        return [];
      const site = subject.siteOf({ of: 'mode', entry });
      const mayBeSecret = text === undefined || /Key=/.test(text);
      const message = `networkd doesn’t run as root, so it can’t read ${name} with the mode ${octal(mode)}.${mayBeSecret ? ' To keep it secret, give it the group systemd-network and the mode 0640.' : ''}`;
      return [
        { ...site.place, message, fix: mayBeSecret ? undefined : setAt(site, 'Set the mode to 0644', 0o644) },
      ];
    }),
};

export const missingInterface: Rule<MachineSubject> = {
  code: 'missing-interface',
  summary:
    'A network file or a keyfile names a bond, bridge or VLAN that no `.netdev` file or profile makes.',
  fixes: 'Offers the nearest name.',
  effect: 'no-effect',
  check: (subject) =>
    subject.isPartial || subject.mayHaveMore
      ? []
      : [...missingNetdevs(subject), ...missingControllers(subject)],
};

function missingNetdevs(subject: MachineSubject): Finding[] {
  const files = assembledOn(subject).filter(({ file }) => networkdFolder.test(file.path));
  const netdevs = files.filter(({ type }) => type === 'netdev');
  const references = files
    .flatMap(({ type, lines }) => (type === 'network' ? lines : []))
    .filter(
      ({ section, key }) =>
        section === 'Network' && /^(Bond|Bridge|VRF|(MAC|IP)?VLAN|VXLAN|Tunnel)$/.test(key),
    );
  if (references.length === 0 || subject.machine.os === 'fcos' || isMentioned(subject, '/systemd/network'))
    return [];
  return dangling(
    references,
    netdevs,
    'NetDev',
    ['Name'],
    (name) => `No .netdev file makes ${name}, so networkd ignores the line.`,
  );
}

function missingControllers(subject: MachineSubject): Finding[] {
  const profiles = assembledOn(subject).filter(({ language }) => language.syntax === 'keyfile');
  const references = profiles
    .flatMap(({ lines }) => lines)
    .filter(({ section, key }) => section === 'connection' && /^(master|controller)$/.test(key));
  // With no such profile at all, the installer or a kernel argument may bring one.
  const hasController = profiles.some(({ lines }) =>
    lines.some(({ key, value }) => key === 'type' && /^(bond|bridge|team)$/.test(value)),
  );
  if (!hasController || subject.machine.os === 'flatcar' || isMentioned(subject, 'nmcli')) return [];
  return dangling(
    references,
    profiles,
    'connection',
    ['interface-name', 'uuid', 'id'],
    (name) => `No profile makes ${name}, so this port doesn’t come up.`,
  );
}

function dangling(
  references: Line[],
  makers: Assembled[],
  section: string,
  keys: string[],
  say: (name: string) => string,
): Finding[] {
  const naming = makers.flatMap(({ lines }) =>
    lines.filter((line) => line.section === section && keys.includes(line.key)),
  );
  const isAllSeen =
    makers.every((maker) => maker.isComplete() && !maker.file.loses(section)) && naming.every(isLiteral);
  const names = naming.map(({ value }) => value);
  return references.flatMap((line) => {
    if (!isAllSeen || !/^[\w.-]{1,15}$/.test(line.value) || names.includes(line.value)) return [];
    const [range, meant] = [valueRange(line), closestWord(line.value, names)];
    const fix = meant
      ? { title: `Change it to ${meant}`, splices: [{ ...range, insert: meant }], guess: true }
      : undefined;
    return line.file.report(range, `${say(line.value)}${meant ? ` Did you mean ${meant}?` : ''}`, fix);
  });
}

import type { Image } from '../../machine/images/image.ts';
import type { Rule } from '../rule.ts';
import type { MachineSubject } from './subject.ts';
import { supplyOf } from './supply.ts';

interface Reader {
  paths: RegExp;
  program: string;
  isOn(image: Image): boolean;
  instead(image: Image): string;
}

const networkAdvice = ({ network }: Image): string =>
  network === 'NetworkManager'
    ? 'It runs NetworkManager: write a keyfile in /etc/NetworkManager/system-connections.'
    : 'It runs systemd-networkd: write a .network file in /etc/systemd/network.';

const readers: Reader[] = [
  {
    // A .link file is udev's, which every system has.
    paths: /^\/etc\/systemd\/network\/[^/]+\.(network|netdev)$/,
    program: 'systemd-networkd',
    isOn: ({ network }) => network === 'systemd-networkd',
    instead: networkAdvice,
  },
  {
    paths: /^\/etc\/(NetworkManager\/system-connections|nmstate|sysconfig\/network-scripts)\//,
    program: 'NetworkManager',
    isOn: ({ network }) => network === 'NetworkManager',
    instead: networkAdvice,
  },
  { paths: /^\/etc\/netplan\//, program: 'Netplan', isOn: () => false, instead: networkAdvice },
  { paths: /^\/etc\/network\/interfaces/, program: 'ifupdown', isOn: () => false, instead: networkAdvice },
  {
    paths: /^\/etc\/zincati\//,
    program: 'Zincati',
    isOn: ({ os }) => os === 'fcos',
    instead: () => 'Its updates are set in /etc/flatcar/update.conf.',
  },
  {
    paths: /^\/etc\/(flatcar|coreos)\/update\.conf$/,
    program: 'update-engine',
    isOn: ({ os }) => os === 'flatcar',
    instead: () => 'Its updates are set in /etc/zincati/config.d.',
  },
  {
    paths: /\/containers\/systemd\/.+\.(container|pod|volume|network|kube|image|build)$/,
    program: 'Podman',
    isOn: ({ hasPodman }) => hasPodman === true,
    instead: () => 'Add the line `podman` to /etc/flatcar/enabled-sysext.conf.',
  },
  {
    paths: /^\/(etc\/(crontab$|cron\.\w+\/)|var\/spool\/cron\/)/,
    program: 'cron',
    isOn: () => false,
    instead: () => 'Use a timer.',
  },
];

export const otherSystem: Rule<MachineSubject> = {
  code: 'other-system',
  effect: 'no-effect',
  summary:
    "A file is for a program that this system doesn't have, such as systemd-networkd on Fedora CoreOS.",
  check(subject) {
    const { image, isOpen, scripts } = supplyOf(subject);
    const absent = isOpen ? [] : readers.filter(({ isOn }) => !isOn(image));
    return subject.machine.entries.flatMap((entry) => {
      const reader = entry.type !== 'directory' && absent.find(({ paths }) => paths.test(entry.path));
      // A container may be given the directory.
      if (!reader || scripts.includes(`${entry.path.split('/', 3).join('/')}:`)) return [];
      const message = `${image.name} has no ${reader.program}, so nothing reads ${entry.path}. ${reader.instead(image)}`;
      return [{ ...subject.siteOf({ of: 'path', entry }).place, message }];
    });
  },
};

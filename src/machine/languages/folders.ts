import { fileNameOf, folderOf } from '../../formats/file-path.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { wordList } from '../../formats/word-list.ts';
import { nearMiss } from './near-miss.ts';
import { ownSection, quadletTypeOf, quadletTypes } from './quadlet/generator.ts';
import { suffixOf } from './systemd/names.ts';
import { unitTypes } from './systemd/values.ts';

/** Folders whose program reads only the files with certain suffixes. */
const folders: [folder: RegExp, reader: string, suffixes: string][] = [
  [
    /\/systemd\/(system|user|network)\/([^/]+\.[a-z]+|service|socket|timer|mount|slice|scope)\.d\//,
    'systemd',
    'conf',
  ],
  [/\/containers\/systemd\/(.*\/)?[^/]+\.d\//, 'Podman', 'conf'],
  [/^\/etc\/systemd\/[^/]+\.conf\.d\//, 'systemd', 'conf'],
  [/^\/etc\/(sysctl|modules-load|tmpfiles|sysusers|binfmt|environment|repart)\.d\//, 'systemd', 'conf'],
  [/^\/etc\/systemd\/(system|user)-preset\//, 'systemd', 'preset'],
  [/^\/etc\/systemd\/network\//, 'networkd', 'network netdev link'],
  [/^\/etc\/modprobe\.d\//, 'modprobe', 'conf'],
  [/^\/etc\/udev\/rules\.d\//, 'udev', 'rules'],
  [/^\/etc\/udev\/hwdb\.d\//, 'udev', 'hwdb'],
  [/^\/etc\/ssh\/sshd_config\.d\//, 'sshd', 'conf'],
  [/^\/etc\/ssh\/ssh_config\.d\//, 'ssh', 'conf'],
  [/^\/etc\/zincati\/config\.d\//, 'Zincati', 'toml'],
  [/^\/etc\/NetworkManager\/conf\.d\//, 'NetworkManager', 'conf'],
  [/^\/etc\/containers\/(containers|registries)\.conf\.d\//, 'Podman', 'conf'],
  [/^\/etc\/profile\.d\//, 'A login shell', 'sh csh local zsh bash'],
  [/^\/etc\/yum\.repos\.d\//, 'rpm-ostree', 'repo'],
  [/^\/etc\/security\/limits\.d\//, 'PAM', 'conf'],
  [/^\/etc\/polkit-1\/rules\.d\//, 'polkit', 'rules'],
  [/^\/etc\/audit\/rules\.d\//, 'The audit service', 'rules'],
];

/** Folders that people take for the right one, and the right one. */
const nearbyFolders: [RegExp, string][] = [
  [
    /^\/etc\/network-?manager\/(?:[^/]+\/)?(?=[^/]+\.nmconnection$)/i,
    '/etc/NetworkManager/system-connections/',
  ],
  [
    /^\/etc\/(?:systemd\/(?:networkd|networks|network\.d)\/|systemd\/|networkd\/)(?=[^/]+\.(?:network|netdev|link)$)/,
    '/etc/systemd/network/',
  ],
  [/^\/etc\/zincati\/(?:[^/]+\/)?(?=[^/]+\.toml$)/, '/etc/zincati/config.d/'],
  [
    /^\/etc\/systemd\/(journald|logind|resolved|timesyncd|coredump)(?:\.d)?\/(?=[^/]+\.conf$)/,
    '/etc/systemd/$1.conf.d/',
  ],
  [/^\/etc\/(sysctl|modules-load|modprobe|tmpfiles|sysusers)(?:\.conf\.d)?\/(?=[^/]+\.conf$)/, '/etc/$1.d/'],
  [/^\/etc\/ssh\/sshd(?:\.conf|\.config|-config)?\.d\/(?=[^/]+\.conf$)/, '/etc/ssh/sshd_config.d/'],
];

/** Names that say the file isn't meant to be read, and the data that is kept beside settings. */
const setAside =
  /^(\.|README)|\.(bak|disabled|off|orig|example|sample|tmpl|tpl|template|in|j2|env|key|pub|psk|pem|crt|gpg|md)$/;

export interface NamingFault {
  reason: string;
  /** The path under which it would be read. */
  instead?: string;
  isGuess?: boolean;
}

/** Why a file's program passes over it, going by its path alone. */
export function namingFault(path: string, text = ''): NamingFault | undefined {
  const name = fileNameOf(path);
  const folder = path.slice(0, -name.length);
  if (setAside.test(name)) return undefined;
  if (folder === '/etc/sudoers.d/' && name.includes('.')) {
    return {
      reason: 'sudo skips a file with a dot in its name',
      instead: folder + name.replace(/\.conf$/, '').replaceAll('.', '-'),
    };
  }
  const known = folders.find(([pattern]) => {
    const found = pattern.exec(folder);
    return found && found.index + found[0].length === folder.length;
  });
  if (!known) return unitFolderFault(folder, name, text) ?? nearbyFolderFault(path);
  const [, reader, list] = known;
  const [suffixes, suffix] = [wordList(list), suffixOf(name)];
  if (suffixes.includes(suffix)) return undefined;
  const right = reader === 'networkd' ? networkSuffix(suffix, suffixes, text) : suffixes[0];
  // Keys for WireGuard are kept beside networkd's files.
  if (!right) return undefined;
  const stem =
    /^(conf|cfg|config|txt|ini|ya?ml|rule)$/.test(suffix) || nearMiss(suffix, suffixes)
      ? name.slice(0, -suffix.length - 1)
      : name;
  return {
    reason: `${reader} reads only the .${right} files in ${folder.slice(0, -1)}`,
    instead: `${folder}${stem}.${right}`,
  };
}

function nearbyFolderFault(path: string): NamingFault | undefined {
  const [pattern, right] = nearbyFolders.find(([wrong]) => wrong.test(path)) ?? [];
  const instead = pattern && right && path.replace(pattern, right);
  if (!instead || instead === path) return undefined;
  return { reason: `Such files are read from ${folderOf(instead).slice(0, -1)}`, instead };
}

function networkSuffix(suffix: string, suffixes: string[], text: string): string | undefined {
  if (/^\[NetDev\]/m.test(text)) return 'netdev';
  return /^\[Network\]/m.test(text) ? 'network' : nearMiss(suffix, suffixes);
}

const looksLikeUnit = rememberLarge((text: string) =>
  /^\[(Unit|Service|Timer|Socket|Mount|Install|Container|Pod|Volume|Network|Kube)\]/m.test(text),
);

function unitFolderFault(folder: string, name: string, text: string): NamingFault | undefined {
  const suffix = suffixOf(name);
  if (!looksLikeUnit(text)) return undefined;
  if (folder === '/etc/containers/systemd/') {
    if (quadletTypeOf(name)) return undefined;
    const type = quadletTypes.find((one) => text.includes(`[${ownSection(one)}]`));
    const stem = name.replace(/\.[a-z]+$/, '');
    if (type)
      return {
        reason: `Podman knows a Quadlet by its suffix, here .${type}`,
        instead: `${folder}${stem}.${type}`,
      };
    if (!unitTypes.includes(suffix)) return undefined;
    return {
      reason: `Podman reads only Quadlets here, and a .${suffix} unit belongs in /etc/systemd/system`,
      instead: `/etc/systemd/system/${name}`,
    };
  }
  if (folder === '/etc/systemd/system/') {
    const meant = unitTypes.includes(suffix) ? undefined : nearMiss(suffix, unitTypes);
    const instead = `${folder}${name.slice(0, -suffix.length)}${meant}`;
    return meant ? { reason: `systemd knows no .${suffix} files`, instead } : undefined;
  }
  if (folder === '/etc/systemd/' && unitTypes.includes(suffix)) {
    return { reason: 'systemd reads units from /etc/systemd/system', instead: `${folder}system/${name}` };
  }
  const owner = /^\/etc\/systemd\/system\/([^/]+?)(?:\.d)?\/$/.exec(folder)?.[1];
  if (!owner || suffix !== 'conf') return undefined;
  const isUnit = unitTypes.includes(suffixOf(owner));
  return {
    reason: 'A drop-in’s folder is named after the whole unit, with .d at the end',
    instead: `/etc/systemd/system/${owner}${isUnit ? '' : '.service'}.d/${name}`,
    isGuess: !isUnit,
  };
}

import { closestWord } from '../../formats/closest-word.ts';
import { folderOf } from '../../formats/file-path.ts';
import type { Range } from '../../formats/spans.ts';
import { networkdFolder } from '../../machine/languages/choose.ts';
import { inEffect, parseIni, type Setting, valueRange } from '../../machine/languages/ini.ts';
import type { TextFix } from '../../machine/languages/language.ts';
import {
  ownSection,
  quadletOwner,
  quadletTypeOf,
  shareGenerator,
} from '../../machine/languages/quadlet/generator.ts';
import { unquoted } from '../../machine/languages/quadlet/values.ts';
import { unitSection } from '../../machine/languages/systemd/sections.ts';
import { unitNames } from '../../machine/languages/systemd/values.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Finding, Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { quadletsOn } from './assembled.ts';
import { atKey, type EmbeddedFile, filesOn, isLiteral, isMentioned, type Line, lastLine } from './files.ts';

type AssembledQuadlet = ReturnType<typeof quadletsOn>[number];

/** Where in a value each key names another Quadlet. */
const referencePatterns = new Map([
  ['Network', /^[^:]+\.(?:network|container)(?=:|$)/g],
  ['Volume', /^[^:/.][^:]*\.(?:volume|artifact)(?=:)/g],
  ['Mount', /(?<=\b(?:source|src)=)[^,/\s][^,\s]*\.(?:volume|image|artifact)(?=[,\s"]|$)/g],
  ['Pod', /[^"\s]+\.pod(?="?$)/g],
  ['Image', /[^"\s]+\.(?:image|build)(?="?$)/g],
]);
const dependencyPattern = /\S+\.(?:container|pod|volume|network|kube|image|build|artifact)(?=\s|$)/g;

const podmanNetworks =
  /^(host|none|bridge|private|podman|default|pasta|slirp4netns|ns|container|podman-default-kube-network)$/;

export const missingQuadlet: Rule<MachineSubject> = {
  code: 'missing-quadlet',
  summary: 'A Quadlet names a network, volume, pod, image or container that nothing supplies.',
  fixes: 'Corrects a near miss, or adds the missing `.network`.',
  effect: 'unit-fails',
  check(subject) {
    const all = quadletsOn(subject);
    if (all.length === 0 || subject.isPartial || subject.mayHaveMore || mayGainQuadlets(subject)) return [];
    const users = [...new Set(all.map(({ quadlet }) => quadlet.user))];
    const peersOf = new Map(
      users.map((user) => [user, all.filter(({ quadlet }) => shareGenerator(quadlet.user, user))]),
    );
    return all.flatMap((one) => {
      const peers = peersOf.get(one.quadlet.user) ?? [];
      const section = ownSection(one.quadlet.type);
      const keys = new Set(one.lines.map(({ key }) => key));
      const active = [...keys].flatMap((key) =>
        [section, 'Unit'].flatMap((name) => inEffect(one.lines, name, key)),
      );
      return active.flatMap((line) => [
        ...missingFiles(line, peers),
        ...(line.key === 'Network' ? missingNetwork(subject, line, peers) : []),
        ...(line.key === 'Volume' ? bypassedVolume(line, peers) : []),
      ]);
    });
  },
};

/** A script that writes to the generator's folders, a folder that is linked in, or a name from a template. */
function mayGainQuadlets(subject: MachineSubject): boolean {
  const code = filesOn(subject).flatMap(({ text, language }) =>
    text && language?.syntax !== 'quadlet' ? text : [],
  );
  return (
    code.some((text) => /containers\/systemd|quadlet install/.test(text)) ||
    subject.machine.entries.some(
      ({ type, path }) =>
        quadletOwner(`${path}/`) && (hasPlaceholder(path) || (type === 'link' && !quadletTypeOf(path))),
    )
  );
}

function missingFiles(line: Line, peers: AssembledQuadlet[]): Finding[] {
  const isDependency = line.section === 'Unit' && unitSection.keys.get(line.key)?.type === unitNames;
  const pattern = isDependency
    ? dependencyPattern
    : line.section === 'Unit'
      ? undefined
      : referencePatterns.get(line.key);
  return [...(pattern ? line.value.matchAll(pattern) : [])].flatMap(({ 0: name, index }) => {
    const names = peers.map(({ quadlet }) => quadlet.name);
    if (names.includes(name) || name.includes('%')) return [];
    const range = valueRange(line, { from: index, to: index + name.length });
    const [stem, type] = [name.replace(/\.\w+$/, ''), quadletTypeOf(name)];
    const stems = names
      .filter((other) => quadletTypeOf(other) === type)
      .map((other) => other.replace(/\.\w+$/, ''));
    const meant = closestWord(stem, stems, 2);
    const message = `No Quadlet is called \`${name}\`, so Podman makes no service of this one.`;
    if (!meant) return line.file.report(range, message);
    return line.file.report(
      range,
      `${message} Did you mean \`${meant}.${type}\`?`,
      replace(range, `${meant}.${type}`, true),
    );
  });
}

/** A name with no `.network` is that of a network which Podman must have already. */
function missingNetwork(subject: MachineSubject, line: Line, peers: AssembledQuadlet[]): Finding[] {
  const [name = ''] = line.value.split(':');
  if (!/^[\w-]+$/.test(name) || podmanNetworks.test(name)) return [];
  const networks = peers.filter(({ type }) => type === 'network');
  const mayBeIt = (network: AssembledQuadlet): boolean => {
    const chosen = lastLine(network.lines, 'Network', 'NetworkName');
    if (!network.isComplete() || (chosen && (!isLiteral(chosen) || chosen.value.includes('%')))) return true;
    return (
      name === (chosen ? unquoted(chosen.value) : `systemd-${network.file.name.replace('.network', '')}`)
    );
  };
  const mayMakeIt = ({ text, path, language }: EmbeddedFile): boolean =>
    text === undefined
      ? !language
      : /network +create|compose/.test(text) || path.includes('containers/networks/');
  if (networks.some(mayBeIt) || filesOn(subject).some((file) => !isLink(file) && mayMakeIt(file))) return [];
  const range = valueRange(line, { from: 0, to: name.length });
  const file = `${name}.network`;
  if (!networks.some((network) => network.file.name === file)) {
    return line.file.report(
      range,
      `Nothing makes a Podman network called \`${name}\`, so the container can’t start. Add a Quadlet ${file}, and name that here.`,
    );
  }
  const message = `The network of ${file} isn’t called \`${name}\`, so the container can’t start. Name the Quadlet’s file.`;
  return line.file.report(range, message, replace(range, file));
}

/** Podman makes a volume of any name, so the container starts, but without what the Quadlet says of it. */
function bypassedVolume(line: Line, peers: AssembledQuadlet[]): Finding[] {
  const name = /^[\w-]+(?=:)/.exec(line.value)?.[0] ?? '';
  const volume = peers.find(({ file }) => file.name === `${name}.volume`);
  if (!volume?.isComplete() || lastLine(volume.lines, 'Volume', 'VolumeName')) return [];
  // Where the Quadlet says nothing of the volume, the other one is as good.
  if (!volume.lines.some(({ section, key }) => section === 'Volume' && key !== 'Label')) return [];
  const range = valueRange(line, { from: 0, to: name.length });
  const message = `The volume of ${name}.volume is called \`systemd-${name}\`, so the container gets another one. Name the Quadlet’s file.`;
  // On a machine that has run, the data is in that other volume.
  return line.file
    .report(range, message, replace(range, `${name}.volume`, true))
    .map((found) => ({ ...found, effect: 'no-effect' }));
}

function isLink({ part }: EmbeddedFile): boolean {
  return 'entry' in part && part.entry.type === 'link';
}

function replace(range: Range, insert: string, guess = false): TextFix {
  return { title: `Change it to ${insert}`, splices: [{ ...range, insert }], guess };
}

interface Conflict {
  types: string[];
  /** The line at fault. `get` gives the line that sets a key, in the Quadlet's own section unless one is named. */
  find(get: (key: string, section?: string) => Line | undefined): Line | false | undefined;
  reason: string;
}

const isNone = (line: Line | undefined, allowed: RegExp): Line | false | undefined =>
  line && isLiteral(line) && !allowed.test(unquoted(line.value)) && line;

/** With no registry in front, as in `nginx` or `library/nginx`. */
const hasShortName = (image: Line | undefined): boolean =>
  image !== undefined && isLiteral(image) && /^"?(?!localhost\/)[\w-]+(\/|(:[\w.-]+)?"?$)/.test(image.value);

const conflicts: Conflict[] = [
  {
    types: ['container'],
    find: (get) => get('AutoUpdate')?.value === 'registry' && hasShortName(get('Image')) && get('AutoUpdate'),
    reason: 'AutoUpdate=registry needs an Image= that names its registry, such as `docker.io/library/nginx`.',
  },
  {
    types: ['container'],
    find: (get) => get('Image') && get('Rootfs'),
    reason: 'A container has Image= or Rootfs=, not both.',
  },
  { types: ['container'], find: (get) => !get('User') && get('Group'), reason: 'Group= needs User=.' },
  {
    types: ['container'],
    find: (get) => get('ReloadCmd') && get('ReloadSignal'),
    reason: 'A container has ReloadCmd= or ReloadSignal=, not both.',
  },
  {
    types: ['container'],
    find: (get) => get('Pod') && get('PublishPort'),
    reason: 'A container in a pod can’t publish ports: the pod does.',
  },
  {
    types: ['container', 'kube'],
    find: (get) => isNone(get('Type', 'Service'), /^(notify|oneshot)$/),
    reason: 'The Type= of a Quadlet can only be `notify` or `oneshot`.',
  },
  {
    types: ['container', 'kube'],
    find: (get) => isNone(get('KillMode', 'Service'), /^(mixed|control-group)$/),
    reason: 'The KillMode= of a Quadlet can only be `mixed` or `control-group`.',
  },
  {
    types: ['network'],
    find: (get) => !get('Subnet') && (get('Gateway') ?? get('IPRange')),
    reason: 'Gateway= and IPRange= need a Subnet=.',
  },
  { types: ['volume'], find: (get) => !get('Device') && get('Type'), reason: 'Type= needs a Device=.' },
];

export const refusedQuadlet: Rule<MachineSubject> = {
  code: 'refused-quadlet',
  summary:
    'A Quadlet has settings that Podman refuses together, such as `Group=` without `User=`, `Type=simple`, or ports inside a pod.',
  effect: 'unit-fails',
  check: (subject) =>
    quadletsOn(subject).flatMap((one) => {
      const own = ownSection(one.quadlet.type);
      const get = (key: string, section = own): Line | undefined => lastLine(one.lines, section, key);
      return conflicts.flatMap(({ types, find, reason }) => {
        const line = types.includes(one.type) && find(get);
        if (!line || !one.isComplete() || one.parts.some((part) => part.loses(own))) return [];
        return atKey(line, `${reason} ${one.language.refusal.outcome}`);
      });
    }),
};

export const quadletFolder: Rule<MachineSubject> = {
  code: 'quadlet-folder',
  summary:
    'A Quadlet is in a folder that Podman doesn’t read, such as `/etc/container/systemd` or `/etc/systemd/system`.',
  fixes: 'Moves it to `/etc/containers/systemd`, or to the user’s own folder.',
  effect: 'no-effect',
  check: (subject) =>
    filesOn(subject).flatMap((file) => {
      const { path, name, part, text = '' } = file;
      const type = quadletTypeOf(name);
      if (!type || !('entry' in part) || quadletOwner(path) || hasPlaceholder(path)) return [];
      const { headers, settings } = parseIni(text, 'quadlet');
      // networkd's files have a [Network] section too.
      const isPodmans = ({ section, key }: Setting): boolean =>
        section === 'Network' && /^(Subnet|NetworkName|Driver|Internal)$/.test(key);
      if (!headers.some((header) => header.name === ownSection(type))) return [];
      if (
        type === 'network' &&
        (networkdFolder.test(path) || headers.length > 1) &&
        !settings.some(isPodmans)
      )
        return [];
      // Elsewhere it may be a template, or be copied or linked into place.
      const folder = folderOf(path).slice(0, -1);
      const isCopied =
        !/\/systemd\/(system|user|network)$/.test(folder) && isMentioned(subject, folder, file);
      if (!/systemd|container|quadlet|podman/i.test(folder) || isCopied || isMentioned(subject, path, file))
        return [];
      const home = /^(\/var)?\/home\/[^/]+/.exec(path)?.[0];
      const right = home ? `${home}/.config/containers/systemd` : '/etc/containers/systemd';
      const site = subject.siteOf({ of: 'path', entry: part.entry });
      const message = `Podman reads Quadlets from ${right}, not from ${folder}, so ${name} gives no service.`;
      return [{ ...site.place, message, fix: setAt(site, `Move it to ${right}`, `${right}/${name}`) }];
    }),
};

import { cleanPath } from '../../formats/unix-path.ts';
import { variantNamed } from '../../schemas/ignition/butane/variants.ts';
import type { MachineEntry, MachinePart } from '../../schemas/machine.ts';
import { platformFacts, platformOf } from '../../schemas/runs-on.ts';
import { handsOverKeys, runsOffAws } from '../machine/origin.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Site } from '../site.ts';
import { contentsOf, itemsOf, type Layers, merged, type Spot } from './spot.ts';
import { type IgnitionSubject, isLoneImport, itemsAt, mayHaveMore } from './subject.ts';
import { textSite } from './text-site.ts';

export function machineSubject(subject: IgnitionSubject): MachineSubject {
  const { resource, configs, users, machine, isSketch, isPartial } = subject;
  const { template, platform, cloud, terraform } = resource.values;
  const { root } = configs[0] ?? {};
  const kernelArguments = itemsAt(configs, 'kernel_arguments', 'should_exist');
  const chosen = platformOf(resource.values.runsOn);
  const runsOn =
    cloud ??
    (chosen && (platformFacts[chosen].cloud ?? 'bare-metal')) ??
    platform ??
    (terraform?.instance && 'ec2');
  const siteOf = (part: MachinePart): Site =>
    spotOf(subject, part)?.site ?? { place: { path: fieldOf(part) ?? root?.place.path } };
  return {
    machine,
    siteOf,
    textSiteOf: (part, text) => textSite(subject, spotOf(subject, part), () => siteOf(part), text),
    isPartial,
    mayHaveMore: mayHaveMore(subject, template?.enabled ? namesOf(subject) : []),
    switchOf({ name }) {
      const layers = subject.units.get(name);
      return layers && merged(layers, resource.target === 'ct-0.2' ? 'enable' : 'enabled').site;
    },
    hasOtherLogin:
      isSketch ||
      // Users are the parent config's business, where a file on its own has none at all.
      (users.size === 0 && isLoneImport(resource, configs)) ||
      (runsOn !== undefined && runsOn !== 'bare-metal') ||
      handsOverKeys(resource) ||
      kernelArguments.some(({ text }) => text?.includes('autologin')),
    isRendered: template?.enabled,
    // A MachineConfig goes to a cluster, and is no cloud's user data.
    isPlatformKnown:
      typeof runsOn === 'string' ||
      runsOffAws(resource) ||
      variantNamed(root?.at('variant').text)?.wrapper !== undefined,
  };
}

function namesOf({ entries, units, users }: IgnitionSubject): Spot[] {
  const named = [...units.values(), ...users.values()].map(([item]) => item.at('name'));
  return [...named, ...[...entries.values()].map(([entry]) => entry.at('path'))];
}

/** Each mode that is written, once: a tree's stands for all its files, and an overridden one is still a slip. */
export function modesSubject(subject: IgnitionSubject): MachineSubject {
  const { configs, machine } = subject;
  const modes = [
    ['files', 'mode', 'file'],
    ['directories', 'mode', 'directory'],
    ['trees', 'file_mode', 'file'],
    ['trees', 'dir_mode', 'directory'],
  ] as const;
  const spots = new Map<MachineEntry, Spot>();
  for (const [list, key, type] of modes) {
    for (const item of itemsAt(configs, 'storage', list)) {
      const path = item.at('path').text ?? '/';
      const what = list === 'trees' ? `each ${type === 'file' ? 'file' : 'folder'} in ${path}` : path;
      const { text = '', integer: mode } = item.at(key);
      // 0620 is 400 too, but not by a slip.
      if (!/^0o?[0-7]{3}$/.test(text)) spots.set({ type, path: what, mode }, item.at(key));
    }
  }
  return {
    ...machineSubject(subject),
    machine: { ...machine, entries: [...spots.keys()] },
    siteOf: (part): Site => ('entry' in part && spots.get(part.entry)?.site) || { place: {} },
  };
}

/** Unset for what no entry spells out, such as a tree's file or a generated unit. */
function spotOf({ configs, entries, units, users }: IgnitionSubject, part: MachinePart): Spot | undefined {
  if ('entry' in part) {
    const layers = entries.get(cleanPath(part.entry.path));
    if (!layers || part.of === 'entry' || part.of === 'path') return layers && merged(layers, 'path');
    if (part.of === 'mode') return merged(layers, 'mode');
    return layers.map(contentsOf).findLast(Boolean) ?? merged(layers, 'append');
  }
  if ('unit' in part) {
    const layers = units.get(part.unit.name);
    if (!layers || part.of === 'unit' || part.of === 'name') return layers && merged(layers, 'name');
    if (part.of !== 'dropin-contents') return unitText(layers);
    const name = part.unit.dropins[part.index]?.name;
    const dropin = itemsOf(layers, 'dropins').findLast((item) => item.at('name').text === name);
    return dropin && unitText([dropin]);
  }
  if ('user' in part) {
    const layers = users.get(part.user.name);
    if (!layers || part.of === 'password') return layers && merged(layers, 'password_hash');
    const key = part.user.sshKeys[part.index];
    const typed = itemsOf(layers, 'ssh_authorized_keys').find(({ text }) => text === key);
    return typed ?? merged(layers, 'ssh_authorized_keys_local');
  }
  if (part.of === 'user-data') return configs[0]?.root;
  const [first] = users.values();
  return first ? merged(first, 'ssh_authorized_keys') : configs[0]?.root.at('passwd', 'users');
}

function unitText(layers: Layers): Spot {
  const local = merged(layers, 'contents_local');
  // The text is in another file, and a fix must not be added to that file's name.
  return local.isSet ? (local.parent as Spot) : merged(layers, 'contents');
}

function fieldOf(part: MachinePart): MachineEntry['field'] {
  if ('entry' in part) return part.entry.field;
  return 'unit' in part ? part.unit.field : undefined;
}

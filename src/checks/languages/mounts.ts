import { closestWord } from '../../formats/closest-word.ts';
import { folderOf } from '../../formats/file-path.ts';
import { rememberLarge } from '../../formats/remember.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { imageOf } from '../../machine/images/images.ts';
import { valueRange } from '../../machine/languages/ini.ts';
import { escapePath } from '../../machine/languages/systemd/names.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { Tree } from '../../machine/rehearsal/tree.ts';
import type { DiskArea } from '../../schemas/machine.ts';
import type { MachineSubject } from '../machine/subject.ts';
import { supplyOf } from '../machine/supply.ts';
import type { Finding, Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { type Assembled, unitsOn } from './assembled.ts';
import { isLiteral, isMentioned, type Line, lastLine } from './files.ts';

const pathKeys = new Map<string, [section: string, key: string]>([
  ['mount', ['Mount', 'Where']],
  ['automount', ['Automount', 'Where']],
  ['swap', ['Swap', 'What']],
]);

/** The line with the path that a unit is for, where that is a plain path. */
function pathLine({ type, lines, parts }: Assembled): Line | undefined {
  const place = pathKeys.get(type);
  const line = place && lastLine(lines, ...place);
  return line && /^\/[^%#"]*$/.test(line.value) && parts.every(({ isKnown }) => isKnown) ? line : undefined;
}

export const mountName: Rule<MachineSubject> = {
  code: 'mount-name',
  summary: 'A mount, automount or swap unit isn’t named after its path, so systemd refuses it.',
  fixes: 'Renames the unit.',
  effect: 'unit-fails',
  check: (subject) =>
    unitsOn(subject).flatMap((unit) => {
      const { file, type, parts } = unit;
      const line = pathLine(unit);
      const mayBeSample = hasPlaceholder(file.name) || (subject.isRendered && subject.mayHaveMore);
      const name = line && `${escapePath(line.value)}.${type}`;
      if (!line || name === file.name || mayBeSample) return [];
      const title = `Rename it to ${name}`;
      const renamed =
        'entry' in file.part
          ? setAt(subject.siteOf({ of: 'path', entry: file.part.entry }), title, folderOf(file.path) + name)
          : file.unit && setAt(subject.siteOf({ of: 'name', unit: file.unit }), title, name);
      // Whatever names the unit would be left behind.
      const isNamed = isMentioned(subject, file.name, file) || parts.some((part) => part.unit !== file.unit);
      const fix = renamed && isNamed ? { ...renamed, guess: true as const } : renamed;
      const message = `A unit for ${line.value} must be called \`${name}\`, so systemd refuses ${file.name}.`;
      return line.file.report(line, message).map((found) => ({ ...found, fix }));
    }),
};

export const mountThroughLink: Rule<MachineSubject> = {
  code: 'mount-through-link',
  summary:
    'A mount unit’s path leads through a link of the image, as `/mnt` and `/srv` do on Fedora CoreOS, so the mount fails.',
  fixes: 'Gives the real path. The unit then needs the name of that.',
  effect: 'unit-fails',
  check: (subject) =>
    unitsOn(subject).flatMap((unit) => {
      const line = unit.type === 'swap' ? undefined : pathLine(unit);
      const image = imageOf(subject.machine.os);
      const real = line && new Tree(image).resolve(line.value, true);
      if (!line || !real || real === cleanPath(line.value)) return [];
      const range = valueRange(line);
      const message = `On ${image.name} this leads through a link to ${real}, and systemd mounts only on a real path, so ${unit.file.name} fails.`;
      return line.file.report(range, message, {
        title: `Change it to ${real}`,
        splices: [{ ...range, insert: real }],
      });
    }),
};

const formatsDisks = rememberLarge((script: string) => /mkfs|e2label|tune2fs|xfs_admin/.test(script));

export const mountDevice: Rule<MachineSubject> = {
  code: 'mount-device',
  summary:
    'A mount unit just misses the label of a filesystem that the config makes, or has another `Type=` than its format.',
  fixes: 'Offers the label or the format.',
  effect: 'unit-fails',
  check(subject) {
    const devices = formattedDevices(subject);
    if (devices.size === 0 || subject.isPartial) return [];
    return unitsOn(subject).flatMap(({ file, type, lines }) => {
      const what = type === 'mount' && lastLine(lines, 'Mount', 'What');
      if (!what || !isLiteral(what) || supplyOf(subject).scripts.some(formatsDisks)) return [];
      const offer = (line: Line, message: string, insert: string): Finding[] =>
        line.file.report(valueRange(line), message, {
          title: `Change it to ${insert}`,
          splices: [{ ...valueRange(line), insert }],
          guess: true,
        });
      const name = what.value.replace(
        /^(PART)?LABEL=/,
        (tag) => `/dev/disk/by-${tag.slice(0, -1).toLowerCase()}/`,
      );
      const { format } = devices.get(name) ?? {};
      if (!format) {
        const meant = labelMeantBy(name, devices, (text) => isMentioned(subject, text, what.file));
        return meant
          ? offer(what, `Nothing here makes ${name}, so ${file.name} fails. Did you mean ${meant}?`, meant)
          : [];
      }
      const given = lastLine(lines, 'Mount', 'Type');
      const differs =
        given?.value !== format &&
        [given?.value, format].every((one) => /^(ext4|xfs|btrfs|vfat)$/.test(one ?? ''));
      return given && differs
        ? offer(given, `${name} is formatted as ${format}, so ${file.name} fails.`, format)
        : [];
    });
  },
};

/** What the config formats, under each name that it then has. */
function formattedDevices({ machine }: MachineSubject): Map<string, DiskArea> {
  const devices = new Map<string, DiskArea>();
  for (const { device, areas } of machine.disks ?? []) {
    for (const area of areas.filter(({ field, format }) => field && format)) {
      const { label, filesystemLabel, number } = area;
      if (label) devices.set(`/dev/disk/by-partlabel/${label}`, area);
      if (filesystemLabel) devices.set(`/dev/disk/by-label/${filesystemLabel}`, area);
      if (device && !number && !label && areas.length === 1) devices.set(device, area);
    }
  }
  return devices;
}

/** A machine may have labels that no config tells of, so only a filesystem that nothing else uses counts as meant. */
function labelMeantBy(
  name: string,
  devices: Map<string, DiskArea>,
  isNamedElsewhere: (text: string) => boolean,
): string | undefined {
  const labelOf = (device: string): string =>
    /^\/dev\/disk\/by-(?:part)?label\/([\w.-]+)$/.exec(device)?.[1] ?? '';
  const wanted = labelOf(name).toLowerCase();
  const isUsed = (device: string): boolean =>
    isNamedElsewhere(device) || (labelOf(device) !== '' && isNamedElsewhere(`LABEL=${labelOf(device)}`));
  const used = new Set([...devices].flatMap(([device, area]) => (isUsed(device) ? area : [])));
  const spare = [...devices].flatMap(([device, area]) => (labelOf(device) && !used.has(area) ? device : []));
  // Labels that differ in a number are different disks.
  const isNear = (label: string): boolean =>
    label === wanted ||
    (label.replace(/\D/g, '') === wanted.replace(/\D/g, '') && closestWord(wanted, [label], 1) !== undefined);
  return wanted ? spare.find((device) => isNear(labelOf(device).toLowerCase())) : undefined;
}

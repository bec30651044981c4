import { folderOf } from '../../formats/file-path.ts';
import { cleanPath } from '../../formats/unix-path.ts';
import { imageOf } from '../../machine/images/images.ts';
import { valueRange } from '../../machine/languages/ini.ts';
import { escapePath } from '../../machine/languages/systemd/names.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { Tree } from '../../machine/rehearsal/tree.ts';
import type { MachineSubject } from '../machine/subject.ts';
import type { Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { type Assembled, unitsOn } from './assembled.ts';
import { isMentioned, type Line, lastLine } from './files.ts';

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

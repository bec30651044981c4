import { cleanPath } from '../../formats/unix-path.ts';
import { escapePath } from '../../machine/languages/systemd/names.ts';
import { hasPlaceholder } from '../../machine/placeholder.ts';
import { textsOf } from '../machine/subject.ts';
import type { Rule } from '../rule.ts';
import { setAt } from '../site.ts';
import { layersBy, merged } from './spot.ts';
import { type IgnitionSubject, itemsAt, mayHaveMore } from './subject.ts';

/** The system mounts the first ones itself, and /tmp is where a filesystem is mounted only to be filled. */
const needsNoUnit = /^\/(|boot(\/.*)?|oem|usr\/share\/oem|(tmp|run)\/.*)$/;

export const neverMounted: Rule<IgnitionSubject> = {
  code: 'never-mounted',
  effect: 'no-effect',
  summary:
    'A filesystem has a `path`, but no unit mounts it. Ignition mounts it only while it writes, so the running system uses the root filesystem there.',
  fixes: 'Sets `with_mount_unit`.',
  check(subject) {
    const { configs, dialect, machine, units } = subject;
    const filesystems = layersBy(
      itemsAt(configs, 'storage', 'filesystems'),
      (item) => item.at('device').text ?? '',
    );
    const names = [...units.values()].map(([unit]) => unit.at('name'));
    if (dialect !== 'butane' || filesystems.size === 0 || mayHaveMore(subject, names)) return [];
    const texts = [...machine.units.flatMap(textsOf), ...machine.entries].map(({ text = '' }) => text);
    const unitFiles = [...machine.units.map(({ name }) => name), ...machine.entries.map(({ path }) => path)];
    const mayMountAny = machine.entries.some(({ path, text }) => text === undefined && path === '/etc/fstab');
    const kernelArguments = itemsAt(configs, 'kernel_arguments', 'should_exist').map(({ text = '' }) => text);

    return [...filesystems].flatMap(([device, layers]) => {
      const [spot, format, label] = [
        merged(layers, 'path'),
        merged(layers, 'format').text,
        merged(layers, 'label').text,
      ];
      const path = cleanPath(spot.text ?? '/');
      if (!format || ['swap', 'none'].includes(format) || needsNoUnit.test(path) || mayMountAny) return [];
      const isRefused = machine.faults?.some(
        ({ step, origin }) => step === 'mounts' && origin?.path[2] === spot.path[2],
      );
      if (spot.isGuess || hasPlaceholder(path) || isRefused) return [];
      const mentions = [device, `Where=${path}`, ...(label ? [`LABEL=${label}`, `by-label/${label}`] : [])];
      const mounts = (text: string): boolean =>
        mentions.some((mention) => text.includes(mention)) ||
        text
          .split('\n')
          .some((line) => /mount|^(UUID|PART|\/dev)/.test(line) && line.split(/[\s:]+/).includes(path));
      const hasUnit = unitFiles.some((name) => name.endsWith(`${escapePath(path)}.mount`));
      if (hasUnit || [...texts, ...kernelArguments].some(mounts)) return [];
      const message = `Ignition mounts ${path} only while it writes files, and no unit mounts it again. What goes there lands on the root filesystem. Set \`with_mount_unit: true\`.`;
      // The first spec of Fedora CoreOS lacks the key.
      const { root } = spot.config;
      const isTooOld = root.at('variant').text === 'fcos' && root.at('version').text === '1.0.0';
      const site = spot.parent?.at('with_mount_unit').site;
      return [
        {
          ...spot.place,
          message,
          fix: site && !isTooOld ? setAt(site, 'Mount it at each boot', true) : undefined,
        },
      ];
    });
  },
};

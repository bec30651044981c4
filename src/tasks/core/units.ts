import { settingsIn } from '../../machine/languages/choose.ts';
import { quadletOwner } from '../../machine/languages/quadlet/generator.ts';
import { Unwritable } from './config.ts';
import { File, filesMatching } from './file.ts';
import { keySlot } from './keys.ts';
import { pairsSetting, type Setting, toggleSetting, wordsSetting } from './settings.ts';
import { checked, firstOf, followedBy, replaceIn, type Slot, single, within } from './slot.ts';

export const unitFolder = '/etc/systemd/system/';
export const afterNetwork = 'Wants=network-online.target\nAfter=network-online.target\n';
export const atBoot = '[Install]\nWantedBy=multi-user.target\n';

export const restartPolicies = { always: 'Always', 'on-failure': 'After a failure', no: 'Never' };

const unitsAndQuadlets =
  /\/(systemd\/(system|user)|containers\/systemd)\/.+\.(service|timer|socket|path|target|container|pod|conf)$/;
const references =
  /^(After|Before|Wants|Requires|Requisite|BindsTo|PartOf|Upholds|Conflicts|OnFailure|WantedBy|RequiredBy|Unit|Network|Volume|Pod)$/;

/** The name of a unit or a Quadlet. Those that refer to it follow a change, and `also` does the rest. */
export function unitName(file: File, also?: (next: string, old: string) => void): Slot {
  const rename = (next = ''): void => {
    const [old, suffix] = [file.stem, file.name.slice(file.stem.length)];
    const suffixes = suffix === '.container' ? [suffix, '.service'] : [suffix];
    file.renameTo(next);
    // Podman names a system container's service after its file, and that service can have drop-ins too.
    if (suffix === '.container' && !quadletOwner(file.path)?.user && !/^ServiceName=/m.test(file.text))
      new File(file.config, `${unitFolder}${old}.service`).moveTo(`${unitFolder}${next}.service`);
    // A timer starts the service of its own name.
    const timer = new File(file.config, `${unitFolder}${old}.timer`);
    if (suffixes.includes('.service') && !quadletOwner(file.path)?.user && timer.row)
      unitName(timer).write([next]);
    also?.(next, old);
    for (const other of filesMatching(file.config, unitsAndQuadlets).filter(
      ({ text, hasLanguage }) => hasLanguage && text.includes(old),
    )) {
      for (const { section, key } of settingsIn(other.language, other.text).settings.filter(({ key }) =>
        references.test(key),
      )) {
        const slot = keySlot(other, section, key);
        const renamed = (text: string): string =>
          suffixes.some((end) => `${text}:`.startsWith(`${old}${end}:`))
            ? next + text.slice(old.length)
            : text;
        slot.write(slot.read().map(renamed));
      }
    }
  };
  return checked(
    single(() => file.stem, rename),
    /^[a-zA-Z\d][\w.-]{0,199}@?$/,
    'Start with a letter or a digit, and use those, `_`, `.` and `-`.',
  );
}

export function environmentSetting(slot: Slot, common = true): Setting {
  const name = {
    label: 'Variable',
    example: 'TZ',
    pattern: /^[A-Za-z_][\w.-]*$/,
    advice: 'Start with a letter, and use letters, digits and `_`.',
  };
  return pairsSetting(slot, name, { label: 'Environment', common });
}

export function environmentOf(file: File, section = 'Service'): Slot {
  return keySlot(file, section, 'Environment', { oneOnEachLine: true });
}

/** After= alone starts nothing, so a unit that is added is wanted too. */
export function orderOf(file: File): Slot {
  const key = (name: string): Slot => keySlot(file, 'Unit', name, { oneOnEachLine: true });
  const isBasic = (name: string): boolean => name === 'network-online.target' || name === 'docker.service';
  const after = within(
    key('After'),
    (name) => (isBasic(name) ? undefined : name),
    (name) => name,
  );
  return followedBy(after, (next, old) => {
    const [gone, fresh] = [
      old.filter((name) => !next.includes(name)),
      next.filter((name) => !old.includes(name)),
    ];
    for (const slot of [key('Requires'), key('Wants')]) {
      if (gone.length === 1 && fresh.length === 1) replaceIn(slot, gone[0] ?? '', fresh[0] ?? '');
      slot.write(slot.read().filter((name) => !gone.includes(name)));
    }
    const pulledIn = [...key('Requires').read(), ...key('Wants').read()];
    key('Wants').write([...key('Wants').read(), ...fresh.filter((name) => !pulledIn.includes(name))]);
  });
}

export function orderSetting(file: File): Setting {
  return wordsSetting(orderOf(file), {
    label: 'Starts after',
    example: 'db.service',
    help: 'Units to start first. A container’s is its name and `.service`.',
  });
}

export function isEnabled({ config, name }: File): boolean {
  return config.format.isEnabled(config, name);
}

/** Enabling does nothing for a unit with no [Install] section, so it gets one. */
export function setEnabled(file: File, isOn: boolean, target = 'multi-user.target'): void {
  const wantedBy = keySlot(file, 'Install', 'WantedBy');
  if (isOn && !firstOf(wantedBy) && !firstOf(keySlot(file, 'Install', 'RequiredBy')))
    wantedBy.write([target]);
  file.config.format.setEnabled(file.config, file.name, isOn);
  if (!isOn && isEnabled(file))
    throw new Unwritable('A command enables it along with other things. Edit that.');
}

export function enabledSetting(file: File, common = false): Setting {
  return toggleSetting(isEnabled(file), (isOn) => setEnabled(file, isOn), {
    label: 'Starts at boot',
    common,
  });
}

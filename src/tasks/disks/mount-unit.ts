import { escapePath } from '../../machine/languages/systemd/names.ts';
import type { File } from '../core/file.ts';
import { keySlot } from '../core/keys.ts';
import { nameSetting, textSetting } from '../core/settings.ts';
import { checked, firstOf, followedBy, type Slot } from '../core/slot.ts';
import type { Entry } from '../core/task.ts';
import { enabledSetting, unitFolder } from '../core/units.ts';

export const asMountPoint = (slot: Slot): Slot =>
  checked(slot, /^(\/(?!\.\.?(\/|$))[^/\n]+)+$/, 'Enter a full path, such as `/var/mnt/data`.');

/** systemd refuses a mount or swap unit that isn't named after its path. */
export function mountUnit(file: File): Entry {
  const isSwap = file.name.endsWith('.swap');
  const key = (name: string): Slot => keySlot(file, isSwap ? 'Swap' : 'Mount', name);
  const place = followedBy(key(isSwap ? 'What' : 'Where'), ([path = '']) =>
    file.moveTo(`${unitFolder}${escapePath(path)}.${isSwap ? 'swap' : 'mount'}`),
  );
  return {
    title: firstOf(place) ?? file.name,
    facts: isSwap ? ['swap'] : [firstOf(key('Type')), `from ${firstOf(key('What'))}`],
    parts: [file.row, file.config.unit(file.name)],
    settings: () => ({
      device: !isSwap && textSetting(key('What'), { label: 'Device or share', required: true }),
      path: nameSetting(asMountPoint(place), { label: isSwap ? 'Device or file' : 'Mount point' }),
      format:
        !isSwap &&
        textSetting(key('Type'), {
          label: 'Format',
          suggestions: ['ext4', 'xfs', 'btrfs', 'nfs', 'cifs'],
          common: true,
        }),
      options: textSetting(key('Options'), { label: 'Options', example: 'noatime', common: true }),
      enabled: enabledSetting(file, true),
    }),
  };
}

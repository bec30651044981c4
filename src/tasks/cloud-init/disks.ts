import { freeName } from '../../formats/free-name.ts';
import type { Path } from '../../formats/path.ts';
import type { Config } from '../core/config.ts';
import { choiceSetting, nameSetting, textSetting } from '../core/settings.ts';
import { checked, followedBy, valueSlot } from '../core/slot.ts';
import type { Entry, Task } from '../core/task.ts';
import { asDevice, disks } from '../disks/disks.ts';

const [mounts, filesystems] = [['mounts'], ['fs_setup']];

export const cloudInitDisks: Task = {
  ...disks,
  keywords: 'data drive storage filesystem format mount fstab xfs ext4 nfs',
  entries: (config) => config.rows(mounts).map((row) => mount(config, row)),
  starters: (config) => [
    {
      label: 'Data disk',
      add() {
        const label = freeName('data', (other) => config.rowWith(filesystems, 'label', other) !== undefined);
        const spare = [...'bcdefgh'].map((letter) => `/dev/sd${letter}`);
        const device = spare.find((other) => !config.rowWith(filesystems, 'device', other));
        config.add(filesystems, { device, filesystem: 'ext4', label });
        config.add(mounts, { device: `LABEL=${label}`, path: `/srv/${label}` });
      },
    },
  ],
};

/** A line of fstab, with the filesystem that is made for it. */
function mount(config: Config, row: Path): Entry {
  const source = valueSlot(config, [...row, 'device']);
  const [written = ''] = source.read();
  const label = /^LABEL=(.*)/.exec(written)?.[1];
  const made = config.rowWith(filesystems, label ? 'label' : 'device', label ?? written);
  const disk = made && valueSlot(config, [...made, 'device']);
  const format = made && valueSlot(config, [...made, 'filesystem']);
  const type = [...row, 'type'];
  return {
    title: config.text([...row, 'path']) || written,
    facts: [format?.read()[0] ?? config.text(type), `on ${disk?.read()[0] ?? written}`],
    parts: [row, made],
    settings: () => ({
      device: disk
        ? nameSetting(asDevice(followedBy(disk, (texts) => label || source.write(texts))), {
            label: 'Disk',
            help: 'It is erased, unless it has a filesystem of this format and label already.',
          })
        : nameSetting(source, { label: 'Device' }),
      path: nameSetting(
        checked(valueSlot(config, [...row, 'path']), /^(\/\S*|none)$/, 'Enter an absolute path.'),
        {
          label: 'Mount point',
        },
      ),
      format:
        format &&
        choiceSetting(
          followedBy(format, ([next], [old]) => config.text(type) === old && config.set(type, next)),
          { ext4: 'ext4', xfs: 'XFS', btrfs: 'Btrfs' },
          { label: 'Format', required: true },
        ),
      options: textSetting(valueSlot(config, [...row, 'options']), {
        label: 'Mount options',
        default: 'defaults,nofail',
      }),
    }),
  };
}

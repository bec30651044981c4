import { wordList } from '../../../formats/word-list.ts';
import { anyText, key, rare, section } from '../language.ts';
import { processKeys } from './process-keys.ts';
import { boolean, mode, path, text, timeSpan } from './values.ts';

const where = key(path, 'The mount point. The unit must be named after it: var-data.mount for /var/data.');

export const mountSection = section(
  {
    What: key(text, 'The device or share to mount, such as /dev/disk/by-label/data.'),
    Where: where,
    Type: key(
      { ...text, options: wordList('xfs ext4 btrfs vfat nfs cifs tmpfs none') },
      'The filesystem. Detected, if unset.',
    ),
    Options: key(text, 'Mount options, with commas between them.'),
    TimeoutSec: key(timeSpan, 'How long mounting may take.'),
    ...processKeys,
    ...rare(mode, 'DirectoryMode'),
    ...rare(boolean, 'SloppyOptions LazyUnmount ForceUnmount ReadWriteOnly'),
  },
  {
    help: 'What is mounted, and where.',
    manual: 'systemd.mount(5)',
    needs: [['What']],
    mistakenKeys: { Device: 'What', Path: 'Where' },
  },
);

export const automountSection = section(
  {
    Where: where,
    TimeoutIdleSec: key(timeSpan, 'Unmounts after this long without use.'),
    ...rare(mode, 'DirectoryMode'),
    ...rare(text, 'ExtraOptions'),
  },
  { help: 'Starts the mount unit of the same name at first use.', manual: 'systemd.automount(5)' },
);

export const swapSection = section(
  {
    What: key(
      text,
      'The device or file. The unit must be named after it: var-swapfile.swap for /var/swapfile.',
    ),
    Priority: key(anyText, 'Swap with a higher number is used first.'),
    Options: key(text, 'Options for swapon, with commas between them.'),
    ...processKeys,
    ...rare(timeSpan, 'TimeoutSec'),
  },
  { help: 'A device or file to swap to.', manual: 'systemd.swap(5)' },
);

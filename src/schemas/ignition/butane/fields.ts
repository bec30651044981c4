import { group, select, variant } from '../../builders.ts';
import { bootDevice, grub, kernelArguments } from './boot.ts';
import { disks, filesystems, raid } from './disks.ts';
import { fileFields } from './files.ts';
import { ignition } from './ignition.ts';
import { luks } from './luks.ts';
import { metadata, openshift } from './openshift.ts';
import { passwd } from './passwd.ts';
import { specScope, specs } from './specs.ts';
import { systemd } from './systemd.ts';
import { variantIds, variants } from './variants.ts';

/** By hand, since `localeCompare` loads collation tables that take longer than a whole transpiling. */
function newestFirst(a: string, b: string): number {
  const rank = (version: string): number =>
    version.split('.').reduce((sum, part) => sum * 1000 + Number.parseInt(part, 10), 0);
  return rank(b) - rank(a);
}

const versions = [...new Set(specs.map(({ version }) => version))].sort(newestFirst);

const section = 'Disks and filesystems';

const storage = group(
  {
    ...fileFields,
    disks: variant(disks, { section }),
    raid: variant(raid, { section }),
    luks: variant(luks, { section }),
    filesystems: variant(filesystems, { section }),
  },
  { label: 'Storage', common: true },
);

/** A Butane config, key for key. It drives the decoder and the shape of the Ignition output. */
export const butaneFields = group(
  {
    variant: select(variantIds, {
      label: 'Operating system',
      optionLabels: Object.fromEntries(variantIds.map((id) => [id, variants[id].label])),
      decidesFields: true,
      required: true,
      common: true,
    }),
    version: select(versions, {
      label: 'Butane spec',
      help: 'A later spec has more settings, and needs a later OS.',
      decidesFields: true,
      required: true,
      common: true,
    }),
    metadata,
    passwd,
    storage,
    systemd,
    openshift,
    kernel_arguments: kernelArguments,
    boot_device: bootDevice,
    grub,
    ignition,
  },
  { label: 'Butane config', scope: (values, outer) => specScope(values.variant, values.version, outer) },
);

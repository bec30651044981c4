import { optionsIn, type SelectField } from '../../../../schemas/field.ts';
import { layout as layoutSchema } from '../../../../schemas/ignition/butane/boot.ts';
import type { ButaneConfig } from '../../../../schemas/ignition/butane/config.ts';
import { type Spec, specName } from '../../../../schemas/ignition/butane/specs.ts';
import type { Report } from '../../report.ts';
import { namedDisks } from '../sugar/boot-device.ts';

type BootDevice = NonNullable<ButaneConfig['boot_device']>;

export function checkBootDevice({ layout, luks = {}, mirror }: BootDevice, spec: Spec, report: Report): void {
  const mirrored = mirror?.devices?.length ?? 0;
  const isMainframe = layout?.startsWith('s390x');
  const layouts = optionsIn(layoutSchema as SelectField, { target: specName(spec) });
  const named = namedDisks.get(layout ?? '');

  if (layout === undefined && mirrored > 0) {
    const message =
      'A mirror needs a `layout`, such as x86_64, since each architecture has its own boot partitions.';
    report.at('mirror')[spec.level >= 7 ? 'error' : 'warn']('mirror-layout', message);
  } else if (layout !== undefined && !layouts.includes(layout)) {
    report
      .at('layout')
      .error('invalid-option', `"${layout}" isn't a layout in this spec. Choose ${layouts.join(', ')}.`);
  } else if (named && !named.pattern.test(luks.device ?? '')) {
    report
      .at('luks', 'device')
      .error(
        'boot-disk',
        `The ${layout} layout needs \`luks.device\`, a whole disk such as ${named.example}.`,
      );
  } else if (isMainframe && mirrored > 0) {
    report.at('layout').error('mirror-layout', "The boot disk can't be mirrored on s390x.");
  }
  if (mirrored === 1)
    report.at('mirror', 'devices').error('mirror-devices', 'A mirror needs two or more disks.');

  const usesClevis = luks.tpm2 || Boolean(luks.tang?.length);
  if (luks.cex?.enabled) {
    if (!isMainframe) report.at('luks', 'cex').error('cex-layout', 'CEX needs one of the s390x layouts.');
    if (usesClevis)
      report.at('luks', 'cex').error('luks-conflict', "CEX can't be combined with `tang` or `tpm2`.");
  } else if (spec.level >= 7 && luks.device && !usesClevis) {
    report.at('luks').error('luks-method', 'Say how to unlock the disk: set `tang`, `tpm2` or `cex`.');
  }
}

import type { ButaneConfig } from '../../../../schemas/ignition/butane/config.ts';
import { kernelTypes, noRole, roleLabel } from '../../../../schemas/ignition/butane/openshift.ts';
import type { Report } from '../../report.ts';
import type { Traced } from '../traced.ts';

const cexKey = 'rd.luks.key=/etc/luks/cex.key';

export function checkMachineConfig(source: Traced, report: Report): void {
  if (!source.textAt('metadata', 'name')) {
    report
      .at('metadata', 'name')
      .error('required', 'A MachineConfig needs `metadata.name`, such as 99-worker-custom.');
  }
  if (!source.textAt('metadata', 'labels', roleLabel))
    report.at('metadata', 'labels').error('no-role', noRole);
  const kernel = source.textAt('openshift', 'kernel_type');
  if (kernel && !kernelTypes.includes(kernel)) {
    const message = `"${kernel}" isn't a kernel type that Butane knows. Choose ${kernelTypes.join(' or ')}.`;
    report.at('openshift', 'kernel_type').error('invalid-option', message);
  }
}

export function checkCexKey(source: Traced, report: Report): void {
  const { boot_device, storage, openshift } = source.plain() as ButaneConfig;
  const roots = [boot_device?.luks, ...(storage?.luks?.filter(({ name }) => name === 'root') ?? [])];
  const given = openshift?.kernel_arguments ?? [];
  if (!roots.some((volume) => volume?.cex?.enabled) || given.includes(cexKey)) return;
  report
    .at('openshift', 'kernel_arguments')
    .error('cex-key-argument', `A root volume that CEX unlocks needs the kernel argument ${cexKey}.`, {
      fix: { title: 'Add the argument', value: [...given, cexKey] },
    });
}

import type { Diagnostic } from '../../../formats/diagnostic.ts';
import { hasTemplateSyntax } from '../../../formats/expression.ts';
import { group, list, type MapRow, map, select, text, toggle } from '../../builders.ts';
import { having } from './specs.ts';

/** The label by which a pool picks its MachineConfigs. */
export const roleLabel = 'machineconfiguration.openshift.io/role';

export const noRole = `A MachineConfig needs the label ${roleLabel}, which names the pool that gets it.`;

export const kernelTypes = ['default', 'realtime'];

/** Butane says so too, but only the form knows the labels as rows, to add one. */
function missingRole(labels: MapRow<string>[] = []): Diagnostic[] {
  if (!Array.isArray(labels) || labels.some(({ key = '' }) => key === roleLabel || hasTemplateSyntax(key)))
    return [];
  const edits = [{ path: ['labels', labels.length], value: { key: roleLabel, value: 'worker' } }];
  const fix = { title: 'Give it to the workers', edits, guess: true } as const;
  return [{ severity: 'error', code: 'no-role', message: noRole, path: ['labels'], fix }];
}

export const metadata = group(
  {
    name: text({
      label: 'Name',
      help: 'MachineConfigs are merged in the order of their names, so one of your own starts with `99-`.',
      example: '99-worker-custom',
      required: true,
    }),
    labels: map({ label: 'Label', suggestions: [roleLabel] }, text({ label: 'Value', example: 'worker' }), {
      label: 'Labels',
      help: `\`${roleLabel}\` names the pool that gets this config: \`worker\`, \`master\` or one of your own.`,
    }),
  },
  {
    label: 'MachineConfig',
    targets: having('metadata'),
    required: true,
    common: true,
    rules: ({ labels }) => missingRole(labels),
  },
);

export const openshift = group(
  {
    kernel_arguments: list(text({ label: 'Argument', example: 'hugepagesz=1G' }), {
      label: 'Kernel arguments',
      paste: 'arguments',
    }),
    extensions: list(
      text({
        label: 'Extension',
        suggestions: ['usbguard', 'kerberos', 'kernel-devel', 'sandboxed-containers'],
      }),
      { label: 'Extensions', help: 'Further packages that the release provides for RHCOS.', paste: 'words' },
    ),
    kernel_type: select(kernelTypes, {
      label: 'Kernel',
      default: 'default',
      optionLabels: { default: 'Standard', realtime: 'Real-time' },
    }),
    fips: toggle({
      label: 'FIPS mode',
      help: "Chosen when the cluster is installed. It can't be changed on a running node.",
      default: false,
    }),
  },
  {
    label: 'OpenShift',
    help: 'The nodes of the pool reboot in turn to apply a change.',
    targets: having('openshift'),
    common: true,
  },
);

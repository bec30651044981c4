import { group, list, select, text } from '../../builders.ts';
import { cex, discard, pins } from './luks.ts';
import { having, since } from './specs.ts';

export const kernelArguments = group(
  {
    should_exist: list(text({ label: 'Argument', example: 'console=ttyS0,115200' }), {
      label: 'Add',
      paste: 'arguments',
    }),
    should_not_exist: list(text({ label: 'Argument', example: 'mitigations=auto,nosmt' }), {
      label: 'Remove',
      paste: 'arguments',
    }),
  },
  { label: 'Kernel arguments', help: 'The machine reboots once to apply a change.', targets: since(4) },
);

const luks = group(
  {
    ...pins,
    discard,
    device: text({
      label: 'Whole disk',
      help: 'For the `s390x-eckd` and `s390x-zfcp` layouts only.',
      example: '/dev/dasda',
      targets: since(6),
    }),
    cex,
  },
  { label: 'Encrypt the root filesystem' },
);

const mirror = group(
  {
    devices: list(text({ label: 'Disk', example: '/dev/sda' }), {
      label: 'Disks',
      help: 'Two or more whole disks. All are wiped, and the machine can boot from any.',
      paste: 'words',
    }),
  },
  { label: 'Mirror the boot disk' },
);

export const layout = select(['x86_64', 'aarch64', 'ppc64le', 's390x-eckd', 's390x-virt', 's390x-zfcp'], {
  label: 'Layout',
  help: "The machine's architecture, which decides the boot partitions. Set it for a mirror.",
  default: 'x86_64',
  optionTargets: { 's390x-eckd': since(6), 's390x-virt': since(6), 's390x-zfcp': since(6) },
});

export const bootDevice = group(
  {
    layout,
    luks,
    mirror,
  },
  {
    label: 'Boot disk',
    help: 'Encrypt or mirror the disk that the OS is on.',
    targets: having('boot_device', 3),
  },
);

const grubUser = group(
  {
    name: text({ label: 'Name', example: 'admin', required: true }),
    password_hash: text({
      label: 'Password hash',
      help: 'From `grub2-mkpasswd-pbkdf2`.',
      example: 'grub.pbkdf2.sha512.10000.…',
      required: true,
      secret: true,
    }),
  },
  { label: 'Superuser' },
);

export const grub = group(
  {
    users: list(grubUser, {
      label: 'Superusers',
      help: 'Only they may edit boot entries or use the GRUB command line.',
    }),
  },
  { label: 'GRUB', targets: having('grub', 5) },
);

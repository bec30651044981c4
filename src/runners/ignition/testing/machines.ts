import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Rig } from '../../../bridge/testing/rig.ts';

/*
 * A machine is the folder `root` of one of the rig's hosts. The real lsblk and systemctl read and change
 * that folder. What needs a kernel, a running systemd or a download is a stand-in.
 */

const real = (name: string) => execFileSync('bash', ['-c', `type -P ${name}`], { encoding: 'utf8' }).trim();

/** Runs the host's `behave` code, and then leaves a filesystem on the disk and the config beside it. */
const writeDisk = `[[ -f $config && -f ~/root$device ]] || { echo 'No such config or disk' >&2; exit 1; }
echo "\${0##*/} $called" | sed 's| /[^ ]*/config.ign| CONFIG|' >>~/calls
echo ID_FS_TYPE=half-written >>~/root"$device"
if [[ -e ~/behaviour ]]; then source ~/behaviour; fi
cp "$config" ~/installed.ign
echo "$system" >~/installed-release
echo 'Stand-in installer finished'`;

const programs = {
  lsblk: `exec ${real('lsblk')} --sysroot ~/root "$@"`,

  ip: `case $* in
  '-brief link') printf '%s\\n' 'lo UNKNOWN 00:00:00:00:00:00 <LOOPBACK,UP>' 'enp1s0 UP 52:54:00:12:34:56 <BROADCAST,UP>' ;;
  '-brief address') printf '%s\\n' 'lo UNKNOWN 127.0.0.1/8' 'enp1s0 UP 192.0.2.21/24 metric 1024 fe80::1/64' ;;
  *) exit 1 ;;
esac`,

  systemctl: `unit=\${*: -1}
[[ $1 == is-* ]] || echo "systemctl \${*/#--/}" | tr -s ' ' >>~/calls
case $1 in
  is-enabled | enable | disable) exec ${real('systemctl')} --root ~/root "$@" ;;
  is-active) cat ~/states/"$unit" 2>/dev/null || { echo inactive; exit 3; } ;;
  stop) rm -f ~/states/"$unit" ;;
  restart) mkdir -p ~/states; echo active >~/states/"$unit"; if [[ -e ~/behaviour ]]; then source ~/behaviour; fi ;;
  daemon-reload) ;;
  *) exit 1 ;;
esac`,

  // The real one, but for a host whose `between-files` code has it wait or fail.
  mv: `if [[ -e ~/between-files ]]; then source ~/between-files; fi
exec ${real('mv')} "$@"`,

  reboot: `echo reboot >>~/calls
cat /proc/sys/kernel/random/uuid >~/root/proc/sys/kernel/random/boot_id
if [[ -e ~/on-reboot ]]; then source ~/on-reboot; fi
kill -KILL "$(<~/sshd-pid)"`,

  // The options of flatcar/init's bin/flatcar-install.
  'flatcar-install': `called=$* system='ID=flatcar\nPRETTY_NAME="Flatcar Container Linux"'
while getopts V:B:C:DI:d:o:c:e:i:b:k:f:nusyvh option; do
  case $option in d) device=$OPTARG ;; i) config=$OPTARG ;; '?') exit 1 ;; esac
done
((OPTIND > $#)) || exit 1
${writeDisk}`,

  // The main options in coreos-installer's docs/cmd/install.md.
  'coreos-installer': `called=$* system='ID=fedora\nPRETTY_NAME="Fedora CoreOS"'
[[ $1 == install ]] || exit 2
words=$(getopt -o s:u:f:i:I:a:p:n \\
  -l stream:,image-url:,image-file:,ignition-file:,ignition-url:,architecture:,platform:,copy-network -- "\${@:2}") || exit 2
eval "set -- $words"
until [[ $1 == -- ]]; do
  case $1 in -i | --ignition-file) config=$2 ;; esac
  shift
done
(($# == 2)) && device=$2 || exit 2
${writeDisk}`,
};

/** Each with its major and minor number, its size in GB, and what udev knows of it. */
const devices = [
  ['sda', '8:0', 480, 'ID_MODEL=Samsung SSD 883\nID_SERIAL_SHORT=S45PNA0M'],
  ['sda/sda1', '8:1', 200, 'ID_FS_TYPE=ext4\nID_FS_LABEL_ENC=old data\nID_FS_UUID_ENC=5d1c'],
  ['sdb', '8:16', 16, 'ID_MODEL=Cruzer Blade'],
  ['sdb/sdb1', '8:17', 16, 'ID_FS_TYPE=vfat\nID_FS_LABEL_ENC=RESCUE'],
  ['nvme0n1', '259:0', 1920, 'ID_MODEL=KIOXIA CD6\nID_SERIAL_SHORT=61B0A03'],
] as const;

export type ScratchMachine = ReturnType<typeof makeMachine>;

/** Makes a host a rescue system with three disks, one of which it was booted from. */
export function makeMachine(rig: Rig, address: string) {
  for (const [name, code] of Object.entries(programs))
    writeFileSync(join(rig.folder, 'bin', name), `#!/usr/bin/env bash\n${code}\n`, { mode: 0o755 });

  const host = rig.host(address);
  const root = join(host.home, 'root');
  function put(path: string, contents: string | Uint8Array, mode = 0o644) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
    chmodSync(join(root, path), mode);
  }
  function link(path: string, target: string) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    symlinkSync(target, join(root, path));
  }
  const mount = (number: string, device: string, on: string) =>
    put(
      'proc/self/mountinfo',
      `${host.read('root/proc/self/mountinfo')}30 1 ${number} / ${on} rw - ext4 ${device} rw\n`,
    );

  for (const [place, number, gigabytes, udev] of devices) {
    const [disk, partition] = place.split('/');
    const attributes = {
      dev: number,
      size: (gigabytes * 1e9) / 512,
      ro: 0,
      ...(partition && { partition: 1 }),
    };
    for (const [name, value] of Object.entries(attributes))
      put(`sys/devices/block/${place}/${name}`, `${value}\n`);
    link(`sys/dev/block/${number}`, `../../devices/block/${place}`);
    if (!partition) link(`sys/block/${disk}`, `../devices/block/${place}`);
    put(`dev/${partition ?? disk}`, `${udev}\n`);
  }
  link('dev/disk/by-id/ata-Samsung_SSD_883_S45PNA0M', '../../sda');
  mount('8:17', '/dev/sdb1', '/run/rescue');
  put('proc/self/mounts', '/dev/sdb1 / ext4 rw 0 0\n');
  put('proc/sys/kernel/random/boot_id', `${randomUUID()}\n`);
  put('etc/os-release', 'ID=debian\nPRETTY_NAME="Debian GNU/Linux 12 (rescue)"\n');
  for (const directory of ['run', 'var/lib', 'etc/systemd/system'])
    mkdirSync(join(root, directory), { recursive: true });

  return {
    ...host,
    root,
    put,
    link,
    mount,
    file: (path: string) => host.read(join('root', path)),
    /** Has a reboot start the installed system, with this host key. */
    bootsInstalled: (hostKey?: string) =>
      host.write(
        'on-reboot',
        `cp ~/installed-release ~/root/etc/os-release\n${hostKey ? `cp ${hostKey} ${hostKey}.pub ${rig.folder}/` : ''}`,
      ),
  };
}

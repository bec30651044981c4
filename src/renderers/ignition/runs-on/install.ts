import { systemNames } from '../../../schemas/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import { chooseMachine, diskOf, script } from '../../runs-on/script.ts';
import type { IgnitionFleet } from './fleet.ts';

const installers = {
  flatcar: 'flatcar-install -d "$disk" -C "${CHANNEL:-stable}" -i "./$config"',
  fcos: 'coreos-installer install "$disk" --stream "${STREAM:-stable}" --ignition-file "./$config"',
};

export function install(fleet: IgnitionFleet): RenderedFile[] {
  return [
    script(
      `${fleet.prefix}install-to-disk.sh`,
      `Erases a disk, and installs ${systemNames[fleet.system]} on it. The last argument names the disk.
Run it as root on the machine, from a live or rescue system that has the installer.`,
      chooseMachine(fleet, (member) => ({ disk: diskOf(member) ?? '' })),
      `disk=\${1:-$disk}
if [[ ! -b $disk ]]; then
  echo 'Name the disk to install on:' >&2
  lsblk --nodeps --paths --output NAME,SIZE,MODEL >&2
  exit 2
fi`,
      `lsblk --paths --output NAME,SIZE,MODEL,FSTYPE,LABEL,MOUNTPOINT -- "$disk"
mounts=$(lsblk --noheadings --output MOUNTPOINT -- "$disk")
if [[ $mounts == *[![:space:]]* ]]; then echo "$disk is in use." >&2; exit 1; fi
read -r -p "All of this will be erased. Type $disk to go on: " answer
[[ $answer == "$disk" ]] || { echo 'Nothing was changed.' >&2; exit 1; }`,
      `${installers[fleet.system]}\necho 'Installed. Reboot, and the first boot applies the config.'`,
    ),
  ];
}

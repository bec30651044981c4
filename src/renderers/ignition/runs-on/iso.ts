import type { SettingsOf } from '../../../schemas/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import { downloader, downloadImage } from '../../runs-on/images.ts';
import { chooseMachine, diskOf, script } from '../../runs-on/script.ts';
import type { IgnitionFleet } from './fleet.ts';

export function iso(fleet: IgnitionFleet, { disk }: SettingsOf<'iso'>): RenderedFile[] {
  const path = `${fleet.prefix}iso.sh`;
  return [fleet.system === 'fcos' ? customised(path, fleet, disk) : stock(path, fleet, disk)];
}

function customised(path: string, fleet: IgnitionFleet, disk = ''): RenderedFile {
  return script(
    path,
    'Makes a Fedora CoreOS ISO that holds the config. Further arguments go to `coreos-installer iso customize`.',
    chooseMachine(fleet, (member) => ({ iso: `${member.name}.iso`, disk: diskOf(member) ?? disk })),
    downloader('fcos'),
    downloadImage('live.iso', '--platform metal --format iso'),
    `rm -f -- "$iso"
if [[ -n $disk ]]; then
  installer iso customize --dest-device "$disk" --dest-ignition "./$config" --output "./$iso" "$@" "$image"
  echo "Made $iso. A machine that boots from it erases $disk without asking."
else
  installer iso customize --live-ignition "./$config" --output "./$iso" "$@" "$image"
  echo "Made $iso. A machine that boots from it runs from memory."
fi`,
  );
}

function stock(path: string, fleet: IgnitionFleet, disk = 'DISK'): RenderedFile {
  return script(
    path,
    "Flatcar's ISO can't hold a config. This downloads it, and prints the way to install from it.",
    chooseMachine(fleet, (member) => ({ disk: diskOf(member) ?? disk })),
    downloader('flatcar'),
    downloadImage('flatcar_production_iso_image.iso'),
    `cat <<STEPS
1. Boot the machine from $image, in BIOS mode and with 2 GB of memory or more.
2. On its console:  sudo passwd core
3. From here:       scp $(printf %q "$PWD/$config") core@ADDRESS:config.ign
4. On its console:  sudo flatcar-install -d $(printf %q "$disk") -C $channel -i config.ign
Step 4 erases that disk.
STEPS`,
  );
}

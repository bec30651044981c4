import { type SettingsOf, systemNames } from '../../../schemas/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import { downloader, vmImages } from '../../runs-on/images.ts';
import { qemuMachine, script } from '../../runs-on/script.ts';
import type { IgnitionFleet } from './fleet.ts';

export function qemu(fleet: IgnitionFleet, settings: SettingsOf<'qemu'>): RenderedFile[] {
  const { download, key } = vmImages[fleet.system];
  return [
    script(
      `${fleet.prefix}qemu.sh`,
      `Boots ${systemNames[fleet.system]} in this terminal. Nothing is kept, so each boot is a first boot.
Further arguments go to QEMU.`,
      qemuMachine(fleet, settings),
      downloader(fleet.system),
      download,
      `echo "Log in with: ssh -p $ssh_port -o NoHostAuthenticationForLocalhost=yes core@127.0.0.1"
echo "To quit, press Ctrl+A and then X."
exec qemu-system-x86_64 \\
  -machine accel=kvm:hvf:tcg -cpu max -m "$memory" -smp "$cpus" -nographic -snapshot \\
  -drive "if=virtio,format=qcow2,file=$image" \\
  -fw_cfg "name=${key},file=\${config//,/,,}" \\
  -nic "$nic" \\
  "$@"`,
    ),
  ];
}

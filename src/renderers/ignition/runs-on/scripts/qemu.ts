import { platformDefaults, type SettingsOf } from '../../../../schemas/ignition/runs-on.ts';
import type { RenderedFile } from '../../../renderer.ts';
import { type Fleet, systemNames } from '../fleet.ts';
import { downloader, vmImages } from './images.ts';
import { assignments, chooseMachine, script } from './script.ts';

export function qemu(fleet: Fleet, settings: SettingsOf<'qemu'>): RenderedFile[] {
  const usual = { ...platformDefaults.vm, ...platformDefaults.qemu };
  const { memory = usual.memory, cpus = usual.cpus, ssh_port = usual.ssh_port, forward = [] } = settings;
  const pairs = [`${ssh_port}:22`, ...forward].filter((pair) => /^\d+:\d+$/.test(pair));
  const forwardsOf = (index: number): string =>
    pairs
      .map((pair) => pair.split(':').map(Number))
      .map(([host = 0, guest]) => `,hostfwd=tcp:127.0.0.1:${host + index}-:${guest}`)
      .join('');
  const { download, key } = vmImages[fleet.system];
  return [
    script(
      `${fleet.prefix}qemu.sh`,
      `Boots ${systemNames[fleet.system]} in this terminal. Nothing is kept, so each boot is a first boot.
Further arguments go to QEMU.`,
      chooseMachine(fleet, (_, index) => ({
        ssh_port: ssh_port + index,
        nic: `user,model=virtio${forwardsOf(index)}`,
      })),
      assignments({ memory, cpus }),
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

import { platformDefaults, type SettingsOf, systemNames } from '../../../schemas/runs-on.ts';
import type { RenderedFile } from '../../renderer.ts';
import { downloader, vmImages } from '../../runs-on/images.ts';
import { assignments, chooseMachine, script } from '../../runs-on/script.ts';
import type { IgnitionFleet } from './fleet.ts';

const osVariants = { flatcar: 'unknown', fcos: '"fedora-coreos-$stream"' };

export function libvirt(fleet: IgnitionFleet, settings: SettingsOf<'libvirt'>): RenderedFile[] {
  const usual = { ...platformDefaults.vm, ...platformDefaults.libvirt };
  const { memory = usual.memory, cpus = usual.cpus } = settings;
  const { disk_size = usual.disk_size, network = usual.network } = settings;
  const { download, key } = vmImages[fleet.system];
  return [
    script(
      `${fleet.prefix}libvirt.sh`,
      `Creates a ${systemNames[fleet.system]} VM in the system's libvirt. Further arguments go to virt-install.
Under AppArmor, add "/var/lib/libvirt/images/*.ign r," to /etc/apparmor.d/abstractions/libvirt-qemu first.`,
      chooseMachine(fleet, ({ name }) => ({ name })),
      assignments({ memory, cpus, disk_size, network }),
      downloader(fleet.system),
      download,
      `# QEMU runs as a user that can't read this folder, so the VM gets copies.
vm=/var/lib/libvirt/images/$name
if sudo test -e "$vm.qcow2"; then echo "$vm.qcow2 exists. Remove that VM and its disk first." >&2; exit 1; fi
sudo cp "$image" "$vm.qcow2"
sudo qemu-img resize "$vm.qcow2" "\${disk_size}G"
sudo install -m 644 -- "$config" "$vm.ign"
if [[ -e /sys/fs/selinux/enforce ]]; then sudo chcon --type svirt_home_t "$vm.ign"; fi`,
      `exec sudo virt-install --connect qemu:///system --import --graphics none \\
  --name "$name" --memory "$memory" --vcpus "$cpus" --os-variant ${osVariants[fleet.system]} \\
  --disk "path=$vm.qcow2,format=qcow2,bus=virtio" \\
  --network "network=$network,model=virtio" \\
  --qemu-commandline="-fw_cfg name=${key},file=$vm.ign" \\
  "$@"`,
    ),
  ];
}

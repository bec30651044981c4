import type { Diagnostic, Fix } from '../../formats/diagnostic.ts';
import { expr } from '../../formats/hcl/tree.ts';
import { shellQuote } from '../../formats/shell.ts';
import { platformLabelOf, platformOf, systemNames } from '../../schemas/runs-on.ts';
import type { RenderedFile, Rendering } from '../renderer.ts';
import { withPlatformAdded } from '../runs-on/derive.ts';
import { cloudFileName, type Fleet, fleetOf } from '../runs-on/fleet.ts';
import { cloudImages } from '../runs-on/images.ts';
import { cloudOf } from '../runs-on/platforms.ts';
import { qemuMachine, script } from '../runs-on/script.ts';
import { configFileOf, labelOf, userDataSuffix } from '../templating/config-file.ts';
import { previewFileName, stemOf } from '../templating/file-names.ts';
import { nodesOf } from '../templating/nodes.ts';
import { type CloudInit, networkFileOf, prefixOf } from './files.ts';

type CloudInitFleet = Fleet<keyof typeof cloudImages>;

export function cloudInitFleet(resource: CloudInit): CloudInitFleet {
  const { values } = resource;
  const { runsOn = {}, terraform, template, network } = values;
  const [file, label] = [configFileOf(values), labelOf(resource)];
  const exported = (source: string) => (node: string | undefined) =>
    template?.enabled ? previewFileName(source, node) : source;
  const local = `local.${label}${userDataSuffix}`;
  const code =
    nodesOf(template).length > 0
      ? { address: `terraform_data.${label}`, userData: 'each.value.input' }
      : { address: local, userData: local };
  return fleetOf(
    {
      system: runsOn.image === 'debian' ? 'debian' : 'ubuntu',
      runsOn,
      label: labelOf(resource, runsOn.name),
      prefix: prefixOf(file),
      settingsFile: `${stemOf(file)}.runs-on.yaml`,
      cloudFile: cloudFileName,
      hasInstance: terraform?.instance !== undefined,
      code: terraform?.omit ? undefined : code,
      configOf: exported(file),
      networkOf: network && exported(networkFileOf(values)),
      pathOf: (...parts) => ({ parts: [expr('path.module'), '/', ...parts] }),
    },
    template,
  );
}

export function onPlatform(resource: CloudInit, rendering: Rendering): Rendering {
  const fleet = cloudInitFleet(resource);
  return withPlatformAdded(fleet, resource.values.cloud, rendering, {
    files: platformScripts(fleet),
    diagnostics: cloudLimits(fleet),
  });
}

export function platformScripts(fleet: CloudInitFleet): RenderedFile[] {
  const id = platformOf(fleet.runsOn);
  return id === 'qemu' ? [qemuScript(fleet)] : id === 'seed' ? [seedScript(fleet)] : [];
}

function cloudLimits(fleet: CloudInitFleet): Diagnostic[] {
  const cloud = cloudOf(fleet);
  const problems: Diagnostic[] = [];
  if (cloud === 'google' && fleet.system === 'debian') {
    const message = "Google's Debian images have no cloud-init, so nothing reads this config.";
    const path = ['runsOn', 'image'];
    const fix: Fix = { title: 'Use Ubuntu', edits: [{ path, value: undefined }], guess: true };
    problems.push({ severity: 'warning', code: 'platform-image', message, path, fix });
  }
  if (cloud && cloud !== 'proxmox' && fleet.networkOf) {
    const message = `${platformLabelOf(fleet.runsOn)} configures the network itself, so this file isn't used.`;
    problems.push({
      severity: 'advice',
      code: 'platform-limit',
      effect: 'no-effect',
      message,
      path: ['network'],
    });
  }
  return problems;
}

/** Defines `seed ISO NAME USER_DATA [NETWORK_CONFIG]`, which makes the disk that cloud-init's NoCloud source looks for. */
const seeder = `# A seed holds all that the user data does.
umask 077
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

seed() {
  mkdir -p "$work/seed"
  cp -- "$3" "$work/seed/user-data"
  if [[ \${4-} ]]; then cp -- "$4" "$work/seed/network-config"; fi
  # cloud-init sets a machine up again when this ID changes, so it follows the files.
  printf 'instance-id: "%s-%s"\\n' "$2" "$(cat -- "\${@:3}" | cksum | cut -d ' ' -f 1)" >"$work/seed/meta-data"
  xorriso -as mkisofs -quiet -volid CIDATA -joliet -rock -output "$1" "$work/seed"
}`;

function seedScript({ prefix, members, networkOf }: CloudInitFleet): RenderedFile {
  const calls = members.map(({ name, config, node }) => {
    const iso = `${name}-seed.iso`;
    const words = [`./${iso}`, name, config, ...(networkOf ? [networkOf(node?.name)] : [])];
    return `seed ${words.map(shellQuote).join(' ')}\necho ${shellQuote(iso)}`;
  });
  return script(
    `${prefix}seed.sh`,
    'Makes a NoCloud seed for each machine. Attach it to a cloud image as a CD-ROM.',
    seeder,
    calls.join('\n'),
  );
}

function qemuScript(fleet: CloudInitFleet): RenderedFile {
  const { prefix, system, runsOn, networkOf } = fleet;
  const { folder, file, hashBits } = cloudImages[system];
  return script(
    `${prefix}qemu.sh`,
    `Boots ${systemNames[system]} in this terminal. Nothing is kept, so each boot is a first boot.
Further arguments go to QEMU.`,
    qemuMachine(fleet, runsOn.qemu ?? {}, ({ name, node }) => ({
      name,
      ...(networkOf && { network_file: networkOf(node?.name) }),
    })),
    `image=images/${file}
if [[ ! -f $image ]]; then
  mkdir -p images
  url=${folder}
  sums=$(curl --fail --location --silent --show-error "$url/SHA${hashBits}SUMS")
  curl --fail --location --output "$image.partial" "$url/${file}"
  sum=$(sha${hashBits}sum <"$image.partial" | cut -d ' ' -f 1)
  [[ $sums == *"$sum "* ]] || { echo "$image.partial doesn't have the published checksum." >&2; exit 1; }
  mv "$image.partial" "$image"
fi`,
    seeder,
    `seed "$work/seed.iso" "$name" "$config"${networkOf ? ' "$network_file"' : ''}
# The image has little room to spare, and cloud-init grows it to fill its disk.
qemu-img create -q -f qcow2 -F qcow2 -b "$PWD/$image" "$work/disk.qcow2" 20G
echo "Log in with: ssh -p $ssh_port -o NoHostAuthenticationForLocalhost=yes ${system}@127.0.0.1"
echo "To quit, press Ctrl+A and then X."
qemu-system-x86_64 \\
  -machine accel=kvm:hvf:tcg -cpu max -m "$memory" -smp "$cpus" -nographic \\
  -drive "if=virtio,format=qcow2,file=\${work//,/,,}/disk.qcow2" -cdrom "$work/seed.iso" \\
  -nic "$nic" \\
  "$@"`,
  );
}

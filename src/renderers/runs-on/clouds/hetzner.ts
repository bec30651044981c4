import { attribute, blank, block, comment, expr, tuple } from '../../../formats/hcl/tree.ts';
import { hasIgnition, systemNames } from '../../../schemas/runs-on.ts';
import { downloader, downloadImage } from '../images.ts';
import { script } from '../script.ts';
import { type CloudWriter, codeFor, fixed, hostNames, ignoring, nested } from './cloud.ts';

const snapshots = {
  flatcar: {
    label: 'os=flatcar',
    download: downloadImage('flatcar_production_hetzner_image.bin.bz2'),
    compression: 'bz2',
  },
  fcos: {
    label: 'os=fedora-coreos',
    download: downloadImage('hetzner.raw.xz', '--platform hetzner --format raw.xz'),
    compression: 'xz',
  },
};

const offered = { ubuntu: 'ubuntu-24.04', debian: 'debian-13' };

export const hetzner: CloudWriter<'hetzner'> = {
  provider: { name: 'hcloud', source: 'hetznercloud/hcloud', version: '~> 1.68' },
  machineType: 'hcloud_server',
  names: hostNames,
  imageSigns: { flatcar: snapshots.flatcar.label, fcos: snapshots.fcos.label, ...offered },
  blocks(machines, settings) {
    const code = codeFor('hetzner', machines, settings);
    const { system } = machines;
    const rule = [
      ...fixed({ direction: 'in', protocol: 'tcp', port: expr('rule.value') }),
      code.sources('source_ips'),
    ];
    return [
      hasIgnition(system) &&
        code.data('hcloud_image', [
          comment('The snapshot that the image script makes.'),
          ...fixed({
            with_selector: snapshots[system].label,
            with_architecture: 'x86',
            most_recent: true,
          }),
        ]),
      code.shared('hcloud_firewall', [
        attribute('name', machines.name),
        blank,
        block('dynamic', ['rule'], [code.ports('for_each'), blank, nested('content', ...rule)]),
      ]),
      code.perMachine('hcloud_server', [
        attribute('name', machines.machineName),
        code.setting('location', 'location'),
        code.setting('server_type', 'server_type'),
        ...fixed({
          image: hasIgnition(system) ? code.ref('data.hcloud_image', 'id') : offered[system],
          firewall_ids: tuple([code.ref('hcloud_firewall', 'id')]),
          user_data: machines.userData,
        }),
        blank,
        ignoring('image'),
      ]),
      code.addresses('hcloud_server', 'ipv4_address'),
    ];
  },
  imageScript({ system, prefix }) {
    if (!hasIgnition(system)) return undefined;
    const { label, download, compression } = snapshots[system];
    return script(
      `${prefix}prepare-image.sh`,
      `Hetzner has no ${systemNames[system]} image. This makes a snapshot, for Terraform to find. Run it once.
It needs hcloud-upload-image, which rents a small server for a few minutes.`,
      ': "${HCLOUD_TOKEN:?Set it to an API token of your Hetzner project.}"',
      downloader(system),
      download,
      `hcloud-upload-image upload --architecture x86 --compression ${compression} --image-path "$image" \\
  --labels ${label} --description '${systemNames[system]}'`,
    );
  },
};

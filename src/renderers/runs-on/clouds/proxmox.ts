import { attribute, blank, comment, expr, type HclBlock, type HclValue } from '../../../formats/hcl/tree.ts';
import { hasIgnition } from '../../../schemas/runs-on.ts';
import { cloudImages, downloader, downloadImage } from '../images.ts';
import { script } from '../script.ts';
import { type CloudWriter, codeFor, fixed, hostNames, nested, signsOf, toolOf } from './cloud.ts';

const downloads = {
  flatcar: {
    folder: 'https://stable.release.flatcar-linux.net/amd64-usr/current',
    file: 'flatcar_production_proxmoxve_image.img',
  },
  ...cloudImages,
};
const fcosImage = 'images/fedora-coreos-stable/proxmoxve.qcow2';
const fileType = 'proxmox_virtual_environment_file';

export const proxmox: CloudWriter<'proxmox'> = {
  provider: { name: 'proxmox', source: 'bpg/proxmox', version: '~> 0.111' },
  machineType: 'proxmox_virtual_environment_vm',
  names: hostNames,
  imageSigns: signsOf({ ...downloads, fcos: { file: fcosImage } }, 'file'),
  blocks(machines, settings) {
    const code = codeFor('proxmox', machines, settings);
    const { system, label, name, machineName, networkConfig, forEach } = machines;
    const [imageType, imageLabel] = [
      system === 'fcos' ? fileType : 'proxmox_download_file',
      `${label}_image`,
    ];
    const ofImage = (argument: string) => expr(`${imageType}.${imageLabel}.${argument}`);
    const file_name = `${name}-${system}.qcow2`;
    const source =
      system !== 'fcos'
        ? fixed({ url: `${downloads[system].folder}/${downloads[system].file}`, file_name, overwrite: false })
        : [
            blank,
            comment('Proxmox imports no .xz file, so the image script unpacks one here.'),
            nested('source_file', ...fixed({ path: machines.pathOf(fcosImage), file_name })),
          ];
    const image: HclBlock = code.labelled(
      'resource',
      [imageType, imageLabel],
      [
        code.setting('node_name', 'host'),
        code.setting('datastore_id', 'file_storage'),
        attribute('content_type', 'import'),
        ...source,
      ],
    );
    const snippet = (ending: string, data: HclValue): HclBlock => {
      const file_name =
        typeof machineName === 'string' ? name + ending : { parts: [`${name}-`, machineName, ending] };
      return code.perMachine(fileType, [
        ...fixed({
          node_name: ofImage('node_name'),
          datastore_id: ofImage('datastore_id'),
          content_type: 'snippets',
        }),
        blank,
        nested('source_raw', ...fixed({ file_name, data })),
      ]);
    };
    const network = networkConfig && {
      ...snippet('.network.yaml', networkConfig),
      labels: [fileType, `${label}_network`],
      part: 'network config',
    };
    return [
      { ...image, part: imageType === fileType ? 'uploaded image' : undefined },
      snippet(hasIgnition(system) ? '.ign' : '.yaml', machines.userData),
      network || undefined,
      code.perMachine('proxmox_virtual_environment_vm', [
        ...fixed({ name: machineName, node_name: ofImage('node_name'), stop_on_destroy: true }),
        blank,
        nested('cpu', code.setting('cores', 'cpus'), attribute('type', 'x86-64-v2-AES')),
        blank,
        nested('memory', code.setting('dedicated', 'memory')),
        blank,
        nested(
          'disk',
          attribute('interface', 'scsi0'),
          code.setting('datastore_id', 'disk_storage'),
          code.setting('size', 'disk_size'),
          attribute('import_from', ofImage('id')),
        ),
        blank,
        nested('network_device', code.setting('bridge', 'bridge')),
        blank,
        nested('serial_device', attribute('device', 'socket')),
        blank,
        comment(`${toolOf(machines)} reads its config from the cloud-init drive.`),
        nested(
          'initialization',
          code.setting('datastore_id', 'disk_storage'),
          attribute(
            system === 'fcos' ? 'vendor_data_file_id' : 'user_data_file_id',
            code.ownRef(fileType, 'id'),
          ),
          attribute(
            'network_data_file_id',
            networkConfig && expr(`${fileType}.${label}_network${forEach ? '[each.key]' : ''}.id`),
          ),
          blank,
          !networkConfig && nested('ip_config', nested('ipv4', attribute('address', 'dhcp'))),
        ),
      ]),
    ];
  },
  imageScript({ system, prefix }) {
    if (system !== 'fcos') return undefined;
    return script(
      `${prefix}prepare-image.sh`,
      "Proxmox can't import Fedora CoreOS's compressed image. This unpacks it here, for Terraform to upload.",
      downloader(system),
      downloadImage('proxmoxve.qcow2', '--platform proxmoxve --format qcow2.xz --decompress'),
      'echo "$image is ready."',
    );
  },
};

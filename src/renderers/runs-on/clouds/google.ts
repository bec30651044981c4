import { attribute, blank, comment, object, tuple } from '../../../formats/hcl/tree.ts';
import { type CloudWriter, codeFor, fixed, ignoring, nested, signsOf, toolOf } from './cloud.ts';

const images = {
  flatcar: { project: 'kinvolk-public', family: 'flatcar-stable' },
  fcos: { project: 'fedora-coreos-cloud', family: 'fedora-coreos-stable' },
  ubuntu: { project: 'ubuntu-os-cloud', family: 'ubuntu-2404-lts-amd64' },
  debian: { project: 'debian-cloud', family: 'debian-13' },
};

export const google: CloudWriter<'google'> = {
  provider: { name: 'google', source: 'hashicorp/google', version: '~> 7.0' },
  machineType: 'google_compute_instance',
  names: {
    pattern: /^[a-z]([a-z\d-]{0,61}[a-z\d])?$/,
    rule: 'a lower-case letter, and then lower-case letters, digits and dashes',
  },
  imageSigns: signsOf(images, 'project'),
  blocks(machines, settings) {
    const code = codeFor('google', machines, settings);
    const { name, label } = machines;
    const network = code.ref('google_compute_network', 'id');
    const tags = tuple([name]);
    const internal = [
      ...fixed({ name: `${name}-internal`, network, source_tags: tags }),
      blank,
      nested('allow', attribute('protocol', 'all')),
    ];
    return [
      code.data('google_compute_image', fixed(images[machines.system])),
      code.shared('google_compute_network', fixed({ name })),
      code.shared('google_compute_firewall', [
        ...fixed({ name, network }),
        code.sources('source_ranges'),
        blank,
        nested('allow', attribute('protocol', 'tcp'), code.ports('ports')),
      ]),
      {
        ...code.labelled('resource', ['google_compute_firewall', `${label}_internal`], internal),
        part: 'internal firewall',
      },
      code.perMachine('google_compute_instance', [
        attribute('name', machines.machineName),
        code.setting('zone', 'zone'),
        code.setting('machine_type', 'machine_type'),
        attribute('tags', tags),
        blank,
        comment(`${toolOf(machines)} runs only once. To apply a new config, use \`apply -replace\`.`),
        attribute('metadata', object({ 'user-data': machines.userData })),
        blank,
        nested(
          'boot_disk',
          nested(
            'initialize_params',
            attribute('image', code.ref('data.google_compute_image', 'self_link')),
            code.setting('size', 'disk_size'),
          ),
        ),
        blank,
        nested('network_interface', attribute('network', network), blank, nested('access_config')),
        blank,
        ignoring('boot_disk[0].initialize_params[0].image'),
      ]),
      code.addresses('google_compute_instance', 'network_interface[0].access_config[0].nat_ip'),
    ];
  },
};

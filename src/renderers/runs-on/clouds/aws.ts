import { attribute, blank, block, comment, expr, object, tuple } from '../../../formats/hcl/tree.ts';
import { type CloudWriter, codeFor, fixed, ignoring, nested, signsOf, toolOf } from './cloud.ts';

const images = {
  flatcar: { owner: '075585003325', name: 'Flatcar-stable-*' },
  fcos: { owner: '125523088429', name: 'Fedora CoreOS stable *' },
  ubuntu: { owner: '099720109477', name: 'ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-*' },
  debian: { owner: '136693071363', name: 'debian-13-amd64-*' },
};

const everything = { from_port: 0, to_port: 0, protocol: '-1' };

export const aws: CloudWriter<'aws'> = {
  provider: { name: 'aws', source: 'hashicorp/aws', version: '~> 6.0' },
  machineType: 'aws_instance',
  names: { pattern: /^.{1,256}$/, rule: 'up to 256 characters' },
  imageSigns: signsOf(images, 'owner'),
  blocks(machines, settings) {
    const code = codeFor('aws', machines, settings);
    const image = images[machines.system];
    const filter = (name: string, value: string) => ({
      ...nested('filter', ...fixed({ name, values: tuple([value]) })),
      key: 'name',
    });
    return [
      code.data('aws_ami', [
        ...fixed({ most_recent: true, owners: tuple([image.owner]) }),
        blank,
        filter(machines.system === 'fcos' ? 'description' : 'name', image.name),
        blank,
        filter('architecture', 'x86_64'),
      ]),
      code.shared('aws_security_group', [
        attribute('name_prefix', `${machines.name}-`),
        blank,
        block(
          'dynamic',
          ['ingress'],
          [
            code.ports('for_each'),
            blank,
            nested(
              'content',
              ...fixed({ from_port: expr('ingress.value'), to_port: expr('ingress.value'), protocol: 'tcp' }),
              code.sources('cidr_blocks'),
            ),
          ],
        ),
        blank,
        comment('The machines reach each other on any port.'),
        nested('ingress', ...fixed({ ...everything, self: true })),
        blank,
        nested('egress', ...fixed({ ...everything, cidr_blocks: tuple(['0.0.0.0/0']) })),
      ]),
      code.perMachine('aws_instance', [
        attribute('ami', code.ref('data.aws_ami', 'id')),
        code.setting('instance_type', 'instance_type'),
        ...fixed({
          vpc_security_group_ids: tuple([code.ref('aws_security_group', 'id')]),
          associate_public_ip_address: true,
        }),
        blank,
        comment(`${toolOf(machines)} runs only once, so a new config needs a new machine.`),
        ...fixed({ user_data: machines.userData, user_data_replace_on_change: true }),
        blank,
        attribute('tags', object({ Name: machines.machineName })),
        blank,
        nested('root_block_device', code.setting('volume_size', 'disk_size')),
        blank,
        ignoring('ami'),
      ]),
      code.addresses('aws_instance', 'public_ip'),
    ];
  },
};

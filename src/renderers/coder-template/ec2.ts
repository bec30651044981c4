import { type Interpolated, isInterpolated } from '../../formats/expression.ts';
import {
  attribute,
  blank,
  block,
  comment,
  expr,
  type HclBlock,
  object,
  tuple,
} from '../../formats/hcl/tree.ts';
import type { Path } from '../../formats/path.ts';
import { toIdentifier } from '../../schemas/coder-template/common.ts';
import type { Ec2 } from '../../schemas/coder-template/compute.ts';
import { ec2Arch } from '../../schemas/coder-template/wiring.ts';
import type { Wiring, WrittenCompute } from './compute.ts';
import { shared } from './hints.ts';

const canonicalAccount = '099720109477';
const path = ['compute', 'ec2'];
const at = (key: keyof Ec2): Path => [...path, key];

export function writeEc2(ec2: Ec2, wiring: Wiring): WrittenCompute {
  return {
    source: 'hashicorp/aws',
    provider: block('provider', ['aws'], [attribute('region', ec2.region, at('region'))]),
    blocks: [
      ...(ec2.ami === undefined ? [ubuntu(ec2)] : []),
      { ...instance(ec2, wiring), labelField: ['compute', 'label'] },
      powerState(wiring),
    ],
  };
}

function ubuntu(ec2: Ec2): HclBlock {
  const arch = ec2Arch(ec2);
  const name = {
    parts: [
      'ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-',
      ...(isInterpolated(arch) ? arch.parts : [arch]),
      '-server-*',
    ],
  };
  const items = [
    attribute('most_recent', true),
    attribute('owners', tuple([canonicalAccount])),
    blank,
    block('filter', [], [attribute('name', 'name'), attribute('values', tuple([name]))]),
  ];
  return block('data', ['aws_ami', 'ubuntu'], items, path);
}

function instance(ec2: Ec2, wiring: Wiring): HclBlock {
  const { security_groups: groups = [] } = ec2;
  const groupIds = Array.isArray(groups)
    ? groups.length > 0
      ? tuple(groups, at('security_groups'))
      : undefined
    : groups;
  const items = [
    attribute('count', wiring.count, at('count')),
    blank,
    attribute('ami', ec2.ami ?? expr('data.aws_ami.ubuntu.id'), at('ami')),
    attribute('instance_type', ec2.instance_type, at('instance_type')),
    attribute('subnet_id', ec2.subnet, at('subnet')),
    attribute('vpc_security_group_ids', groupIds, at('security_groups')),
    attribute('iam_instance_profile', ec2.instance_profile, at('instance_profile')),
    blank,
    !ec2.every_boot &&
      comment('User data runs once, so it installs a service that starts the agent at every boot.'),
    attribute('user_data', userData(ec2, wiring)),
    blank,
    attribute(
      'tags',
      object({
        Name: { parts: ['coder-', wiring.owner, '-', wiring.workspaceName] },
        Coder_Provisioned: 'true',
      }),
    ),
    blank,
    ec2.disk !== undefined &&
      shared(block('root_block_device', [], [attribute('volume_size', ec2.disk, at('disk'))])),
    blank,
    comment("A newer image would replace the instance, and lose the owner's files."),
    block('lifecycle', [], [attribute('ignore_changes', expr('[ami]'))]),
  ];
  return block('resource', ['aws_instance', wiring.label], items, path);
}

/** In cloud-init's settings, this has it run scripts at every boot. */
export const rerunSetting = '[scripts-user, always]';

const multipartHead = `Content-Type: multipart/mixed; boundary="part"
MIME-Version: 1.0

--part
Content-Type: text/cloud-config

cloud_final_modules:
  - ${rerunSetting}

--part
Content-Type: text/x-shellscript

`;

function userData({ every_boot }: Ec2, { initScript }: Wiring): Interpolated {
  const before = `#!/bin/sh
set -eu

id coder >/dev/null 2>&1 || useradd --create-home --shell /bin/bash coder
echo 'coder ALL=(ALL) NOPASSWD:ALL' >/etc/sudoers.d/coder
echo '`;
  const after = `' | base64 -d >/opt/coder-init

cat >/etc/systemd/system/coder-agent.service <<'UNIT'
[Unit]
Description=Coder agent
Wants=network-online.target
After=network-online.target

[Service]
User=coder
ExecStart=/bin/sh /opt/coder-init
Restart=always
RestartSec=10

[Install]
WantedBy=multi-user.target
UNIT
`;
  const script = expr(`base64encode(${initScript.expr})`);
  if (!every_boot) return { parts: [before, script, `${after}systemctl enable --now coder-agent.service\n`] };
  // The service isn't enabled, so that it never starts with the last boot's script.
  const start = 'systemctl daemon-reload\nsystemctl restart coder-agent.service\n--part--\n';
  return { parts: [multipartHead + before, script, after + start] };
}

function powerState({ label, count, transition }: Wiring): HclBlock {
  const index = count === undefined ? '' : '[count.index]';
  const items = [
    attribute('count', count),
    attribute('instance_id', expr(`aws_instance.${toIdentifier(label)}${index}.id`)),
    attribute('state', expr(`${transition.expr} == "start" ? "running" : "stopped"`)),
  ];
  return block('resource', ['aws_ec2_instance_state', 'power'], items, path);
}

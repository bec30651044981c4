import {
  attribute,
  blank,
  block,
  call,
  comment,
  expr,
  type HclBlock,
  type HclValue,
  tuple,
} from '../../formats/hcl/tree.ts';
import type { Path } from '../../formats/path.ts';
import { toIdentifier } from '../../schemas/coder-template/common.ts';
import { computeDefaults, type Docker } from '../../schemas/coder-template/compute.ts';
import { dockerHostName, loopbackPattern } from '../../schemas/coder-template/wiring.ts';
import type { Wiring, WrittenCompute } from './compute.ts';
import { knownBy } from './hints.ts';

const path = ['compute', 'docker'];
const at = (key: keyof Docker): Path => [...path, key];

export function writeDocker(docker: Docker, wiring: Wiring): WrittenCompute {
  return {
    source: 'kreuzwerker/docker',
    provider: block('provider', ['docker'], [attribute('host', docker.host, at('host'))]),
    blocks: [volume(docker, wiring), { ...container(docker, wiring), labelField: ['compute', 'label'] }],
  };
}

function label(name: string, value: HclValue): HclBlock {
  return knownBy('label', block('labels', [], [attribute('label', name), attribute('value', value)]));
}

function volumeLabel({ volume_label = computeDefaults.volume }: Docker): string {
  return toIdentifier(volume_label);
}

function volume(docker: Docker, { workspaceId }: Wiring): HclBlock {
  const items = [
    attribute('name', { parts: ['coder-', workspaceId, '-home'] }),
    blank,
    label('coder.workspace_id', workspaceId),
    blank,
    comment("Any change would replace the volume, and lose the owner's files."),
    block('lifecycle', [], [attribute('ignore_changes', expr('all'))]),
  ];
  return block('resource', ['docker_volume', volumeLabel(docker)], items, path);
}

function container(docker: Docker, wiring: Wiring): HclBlock {
  const { owner, workspaceId, workspaceName, initScript, token } = wiring;
  const items = [
    attribute('count', wiring.count, docker.count === undefined ? undefined : at('count')),
    blank,
    attribute('name', { parts: ['coder-', owner, '-', expr(`lower(${workspaceName.expr})`)] }),
    attribute('hostname', workspaceName),
    attribute('image', docker.image, at('image')),
    attribute('env', tuple([{ parts: ['CODER_AGENT_TOKEN=', token] }])),
    ...(['memory', 'cpu_shares', 'runtime', 'privileged'] as const).map((key) =>
      attribute(key, docker[key], at(key)),
    ),
    blank,
    comment('In a container, localhost is the container. This reaches a Coder server on the host.'),
    attribute(
      'entrypoint',
      tuple(['sh', '-c', call('replace', initScript, loopbackPattern, dockerHostName)]),
    ),
    blank,
    knownBy('host', block('host', [], [attribute('host', dockerHostName), attribute('ip', 'host-gateway')])),
    blank,
    knownBy(
      'volume_name',
      block(
        'volumes',
        [],
        [
          attribute('volume_name', expr(`docker_volume.${volumeLabel(docker)}.name`)),
          attribute('container_path', docker.home ?? computeDefaults.home, at('home')),
        ],
      ),
    ),
    blank,
    label('coder.workspace_id', workspaceId),
  ];
  return block('resource', ['docker_container', wiring.label], items, path);
}

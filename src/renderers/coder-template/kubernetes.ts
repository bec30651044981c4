import {
  attribute,
  blank,
  block,
  comment,
  expr,
  type HclAttribute,
  type HclBlock,
  type HclItems,
  type HclObject,
  type HclValue,
  object,
  tuple,
} from '../../formats/hcl/tree.ts';
import type { Path } from '../../formats/path.ts';
import { toIdentifier } from '../../schemas/coder-template/common.ts';
import { computeDefaults, type Kubernetes } from '../../schemas/coder-template/compute.ts';
import type { Wiring, WrittenCompute } from './compute.ts';
import { echo, knownBy, shared } from './hints.ts';

const at = (...keys: string[]): Path => ['compute', 'kubernetes', ...keys];

export function writeKubernetes(kubernetes: Kubernetes, wiring: Wiring): WrittenCompute {
  const { workload = computeDefaults.workload, config_path, volume } = kubernetes;
  const isDeployment = workload.startsWith('kubernetes_deployment');
  const items = [
    attribute('count', wiring.count, kubernetes.count === undefined ? undefined : at('count')),
    blank,
    ...(isDeployment
      ? deployment(kubernetes, wiring)
      : [metadata(kubernetes, wiring), blank, podSpec(kubernetes, wiring)]),
  ];
  return {
    source: 'hashicorp/kubernetes',
    provider: block('provider', ['kubernetes'], [attribute('config_path', config_path, at('config_path'))]),
    blocks: [
      ...(volume ? [claim(kubernetes, wiring)] : []),
      {
        ...block('resource', [workload, wiring.label], items, at()),
        labelField: ['compute', 'label'],
        part: 'workload',
      },
    ],
  };
}

/** Only what never changes, since a deployment's selector can't. */
function labels({ workspaceId }: Wiring): HclObject {
  return object({ 'app.kubernetes.io/name': 'coder-workspace', 'com.coder.workspace.id': workspaceId });
}

function metadata({ namespace }: Kubernetes, wiring: Wiring, suffix = ''): HclBlock {
  const setting = attribute('namespace', namespace, at('namespace'));
  return block(
    'metadata',
    [],
    [
      attribute('name', { parts: ['coder-', wiring.workspaceId, suffix] }),
      suffix ? echo(setting) : setting,
      attribute('labels', labels(wiring)),
    ],
  );
}

function claimLabels({ volume = {} }: Kubernetes): string[] {
  return [volume.claim ?? computeDefaults.claim, volume.label ?? computeDefaults.volume].map(toIdentifier);
}

function volumeName({ volume }: Kubernetes): HclAttribute | undefined {
  return attribute(
    'name',
    volume?.name ?? computeDefaults.volume,
    volume?.name === undefined ? undefined : at('volume', 'name'),
  );
}

function claim(kubernetes: Kubernetes, wiring: Wiring): HclBlock {
  const { size = computeDefaults.size, storage_class } = kubernetes.volume ?? {};
  const requests = { entries: [{ key: 'storage', value: size, field: at('volume', 'size') }] };
  const items = [
    comment('Some storage classes bind a claim only once a pod uses it.'),
    attribute('wait_until_bound', false),
    blank,
    metadata(kubernetes, wiring, '-home'),
    blank,
    block(
      'spec',
      [],
      [
        attribute('access_modes', tuple(['ReadWriteOnce'])),
        attribute('storage_class_name', storage_class, at('volume', 'storage_class')),
        blank,
        block('resources', [], [shared(attribute('requests', requests))]),
      ],
    ),
  ];
  return { ...block('resource', claimLabels(kubernetes), items, at('volume')), part: 'claim' };
}

function deployment(kubernetes: Kubernetes, wiring: Wiring): HclItems {
  return [
    attribute('wait_for_rollout', false),
    blank,
    metadata(kubernetes, wiring),
    blank,
    block(
      'spec',
      [],
      [
        attribute('replicas', 1),
        blank,
        block('selector', [], [attribute('match_labels', labels(wiring))]),
        blank,
        comment("Two pods can't share one agent token or one volume."),
        block('strategy', [], [attribute('type', 'Recreate')]),
        blank,
        block(
          'template',
          [],
          [block('metadata', [], [attribute('labels', labels(wiring))]), blank, podSpec(kubernetes, wiring)],
        ),
      ],
    ),
  ];
}

function podSpec(kubernetes: Kubernetes, wiring: Wiring): HclBlock {
  const { arch = computeDefaults.arch, user = computeDefaults.user, service_account, volume } = kubernetes;
  const nodes = [
    { key: 'kubernetes.io/os', value: 'linux' },
    { key: 'kubernetes.io/arch', value: arch, field: at('arch') },
  ];
  const spec = block(
    'spec',
    [],
    [
      attribute('service_account_name', service_account, at('service_account')),
      shared(attribute('node_selector', { entries: nodes })),
      blank,
      block(
        'security_context',
        [],
        [attribute('run_as_user', user, at('user')), echo(attribute('fs_group', user, at('user')))],
      ),
      blank,
      container(kubernetes, wiring),
      blank,
      volume &&
        knownBy(
          'name',
          block(
            'volume',
            [],
            [
              volumeName(kubernetes),
              blank,
              block(
                'persistent_volume_claim',
                [],
                [attribute('claim_name', expr(`${claimLabels(kubernetes).join('.')}.metadata[0].name`))],
              ),
            ],
            at('volume'),
          ),
        ),
    ],
  );
  return { ...spec, part: 'pod' };
}

function container(kubernetes: Kubernetes, { initScript, token }: Wiring): HclBlock {
  const { image, volume, user = computeDefaults.user } = kubernetes;
  const resources = (['requests', 'limits'] as const).flatMap(
    (key) => shared(attribute(key, amounts(kubernetes, key), at(key))) ?? [],
  );
  return block(
    'container',
    [],
    [
      attribute('name', 'workspace'),
      attribute('image', image, at('image')),
      attribute('command', tuple(['sh', '-c', initScript])),
      blank,
      knownBy('name', block('env', [], [attribute('name', 'CODER_AGENT_TOKEN'), attribute('value', token)])),
      blank,
      resources.length > 0 && shared(block('resources', [], resources)),
      blank,
      volume &&
        knownBy(
          'name',
          block(
            'volume_mount',
            [],
            [
              volumeName(kubernetes),
              attribute('mount_path', volume.home ?? computeDefaults.home, at('volume', 'home')),
            ],
          ),
        ),
      // Where the container names a user too, that one wins over the pod's.
      { ...block('security_context', [], [echo(attribute('run_as_user', user))]), unwritten: true },
    ],
  );
}

function amounts(kubernetes: Kubernetes, group: 'requests' | 'limits'): HclValue | undefined {
  const entries = (['cpu', 'memory'] as const).flatMap((key) => {
    const value = kubernetes[group]?.[key];
    return value === undefined ? [] : [{ key, value, field: at(group, key) }];
  });
  return entries.length > 0 ? { entries } : undefined;
}

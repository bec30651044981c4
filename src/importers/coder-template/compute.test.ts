import { diffLines } from 'diff';
import { describe, expect, test } from 'vitest';
import { sameField, setIn } from '../../formats/path.ts';
import { find, mainOf, template } from '../../renderers/coder-template/testing/templates.ts';
import { writeTemplate } from '../../renderers/coder-template/write.ts';
import { patchSources } from '../../renderers/sources.ts';

const read = (text) => find({ 'main.tf': text }).found[0];

function edit(text, path, value) {
  const { values, target } = read(text);
  const [before, after] = [values, setIn(values, path, value)].map((each) => writeTemplate(each, target));
  return patchSources(new Map([['main.tf', text]]), before, after, sameField)[0].text;
}

const changes = (text, path, value) =>
  diffLines(text, edit(text, path, value)).flatMap(({ added, removed, value: lines }) =>
    added || removed
      ? lines
          .trimEnd()
          .split('\n')
          .map((line) => `${added ? '+' : '-'}${line.trim()}`)
      : [],
  );

const agent = 'resource "coder_agent" "dev" {\n  os   = "linux"\n  arch = "amd64"\n}\n';
const at = (...keys) => ['compute', 'kubernetes', ...keys];

const deployment = `${agent}
resource "kubernetes_persistent_volume_claim" "files" {
  metadata {
    namespace = "dev"
  }
  spec {
    resources {
      requests = { storage = "5Gi" }
    }
  }
}

# One for each workspace.
resource "kubernetes_deployment" "box" {
  wait_for_rollout = true
  metadata {
    namespace = "dev"
  }
  spec {
    min_ready_seconds = 5 # or the proxy is early
    template {
      # The pod.
      spec {
        security_context {
          run_as_user = 1001
          fs_group    = 50
        }
        container {
          image = "proxy"
        }
        container {
          image             = "ubuntu"
          image_pull_policy = "Always" # it changes daily
          command           = ["bash", "-c", coder_agent.dev.init_script]
          args = [<<END
  as it is
END
          ]
          security_context {
            run_as_user = "1001"
          }
          resources {
            limits = {
              "nvidia.com/gpu" = 1
            }
          }
          volume_mount {
            name       = "files"
            mount_path = "/home/me"
          }
        }
        volume {
          name = "files"
          persistent_volume_claim {
            claim_name = kubernetes_persistent_volume_claim.files.metadata.0.name
          }
        }
      }
    }
  }
}

output "id" {
  value = kubernetes_deployment.box.id
}
`;

describe('a hand-written deployment', () => {
  test('is read field by field', () => {
    const { values, kept } = read(deployment);
    expect(values.compute).toEqual({
      label: 'box',
      kubernetes: {
        workload: 'kubernetes_deployment',
        image: 'ubuntu',
        namespace: 'dev',
        user: 1001,
        arch: { expr: 'null' },
        count: { expr: 'null' },
        volume: {
          home: '/home/me',
          size: '5Gi',
          name: 'files',
          label: 'files',
          claim: 'kubernetes_persistent_volume_claim',
        },
      },
    });
    expect(kept.map(({ what }) => what.split(' ')[0])).toEqual([
      'wait_for_rollout',
      'min_ready_seconds',
      'fs_group',
      'container',
      'image_pull_policy',
      'command',
      'args',
      'resources',
      'claim_name',
      'output',
    ]);
  });

  test.each([
    [at('image'), 'debian', ['-image             = "ubuntu"', '+image             = "debian"']],
    [at('volume', 'size'), '9Gi', ['-requests = { storage = "5Gi" }', '+requests = { storage = "9Gi" }']],
    [
      at('user'),
      7,
      ['-run_as_user = 1001', '+run_as_user = 7', '-run_as_user = "1001"', '+run_as_user = "7"'],
    ],
    [
      at('namespace'),
      'a',
      ['-namespace = "dev"', '+namespace = "a"', '-namespace = "dev"', '+namespace = "a"'],
    ],
    [at('limits', 'cpu'), '2', ['+cpu              = "2"']],
  ])('an edit of %j touches only its lines', (path, value, lines) => {
    expect(changes(deployment, path, value)).toEqual(lines);
  });

  test("a limit that comes and goes leaves the user's own", () => {
    expect(edit(edit(deployment, at('limits', 'cpu'), '2'), at('limits'), undefined)).toBe(deployment);
  });

  test("a new name for the agent or the claim reaches the user's own wiring", () => {
    expect(edit(deployment, ['agents', 0, 'label'], 'main')).toBe(
      deployment.replace('"dev" {', '"main" {').replace('agent.dev', 'agent.main'),
    );
    expect(edit(deployment, at('volume', 'label'), 'data')).toBe(
      deployment.replace('"files" {', '"data" {').replace('claim.files', 'claim.data'),
    );
  });

  test('becomes a pod, and back, with its settings, comments and references', async () => {
    const pod = edit(deployment, at('workload'), 'kubernetes_pod_v1');
    const back = edit(pod, at('workload'), 'kubernetes_deployment');
    await expect(pod.slice(pod.indexOf('# One for'))).toMatchFileSnapshot('golden/deployment-to-pod.tf');
    expect(back).toContain(
      deployment.slice(deployment.indexOf('      # The pod.'), deployment.indexOf('output')),
    );
    expect(read(back).values).toMatchObject(read(deployment).values);
  });
});

test("a change to Kindling's own wiring leaves the form as it was", () => {
  const compute = { kubernetes: { image: 'a', volume: {} } };
  const text = mainOf(template({ compute })).replace('wait_for_rollout = false', 'wait_for_rollout = true');
  expect(read(text)).toMatchObject({
    values: { compute },
    kept: [{ what: expect.stringMatching(/^wait_for_rollout/) }],
  });
});

test('choosing a platform declares nothing that the text has already', () => {
  const text = `${agent}\nprovider "kubernetes" {\n  insecure = true\n}\n`;
  const chosen = edit(text, at(), { image: 'a', config_path: 'b' });
  expect(chosen.match(/^provider [^}]*}/gm)).toEqual([
    'provider "kubernetes" {\n  config_path = "b"\n  insecure    = true\n}',
  ]);
});

test("a container's bind mount isn't taken for its home", () => {
  const bind =
    '  volumes {\n    host_path      = "/run/docker.sock"\n    container_path = "/run/docker.sock"\n  }\n';
  const text = `${agent}\nresource "docker_container" "a" {\n  image = "a"\n${bind}}\n`;
  const mounted = edit(text, ['compute', 'docker', 'home'], '/home/me');
  expect(mounted).toContain(bind);
  expect(mounted).toContain('resource "docker_volume" "home"');
  expect(read(mounted).values.compute.docker.home).toBe('/home/me');
});

test('the compute is the resource that runs an agent, by whatever way', () => {
  const database = 'resource "docker_container" "db" {\n  image = "postgres"\n}\n';
  const machine = (type) =>
    `${agent}${database}locals {\n  boot = coder_agent.dev.init_script\n}\nresource "${type}" "vm" {\n  user_data = local.boot\n}\n`;
  expect(read(machine('aws_instance')).values).toMatchObject({
    compute: { ec2: {}, label: 'vm' },
    agents: [{ auth: 'token' }],
  });
  expect(read(machine('hcloud_server')).values.compute).toBeUndefined();
});

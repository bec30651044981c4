import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellScripts } from '../src/checks/coder-template/scripts.ts';
import { readModule } from '../src/formats/hcl/module.ts';
import { referencesOf } from '../src/formats/hcl/references.ts';
import { findAttribute, findBlocks, sourceOf } from '../src/formats/hcl/values.ts';
import { sameField, setIn } from '../src/formats/path.ts';
import { hostileText, templates } from '../src/renderers/coder-template/testing/arbitraries.ts';
import {
  agent,
  find,
  mainOf,
  presetTemplates,
  problemsOf,
  template,
} from '../src/renderers/coder-template/testing/templates.ts';
import { writeTemplate } from '../src/renderers/coder-template/write.ts';
import { patchSources } from '../src/renderers/sources.ts';
import { evaluate, formatProblems, validationErrors } from './support/tofu.ts';

const parse = (text) => readModule([{ path: 'main.tf', text }]);
const stubs = { start_count: '1', arch: '"amd64"', transition: '"start"', value: '"20"' };

/** Coder's provider isn't packaged, so its blocks are taken out, and constants stand in for their values. */
function withCoderStubbed(text) {
  const cuts = parse(text).blocks.flatMap((block) => {
    if (block.name === 'module' || block.labels[0]?.startsWith('coder_')) return [{ ...block, insert: '' }];
    const requirements = findBlocks(block, 'required_providers').map((providers) => ({
      ...findAttribute(providers, 'coder'),
      insert: '',
    }));
    const values = referencesOf(block).filter(({ names }) =>
      names.slice(0, 2).some((name) => name.startsWith('coder_')),
    );
    return [
      ...requirements,
      ...values.map((value) => ({ ...value, insert: stubs[value.names.at(-1)] ?? '"stub"' })),
    ];
  });
  return cuts.reduceRight(
    (rest, { from, to, insert }) => rest.slice(0, from) + insert + rest.slice(to),
    text,
  );
}

function attributeSource(text, type, name) {
  const block = parse(text).blocks.find(({ labels }) => labels[0] === type);
  return sourceOf(findAttribute(block, name).value, block.file);
}

const amounts = { cpu: '500m', memory: '1Gi' };
const everyField = Object.entries({
  docker: {
    image: 'a',
    home: '/data',
    memory: 512,
    cpu_shares: 2,
    runtime: 'runc',
    privileged: true,
    host: 'unix:///docker.sock',
  },
  kubernetes: {
    workload: 'kubernetes_pod_v1',
    image: 'a',
    namespace: 'dev',
    arch: 'arm64',
    user: 1001,
    service_account: 'dev',
    config_path: 'config',
    volume: {
      home: '/data',
      size: '1Gi',
      storage_class: 'fast',
      claim: 'kubernetes_persistent_volume_claim',
      label: 'data',
    },
    requests: amounts,
    limits: amounts,
  },
  ec2: {
    region: 'eu-west-1',
    instance_type: 't4g.large',
    disk: 20,
    ami: 'ami-1',
    subnet: 'subnet-1',
    security_groups: ['sg-1'],
    instance_profile: 'dev',
    count: 1,
  },
}).map(([platform, values]) => [
  `${platform} with every field`,
  template({ compute: { [platform]: values } }),
]);

test('tofu fmt leaves the presets and random templates alone', () => {
  const random = fc
    .sample(templates, { seed: 7, numRuns: 100 })
    .map((values, at) => [`random-${at}`, template(values)]);
  const files = [...presetTemplates, ...random].map(([id, resource]) => [`${id}/main.tf`, mainOf(resource)]);
  expect(formatProblems(Object.fromEntries(files))).toBe('');
});

describe('tofu validate, with the real providers', () => {
  test.each([...presetTemplates, ...everyField])('accepts %s', (_, resource) => {
    expect(validationErrors({ 'main.tf': withCoderStubbed(mainOf(resource)) })).toEqual([]);
  });

  test('accepts a deployment that has become a pod, and a deployment again', () => {
    const withWorkload = (text, workload) => {
      const [{ values, target }] = find({ 'main.tf': text }).found;
      const changed = setIn(values, ['compute', 'kubernetes', 'workload'], workload);
      const [before, after] = [values, changed].map((each) => writeTemplate(each, target));
      return patchSources(new Map([['main.tf', text]]), before, after, sameField)[0].text;
    };
    const own = mainOf(template({ compute: { kubernetes: { image: 'a', volume: {} } } }))
      .replace('wait_for_rollout = false', 'wait_for_rollout = true')
      .replace('replicas = 1', 'min_ready_seconds = 5');
    const pod = withWorkload(own, 'kubernetes_pod_v1');
    for (const text of [pod, withWorkload(pod, 'kubernetes_deployment')]) {
      expect(validationErrors({ 'main.tf': withCoderStubbed(text) })).toEqual([]);
      expect(formatProblems({ 'main.tf': text })).toBe('');
    }
  });

  test.each([
    ['docker', 'image'],
    ['kubernetes', 'name    = "workspace"'],
  ])('refuses %s that lacks %s', (platform, start) => {
    const text = withCoderStubbed(mainOf(template({ compute: { [platform]: { image: 'a' } } })));
    const broken = text.replace(new RegExp(`^ +${start}.*\n`, 'm'), '');
    expect(validationErrors({ 'main.tf': broken }).join()).toContain('Missing required argument');
  });
});

test('scripts evaluate to exactly the typed text', () => {
  const scripts = fc.sample(hostileText, { seed: 11, numRuns: 300 });
  const sourceFor = (startup_script) =>
    attributeSource(
      mainOf(template({ agents: [{ ...agent, startup_script }] })),
      'coder_agent',
      'startup_script',
    );
  expect(evaluate(scripts.map(sourceFor))).toEqual(scripts);
  const withValues = scripts.map((script) => ({ parts: [script, { expr: 'upper("v")' }, script] }));
  expect(evaluate(withValues.map(sourceFor))).toEqual(scripts.map((script) => `${script}V${script}`));
});

test("Docker's entrypoint points the agent at the host", () => {
  const entrypoint = attributeSource(mainOf(presetTemplates[0][1]), 'docker_container', 'entrypoint');
  expect(
    evaluate([
      entrypoint.replace('coder_agent.main.init_script', '"http://localhost:3000 127.0.0.1 127a0b0c1"'),
    ]),
  ).toEqual([['sh', '-c', 'http://host.docker.internal:3000 host.docker.internal 127a0b0c1']]);
});

test("shellcheck passes the presets' scripts, and EC2's user data", () => {
  const ec2 = withCoderStubbed(mainOf(template({ compute: { ec2: { instance_type: 't3.large' } } })));
  const scripts = [
    ...presetTemplates.flatMap(([, { values }]) => shellScripts(values).map(({ text }) => text)),
    ...evaluate([attributeSource(ec2, 'aws_instance', 'user_data')]),
  ];
  expect(scripts.length).toBeGreaterThan(4);
  for (const input of new Set(scripts)) {
    const { status, stdout, error } = spawnSync('shellcheck', ['--shell=sh', '-'], {
      input,
      encoding: 'utf8',
    });
    expect({ status, stdout, error }).toEqual({ status: 0, stdout: '', error: undefined });
  }
});

describe('OpenTofu refuses exactly what we do', () => {
  function expectSameVerdict(values) {
    const text = mainOf(template(values));
    const { from, to } = parse(text).blocks.find(({ name }) => name === 'module' || name === 'variable');
    const errors = validationErrors({ 'main.tf': text.slice(from, to) }).filter(
      (error) => !error.startsWith('Module not installed'),
    );
    // Neither is asked whether the module is there.
    const problems = problemsOf(template(values)).filter((problem) => !problem.startsWith('unknown-module'));
    expect(problems.length > 0, errors.join()).toBe(errors.length > 0);
  }

  test.each([
    ...[
      '',
      'a b',
      'count',
      'modules/a',
      'a/b/c',
      'a/b/C',
      'a/b/c/d',
      'a/b/c//d',
      'example.com/a/b/c',
      'example.com/a',
    ],
    ...[
      './a',
      '../a',
      '/a',
      'github.com/a/b',
      'git@example.com:a/b.git',
      'git::https://example.com/a.git?ref=v1',
      'https://example.com/a.zip',
    ],
  ])('as the source %j', (source) => {
    expectSameVerdict({ modules: [{ label: 'a', source }] });
    expectSameVerdict({ modules: [{ label: 'a', source, version: '1.0.0' }] });
  });

  test.each([
    ...[
      'core',
      '"string"',
      'list',
      'set',
      'list(list)',
      'set(any)',
      'map(string, bool)',
      'tuple([bool, number])',
      'tuple(bool)',
    ],
    ...['object({ a = optional(list(string), []) })', 'object({ a = text })', 'optional(string)', 'var.type'],
  ])('as the type %s', (expr) => expectSameVerdict({ variables: [{ label: 'a', type: { expr } }] }));
});

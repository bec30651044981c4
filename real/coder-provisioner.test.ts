import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { hostileText } from '../src/formats/yaml/testing/hostile.ts';
import { presets } from '../src/project/presets/presets.ts';
import { renderResource } from '../src/project/render.ts';
import { applyFix } from '../src/project/testing/edit.ts';
import {
  advised,
  everything,
  imported,
  manifest,
  provisioner,
  refused,
  textOf,
} from '../src/renderers/coder-provisioner/testing/provisioners.ts';
import { startCluster } from './support/kubernetes.ts';

const crds = [
  ['crd-0.1.0', 'KINDLING_CRD', 'coderprovisioner-crd-v0.1.0.yaml'],
  ['crd-bootstrap', 'KINDLING_CRD_BOOTSTRAP', 'coderprovisioner-crd-with-bootstrap.yaml'],
];

const collection = '/apis/coder.com/v1alpha1/namespaces/default/coderprovisioners';

const labels = { app: 'workspace' };
/** The least object of each type of resource that the Kubernetes preset declares. */
const workspaceObjects = {
  kubernetes_deployment_v1: {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'workspace' },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'dev', image: 'dev' }] } },
    },
  },
  kubernetes_persistent_volume_claim_v1: {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: 'home' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  },
};

describe.each(crds)('under %s', (target, variable, fileName) => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;

  function succeed(args: string[], input?: string) {
    const { status, stdout, stderr } = cluster.kubectl(args, input);
    expect(status, stderr).toBe(0);
    return stdout;
  }

  const dryRun = ['apply', '--dry-run=server', '--output=json'];

  function applyFolder(resource) {
    const folder = mkdtempSync(join(cluster.folder, 'export-'));
    for (const { path, text } of renderResource(resource).files) writeFileSync(join(folder, path), text);
    const applied = JSON.parse(succeed([...dryRun, '--kustomize', folder]));
    return applied.items?.find(({ kind }) => kind === 'CoderProvisioner') ?? applied;
  }

  beforeAll(async () => {
    const crd = process.env[variable] ?? join('../shared/reference', fileName);
    if (!existsSync(crd))
      throw new Error(
        `There is no CRD at ${crd}. Set ${variable} to the path of the ${target} CRD from coder/coder-k8s.`,
      );
    cluster = await startCluster();
    succeed(['create', '--filename', crd]);
    succeed(['create', 'namespace', 'coder']);
    await vi.waitFor(() => succeed(['get', `--raw=${collection}`]), { timeout: 60_000, interval: 500 });
  });

  afterAll(() => cluster?.stop());

  const own = presets.flatMap(({ resources }) => resources).filter((resource) => resource.target === target);

  test.each(own)('the preset resource $name is accepted', (resource) => {
    expect(applyFolder(resource).metadata.name).toBe(resource.values.metadata.name);
  });

  test('the form has every field of the spec, and the server takes them all', () => {
    const crd = JSON.parse(succeed(['get', 'crd', 'coderprovisioners.coder.com', '--output=json']));
    const declared = ({ properties = {}, items }, path) =>
      items
        ? declared(items, path)
        : Object.entries(properties).flatMap(([key, child]) => [
            `${path}.${key}`,
            ...declared(child, `${path}.${key}`),
          ]);
    const present = (data, path) =>
      typeof data === 'object'
        ? Object.entries(data).flatMap(([key, child]) =>
            Array.isArray(data)
              ? present(child, path)
              : [`${path}.${key}`, ...present(child, `${path}.${key}`)],
          )
        : [];
    const { spec } = applyFolder(provisioner(everything(target), target));
    const fields = declared(crd.spec.versions[0].schema.openAPIV3Schema.properties.spec, 'spec');
    expect(present(spec, 'spec')).toEqual(expect.arrayContaining(fields));
  });

  test("the other CRD's resource is refused", () => {
    const [other] = crds.find(([id]) => id !== target);
    expect(
      cluster.kubectl([...dryRun, '--filename=-'], textOf(provisioner(everything(other), other))).stderr,
    ).toMatch(/bootstrap/);
  });

  test('any text arrives unchanged', () => {
    const texts = fc.sample(hostileText, { seed: 7, numRuns: 1500 });
    const values = everything(target);
    values.spec.extraArgs = texts;
    values.spec.tags = [...new Set(texts)].map((text) => ({ key: text, value: text }));
    const { spec } = JSON.parse(succeed([...dryRun, '--filename=-'], textOf(provisioner(values, target))));
    expect(spec.extraArgs).toEqual(texts);
    expect(spec.tags).toEqual(Object.fromEntries(texts.map((text) => [text, text])));
  });

  test('what kubectl get prints is imported whole, and can be applied again once fixed', () => {
    const values = { ...everything(target), metadata: { name: 'live' } };
    succeed(['create', '--filename=-'], textOf(provisioner(values, target)));
    const printed = succeed(['get', 'coderprovisioners', '--output=yaml', '--show-managed-fields']);
    const resource = imported(printed);
    expect([resource.target, resource.values.spec, textOf(resource)]).toEqual([target, values.spec, printed]);
    const { diagnostics } = renderResource(resource);
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    const cleaned = textOf(applyFix(resource, diagnostics.find(({ code }) => code === 'server-fields').fix));
    expect(cleaned).not.toMatch(/uid:|managedFields/);
    succeed([...dryRun, '--filename=-'], cleaned);
  });

  if (target !== 'crd-0.1.0') return;

  test("with the exported Role, and only with it, the provisioner may create the template's objects", async () => {
    const [template, own] = presets.find(({ id }) => id === 'coder-kubernetes-provisioner').resources;
    const [main] = renderResource(template).files;
    const declared = Array.from(main.text.matchAll(/^resource "(kubernetes_\w+)"/gm), ([, type]) => type);
    expect(declared.toSorted()).toEqual(Object.keys(workspaceObjects));

    // What the operator makes for a provisioner called "workspaces".
    const inCoder = '--namespace=coder';
    const account = 'workspaces-provisioner';
    succeed(['create', 'serviceaccount', account, inCoder]);
    const verbs = '--verb=get,list,watch,create,update,patch,delete';
    succeed(['create', 'role', 'operator', verbs, '--resource=pods,persistentvolumeclaims', inCoder]);
    succeed([
      'create',
      'rolebinding',
      'operator',
      '--role=operator',
      `--serviceaccount=coder:${account}`,
      inCoder,
    ]);
    const asProvisioner = (verb, object, namespace = inCoder) =>
      cluster.kubectl(
        [verb, '--filename=-', namespace, `--as=system:serviceaccount:coder:${account}`],
        JSON.stringify(object),
      );

    const deployment = workspaceObjects.kubernetes_deployment_v1;
    expect(asProvisioner('create', deployment).stderr).toMatch(/cannot create resource "deployments"/);
    const role = renderResource(own).files.find(({ path }) => path.endsWith('-role.yaml'));
    succeed(['apply', '--filename=-'], role.text);
    for (const object of Object.values(workspaceObjects)) {
      await vi.waitFor(() => expect(asProvisioner('create', object).stderr).toBe(''), { timeout: 10_000 });
      expect(asProvisioner('get', object).stderr).toBe('');
    }
    expect(asProvisioner('delete', deployment).stderr).toBe('');
    expect(asProvisioner('create', deployment, '--namespace=default').stderr).toMatch(/forbidden/);
  });

  test.each(refused)('an error is a refusal: %s (%#)', (_, text) => {
    expect(cluster.kubectl([...dryRun, '--filename=-'], text).stderr).toMatch(
      /is invalid|cannot be handled|no matches for kind/,
    );
  });

  test('kustomize refuses a key that is set twice', () => {
    const twice = imported(manifest('replicas: 1\nreplicas: 2'));
    const values = { ...twice.values, files: { resource: 'p.yaml' } };
    expect(() => applyFolder({ ...twice, values })).toThrow(/already defined/);
  });

  test('what gets advice, its near misses and all fixes are accepted', () => {
    const texts = [
      ...advised.flatMap(([, ...specs]) => specs.map((spec) => manifest(spec))),
      ...refused.flatMap(([, , fixed]) => fixed ?? []),
    ];
    expect(JSON.parse(succeed([...dryRun, '--filename=-'], texts.join('---\n'))).items).toHaveLength(
      texts.length,
    );
  });
});

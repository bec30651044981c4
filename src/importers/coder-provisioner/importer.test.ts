import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setIn } from '../../formats/path.ts';
import { hostileText } from '../../formats/yaml/testing/hostile.ts';
import { renderResource } from '../../project/render.ts';
import { editSource } from '../../project/testing/edit.ts';
import { upgradeResource } from '../../project/upgrade.ts';
import {
  everything,
  importAll,
  imported,
  manifest,
  provisioner,
  textOf,
} from '../../renderers/coder-provisioner/testing/provisioners.ts';

const settings = { seed: 7, numRuns: 60 };
const edit = (resource, path, value) => ({ ...resource, values: setIn(resource.values, path, value) });
const filesOf = (resource) =>
  Object.fromEntries(renderResource(resource).files.map(({ path, text }) => [path, text]));

test('values → files → values is the identity', () => {
  fc.assert(
    fc.property(fc.constantFrom('crd-0.1.0', 'crd-bootstrap'), hostileText, (target, text) => {
      const values = everything(target, text);
      const { resource } = importAll(filesOf(provisioner(values, target))).imported[0];
      expect([resource.target, resource.values, resource.parsed.kept]).toEqual([target, values, []]);
    }),
    settings,
  );
});

test('a one-field edit changes one line', () => {
  const original = `\uFEFF---\n${textOf(provisioner(everything('crd-0.1.0')))}`.replaceAll(
    '\n',
    '  # note\r\n',
  );
  const resource = imported(original);
  expect(textOf(resource)).toBe(original);
  const paths = [
    ['spec', 'image'],
    ['spec', 'tags', 0, 'value'],
    ['spec', 'tags', 0, 'key'],
    ['spec', 'extraArgs', 0],
    ['spec', 'extraEnv', 0, 'name'],
  ];
  fc.assert(
    fc.property(fc.constantFrom(...paths), hostileText, (path, text) => {
      const lines = textOf(edit(resource, path, `new${text.replaceAll('\n', '')}`)).split('\n');
      expect(original.split('\n').filter((line, at) => line !== lines[at])).toHaveLength(1);
    }),
    settings,
  );
});

const asItem = (text) => `- ${text.trimEnd().replaceAll('\n', '\n  ')}\n`;
const [first, second] = [manifest('replicas: 1', 'a'), manifest('replicas: 1', 'b')];

test.each([
  [
    'other documents',
    `apiVersion: v1\nkind: Namespace\nmetadata: {name: coder}\n---\n${first}---\n${second}`,
  ],
  ['a List', `apiVersion: v1\nitems:\n${asItem(first)}${asItem(second)}kind: List\n`],
])('among %s, each provisioner edits its own lines', (_, text) => {
  const [a, b] = importAll({ 'all.yaml': text }).imported.map(({ resource }) => resource);
  expect([a.name, b.name]).toEqual(['a', 'b']);
  expect(b.parsed.kept.map(({ what }) => what)).not.toContain('CoderProvisioner a');
  expect(textOf(edit(b, ['spec', 'replicas'], 3))).toBe(text.replace(/(name: b.*replicas: )1/s, '$13'));
  expect(editSource(b, 'all.yaml', text.replace('name: b', 'name: c')).values.metadata.name).toBe('c');
});

test('reads the JSON that kubectl prints, and keeps it JSON', () => {
  const object = {
    apiVersion: 'coder.com/v1alpha1',
    kind: 'CoderProvisioner',
    metadata: { name: 'a' },
    spec: { controlPlaneRef: { name: 'c' } },
  };
  const resource = imported(JSON.stringify(object, null, 4));
  const edited = edit(resource, ['spec', 'tags'], [{ key: 'cloud', value: 'aws' }]);
  expect(JSON.parse(textOf(edited))).toEqual(setIn(object, ['spec', 'tags'], { cloud: 'aws' }));
});

test("the user's own kustomization comes back, and none is added", () => {
  const files = { 'p.yaml': first, 'kustomization.yaml': 'namespace: coder\nresources: [p.yaml]\n' };
  expect(filesOf(importAll(files).imported[0].resource)).toEqual(files);
  expect(filesOf(imported(first))).toEqual({ 'p.yaml': first });
});

test('names a Helm template, and takes no CRD for a provisioner', () => {
  const { failures } = importAll({ 'p.yaml': `{{- if .Values.enabled }}\n${first}{{- end }}\n` });
  expect(failures).toMatchObject([{ file: 'p.yaml', message: expect.stringContaining('Helm') }]);
  const crd = 'kind: CustomResourceDefinition\nspec:\n  names:\n    kind: CoderProvisioner\n';
  expect(importAll({ 'crd.yaml': crd })).toMatchObject({ imported: [], failures: [] });
});

test('the upgrade removes spec.bootstrap and nothing else', () => {
  const resource = imported(manifest('bootstrap:\n  credentialsSecretRef: {name: admin}\nreplicas: 2 # two'));
  const upgraded = upgradeResource(resource);
  expect(textOf(upgraded.resource)).toBe(manifest('replicas: 2 # two'));
  expect(upgraded.notes).toMatchObject([{ what: 'spec.bootstrap', why: expect.stringContaining('admin') }]);
  expect(upgradeResource(upgraded.resource)).toBeUndefined();
});

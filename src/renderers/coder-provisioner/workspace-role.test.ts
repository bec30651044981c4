import { expect, test } from 'vitest';
import { toBytes } from '../../formats/bytes.ts';
import { importFiles } from '../../project/import.ts';
import { renderResource } from '../../project/render.ts';
import { serviceAccountOf } from '../../schemas/coder-provisioner/service-account.ts';
import { provisioner } from './testing/provisioners.ts';

const spec = { controlPlaneRef: { name: 'coder' } };
const files = { workspace_namespace: 'dev' };
const codes = (values) =>
  renderResource(provisioner({ spec, ...values })).diagnostics.map(({ code }) => code);

test('an exported Role is read back as the setting that made it', () => {
  const exported = renderResource(
    provisioner({ metadata: { name: 'main', namespace: 'coder' }, spec, files }),
  ).files;
  expect(exported.map(({ path }) => path)).toContain('main-role.yaml');
  const { imported } = importFiles(exported.map(({ path, text }) => ({ path, bytes: toBytes(text) })));
  expect(imported.map(({ resource }) => resource.values.files)).toEqual([files]);
});

test("a binding needs the service account's namespace", () => {
  expect(codes({ metadata: { name: 'main' }, files })).toEqual(['required']);
});

test('a long name is shortened as the operator does', () => {
  expect(serviceAccountOf('a'.repeat(60))).toBe(`${'a'.repeat(42)}-92b9e111-provisioner`);
});

test.each(['psk', 'built-in', 'user-auth', 'a'.repeat(65)])('Coder refuses the key name %s', (name) => {
  expect(codes({ metadata: { name } })).toContain('refused-key-name');
  expect(codes({ metadata: { name }, spec: { ...spec, key: { name: 'a'.repeat(64) } } })).not.toContain(
    'refused-key-name',
  );
});

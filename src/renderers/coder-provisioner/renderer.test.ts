import { expect, test } from 'vitest';
import { coderProvisionerPresets } from '../../project/presets/coder-provisioner.ts';
import { renderResource } from '../../project/render.ts';
import { applyFix } from '../../project/testing/edit.ts';
import { everything, imported, manifest, provisioner, refused, textOf } from './testing/provisioners.ts';

test('writes every field, and a kustomization', async () => {
  const { files } = renderResource(provisioner(everything('crd-bootstrap'), 'crd-bootstrap'));
  expect(files.map(({ path }) => path)).toEqual(['coderprovisioner.yaml', 'kustomization.yaml']);
  for (const { path, text } of files) await expect(text).toMatchFileSnapshot(`golden/${path}`);
});

test.each(coderProvisionerPresets)('the preset $id has no problems', ({ resources }) => {
  expect(renderResource(resources[0]).diagnostics).toEqual([]);
});

test('an empty form renders, and says what is missing', () => {
  const { files, diagnostics } = renderResource(provisioner({}, 'crd-bootstrap'));
  expect(files[0].text).toContain('kind: CoderProvisioner');
  expect(diagnostics.map(({ path }) => path.join('.'))).toEqual([
    'metadata.name',
    'spec.controlPlaneRef.name',
    'spec.bootstrap.credentialsSecretRef.name',
  ]);
});

test.each(refused)('%s (%#)', (code, text, fixed) => {
  const resource = imported(text);
  const diagnostics = renderResource(resource).diagnostics.filter(({ severity }) => severity === 'error');
  expect(diagnostics).toMatchObject([{ severity: 'error', code, line: expect.any(Number) }]);
  const mended = diagnostics[0].fix && applyFix(resource, diagnostics[0].fix);
  expect(mended && textOf(mended)).toBe(fixed);
  if (mended) expect(renderResource(mended).diagnostics).toEqual([]);
});

test("a fault in a map's key is on the key's own line, typed or imported", () => {
  const resource = imported(manifest('', 'main\n  labels:\n    a: b\n    c d: e'));
  for (const subject of [resource, provisioner(resource.values)]) {
    expect(renderResource(subject).diagnostics).toMatchObject([
      { path: ['metadata', 'labels', 1, 'key'], line: 7 },
    ]);
  }
});

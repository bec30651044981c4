import { describe, expect, test } from 'vitest';
import { renderTogether } from './cross-checks.ts';
import { kindIds } from './kinds/catalog.ts';
import { definitions } from './kinds/definitions.ts';
import { presets } from './presets/presets.ts';
import { renderResource } from './render.ts';
import { dismiss } from './testing/edit.ts';

const butane = (config, more = {}) => ({
  kind: 'ignition',
  name: 'web',
  target: 'butane',
  values: { config: { variant: 'flatcar', version: '1.1.0', ...config }, ...more },
});
const errorsOf = (resource) =>
  renderResource(resource).diagnostics.filter(({ severity }) => severity === 'error');

test.each(presets)(
  '$id has no problem, but for a key or an AMI that the user must supply',
  ({ resources }) => {
    for (const { rendering } of renderTogether(resources)) {
      expect(rendering.files.length).toBeGreaterThan(0);
      expect(
        rendering.diagnostics.filter(
          ({ code }) => !['malformed-ssh-key', 'no-login', 'instance-incomplete'].includes(code),
        ),
      ).toEqual([]);
    }
  },
);

describe.each(kindIds)('%s', (kind) => {
  test.each(definitions[kind].targets)('an empty form renders on $id', ({ id: target }) => {
    const { files, diagnostics } = renderResource({ kind, name: 'empty', target, values: {} });
    expect(files.length).toBeGreaterThan(0);
    expect(diagnostics.map(({ code }) => code)).not.toContain('internal-error');
  });
});

test("the real tool's error gets the field behind its line, and blocks what is derived", () => {
  const resource = butane({ storage: { files: [{ path: 'motd' }] } });
  expect(errorsOf(resource)).toMatchObject([
    { file: 'config.bu', line: 5, path: ['config', 'storage', 'files', 0, 'path'] },
  ]);
  expect(renderResource(resource).blocked).toEqual(['config.ign']);
});

test("a form's error gets the line of its field, or of the group around it", () => {
  expect(errorsOf(butane({ storage: { files: [{ path: '/a', mode: 'rw' }] } }))).toMatchObject([
    { code: 'wrong-type', file: 'config.bu', line: 5 },
  ]);
});

test("an imported file's name can't lead outside the export folder", () => {
  const resource = butane({});
  const parsed = { files: { '../../.bashrc': 'x' }, target: 'butane', values: resource.values };
  const { files, diagnostics } = renderResource({ ...resource, parsed });
  expect(files.map(({ path }) => path)).not.toContain('../../.bashrc');
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'file-name' }));
});

test('advice is dismissed for one place only, and an error not at all', () => {
  const resource = butane({ storage: { files: [{ path: '/usr/bin/a' }, { path: '/usr/bin/b' }] } });
  const underUsr = (subject) =>
    renderResource(subject).diagnostics.filter(({ path }) => path?.includes('files'));
  const [first, second] = underUsr(resource);
  expect(underUsr(dismiss(resource, first))).toEqual([second]);

  const broken = butane({ storage: { files: [{ path: 'motd' }] } });
  expect(errorsOf(dismiss(broken, errorsOf(broken)[0]))).toHaveLength(1);
});

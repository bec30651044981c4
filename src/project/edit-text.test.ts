import { describe, expect, test } from 'vitest';
import { complete } from './complete.ts';
import { presets } from './presets/presets.ts';
import { renderResource, renderSources } from './render.ts';
import { editSource } from './testing/edit.ts';

const presetOf = (id) => presets.find((preset) => preset.id === id).resources[0];
const textOf = (resource, path) => renderResource(resource).files.find((file) => file.path === path)?.text;
const editable = presets.flatMap(({ id, resources }) =>
  resources.flatMap((resource) =>
    renderSources(resource)
      .filter(({ language }) => language === 'yaml' || language === 'hcl')
      .map(({ path, text }) => ({ id, resource, path, text })),
  ),
);

describe.each(editable)('$path of $id', ({ resource, path, text }) => {
  test('a comment typed into it stays, and changes no value and no other file', () => {
    const edited = editSource(resource, path, `${text}# A note.\n`);
    expect(edited.syntaxErrors).toBeUndefined();
    expect(edited.values).toEqual(resource.values);
    const others = (subject) =>
      Object.fromEntries(renderSources(subject).map((file) => [file.path, file.text]));
    expect(others(edited)).toEqual({ ...others(resource), [path]: `${text}# A note.\n` });
  });

  test('it can be emptied and typed again', () => {
    const emptied = editSource(resource, path, '');
    expect(textOf(emptied, path)).toBe('');
    const retyped = editSource(emptied, path, text);
    const filesOf = (subject) =>
      Object.fromEntries(renderResource(subject).files.map((file) => [file.path, file.text]));
    expect(filesOf(retyped)).toEqual(filesOf(resource));
  });
});

test("text that doesn't parse is a draft with its error, until it does", () => {
  const resource = presetOf('provisioner');
  const path = 'coderprovisioner.yaml';
  const text = textOf(resource, path);
  const broken = editSource(resource, path, text.replace('replicas: 2', 'replicas: 5: x'));
  expect(broken.values).toEqual(resource.values);
  expect(renderResource(broken)).toMatchObject({
    diagnostics: [{ severity: 'error', file: path, line: 9 }],
    blocked: ['kustomization.yaml'],
  });

  const mended = editSource(broken, path, text.replace('replicas: 2', 'replicas: 5'));
  expect([mended.syntaxErrors, mended.values.spec.replicas]).toEqual([undefined, 5]);
});

describe('completion', () => {
  const labels = (id, path, before) => complete(presetOf(id), path, before).map(({ label }) => label);

  test("offers a YAML map's other keys", () => {
    const found = labels(
      'flatcar-container',
      'config.bu',
      'storage:\n  files:\n    - path: /a\n      mode: 1\n    - path: /b\n      ',
    );
    expect(found).toEqual(expect.arrayContaining(['mode', 'contents']));
    expect(found).not.toContain('path');
  });

  test('offers only what the variant has', () => {
    expect(labels('fcos-container', 'config.bu', '')).toContain('grub');
    expect(labels('flatcar-container', 'config.bu', '')).not.toContain('grub');
  });

  test("offers a choice's options, and nothing inside text", () => {
    expect(labels('flatcar-container', 'config.bu', 'systemd:\n  units:\n  - enabled: ')).toEqual([
      'true',
      'false',
    ]);
    expect(labels('flatcar-container', 'config.bu', 'systemd:\n  units:\n  - contents: |\n      Ex')).toEqual(
      [],
    );
    expect(labels('flatcar-container', 'config.bu', '# a note on st')).toEqual([]);
  });

  test("offers an HCL block's unset attributes, and references in a value", () => {
    const text = textOf(presetOf('coder-docker'), 'main.tf');
    const inAgent = `${text.slice(0, text.indexOf('\n', text.indexOf('resource "coder_agent"')))}\n  `;
    expect(labels('coder-docker', 'main.tf', inAgent)).toContain('connection_timeout');
    expect(labels('coder-docker', 'main.tf', inAgent)).not.toContain('slug');
    expect(labels('coder-docker', 'main.tf', `${inAgent}dir = data.`)).toContain(
      'data.coder_workspace_owner.me.name',
    );
  });
});

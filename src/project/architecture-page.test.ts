import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';

const page = readFileSync('docs/architecture.md', 'utf8');

test('every source file and folder that the page names exists', () => {
  const named = Array.from(page.matchAll(/`(?:src\/)?([\w-]+\/[\w/-]*(?:\.tsx?)?)`/g), ([, path]) => path);
  expect(named.length).toBeGreaterThan(20);
  const places = ['src/', '', 'src/forms/'];
  expect(named.filter((path) => !places.some((place) => existsSync(place + path)))).toEqual([]);
});

test('its new field is written and read, once it is pasted in', async () => {
  // Test files share modules, and what those remember of a schema. So this test changes a copy of its own.
  vi.resetModules();
  onTestFinished(() => void vi.resetModules());
  const { text } = await import('../schemas/builders.ts');
  const { spec } = await import('../schemas/coder-provisioner/spec.ts');
  const [, example] = /## Adding a field.*?```ts\n(.*?)```/s.exec(page);
  const added = new Function('text', `return {${example}}`)(text);
  Object.assign(spec.children, added);

  const { presets } = await import('./presets/presets.ts');
  const { renderResource } = await import('./render.ts');
  const { editSource, editValues } = await import('./testing/edit.ts');
  const [resource] = presets.find(({ id }) => id === 'provisioner').resources;
  const edited = editValues(resource, [{ path: ['spec', 'priorityClassName'], value: 'builds' }]);
  const { files, diagnostics } = renderResource(edited);
  expect([files[0].text, diagnostics]).toEqual([
    expect.stringContaining('  priorityClassName: builds\n'),
    [],
  ]);
  const retyped = editSource(edited, files[0].path, files[0].text.replace('builds', 'urgent'));
  expect(retyped.values.spec.priorityClassName).toBe('urgent');
});

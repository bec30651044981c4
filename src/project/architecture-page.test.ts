import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { text } from '../schemas/builders.ts';
import { spec } from '../schemas/coder-provisioner/spec.ts';
import { presets } from './presets/presets.ts';
import { renderResource } from './render.ts';
import { editSource, editValues } from './testing/edit.ts';

const page = readFileSync('docs/architecture.md', 'utf8');

test('every source file and folder that the page names exists', () => {
  const named = Array.from(page.matchAll(/`(?:src\/)?([\w-]+\/[\w/-]*(?:\.tsx?)?)`/g), ([, path]) => path);
  expect(named.length).toBeGreaterThan(20);
  const places = ['src/', '', 'src/forms/'];
  expect(named.filter((path) => !places.some((place) => existsSync(place + path)))).toEqual([]);
});

test('its new field is written and read, once it is pasted in', () => {
  const [, example] = /## Adding a field.*?```ts\n(.*?)```/s.exec(page);
  const added = new Function('text', `return {${example}}`)(text);
  Object.assign(spec.children, added);
  onTestFinished(() => delete spec.children.priorityClassName);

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

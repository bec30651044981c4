import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdit } from './editor.ts';
import { exportedFiles } from './export.ts';
import { openAll } from './open.ts';
import { parseProject } from './project-file.ts';
import { renderResource } from './render.ts';
import { readShareFragment } from './share.ts';
import { serializeProject } from './stored.ts';

// These fixtures stand for what users have stored. They never change: the code that reads them does.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const { project } = parseProject(fixture('format-1.json'));
const stored = JSON.parse(fixture('format-1.json')).resources;
const resources = openAll(project);
const named = (name, all = resources) => all.find((resource) => resource.name === name);

test('format 1 opens whole, and stays so once it is saved again', () => {
  const saved = openAll(parseProject(serializeProject(project)).project);
  expect(saved).toMatchObject(stored.map(({ origin, drafts, ...resource }) => resource));
  expect(named('draft', saved).parsed.files).toMatchObject(named('draft', stored).drafts);
});

test('each of its values still has a field', () => {
  const errors = resources.flatMap((resource) =>
    renderResource(resource)
      .diagnostics.filter(({ severity }) => severity === 'error')
      .map(({ file }) => `${resource.name}/${file}`),
  );
  expect(errors).toEqual(['draft/coderprovisioner.yaml']);
});

test('its machines get the same user data', async () => {
  const userData = resources.flatMap((resource) =>
    renderResource(resource)
      .files.filter((file) => file.userData)
      .map(({ path, text }) => `=== ${resource.name}/${path}\n${text}\n`),
  );
  await expect(userData.join('')).toMatchFileSnapshot('golden/format-1-user-data.txt');
});

test('its imported text is still patched in place', () => {
  const [{ text }] = renderResource(named('web')).files;
  expect(text.replace('    mode: 0600\r\n', '')).toBe(named('web', stored).origin.files['web.bu']);
  expect(text).toContain('mode: 0600');
});

test('a share link of format 1 opens', () => {
  expect(openAll(readShareFragment(fixture('format-1.link').trim()).project)).toEqual([named('web')]);
});

test("user data that its module's values would change stays as it was, until the user asks", () => {
  const config = { variant: 'flatcar', version: '1.1.0' };
  const values = { config, snippets: [{ expression: 'var.extra_config' }] };
  const file = {
    formatVersion: 1,
    name: 'p',
    resources: [{ kind: 'ignition', name: 'a', target: 'ct-0.14', values }],
  };
  const migrated = parseProject(serializeProject(parseProject(JSON.stringify(file)).project)).project;
  const exported = (subject) =>
    exportedFiles('', renderResource(openAll(subject)[0]).files).map(({ path }) => path);
  expect(exported(migrated)).toContain('config.ign');
  expect(exported(applyEdit(migrated, 1, { type: 'evaluate' }))).not.toContain('config.ign');
});

test('format 2 opens to the same values and files as the project that it was saved from', () => {
  const contentsOf = ({ values, parsed, dismissed }) => [values, parsed.files, dismissed];
  const saved = openAll(parseProject(fixture('format-2.json')).project);
  expect(saved.map(contentsOf)).toEqual(resources.map(contentsOf));
});

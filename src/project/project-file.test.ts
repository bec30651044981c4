import { describe, expect, test } from 'vitest';
import { openAll } from './open.ts';
import { presets } from './presets/presets.ts';
import { freeName, nameProblem } from './project.ts';
import { parseProject } from './project-file.ts';
import { newProject } from './resources.ts';
import { serializeProject } from './stored.ts';

const resource = { kind: 'ignition', name: 'web', target: 'butane', values: {} };
const fileWith = (...resources) => JSON.stringify({ formatVersion: 1, name: 'p', resources });
const format2 = (more) => JSON.stringify({ formatVersion: 2, name: 'p', resources: [], files: {}, ...more });

test.each(presets)('$id reads back as it was written', ({ title, resources }) => {
  const project = newProject(title, resources);
  expect(parseProject(serializeProject(project)).project).toEqual(project);
});

test("the text doesn't depend on the order in which fields were filled in", () => {
  const textOf = (values) => serializeProject(newProject('p', [{ ...resource, values }]));
  expect(textOf({ a: 1, b: { c: 2, d: 3 } })).toBe(textOf({ b: { d: 3, c: 2 }, a: 1 }));
});

test('a byte order mark and CRLF change nothing', () => {
  const text = serializeProject(newProject('p', [resource]));
  expect(parseProject(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(parseProject(text));
});

test("values and keys that this version doesn't know are kept", () => {
  const { project } = parseProject(fileWith({ ...resource, note: 'mine', values: { later: [1] } }));
  const again = parseProject(serializeProject(project)).project;
  expect([again.resources[0].note, openAll(again)[0].values.later]).toEqual(['mine', [1]]);
});

test.each([
  ['{"formatVersion": 1,', "isn't JSON"],
  ['{\n<<<<<<< HEAD\n', 'merge conflict'],
  ['{"name": "package"}', 'no formatVersion'],
  ['{"formatVersion": 3}', 'newer Kindling'],
  [format2({ files: { '../a': { lines: [] } } }), 'files.../a'],
  [format2({ resources: [{ id: 1, ...resource, root: '../', start: {} }] }), 'not a folder inside'],
  [fileWith({ ...resource, kind: 'helm' }), 'resources.0.kind'],
  [fileWith({ ...resource, target: 'ct-9' }), 'butane, ct-0.14'],
  [fileWith({ ...resource, name: '../web' }), "can't be a folder's name"],
  [fileWith(resource, { ...resource, name: 'WEB' }), 'already named'],
  [fileWith({ ...resource, values: { a: JSON.parse('['.repeat(200) + ']'.repeat(200)) } }), 'levels deep'],
])('refusal %# names its cause', (text, cause) => {
  expect(parseProject(text).problem).toContain(cause);
});

describe('names', () => {
  test.each(['', ' ', '.', '..', '../x', 'a/b', 'a\\b', '/etc', 'C:x', '.git', 'a\0', 'kindling.json'])(
    '%j is refused, and can be fixed',
    (name) => {
      expect(nameProblem(name, [])).toBeDefined();
      expect(nameProblem(freeName(name, []), [])).toBeUndefined();
    },
  );

  test('a taken name gets a number', () => {
    expect(freeName('My web', ['my-web', 'My-web-2'])).toBe('My-web-3');
  });
});

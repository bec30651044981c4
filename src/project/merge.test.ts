import { expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { importFiles } from './import.ts';
import { mergeProjects, removedPart, restoreResource, withTextsRestored } from './merge.ts';
import { openAll } from './open.ts';
import { inOwnFolders } from './own-folders.ts';
import { withText } from './project.ts';
import { duplicateResource, removeResource } from './resources.ts';

const butane = 'variant: flatcar\nversion: 1.1.0\n';
const block = (name) => `data "ct_config" "${name}" {\n  content = file("\${path.module}/${name}.bu")\n}\n`;
const texts = {
  'infra/main.tf': block('a') + block('b'),
  'infra/a.bu': butane,
  'infra/b.bu': butane,
  'x/c.bu': butane,
  'x/d.bu': butane,
};
const project = inOwnFolders(
  'p',
  importFiles(Object.entries(texts).map(([path, text]) => ({ path, bytes: toBytes(text) }))).imported,
);
const placesOf = ({ resources }) => resources.map(({ name, root }) => `${name} in ${root}`);
const unreadIn = (subject) => openAll(subject).flatMap(({ syntaxErrors = [] }) => syntaxErrors);

test('resources that share a file keep their layout, and the others get a folder each', () => {
  expect(placesOf(project)).toEqual(['a in infra/', 'b in infra/', 'c in c/', 'd in d/']);
});

test('a project that is added twice takes no name, id or folder of the first', () => {
  const twice = mergeProjects(project, project);
  expect(placesOf(twice).slice(4)).toEqual([
    'a-2 in infra-2/',
    'b-2 in infra-2/',
    'c-2 in c-2/',
    'd-2 in d-2/',
  ]);
  expect([twice.files.size, new Set(twice.resources.map(({ id }) => id)).size, unreadIn(twice)]).toEqual([
    10,
    8,
    [],
  ]);
});

test('a duplicate has files of its own', () => {
  const doubled = duplicateResource(project, 1);
  expect([placesOf(doubled).at(-1), doubled.files.has('a-2/a.bu'), unreadIn(doubled)]).toEqual([
    'a-2 in a-2/',
    true,
    [],
  ]);
});

test('a removed resource leaves the files that others read, and comes back as it was', () => {
  const without = removeResource(project, 1);
  expect([...without.files.keys()].filter((path) => path.startsWith('infra/')).sort()).toEqual([
    'infra/b.bu',
    'infra/main.tf',
  ]);
  expect(without.files.get('infra/main.tf').text).toBe(block('b'));
  const restored = withTextsRestored(without, project, without);
  expect(restoreResource(restored, removedPart(project, without), 0)).toEqual(project);
});

test('its block comes back beside a later edit of the module', () => {
  const without = removeResource(project, 1);
  const edited = withText(without, 'infra/main.tf', `${block('b')}# later\n`);
  expect(withTextsRestored(edited, project, without).files.get('infra/main.tf').text).toBe(
    `${block('a')}${block('b')}# later\n`,
  );
});

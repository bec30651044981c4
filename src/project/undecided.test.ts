import { expect, test } from 'vitest';
import { applyEdit } from './editor.ts';
import { isAutomatic } from './fix-all.ts';
import { notesPath, updateNotes } from './folder/notes-file.ts';
import { projectOfFolder, withFolderFiles } from './folder/open.ts';
import { openAll } from './open.ts';
import { renderResource } from './render.ts';

const inUsr = '#cloud-config\nwrite_files:\n  - path: /usr/local/bin/a\n    permissions: "0755"\n';
const folder = (text, notes) =>
  projectOfFolder('repo', new Map([['user-data', { text }], ...(notes ? [[notesPath, notes]] : [])])).project;
const stateOf = (project) =>
  openAll(project).map((resource) => [
    resource.kind,
    Boolean(resource.mayBeCloudInit),
    ...renderResource(resource).diagnostics.flatMap(({ severity }) =>
      severity === 'advice' ? [] : severity,
    ),
  ]);

test('what only CoreOS refuses is an error only once the file is known to be for it', () => {
  expect(stateOf(folder(inUsr))).toEqual([['cloud-config', true, 'warning']]);
  expect(stateOf(folder(`${inUsr}coreos: {}\n`))).toEqual([['cloud-config', false, 'error']]);
  expect(stateOf(folder(inUsr.replace('#cloud-config\n', '')))[0]).toContain('error');
});

test('--fix leaves alone what is right for cloud-init', () => {
  const [resource] = openAll(folder(`\n${inUsr}    defer: true\n`));
  const { diagnostics } = renderResource(resource);
  expect(diagnostics.some(({ fix }) => fix)).toBe(true);
  expect(diagnostics.filter(isAutomatic)).toEqual([]);
});

test.each([
  ['cloud-init', ['cloud-init', false]],
  ['coreos', ['cloud-config', false, 'error']],
])('the answer %s changes no config, and the notes file remembers it', (dialect, state) => {
  const before = folder(inUsr);
  const after = applyEdit(before, 1, { type: 'choose-dialect', dialect });
  expect(after.files).toBe(before.files);
  const notes = updateNotes(undefined, before.resources, after.resources);
  expect([after, folder(inUsr, notes)].flatMap(stateOf)).toEqual([state, state]);
  expect(updateNotes(notes, after.resources, before.resources)).toBeUndefined();
});

test('a config that loses the key which told stays with cloud-init', () => {
  const { project } = withFolderFiles(
    folder(`${inUsr}packages: [git]\n`),
    new Map([['user-data', { text: inUsr }]]),
  );
  expect(stateOf(project)).toEqual([['cloud-init', false]]);
});

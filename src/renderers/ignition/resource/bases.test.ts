import { expect, test } from 'vitest';
import { toBytes } from '../../../formats/bytes.ts';
import { applyEdit } from '../../../project/editor.ts';
import { importFiles } from '../../../project/import.ts';
import { openAll } from '../../../project/open.ts';
import { inOwnFolders } from '../../../project/own-folders.ts';
import { emptyProject } from '../../../project/project.ts';
import { renderResource } from '../../../project/render.ts';
import { addInPlace } from '../../../project/resources.ts';
import { toIgnition } from '../to-ignition.ts';

const butane = (body = '') => `variant: flatcar\nversion: 1.1.0\n${body}`;
const merging = (local, body = '') =>
  butane(`ignition:\n  config:\n    merge:\n      - local: ${local}\n${body}`);
const base = butane('passwd:\n  users:\n    - name: ops\n      ssh_authorized_keys_local: [ops.pub]\n');
const key = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${'A'.repeat(43)}\n`;
const owned = 'storage:\n  files:\n    - path: /etc/a\n      user: {name: ops}\n';
const texts = {
  'base.bu': base,
  'ops.pub': key,
  'one.bu': merging('base.ign', owned),
  'two.bu': merging('./base.ign'),
};

const read = (files) =>
  importFiles(Object.entries(files).map(([path, text]) => ({ path: `lab/${path}`, bytes: toBytes(text) })))
    .imported;
const projectOf = (files) => inOwnFolders('p', read(files));
const render = (project, name) => renderResource(openAll(project).find((resource) => resource.name === name));
const errorsOf = (files, name) =>
  render(projectOf(files), name).diagnostics.filter(({ severity }) => severity === 'error');

test('a host gets the bytes of running Butane on the base, and then on the host', () => {
  const built = `${toIgnition({ content: base, target: 'butane', files: { 'ops.pub': key } }).output}\n`;
  const { output: ignition } = toIgnition({
    content: texts['one.bu'],
    target: 'butane',
    files: { 'base.ign': built },
  });
  for (const more of [{}, { 'base.ign': '{"ignition": {"version": "3.0.0"}}' }]) {
    const { files, diagnostics } = render(projectOf({ ...texts, ...more }), 'one');
    expect([files.find(({ userData }) => userData).text, diagnostics]).toEqual([ignition, []]);
  }
});

test("an edit in the base's form reaches the checks of each host", () => {
  const project = projectOf(texts);
  expect(project.resources.map(({ name, root }) => root + name)).toEqual(['lab/base', 'lab/one', 'lab/two']);
  const operations = [{ path: ['config', 'passwd', 'users', 0, 'name'], value: 'dev' }];
  const edited = applyEdit(project, 1, { type: 'form', operations });
  expect(render(edited, 'two').machines[0].users.map(({ name }) => name)).toContain('dev');
  expect(render(edited, 'one').diagnostics).toMatchObject([{ effect: 'boot-stops' }]);
});

test('a base can have a base, and the provider gets the file that it reads', () => {
  const project = projectOf({ ...texts, 'three.bu': merging('two.ign') });
  const { id } = project.resources.find(({ name }) => name === 'three');
  const { files, machines } = render(
    applyEdit(project, id, { type: 'retarget', target: 'ct-0.14' }),
    'three',
  );
  expect(machines[0].users.map(({ name }) => name)).toContain('ops');
  expect(files.filter(({ role }) => role === 'derived').map(({ path }) => path)).toContain('two.ign');
});

test('a config that gains a base in its form finds it in its own folder', () => {
  const project = addInPlace(emptyProject('p'), read({ ...texts, 'one.bu': butane() }));
  const operations = [
    { path: ['config', 'ignition'], value: { config: { merge: [{ local: 'base.ign' }] } } },
  ];
  const edited = applyEdit(project, 2, { type: 'form', operations });
  expect(render(edited, 'one').machines[0].users.map(({ name }) => name)).toContain('ops');
});

test.each([
  [{ 'a.bu': merging('b.ign'), 'b.bu': merging('a.ign') }, 'in a circle: b.bu → a.bu → b.bu'],
  [
    { 'a.bu': merging('b.ign'), 'b.bu': butane('storage:\n  files:\n    - path: x\n') },
    'b.bu, which has an error on line 5',
  ],
])('a base that cannot be built says why: %#', (files, why) => {
  expect(errorsOf(files, 'a')).toMatchObject([
    { code: 'base-not-built', line: 6, message: expect.stringContaining(why) },
  ]);
});

test('naming the Butane file itself gets a fix', () => {
  const project = projectOf({ ...texts, 'one.bu': merging('base.bu') });
  const [{ fix }] = render(project, 'one').diagnostics;
  const { id } = project.resources.find(({ name }) => name === 'one');
  expect(fix.title).toBe('Merge base.ign, made from it');
  expect(render(applyEdit(project, id, { type: 'fix', fix }), 'one').diagnostics).toEqual([]);
});

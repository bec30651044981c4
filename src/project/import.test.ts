import { gzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { exportedFiles, projectFile } from './export.ts';
import { importFiles } from './import.ts';
import { openAll } from './open.ts';
import { inOwnFolders } from './own-folders.ts';
import { presets } from './presets/presets.ts';
import { renderResource } from './render.ts';
import { newProject } from './resources.ts';

const butane = 'variant: flatcar\nversion: 1.1.0\n';
const agent = 'resource "coder_agent" "main" {\n  os   = "linux"\n  arch = "amd64"\n}\n';
const read = (files, taken?) =>
  importFiles(
    Object.entries(files).map(([path, contents]) => ({ path, bytes: toBytes(contents) })),
    taken,
  );
const exportOf = (resources) =>
  resources.flatMap((resource) => exportedFiles(`${resource.name}/`, renderResource(resource).files));

test.each(presets)(
  'the files of $id import without their project, and come back as they were',
  ({ resources }) => {
    const files = exportOf(resources);
    const { imported, failures } = importFiles(files);
    expect(failures).toEqual([]);
    expect(imported.map(({ resource }) => resource.kind).sort()).toEqual(
      resources.map(({ kind }) => kind).sort(),
    );
    const back = imported.flatMap(({ resource, root }) =>
      exportedFiles(root, renderResource(resource).files),
    );
    const sources = resources.flatMap((resource) =>
      exportedFiles(
        `${resource.name}/`,
        renderResource(resource).files.filter(({ role }) => role === 'source'),
      ),
    );
    const userData = files.filter((file) => file.userData && back.some(({ path }) => path === file.path));
    for (const { path, bytes } of [...sources, ...userData])
      expect(back.find((file) => file.path === path)?.bytes).toEqual(bytes);
  },
);

test('an exported zip opens as its project, with the edits made to its files since', () => {
  const { resources } = presets.find(({ id }) => id === 'flatcar-etcd');
  const files = Object.fromEntries(
    [...exportOf(resources), projectFile(newProject('p', resources))].map(({ path, bytes }) => [path, bytes]),
  );
  expect(read({ 'p.zip': zipSync(files) })).toMatchObject({
    imported: [{ resource: resources[0] }],
    skipped: [],
  });

  const path = `${resources[0].name}/${renderResource(resources[0]).files[0].path}`;
  const edited = new TextDecoder().decode(files[path]).replace('name: core', 'name: deploy');
  const [{ resource }] = read({ ...files, [path]: edited }).imported;
  expect(resource.values.config.passwd.users[0].name).toBe('deploy');
  expect(resource.values.template).toEqual(resources[0].values.template);
});

test.each(
  presets.filter(({ resources }) => resources.some(({ values }) => values.pretty_print && !values.template)),
)('the user data of $id is the same after an import without its project', ({ resources }) => {
  const userData = (all) => exportOf(all).flatMap(({ userData, bytes }) => (userData ? [bytes] : []));
  const project = inOwnFolders('p', importFiles(exportOf(resources)).imported);
  expect(userData(openAll(project))).toEqual(userData(resources));
});

test('files that were added to an exported template, and edits of any, come along', () => {
  const { resources } = presets.find(({ resources: [{ kind }] }) => kind === 'coder-template');
  const { name } = resources[0];
  const exported = [...exportOf(resources), projectFile(newProject('p', resources))];
  const mine = {
    [`${name}/extra.tf`]: 'resource "coder_env" "extra" {\n  name = "A"\n}\n',
    [`${name}/README.md`]: '# Ours\n',
    [`${name}/build/Dockerfile`]: 'FROM scratch\n',
  };
  const { imported, skipped } = read({
    ...Object.fromEntries(exported.map(({ path, bytes }) => [path, bytes])),
    ...mine,
  });
  expect([imported.length, skipped]).toEqual([resources.length, []]);
  const { files } = inOwnFolders('p', imported);
  for (const [path, text] of Object.entries(mine)) expect(files.get(path)?.text, path).toBe(text);
});

test("a module's other files come along, but not Terraform's state", () => {
  const logo = new Uint8Array([0x89, 0, 1]);
  const zip = zipSync({
    'dev/main.tf': toBytes(agent),
    'dev/logo.png': logo,
    'dev/build/run.sh': toBytes('#!/bin/sh\n'),
    'dev/terraform.tfstate': toBytes('{}'),
  });
  const { files } = renderResource(read({ 'dev.zip': zip }).imported[0].resource);
  expect(files.map(({ path }) => path).sort()).toEqual(['build/run.sh', 'logo.png', 'main.tf']);
  expect(files).toContainEqual(expect.objectContaining({ path: 'logo.png', bytes: logo }));
  expect(files).toContainEqual(expect.objectContaining({ path: 'build/run.sh', executable: true }));
});

test('gzipped user data is unpacked, and a taken name is avoided', () => {
  expect(read({ 'web.bu.gz': gzipSync(toBytes(butane)) }, ['web']).imported).toMatchObject([
    { resource: { name: 'web-2', parsed: { files: { 'web.bu': butane } } } },
  ]);
});

/** A zip whose directory says that its one file has 10 bytes. */
function understated(contents) {
  const zip = Buffer.from(zipSync({ 'a.bu': contents }));
  zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

test.each([
  ['a.zip', understated(new Uint8Array(2 ** 20)), 'damaged zip'],
  ['a.png', new Uint8Array([0x89, 0x50, 0, 0]), 'binary'],
  ['a.bu', new Uint8Array(Buffer.from(`\uFEFF${butane}`, 'utf16le')), 'UTF-16'],
  ['a.yaml', '', 'empty'],
  ['a.sh', '#!/bin/sh\n', 'script'],
  ['a.yaml', 'replicas: {{ .Values.replicas }}\n', 'Go template'],
  ['a.yaml', 'apiVersion: v1\nkind: Pod\n', 'Kubernetes Pod'],
  ['a.yaml', 'a: b: c\n', "can't be read"],
  ['a.tf', 'resource "aws_vpc" "main" {}\n', 'no coder_* block'],
  ['a.tf', 'resource "aws_vpc" "main" {\n', 'broken syntax'],
  ['a.zip', zipSync({ '../a.bu': toBytes(butane) }), 'outside its folder'],
  ['a.zip', zipSync({ '/etc/a.bu': toBytes(butane) }), 'outside its folder'],
  ['a.zip', zipSync({ '..\\a.bu': toBytes(butane) }), 'outside its folder'],
  ['a.zip', zipSync({ 'a.bu': toBytes(butane) }).subarray(0, 40), 'damaged zip'],
  ['a.zip', zipSync({ 'a.bu': new Uint8Array(65 * 2 ** 20) }, { level: 1 }), '64 MB'],
  ['a.gz', gzipSync(new Uint8Array(33 * 2 ** 20), { level: 1 }), '32 MB'],
])('%s (case %#) is refused as what it seems to be', (path, contents, what) => {
  const { imported, failures, skipped } = read({ [path]: contents });
  expect(imported).toEqual([]);
  expect([...failures, ...skipped].map(({ message }) => message)).toEqual([expect.stringContaining(what)]);
});

test('a ct_config whose file is missing is reported, though another in its module can be read', () => {
  const block = (name) => `data "ct_config" "${name}" {\n  content = file("${name}.bu")\n}\n`;
  const { imported, failures } = read({ 'main.tf': block('here') + block('gone'), 'here.bu': butane });
  expect(imported.map(({ resource }) => resource.name)).toEqual(['here']);
  expect(failures).toMatchObject([
    { severity: 'warning', code: 'content-not-found', file: 'main.tf', line: 4 },
  ]);
});

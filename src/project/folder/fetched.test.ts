import { expect, test } from 'vitest';
import { toBytes } from '../../formats/bytes.ts';
import { isIgnored } from '../../importers/import-limits.ts';
import { exportByName, exportInPlace } from '../export.ts';
import { importFiles } from '../import.ts';
import { openAll, openResource } from '../open.ts';
import { emptyProject } from '../project.ts';
import { renderResource } from '../render.ts';
import { addInPlace, removeResource } from '../resources.ts';
import { readShareFragment, shareFragment } from '../share.ts';
import { serializeProject } from '../stored.ts';
import { projectOfFolder } from './open.ts';
import { scanFolder } from './scan.ts';
import { asProjectFile } from './scanned-folder.ts';
import { memorySource } from './testing/memory-source.ts';
import { changesToSave, withFiles } from './working-copy.ts';

const folder = (version = '~> 1.0') => ({
  't/.gitignore': '.terraform\n',
  't/main.tf': `data "coder_workspace" "me" {}\nmodule "tool" {\n  source = "acme/tool/coder"\n  version = "${version}"\n  sise = 1\n}\n`,
  't/.terraform/terraform.tfstate': 'secret',
  't/.terraform/providers/a.tf': 'secret',
  't/.terraform/modules/modules.json': JSON.stringify({
    Modules: [
      { Key: '', Source: '', Dir: '.' },
      {
        Key: 'tool',
        Source: 'registry.terraform.io/acme/tool/coder',
        Version: '1.2.0',
        Dir: '.terraform/modules/tool',
      },
      { Key: 'out', Source: 'a/b/c', Dir: '.terraform/modules/../providers' },
    ],
  }),
  't/.terraform/modules/tool/main.tf':
    'variable "size" { default = 1 }\nresource "coder_agent" "fetched" {}\n',
  't/.terraform/modules/tool/terraform.tfstate': 'secret',
  't/.terraform/modules/tool/.git/config': 'secret',
});

async function served(files) {
  const scan = await scanFolder(memorySource(files));
  return projectOfFolder('repo', new Map(scan.files.map((file) => [file.path, asProjectFile(file)]))).project;
}

function importedProject(files) {
  const raw = Object.entries(files).map(([path, text]) => ({ path, bytes: toBytes(text) }));
  const { imported, skipped } = importFiles(raw.filter(({ path }) => !isIgnored(path)));
  expect(skipped).toEqual([]);
  return addInPlace(emptyProject('Test'), imported);
}

const messagesIn = (project) =>
  openAll(project).flatMap((resource) => renderResource(resource).diagnostics.map(({ message }) => message));

test.each([served, importedProject])('a fetched module is read, and goes nowhere: %o', async (open) => {
  const project = await open(folder());
  expect(messagesIn(project)).toEqual(['The fetched tool 1.2.0 has no input sise. Did you mean size?']);
  expect([...project.files.values()].filter(({ text }) => text === 'secret')).toEqual([]);

  const filesOf = (view) => renderResource(openResource(project, view)).files;
  const own = ['t/.gitignore', 't/main.tf'];
  for (const exported of [exportInPlace, exportByName])
    expect(
      exported(project, filesOf)
        .map(({ path }) => path)
        .sort(),
    ).toEqual(own);
  expect(Object.keys(JSON.parse(serializeProject(project)).files).sort()).toEqual(own);
  expect([...readShareFragment(shareFragment(project)).project.files.keys()].sort()).toEqual(own);
  const copy = withFiles({ disk: project.files, edits: new Map() }, removeResource(project, 1).files);
  expect(
    changesToSave(copy)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(own);
});

test('one that the pin has left behind judges nothing', async () => {
  expect(messagesIn(await served(folder('~> 2.0')))).toEqual([]);
});

import { describe, expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { applyEdit } from './editor.ts';
import { exportByName, exportInPlace } from './export.ts';
import { importFiles } from './import.ts';
import { openAll, openResource } from './open.ts';
import { inOwnFolders } from './own-folders.ts';
import { emptyProject } from './project.ts';
import { renderResource } from './render.ts';
import { addInPlace } from './resources.ts';
import { serializeProject } from './stored.ts';

const config = (text, path = '/etc/motd') =>
  `variant: flatcar\nversion: 1.1.0\nstorage:\n  files:\n    - path: ${path}\n      overwrite: true\n      contents:\n        inline: "${text}"\n`;
const ctConfig = (...lines) => `data "ct_config" "node" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
const imported = (files) =>
  importFiles(Object.entries(files).map(([path, text]) => ({ path, bytes: toBytes(text) })));
const repo = (files) => addInPlace({ ...emptyProject('repo'), keepsLayout: true }, imported(files).imported);
const rendering = (project) => renderResource(openAll(project)[0]);
const withText = (project, path, text) => ({
  ...project,
  files: new Map([...project.files, [path, { text }]]),
});
const set = (project, path, value) => applyEdit(project, 1, { type: 'form', operations: [{ path, value }] });
const errorsIn = (project) => rendering(project).diagnostics.filter(({ severity }) => severity === 'error');

/** The texts that each Ignition file writes. */
const written = (project) =>
  Object.fromEntries(
    rendering(project).machines.map(({ userDataFile, entries }) => [
      userDataFile,
      entries.map(({ text }) => text).join(),
    ]),
  );

describe('a module with a caller', () => {
  const call = 'module "web" {\n  source = "../node"\n  name   = "web.${var.zone}"\n}\n';
  const files = {
    'prod/main.tf': `variable "zone" {}\n${call}`,
    'prod/terraform.tfvars': 'zone = "eu"\n',
    'node/main.tf': `variable "name" { default = "alone" }\n${ctConfig('content = templatefile("${path.module}/node.yaml", { name = var.name })')}`,
    'node/node.yaml': config('${name}'),
  };

  test('previews at once, in place and when imported, and stores nothing that it evaluated', () => {
    expect(imported(files).skipped).toEqual([]);
    for (const project of [repo(files), inOwnFolders('imported', imported(files).imported)]) {
      expect(written(project)).toEqual({ 'node.ign': 'web.eu' });
      expect(serializeProject(project)).not.toContain('web.eu');
    }
  });

  test('follows an edit of the variables, a new file of them, and a caller that comes or goes', () => {
    const steps = [
      ['prod/terraform.tfvars', 'zone = "us"', { 'node.ign': 'web.us' }],
      ['prod/a.auto.tfvars', 'zone = "ap"', { 'node.ign': 'web.ap' }],
      ['prod/main.tf', '', { 'node.ign': 'alone' }],
      ['prod/main.tf', files['prod/main.tf'], { 'node.ign': 'web.ap' }],
      ['test/main.tf', '', { 'node.ign': 'web.ap' }],
      [
        'test/main.tf',
        call.replace('${var.zone}', 'test'),
        { 'prod-node.ign': 'web.ap', 'test-node.ign': 'web.test' },
      ],
    ];
    let project = repo(files);
    for (const [path, text, expected] of steps) {
      rendering(project);
      project = withText(project, path, text);
      expect(written(project)).toEqual(expected);
    }
  });

  test('is not opened again for a file that it does not depend on', () => {
    const project = withText(repo(files), 'other/main.tf', '');
    expect(openAll(withText(project, 'other/main.tf', 'locals {}'))[0]).toBe(openAll(project)[0]);
  });

  test("a caller that doesn't parse is named, and the defaults aren't taken in its place", () => {
    const project = withText(repo(files), 'prod/main.tf', `${files['prod/main.tf']}oops {`);
    expect(errorsIn(project)).toMatchObject([{ file: '../prod/main.tf' }]);
    expect(written(project)).toEqual({ 'node.ign': 'placeholder-name' });
    expect(written(withText(project, 'prod/main.tf', files['prod/main.tf']))).toEqual({
      'node.ign': 'web.eu',
    });
  });

  test('a sample wins, and no file changes for it', () => {
    const project = repo(files);
    const sampled = set(project, ['template', 'variables', 0, 'sample'], 'typed');
    expect(written(sampled)).toEqual({ 'node.ign': 'typed' });
    expect(sampled.files).toEqual(project.files);
    for (const [key, text] of [
      ['var.name', 'typed'],
      ['var.zone', 'web.typed'],
    ]) {
      expect(written(set(project, ['template', 'samples'], [{ key, value: 'typed' }]))).toEqual({
        'node.ign': text,
      });
    }
  });

  test('is exported only once its placeholder has a sample', () => {
    const exported = (project) =>
      [exportInPlace, exportByName].flatMap((layOut) =>
        layOut(project, (view) => renderResource(openResource(project, view)).files),
      );
    const project = withText(repo(files), 'prod/terraform.tfvars', '');
    expect(written(project)).toEqual({ 'node.ign': 'web.placeholder-zone' });
    expect(exported(project).filter(({ path }) => /\.ign$|rendered/.test(path))).toEqual([]);

    const advice = (current) => rendering(current).diagnostics.find(({ code }) => code === 'needs-sample');
    const withRow = applyEdit(project, 1, { type: 'fix', fix: advice(project).fix });
    const sampled = set(withRow, advice(withRow).path, 'typed');
    expect(written(sampled)).toEqual({ 'node.ign': 'web.typed' });
    expect(exported(sampled).filter(({ userData }) => userData)).toHaveLength(2);
  });
});

test.each([
  [
    'count',
    ctConfig('count = 2', 'content = templatefile("a.yaml", { a = count.index })'),
    { 'node-0.ign': '0', 'node-1.ign': '1' },
  ],
  [
    'instances that are alike',
    ctConfig('count = 2', 'content = templatefile("a.yaml", { a = 1 })'),
    { 'a.ign': '1' },
  ],
  ['no instance', ctConfig('count = 0', 'content = templatefile("a.yaml", { a = 1 })'), { 'a.ign': '1' }],
  [
    'each.value whole',
    `locals { n = yamldecode(file("nodes.txt")) }\n${ctConfig('for_each = local.n', 'content = templatefile("a.yaml", each.value)')}`,
    { 'node-x-y.ign': '1', 'node-z.ign': '2' },
  ],
  [
    'a local that reads the file',
    `locals {\n  text = templatefile(local.path, { a = 1 })\n  path = format("%s/a.yaml", path.module)\n}\n${ctConfig('content = local.text')}`,
    { 'a.ign': '1' },
  ],
  [
    'template_file by index',
    `data "template_file" "t" {\n  count = 2\n  template = file("a.yaml")\n  vars = { a = count.index + 5 }\n}\n${ctConfig('count = 2', 'content = element(data.template_file.t.*.rendered, count.index)')}`,
    { 'node-0.ign': '5', 'node-1.ign': '6' },
  ],
  [
    'snippets from a folder',
    ctConfig(
      'content = templatefile("a.yaml", { a = 1 })',
      'snippets = [for name in fileset(".", "more/*") : file(name)]',
    ),
    { 'a.ign': '1,more' },
  ],
  [
    'one name with two values',
    ctConfig('content = templatefile("a.yaml", { a = 1 })', 'snippets = [templatefile("b.yaml", { a = 2 })]'),
    { 'a.ign': '1,2' },
  ],
  ['yamlencode', ctConfig('content = yamlencode(yamldecode(file("more/c")))'), { 'config.ign': 'more' }],
  [
    'a heredoc that reads a file',
    `locals { a = 1 }\n${ctConfig(`content = <<EOT\n${config('${local.a}${length(file("nodes.txt"))}')}EOT`)}`,
    { 'config.ign': '123' },
  ],
])('%s', (_, code, expected) => {
  const files = {
    'main.tf': code,
    'a.yaml': config('${a}'),
    'b.yaml': config('${a}', '/etc/b'),
    'more/c': config('more', '/etc/c'),
    'nodes.txt': 'x/y: {a: 1}\nz: {a: 2}\n\n',
  };
  const project = repo(files);
  expect(errorsIn(project)).toEqual([]);
  expect(written(project)).toEqual(expected);
  expect(project.files.get('main.tf').text).toBe(code);
});

test.each([
  ['an error', `content = <<EOT\n${config('a', 'motd')}EOT`, 'relative-path'],
  ['advice', `content = <<-EOT\n${config('a', '/usr/a').replace(/^/gm, '  ')}EOT`, 'read-only-path'],
  [
    'a snippet',
    `content = file("a.yaml")\nsnippets = [\n<<EOT\n${config('a', 'motd')}EOT\n]`,
    'relative-path',
  ],
  ['a quoted text', `content = ${JSON.stringify(config('a', 'motd'))}`, 'relative-path'],
])('a problem inside Terraform code is on its line of that file: %s', (_, content, code) => {
  const text = `locals {}\n\n${ctConfig(content)}`;
  const line = text.split('\n').findIndex((found) => found.includes('- path')) + 1;
  const { diagnostics } = rendering(repo({ 'main.tf': text, 'a.yaml': config('a') }));
  expect(diagnostics.filter((found) => found.code === code)).toMatchObject([{ file: 'main.tf', line }]);
});

describe('variables that are not written out', () => {
  const code = `locals { all = { a = "from a local" } }\n${ctConfig('content = templatefile("${path.module}/a.yaml", local.all)')}`;
  const project = repo({ 'main.tf': code, 'a.yaml': config('${a}') });

  test('stay, as one is added and removed again', () => {
    const added = set(project, ['template', 'variables', 0], { name: 'a', value: 'typed' });
    expect(added.files.get('main.tf').text).toContain('merge(local.all, {');
    expect(written(added)).toEqual({ 'a.ign': 'typed' });
    expect(set(added, ['template', 'variables', 0], undefined).files.get('main.tf').text).toBe(code);
  });

  test('one that they lack is still an error', () => {
    expect(errorsIn(withText(project, 'a.yaml', config('${b}')))).toMatchObject([
      { code: 'template-variable' },
    ]);
  });

  test('a cycle among them is an error in the code', () => {
    const looped = withText(project, 'main.tf', code.replace('"from a local"', 'local.all.b'));
    expect(errorsIn(looped)).toMatchObject([{ code: 'terraform-cycle', file: 'main.tf', line: 1 }]);
  });
});

test('a variable of a template that a local reads is edited in that local', () => {
  const code = `locals {\n  b = 1\n}\nlocals {\n  text = templatefile("a.yaml", { a = "1" }) # why\n  c = 2\n}\n${ctConfig('content = local.text')}`;
  const edited = set(
    repo({ 'main.tf': code, 'a.yaml': config('${a}') }),
    ['template', 'variables', 0, 'value'],
    '2',
  );
  expect(edited.files.get('main.tf').text).toBe(code.replace('"1"', '"2"'));
});

test('a snippet that only Terraform knows keeps the file from being exported, and a faulty one is an error', () => {
  const withSnippets = (value) =>
    repo({ 'main.tf': ctConfig('content = file("a.yaml")', `snippets = ${value}`), 'a.yaml': config('a') });
  expect(rendering(withSnippets('module.x.all')).files.find(({ userData }) => userData).placeholders).toEqual(
    ['module.x.all'],
  );
  expect(errorsIn(withSnippets('tolist(["variant: nothing"])'))[0]).toMatchObject({
    path: ['terraform', 'moreSnippets'],
  });
});

test.each([
  ['an empty list', 'variable "a" { default = [] }', 'length(var.a)', 'var.a[count.index]'],
  ['a null', 'variable "a" { default = null }', 'var.a == null ? 0 : 1', 'var.a'],
])('a block that %s switches off is not blamed for it', (_, variable, count, value) => {
  const code = ctConfig(`count = ${count}`, `content = templatefile("a.yaml", { a = ${value} })`);
  const { diagnostics, blocked } = rendering(
    repo({ 'main.tf': `${variable}\n${code}`, 'a.yaml': config('${a}') }),
  );
  expect([diagnostics.map(({ code }) => code).filter((code) => code !== 'no-login'), blocked]).toEqual([
    ['needs-sample'],
    [],
  ]);
});

test.each([
  ['aws_launch_template', true],
  ['proxmox_vm', false],
])("with a %s, EC2's limit is assumed: %s", (type, isAssumed) => {
  const text = Array.from({ length: 9000 }, (_, at) => ((at * at) % 99991).toString(36)).join('');
  const code = `resource "${type}" "a" {}\n${ctConfig('content = file("a.yaml")')}`;
  const { diagnostics } = rendering(repo({ 'main.tf': code, 'a.yaml': config(text) }));
  expect(diagnostics.some(({ code }) => code === 'user-data-too-large')).toBe(isAssumed);
});

test('a cloud-config takes its values from the module too', () => {
  const project = repo({
    'main.tf':
      'variable "name" {}\nresource "a" "b" {\n  count = 2\n  user_data = templatefile("c.yaml", { name = "${var.name}${count.index}" })\n}\n',
    'terraform.tfvars': 'name = "n"',
    'c.yaml': '#cloud-config\nhostname: ${name}\n',
  });
  const texts = rendering(project).files.flatMap(({ userData, text }) => (userData ? text : []));
  expect(texts).toEqual(['#cloud-config\nhostname: n0\n', '#cloud-config\nhostname: n1\n']);
});

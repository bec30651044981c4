import { expect, test } from 'vitest';
import { scanFolder } from './scan.ts';
import { memorySource } from './testing/memory-source.ts';

const butane = 'variant: fcos\nversion: 1.5.0\n';
const ctConfig = (content) => `data "ct_config" "a" {\n  content = ${content}\n}\n`;

async function pathsIn(files, options = {}) {
  return (await scanFolder(memorySource(files), options)).files.map(({ path }) => path);
}

test('every kind of config is found, and other files are not even opened', async () => {
  const configs = {
    'a.bu': butane,
    'b.yaml': butane,
    'c.yml': 'passwd:\n  users:\n    - name: core\n',
    'd.json': '{"ignition":{"version":"3.4.0"}}',
    'e.yaml': 'apiVersion: coder.com/v1alpha1\nkind: CoderProvisioner\n',
    node1: '#cloud-config\nhostname: a\n',
  };
  const source = memorySource({
    ...configs,
    'compose.yaml': 'services:\n  a:\n    image: b\n',
    'network/main.tf': 'resource "aws_vpc" "a" {}\n',
    'app.ts': butane,
    'disk.qcow2': butane,
    '.env': 'A=b',
    '.git/a.bu': butane,
    '.terraform/modules/a.bu': butane,
    'node_modules/a/a.bu': butane,
    'terraform.tfstate': butane,
  });
  const { files } = await scanFolder(source);
  expect(files.map(({ path }) => path)).toEqual(Object.keys(configs));
  expect(source.opened.sort()).toEqual([...Object.keys(configs), 'compose.yaml', 'network/main.tf'].sort());
});

test('a lock file that names the ignition package is no config, but damaged Ignition is', async () => {
  const files = {
    'manifest-lock.json': '{"packages": {"ignition": {"evra": "2.20.0"}}}',
    'package-lock.json': '{"dependencies": {"ignition": {"version": "1.0.0"}}}',
    'cut-short.json': '{"ignition": {"version": "3.4.0"',
    'misspelt.json': '{"ignition": {"verison": "3.4.0"}}',
  };
  expect(await pathsIn(files)).toEqual(['cut-short.json', 'misspelt.json']);
});

test('the nearest .gitignore decides, as in Git', async () => {
  const configs = ['a.bu', 'a.gen.bu', 'build/a.bu', 'x/a.gen.bu', 'x/top.bu', 'x/y/top.bu', 'z/A.GEN.bu'];
  const files = {
    ...Object.fromEntries(configs.map((path) => [path, butane])),
    '.gitignore': '\uFEFF*.gen.bu\r\nbuild/\r\n',
    'x/.gitignore': '!a.gen.bu\n/top.bu\n',
  };
  expect(await pathsIn(files)).toEqual(['a.bu', 'x/a.gen.bu', 'x/y/top.bu', 'z/A.GEN.bu']);
});

test("a config's local files and trees come with it, even ignored ones", async () => {
  const files = {
    '.gitignore': '*.key\n',
    'h/a.bu': `${butane}storage:\n  files:\n    - contents: {local: tls.key}\n  trees:\n    - local: etc\n`,
    'h/files/etc/deep/motd': 'hi',
    'h/tls.key': 'secret',
    'h/other.key': 'secret',
  };
  expect(await pathsIn(files)).toEqual(['h/a.bu', 'h/files/etc/deep/motd', 'h/tls.key']);
});

test('a module comes with its variables, its callers, what it calls and what they read', async () => {
  const wanted = {
    'env/main.tf': 'module "a" {\n  source = "../node"\n  s = file(var.script)\n}\nvariable "script" {}\n',
    'env/run.sh': '',
    'env/terraform.tfvars': 'script = "run.sh"\n',
    'node/cl/machine-a.in': '',
    'node/keys/out.tf': 'locals { a = fileset(path.module, "pub/*.pub") }\n',
    'node/keys/pub/a.pub': '',
    'node/main.tf': ctConfig('templatefile("${path.module}/cl/machine-${each.key}.in", {})'),
    'node/more.tf': 'module "keys" { source = "./keys" }\n',
  };
  const others = { 'env/id_rsa': '', 'node/cl/notes.in': '', 'node/keys/pub/a': '', 'vpc/main.tf': '' };
  expect(await pathsIn({ ...wanted, ...others, '.gitignore': '*.tfvars' })).toEqual(Object.keys(wanted));
});

test("a Coder template's folder comes whole, but for what is ignored and its state", async () => {
  const files = {
    't/.gitignore': '.env\n',
    't/.env': '',
    't/build/Dockerfile': '',
    't/main.tf': 'resource "coder_agent" "main" {}\n',
    't/terraform.tfstate.backup': '',
    'u/README.md': '',
  };
  expect(await pathsIn(files)).toEqual(['t/.gitignore', 't/build/Dockerfile', 't/main.tf']);
});

test('a config in another encoding is reported, and other binaries are not', async () => {
  const utf16 = new Uint8Array(Buffer.from(`\uFEFF${butane}`, 'utf16le'));
  const { unread } = await scanFolder(
    memorySource({
      'a.yaml': utf16,
      'b.bu': new Uint8Array(Buffer.from(`${butane}# café\n`, 'latin1')),
      program: new Uint8Array([0, 1, 2]),
    }),
  );
  expect(unread).toMatchObject([
    { file: 'a.yaml', message: expect.stringContaining('UTF-16') },
    { file: 'b.bu', message: expect.stringContaining("isn't UTF-8") },
  ]);
});

test('among thousands of data files, only those named like a config are opened', async () => {
  const data = Object.fromEntries(Array.from({ length: 5001 }, (_, at) => [`${at}.json`, '{}']));
  const source = memorySource({ ...data, 'user-data': '#cloud-config\n', '.kindling.yaml': '' });
  const { files } = await scanFolder(source, { also: ['.kindling.yaml', 'missing'] });
  expect(files.map(({ path }) => path)).toEqual(['.kindling.yaml', 'user-data']);
  expect(source.opened.length).toBeLessThan(5);
});

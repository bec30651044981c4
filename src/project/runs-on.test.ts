import { describe, expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { scriptedIds } from '../schemas/ignition/runs-on.ts';
import { cloudIds } from '../schemas/runs-on.ts';
import { applyEdit } from './editor.ts';
import { projectOfFolder } from './folder/open.ts';
import { scanFolder } from './folder/scan.ts';
import { asProjectFile } from './folder/scanned-folder.ts';
import { memorySource } from './folder/testing/memory-source.ts';
import { importFiles } from './import.ts';
import { openAll } from './open.ts';
import { renderResource } from './render.ts';
import { applyFix, edited, editSource, editValues, projectWith, resourceIn } from './testing/edit.ts';
import { cloudInitOn, resourceOn, textsOf } from './testing/platforms.ts';

const settings = {
  seed: {},
  qemu: { memory: 4096, forward: ['8080:80'] },
  libvirt: { network: 'lab' },
  iso: { disk: '/dev/sda' },
  ipxe: { url: 'http://192.0.2.1' },
  install: {},
  aws: { instance_type: { expr: 'var.size' }, disk_size: 40, ports: [80, 443], open_to: '192.0.2.0/24' },
  google: { zone: 'europe-west1-b', disk_size: 40, ports: [80] },
  azure: { location: 'uksouth', open_to: '192.0.2.0/24', ports: [80] },
  hetzner: { server_type: 'a "${b}"', ports: [80] },
  proxmox: { host: 'pve2', disk_storage: 'zfs', memory: 4096 },
};
const ids = [...scriptedIds, ...cloudIds];
const on = (id, options) => resourceOn({ [id]: settings[id] }, options);
const opened = (resource) => resourceIn(projectWith(resource));
const problemsOf = (resource) =>
  renderResource(resource).diagnostics.filter(
    ({ path = [], code }) => path[0] === 'runsOn' || code === 'machine-name',
  );
const choose = (from, to) => [
  { path: ['runsOn', from], value: undefined },
  ...(to ? [{ path: ['runsOn', to], value: settings[to] }] : []),
];

async function folderOf(texts) {
  const { files } = await scanFolder(memorySource(texts));
  return projectOfFolder('repo', new Map(files.map((file) => [file.path, asProjectFile(file)])));
}

describe.each(['butane', 'ct-0.14'])('on the target %s', (target) => {
  test.each(ids)('a folder that was saved opens with %s again, and the same files', async (id) => {
    const resource = on(id, { target, system: 'fcos' });
    const sources = renderResource(resource).files.filter(({ role }) => role === 'source');
    const { project, failures } = await folderOf(
      Object.fromEntries(sources.map(({ path, text }) => [path, text])),
    );
    expect(failures).toEqual([]);
    expect(openAll(project).map(({ values }) => values.runsOn[id])).toEqual([settings[id]]);
    for (const { path, text } of sources) expect(textsOf(openAll(project)[0])[path]).toBe(text);
  });

  test('each change of platform leaves just what a new resource would have', () => {
    let resource = opened(on(ids[0], { target, nodes: ['a', 'b'] }));
    for (const [at, id] of ids.entries()) {
      const next = ids[at + 1];
      resource = editValues(resource, choose(id, next));
      expect(textsOf(resource)).toEqual(
        textsOf(resourceOn(next && { [next]: settings[next] }, { target, nodes: ['a', 'b'] })),
      );
    }
  });

  test.each(cloudIds)(
    '%s follows a new name, system and node, and keeps a line that was added by hand',
    (id) => {
      const withLine = (code) =>
        code.replace(/^resource "\w+_(instance|machine|server|vm)" .*\n/m, '$&  # mine\n');
      const first = opened(on(id, { target, nodes: ['a'] }));
      let resource = editSource(first, 'runs-on.tf', withLine(textsOf(first)['runs-on.tf']));
      resource = edited(resource, { type: 'rename', name: 'db' });
      resource = editValues(resource, [{ path: ['config', 'variant'], value: 'fcos' }]);
      resource = editValues(resource, [
        { type: 'insert', path: ['template', 'nodes', 1], rows: [{ name: 'b' }] },
      ]);
      const fresh = textsOf(on(id, { target, nodes: ['a', 'b'], name: 'db', system: 'fcos' }))['runs-on.tf'];
      expect(textsOf(resource)['runs-on.tf']).toBe(withLine(fresh));
      expect(withLine(fresh)).toContain('# mine');
    },
  );
});

describe.each([{ omit: true }, { nodes: ['a', 'b'] }, {}])('cloud-init with %j', (shape) => {
  const all = ['qemu', 'seed', ...cloudIds];

  test.each(all)('a folder that was saved opens with %s again, and the same files', async (id) => {
    const runsOn = { [id]: settings[id], image: 'debian' };
    const texts = textsOf(cloudInitOn(runsOn, shape));
    const resources = openAll((await folderOf(texts)).project);
    expect(resources).toMatchObject([{ values: { runsOn } }]);
    expect(resources[0].values.terraform.instance).toBeUndefined();
    for (const [path, text] of Object.entries(texts).filter(([path]) => !path.endsWith('.sh')))
      expect(textsOf(resources[0])[path]).toBe(text);
  });

  test('each change of platform leaves just what a new resource would have', () => {
    let resource = opened(cloudInitOn({ qemu: settings.qemu }, shape));
    for (const [at, id] of all.entries()) {
      const next = all[at + 1];
      resource = editValues(resource, choose(id, next));
      expect(textsOf(resource)).toEqual(textsOf(cloudInitOn(next && { [next]: settings[next] }, shape)));
    }
  });
});

test.each(cloudIds)("cloud-init's image and network config can change on %s", (id) => {
  const operations = [
    { path: ['runsOn', 'image'], value: 'debian' },
    { path: ['network'], value: undefined },
  ];
  const fresh = cloudInitOn({ [id]: {}, image: 'debian' });
  expect(textsOf(editValues(opened(cloudInitOn({ [id]: {} })), operations))).toEqual(
    textsOf({ ...fresh, values: { ...fresh.values, network: undefined } }),
  );
});

test('cloud-init says what a platform lacks, and keeps to its limit', () => {
  const codesOf = (runsOn) => renderResource(cloudInitOn(runsOn)).diagnostics.map(({ code }) => code);
  expect(codesOf({ google: {}, image: 'debian' })).toEqual(['platform-image', 'platform-limit']);
  expect(codesOf({ proxmox: {} })).toEqual(['no-login']);
  expect(renderResource(cloudInitOn({ hetzner: {} })).machines[0].limit.bytes).toBe(32_768);
});

test('an edit of the code shows in the form', () => {
  const resource = opened(resourceOn({ hetzner: {} }));
  const code = textsOf(resource)['runs-on.tf'].replace('"fsn1"', 'var.place').replace('[22]', '[22, 443]');
  expect(editSource(resource, 'runs-on.tf', code).values.runsOn).toEqual({
    hetzner: { location: { expr: 'var.place' }, ports: [443] },
  });
});

test('the platform stays while the label of ct_config is edited by hand', () => {
  const resource = opened(resourceOn({ hetzner: {} }, { target: 'ct-0.14' }));
  const code = textsOf(resource)['main.tf'].replace('"web"', '"db"');
  expect(editSource(resource, 'main.tf', code).values.runsOn).toEqual({ hetzner: {}, name: 'web' });
});

test("a module's own code and providers stay when a platform comes and goes", async () => {
  const own = `terraform {\n  required_providers {\n    random = { source = "hashicorp/random" }\n  }\n}\n\noutput "config" {\n  value = file("\${path.module}/node.bu")\n}\n`;
  const { project } = await folderOf({ 'node.bu': 'variant: fcos\nversion: 1.5.0\n', 'versions.tf': own });
  const chosen = applyEdit(project, 1, { type: 'form', operations: choose('aws', 'hetzner') });
  const code = [...chosen.files.values()].map(({ text }) => text).join('');
  expect(code.match(/required_providers/g)).toHaveLength(1);
  expect(code).toContain('hetznercloud/hcloud');
  expect(applyEdit(chosen, 1, { type: 'form', operations: choose('hetzner') }).files).toEqual(project.files);
});

test.each([
  [
    'hetzner',
    'terraform {\n  required_providers {\n    hcloud = { source = "hetznercloud/hcloud", version = "1.50.0" }\n  }\n}',
    'hcloud_network',
  ],
  ['azure', 'provider "azurerm" {\n  features {}\n}', 'azurerm_dns_zone'],
])("a provider that the module's own code uses is left alone on %s", async (id, declaration, type) => {
  const own = `${declaration}\n\nresource "${type}" "own" {\n  name = file("\${path.module}/node.bu")\n}\n`;
  const { project } = await folderOf({ 'node.bu': 'variant: fcos\nversion: 1.5.0\n', 'main.tf': own });
  const chosen = applyEdit(project, 1, { type: 'form', operations: choose('qemu', id) });
  expect(chosen.files.get('main.tf').text).toBe(own);
  expect(chosen.files.get('runs-on.tf').text).not.toMatch(/^provider/m);
  const { files } = applyEdit(chosen, 1, { type: 'form', operations: choose(id) });
  expect(files.get('main.tf').text).toBe(own);
});

test('two configs in a folder each have their own platform', async () => {
  const config = 'variant: fcos\nversion: 1.5.0\n';
  let { project } = await folderOf({ 'a.bu': config, 'b.bu': config, 'c.bu': config });
  project = applyEdit(project, 1, { type: 'form', operations: choose('qemu', 'hetzner') });
  project = applyEdit(project, 2, { type: 'form', operations: choose('qemu', 'aws') });
  const saved = await folderOf(
    Object.fromEntries([...project.files].map(([path, { text }]) => [path, text])),
  );
  expect(openAll(saved.project).map(({ values }) => values.runsOn)).toEqual([
    { hetzner: settings.hetzner },
    { aws: settings.aws },
    undefined,
  ]);
});

test('the platform sets the size limit, unless one is chosen', () => {
  const limitOf = (resource) => renderResource(resource).machines[0].limit?.bytes;
  const resource = on('hetzner');
  expect([limitOf(resource), limitOf(on('aws')), limitOf(on('qemu'))]).toEqual([32_768, 16_384, undefined]);
  expect(limitOf({ ...resource, values: { ...resource.values, cloud: 'ec2' } })).toBe(16_384);
});

test("a platform with no limit isn't measured against EC2's", () => {
  const codesOn = (runsOn) => {
    const resource = resourceOn(runsOn);
    resource.values.config.passwd = { users: [{ name: 'core', gecos: 'a'.repeat(20_000) }] };
    return renderResource(resource).diagnostics.map(({ code }) => code);
  };
  expect(codesOn({ aws: {} })).toContain('user-data-too-large');
  expect(codesOn({ qemu: {} })).not.toContain('user-data-too-large');
});

test("an import takes an exported script for output, but not one of the user's own", () => {
  const texts = textsOf(on('qemu'));
  const skippedWith = (script) => {
    const files = Object.entries({ ...texts, 'qemu.sh': script });
    const { skipped } = importFiles(files.map(([path, text]) => ({ path, bytes: toBytes(text) })));
    return skipped.map(({ file }) => file);
  };
  expect(skippedWith(texts['qemu.sh'])).toEqual([]);
  expect(skippedWith('#!/bin/sh\necho mine\n')).toEqual(['qemu.sh']);
});

test('a bare EC2 instance keeps its bytes until the user replaces it', () => {
  const plain = resourceOn(undefined);
  const terraform = { instance: { ami: 'ami-1', instance_type: 't3.small' } };
  const before = opened({ ...plain, values: { ...plain.values, terraform } });
  const both = editValues(before, choose('qemu', 'aws'));
  expect(textsOf(both)).toEqual(textsOf(before));
  expect(textsOf(applyFix(both, problemsOf(both)[0].fix))).toEqual(textsOf(on('aws')));
});

test('it says where a platform and a config are at odds', () => {
  const codesOf = (resource) => problemsOf(resource).map(({ code }) => code);
  const typed = (resource, text) => editSource(opened(resource), 'config.bu', text);
  expect(codesOf(on('google', { nodes: ['a.b', 'c'] }))).toEqual(['machine-name']);
  expect(codesOf(on('iso'))).toEqual(['platform-limit']);
  expect(codesOf(on('iso', { system: 'fcos' }))).toEqual([]);
  expect(codesOf(typed(on('hetzner'), 'variant: fcos\nversion: 1.5.0\n'))).toEqual(['platform-image']);
  expect(codesOf(typed(on('qemu'), 'variant: fiot\nversion: 1.0.0\n'))).toEqual(['platform-system']);
});

test("iPXE installs on each node's own disk, and takes no text for a command", () => {
  const nodes = [{ name: 'a', values: [{ key: 'disk', value: '/dev/vda || shell' }] }, 'b'];
  const texts = textsOf(resourceOn({ ipxe: { url: 'http://192.0.2.1/${x}/' } }, { system: 'fcos', nodes }));
  expect(texts['a.ipxe']).toContain(
    'install_dev=/dev/vda%20%7c%7c%20shell coreos.inst.ignition_url=${base}/a.ign\n',
  );
  expect(texts['b.ipxe']).toContain('set base http://192.0.2.1/%24%7bx%7d\n');
  expect(texts['b.ipxe']).toContain(' ignition.config.url=${base}/b.ign\n');
});

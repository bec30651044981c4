import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8 } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { kindling, serve } from '../e2e/support/cli.ts';
import { kindIds } from '../src/project/kinds/catalog.ts';
import { type Browser, browsers } from './support/browsers.ts';
import { Page, patience } from './support/webdriver-page.ts';

/** For each kind, a preset's field, what is typed over it, and the line that a file then has. */
const jobs = {
  ignition: {
    preset: 'home-lab',
    task: 'Hostname and time',
    field: 'task/hostname',
    text: 'attic',
    file: 'homelab/config.bu',
    line: '          attic',
  },
  'cloud-init': {
    preset: 'cloud-init-web',
    field: 'hostname',
    text: 'no',
    file: 'web/cloud-config.yaml',
    line: 'hostname: "no"',
  },
  'cloud-config': {
    preset: 'cloud-config-module',
    field: 'etcd2/name',
    text: 'edge-$private_ipv4',
    file: 'cluster/main.tf',
    line: '"edge-var!private_ipv4"',
  },
  'coder-template': {
    preset: 'coder-docker',
    field: 'compute/docker/image',
    text: 'example.com/dev:1',
    file: 'docker/main.tf',
    line: '"example.com/dev:1"',
  },
  'coder-provisioner': {
    preset: 'provisioner',
    field: 'spec/replicas',
    text: '3',
    file: 'provisioner/coderprovisioner.yaml',
    line: 'replicas: 3',
  },
  'dcos-agents': {
    preset: 'dcos-install',
    field: 'agent_ips/0',
    text: '10.9.8.7',
    file: 'private-agents/main.tf',
    line: '"10.9.8.7"',
  },
};

const scratch = mkdtempSync(join(tmpdir(), 'kindling-browsers-'));
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  server = await serve();
});
afterAll(async () => {
  await server?.stop();
  rmSync(scratch, { recursive: true, maxRetries: 5 });
});

/** What the command writes for a project file, by path. */
function rendered(project: Uint8Array, paths: string[]) {
  const folder = mkdtempSync(join(scratch, 'render-'));
  writeFileSync(join(folder, 'kindling.json'), project);
  expect(kindling(['render', 'kindling.json', '--out', 'out'], { cwd: folder }).status).toBe(0);
  return Object.fromEntries(
    paths.map((path) => [path, new Uint8Array(readFileSync(join(folder, 'out', path)))]),
  );
}

describe.each(Object.entries(browsers))('in %s', (_, start) => {
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    browser = await start(scratch);
    page = new Page(browser.driver);
    await browser.driver.manage().window().setRect({ width: 1440, height: 900 });
    await browser.driver.get(server.url);
    await page.watch();
  });
  afterAll(() => browser?.stop());

  test.each(kindIds)('%s: an edit reaches the pane and the zip, and outlasts a reload', async (kind) => {
    const { preset, task, field, text, file, line } = jobs[kind];
    await page.openPreset(preset);

    await page.typeOver(await page.field(field, task), text);
    await expect.poll(() => page.paneText(), patience).toContain(line);

    const { 'kindling.json': project, ...files } = await page.exportZip();
    expect(Object.keys(files)).toContain(file);
    expect(strFromU8(files[file])).toContain(line);
    expect(files).toEqual(rendered(project, Object.keys(files)));

    await page.find('.save-status[data-status="saved"]');
    expect(await page.faults()).toEqual([]);
    await page.reload();
    await page.ready();
    expect(await (await page.field(field, task)).getAttribute('value')).toBe(text);
  });
});

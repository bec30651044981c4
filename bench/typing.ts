import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium, expect, type Page } from '@playwright/test';
import sirv from 'sirv';
import { build } from 'vite';
import { launchOptions } from '../e2e/support/browser.ts';
import { serve } from '../e2e/support/cli.ts';
import { preferAllFields, Studio } from '../e2e/support/studio.ts';
import { rootField } from '../src/project/kinds/definitions.ts';
import { type Latency, typeAndTime } from './keystrokes.ts';
import { jsonSchemaOf } from './peer/json-schema.ts';
import { type Case, host, provisioner, slowestPresetOfEachKind } from './typing-cases.ts';

const frame = 1000 / 60;

const peerFolder = mkdtempSync(join(tmpdir(), 'kindling-peer-'));
await build({ root: 'bench/peer', configFile: false, logLevel: 'error', build: { outDir: peerFolder } });
const peerServer = createServer(sirv(peerFolder)).listen(0, '127.0.0.1');
await once(peerServer, 'listening');
const app = await serve();
const browser = await chromium.launch(launchOptions('chromium'));

async function inPage<Result>(use: (page: Page, studio: Studio) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  await preferAllFields(page);
  return use(page, new Studio(page, app.url)).finally(() => page.close());
}

function peer({ resource }: Case): Promise<Latency> {
  const schema = jsonSchemaOf(rootField(resource));
  return inPage(async (page) => {
    await page.goto(`http://127.0.0.1:${(peerServer.address() as AddressInfo).port}/`);
    await page.evaluate(`showForm(${JSON.stringify(schema)}, ${JSON.stringify(resource.values)})`);
    await page.locator('#root_spec_extraEnv_2_value').focus();
    return typeAndTime(page);
  });
}

/** The pane shows the field's source file, unless another `file` is named. */
function ours({ resource, field }: Case, file?: string): Promise<Latency> {
  return inPage(async (page, studio) => {
    await studio.openProject([resource]);
    if (file) await studio.showFile(file);
    await studio.find(field.join('.'));
    return typeAndTime(page);
  });
}

/** A container's field in the overview, and a Quadlet's path among all fields. */
function inOverviewAndFields(): Promise<Latency[]> {
  return inPage(async (page, studio) => {
    await studio.openPreset('home-lab');
    await studio.find('config.storage.files.2.path');
    const inFields = await typeAndTime(page);
    await studio.form.getByRole('button', { name: 'Overview' }).click();
    await studio.form.getByRole('button', { name: /^uptime-kuma/ }).click();
    await studio.field('task/image').focus();
    return [await typeAndTime(page), inFields];
  });
}

function firstScreenBytes(): Promise<number> {
  return inPage(async (page) => {
    const bodies: Promise<Buffer>[] = [];
    page.on('response', (response) => response.url().endsWith('.js') && bodies.push(response.body()));
    await page.goto(app.url);
    await page.locator('[data-preset]').first().waitFor();
    return (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  });
}

/** Which resources the worker is asked to render over 1,000 edits, and the page's heap after each 250. */
function manyEdits(): Promise<{ rendered: number; heaps: number[] }> {
  return inPage(async (page, studio) => {
    await page.addInitScript(`const post = Worker.prototype.postMessage;
      window.rendered = new Set();
      const count = ({ data }) => data.value?.rendered?.forEach((_, id) => rendered.add(id));
      Worker.prototype.postMessage = function (...message) {
        this.addEventListener('message', count);
        return post.apply(this, message);
      };`);
    await studio.openProject(
      Array.from({ length: 100 }, (_, at) => provisioner(5, `builder-${at}`).resource),
    );
    await expect.poll(() => page.evaluate('rendered.size'), { timeout: 60_000 }).toBe(100);
    await page.evaluate('rendered.clear()');
    const devtools = await page.context().newCDPSession(page);
    const heaps: number[] = [];
    for (let edit = 1; edit <= 1000; edit++) {
      // Two fields in turn, so that each edit is a step in the history.
      await studio.field(edit % 2 ? 'metadata/namespace' : 'spec/controlPlaneRef/name').fill(`name-${edit}`);
      if (edit % 250 > 0) continue;
      await devtools.send('HeapProfiler.collectGarbage');
      heaps.push((await devtools.send('Runtime.getHeapUsage')).usedSize / 2 ** 20);
    }
    return { rendered: await page.evaluate<number>('rendered.size'), heaps };
  });
}

function report(measure: string, result: string, aim: string, isMet: boolean): void {
  console.log(`${isMet ? 'met   ' : 'MISSED'}  ${measure}: ${result} (aim: ${aim})`);
}

const ms = (time: number): string => `${time.toFixed(1)} ms`;

const rows: Record<string, () => Promise<void>> = {
  async lists() {
    const peer200 = await peer(provisioner(200));
    const at5 = await ours(provisioner(5));
    const at200 = await ours(provisioner(200));
    const at2000 = await ours(provisioner(2000));
    const [ratio200, ratio2000] = [at200.paint / peer200.paint, at2000.paint / at5.paint];
    report(
      'Key to paint, 200 rows',
      `${ms(at200.paint)}, ${ratio200.toFixed(2)} of the peer's (${ms(peer200.paint)})`,
      '0.2, or one frame',
      ratio200 <= 0.2 || at200.paint <= frame,
    );
    report(
      'Key to paint, 2,000 rows',
      `${ms(at2000.paint)}, ${ratio2000.toFixed(2)} of ours with 5 rows (${ms(at5.paint)})`,
      '1.5',
      ratio2000 <= 1.5,
    );
    const panes = [at5, at200, at2000].map(({ pane }) => ms(pane));
    console.log(`        Key to pane with 5, 200 and 2,000 rows: ${panes.join(', ')}`);
  },

  async presets() {
    const { paint } = await peer(provisioner(5));
    const panes: { id: string; pane: number }[] = [];
    for (const preset of slowestPresetOfEachKind()) panes.push({ ...preset, ...(await ours(preset)) });
    const { id, pane } = panes.reduce((a, b) => (b.pane > a.pane ? b : a));
    report(
      `Key to pane, slowest preset (${id})`,
      `${ms(pane)}, ${(pane / paint).toFixed(2)} of the peer's key to paint with 5 rows (${ms(paint)})`,
      '2',
      pane <= 2 * paint,
    );
  },

  async large() {
    const small = await ours(host());
    const cases = [
      ['a 5 MB local file', host({ localBytes: 5e6 }), 'config.ign'],
      ['200 nodes', host({ nodes: 200 }), 'node-0.ign'],
    ] as const;
    for (const [what, large, derivedFile] of cases) {
      const { pane } = await ours(large);
      report(
        `Key to pane with ${what}`,
        `${ms(pane)}, ${(pane / small.pane).toFixed(2)} of a small config's (${ms(small.pane)})`,
        '2',
        pane <= 2 * small.pane,
      );
      const { paneAfterBurst } = await ours(large, derivedFile);
      console.log(`        From a burst's last key to the Ignition pane: ${ms(paneAfterBurst)}`);
    }
  },

  async tasks() {
    const [inTask, inFields] = await inOverviewAndFields();
    report(
      'Key to paint in a task',
      `${ms(inTask.paint)}, ${(inTask.paint / inFields.paint).toFixed(2)} of ours in the spec's form`,
      '1.2, or one frame',
      inTask.paint <= Math.max(frame, 1.2 * inFields.paint),
    );
  },

  async 'first-screen'() {
    const assets = join(peerFolder, 'assets');
    const peerBytes = readdirSync(assets).reduce(
      (sum, name) => sum + gzipSync(readFileSync(join(assets, name))).length,
      0,
    );
    const bytes = await firstScreenBytes();
    report(
      'JavaScript for the first screen',
      `${(bytes / 1000).toFixed(1)} KB gzipped, and the peer's ${Math.round(peerBytes / 1000)} KB`,
      'under 100 KB',
      bytes < 100_000,
    );
  },

  async heap() {
    const { rendered, heaps } = await manyEdits();
    const [halfway = 0, , last = 0] = heaps.slice(1);
    report(
      '100 resources, 1,000 edits',
      `${rendered} rendered again; heap ${heaps.map((heap) => heap.toFixed(1)).join(', ')} MB`,
      '1, and under 5% growth in the second half',
      rendered === 1 && last < halfway * 1.05,
    );
  },
};

try {
  const named = process.argv.slice(2);
  for (const name of named.length > 0 ? named : Object.keys(rows)) {
    const row = rows[name];
    if (!row) throw new Error(`There is no row "${name}". The rows are ${Object.keys(rows).join(', ')}.`);
    await row();
  }
} finally {
  await browser.close();
  app.stop();
  peerServer.close();
  rmSync(peerFolder, { recursive: true });
}

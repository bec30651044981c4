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
import { presets } from '../src/project/presets/presets.ts';
import { renderSources } from '../src/project/render.ts';
import type { Resource } from '../src/schemas/resource.ts';
import { allFields } from '../src/schemas/walk.ts';
import { type Latency, typeAndTime } from './keystrokes.ts';
import { jsonSchemaOf } from './peer/json-schema.ts';

const frame = 1000 / 60;

function provisioner(rows: number, name = 'builder'): Resource {
  const extraEnv = Array.from({ length: rows }, (_, at) => ({ name: `VAR_${at}`, value: `value-${at}` }));
  const values = { metadata: { name }, spec: { controlPlaneRef: { name: 'coder' }, extraEnv } };
  return { kind: 'coder-provisioner', name, target: 'crd-0.1.0', values };
}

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

function peer(rows: number): Promise<Latency> {
  const schema = jsonSchemaOf(rootField(provisioner(rows)));
  return inPage(async (page) => {
    await page.goto(`http://127.0.0.1:${(peerServer.address() as AddressInfo).port}/`);
    await page.evaluate(`showForm(${JSON.stringify(schema)}, ${JSON.stringify(provisioner(rows).values)})`);
    await page.locator('#root_spec_extraEnv_2_value').focus();
    return typeAndTime(page);
  });
}

function ours(resource: Resource, fieldPath: string): Promise<Latency> {
  return inPage(async (page, studio) => {
    await studio.openProject([resource]);
    await studio.find(fieldPath);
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

/** A short line of text that the resource writes to a source file. */
function textFieldOf(resource: Resource): string {
  const written = new Set(
    renderSources(resource).flatMap(({ spans }) => spans.map(({ path }) => path.join('.'))),
  );
  const fields = allFields(rootField(resource), resource.values, resource.target);
  const found = fields.find(
    ({ field, value, path }) =>
      field.control === 'text' &&
      typeof value === 'string' &&
      value.length < 40 &&
      written.has(path.join('.')),
  );
  return found?.path.join('.') ?? '';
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
    await studio.openProject(Array.from({ length: 100 }, (_, at) => provisioner(5, `builder-${at}`)));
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

try {
  const [peer5, peer200] = [await peer(5), await peer(200)];
  const peerBytes = readdirSync(join(peerFolder, 'assets')).reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(peerFolder, 'assets', name))).length,
    0,
  );
  console.log(
    `react-jsonschema-form: ${ms(peer5.paint)} with 5 rows, ${ms(peer200.paint)} with 200, in ${Math.round(peerBytes / 1000)} KB`,
  );

  const inRows = (rows: number): Promise<Latency> => ours(provisioner(rows), 'spec.extraEnv.2.value');
  const [at5, at200, at2000] = [await inRows(5), await inRows(200), await inRows(2000)];
  const [ratio200, ratio2000] = [at200.paint / peer200.paint, at2000.paint / at5.paint];
  report(
    'Key to paint, 200 rows',
    `${ms(at200.paint)}, ${ratio200.toFixed(2)} of the peer's`,
    '0.2, or one frame',
    ratio200 <= 0.2 || at200.paint <= frame,
  );
  report(
    'Key to paint, 2,000 rows',
    `${ms(at2000.paint)}, ${ratio2000.toFixed(2)} of ours with 5 rows (${ms(at5.paint)})`,
    '1.5',
    ratio2000 <= 1.5,
  );
  console.log(
    `        Key to pane with 5, 200 and 2,000 rows: ${[at5, at200, at2000].map(({ pane }) => ms(pane)).join(', ')}`,
  );

  const panes: { id: string; pane: number }[] = [];
  for (const {
    id,
    resources: [resource],
  } of presets)
    panes.push({ id, ...(await ours(resource, textFieldOf(resource))) });
  const slowest = panes.reduce((a, b) => (b.pane > a.pane ? b : a));
  const paneRatio = slowest.pane / peer5.paint;
  report(
    `Key to pane, slowest of ${panes.length} presets (${slowest.id})`,
    `${ms(slowest.pane)}, ${paneRatio.toFixed(2)} of the peer's key to paint with 5 rows`,
    '2',
    paneRatio <= 2,
  );

  const [inTask, inFields] = await inOverviewAndFields();
  report(
    'Key to paint in a task',
    `${ms(inTask.paint)}, ${(inTask.paint / inFields.paint).toFixed(2)} of ours in the spec's form`,
    '1.2, or one frame',
    inTask.paint <= Math.max(frame, 1.2 * inFields.paint),
  );

  const bytes = await firstScreenBytes();
  report(
    'JavaScript for the first screen',
    `${Math.round(bytes / 1000)} KB gzipped`,
    '150 KB',
    bytes < 150_000,
  );

  const { rendered, heaps } = await manyEdits();
  const [halfway = 0, , last = 0] = heaps.slice(1);
  report(
    '100 resources, 1,000 edits',
    `${rendered} rendered again; heap ${heaps.map((heap) => heap.toFixed(1)).join(', ')} MB`,
    '1, and under 5% growth in the second half',
    rendered === 1 && last < halfway * 1.05,
  );
} finally {
  await browser.close();
  app.stop();
  peerServer.close();
  rmSync(peerFolder, { recursive: true });
}

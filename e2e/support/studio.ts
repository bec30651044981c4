import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BrowserContext, test as base, expect, type Locator, type Page } from '@playwright/test';
import axe from 'axe-core';
import { strFromU8, unzipSync } from 'fflate';
import { kindling, serve } from './cli.ts';

/** The app, driven as a user would drive it. */
export class Studio {
  readonly form: Locator;
  readonly output: Locator;
  readonly problems: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.form = page.getByRole('region', { name: 'Form' });
    this.output = page.getByRole('region', { name: 'Output' });
    this.problems = page.getByRole('region', { name: 'Problems' }).getByRole('listitem');
  }

  async openPreset(id: string) {
    await this.page.goto(this.url);
    await this.pick(this.page.locator(`[data-preset="${id}"]`));
  }

  /** Presses a button of the gallery, unfolding the older ones where it is among them. */
  async pick(button: Locator) {
    await button.waitFor({ state: 'attached' });
    if (await button.isHidden()) await this.page.getByText('Older systems and releases').click();
    await button.click();
    await this.ready();
  }

  /** `label` is the kind's, as the first screen shows it. */
  async startEmpty(label: string) {
    await this.page.goto(this.url);
    await this.pick(this.page.getByLabel(`Start empty: ${label}`));
  }

  openProject(resources: unknown[]) {
    return this.openProjectFile(JSON.stringify({ formatVersion: 1, name: 'Test', resources }));
  }

  async openProjectFile(file: string) {
    await this.page.goto(this.url);
    await this.choose(
      () => this.page.getByRole('button', { name: 'Open kindling.json' }).click(),
      'kindling.json',
      file,
    );
    await this.ready();
  }

  async choose(open: () => Promise<void>, name: string, contents: string) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), open()]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) });
  }

  async ready() {
    await this.output.locator('.view-line').first().waitFor({ state: 'attached' });
  }

  async saved() {
    await expect(this.page.locator('.save-status')).toHaveAttribute('data-status', 'saved');
  }

  /** The control of the value at a path, such as `spec/extraEnv/0/name`. It must be unfolded. */
  field(path: string) {
    return this.form.locator(`[name="${path}"]`);
  }

  /** Unfolds nested sections, lists or rows by their titles, and gives the innermost. */
  async unfold(...titles: string[]) {
    let fold = this.form;
    for (const title of titles) {
      fold = fold.getByRole('group', { name: title, exact: true }).first();
      const toggle = fold.locator('.fold-toggle').first();
      if ((await toggle.getAttribute('aria-expanded')) === 'false') await toggle.click();
    }
    return fold;
  }

  /** Goes to a field through the field search, and gives its control. */
  async find(query: string) {
    await this.form.getByRole('button', { name: 'Find a field' }).click();
    await this.page.getByRole('dialog').getByRole('combobox').fill(query);
    await this.page.keyboard.press('Enter');
    const control = this.form.locator(':is(.field, .row, .fold-head) :focus');
    await expect(control).toBeVisible();
    return control;
  }

  async showFile(path: string) {
    await this.output.getByRole('tab', { name: 'Files', exact: true }).click();
    await this.output.getByRole('tab', { name: path, exact: true }).click();
    await expect(this.output.locator('.editor')).toHaveAttribute('data-file', path);
  }

  /** The lines that the editor has on screen. */
  paneText() {
    return this.output.locator('.view-line').evaluateAll((lines: HTMLElement[]) =>
      lines
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent?.replaceAll('\u00a0', ' '))
        .join('\n'),
    );
  }

  /** Waits for text on the editor's screen, which follows the focused field. */
  async expectPane(text: string | RegExp) {
    await expect.poll(() => this.paneText()).toMatch(text);
  }

  /** Rests the mouse on a word of the pane, once the pane has its colours. */
  async hoverInPane(word: string) {
    // Colouring replaces a line's elements, and Monaco takes that for the mouse leaving. `mtk1` is plain text.
    await this.output.locator('.view-line span span:not(.mtk1)', { hasText: word }).hover();
  }

  async download(start: () => Promise<void>) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), start()]);
    return readFileSync(await download.path());
  }

  /** Exports the zip, checks that `kindling render` writes the same bytes, and gives the files' texts. */
  async exportZip() {
    await this.page.getByRole('button', { name: 'Export', exact: true }).click();
    const zip = unzipSync(
      await this.download(() => this.page.getByRole('button', { name: /^Download zip/ }).click()),
    );
    const { 'kindling.json': project, ...files } = zip;
    const out = join(test.info().outputPath(`render-${Date.now()}`), 'out');
    mkdirSync(out, { recursive: true });
    writeFileSync(join(out, '../kindling.json'), project);
    kindling(['render', join(out, '../kindling.json'), '--out', out]);
    const written = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((path) =>
      statSync(join(out, path)).isFile(),
    );
    expect(
      Object.fromEntries(written.map((path) => [path, new Uint8Array(readFileSync(join(out, path)))])),
    ).toEqual(files);
    return Object.fromEntries(Object.entries(zip).map(([path, bytes]) => [path, strFromU8(bytes)]));
  }

  /** Runs axe on the screen as it stands, in both themes. */
  async expectAccessible() {
    if (await this.page.evaluate(() => !('axe' in window))) await this.page.evaluate(axe.source);
    // A theme changes only colours, so the other rules run once.
    for (const [colorScheme, runOnly] of [
      ['dark', ['color-contrast', 'link-in-text-block']],
      ['light'],
    ] as const) {
      await this.page.emulateMedia({ colorScheme });
      await expect(this.page.locator('html')).toHaveCSS('color-scheme', colorScheme);
      const { violations } = await this.page.evaluate(
        (runOnly) => window.axe.run({ runOnly, resultTypes: ['violations'] }),
        runOnly,
      );
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${colorScheme} ${id}: ${node.html} ${node.failureSummary}`),
      );
      expect(found).toEqual([]);
    }
  }
}

/** Has every page open on the schema's own form, as for a user who has chosen "All fields". */
export function preferAllFields(target: Page | BrowserContext) {
  return target.addInitScript(() => {
    try {
      localStorage.setItem('kindling.form', 'fields');
    } catch {
      // A test has blocked the storage, or this is an empty frame.
    }
  });
}

export const test = base.extend<{ studio: Studio; opensOn: 'overview' | 'fields' }, { appUrl: string }>({
  opensOn: ['fields', { option: true }],
  context: async ({ context, opensOn }, use) => {
    if (opensOn === 'fields') await preferAllFields(context);
    await use(context);
  },
  appUrl: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      server.stop();
    },
    { scope: 'worker' },
  ],
  /** Fails the test on any uncaught error in the page, and on any request that leaves the machine. */
  studio: async ({ page, appUrl }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack || error.message));
    page.on(
      'request',
      (request) => /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || faults.push(request.url()),
    );
    await use(new Studio(page, appUrl));
    expect(faults).toEqual([]);
  },
});

export { expect };

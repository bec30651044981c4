import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { serve } from './cli.ts';
import { test as base, expect, Studio } from './studio.ts';

/** A Git repository, and the bridges that a test starts on it. */
export class Repo {
  private readonly stops: (() => void)[] = [];

  constructor(readonly root: string) {
    mkdirSync(root, { recursive: true });
    this.git('init', '--initial-branch=main');
  }

  git(...args: string[]) {
    const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
    const options = settings.flatMap((setting) => ['-c', setting]);
    return execFileSync('git', [...options, ...args], { cwd: this.root, encoding: 'utf8', stdio: 'pipe' });
  }

  path(name: string) {
    return join(this.root, name);
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  commit(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), text);
    }
    this.git('add', '--all');
    this.git('commit', '--message', 'Change');
  }

  /** The lines that `git diff` adds and removes, and the files that Git doesn't know. */
  changes() {
    const lines = this.git('diff', '--unified=0').split('\n');
    const untracked = this.git('ls-files', '--others').split('\n').filter(Boolean);
    return [...lines.filter((line) => /^([-+](?![-+]{2} )|new mode)/.test(line)), ...untracked];
  }

  /** `after` is the address of a stopped bridge, whose port this one takes. */
  async serve({ after, folder = '' }: { after?: string; folder?: string } = {}) {
    const bridge = await serve({}, [this.path(folder), ...(after ? ['--port', new URL(after).port] : [])]);
    this.stops.push(bridge.stop);
    return bridge;
  }

  stop() {
    for (const stop of this.stops) stop();
  }
}

export class FolderStudio extends Studio {
  readonly tree = this.page.getByRole('navigation', { name: 'Resources' });
  readonly status = this.page.locator('.folder-status');
  readonly dialog = this.page.getByRole('dialog');

  async open(url: string) {
    await this.page.goto(url);
    await this.ready();
  }

  config(file: string) {
    return this.tree.getByRole('button', { name: file });
  }

  /** Waits until the browser holds this many unsaved files. */
  async expectUnsaved(count: number) {
    await expect(this.status).toContainText(count > 0 ? `${count} unsaved` : 'Saved on disk');
    await expect(this.status).toHaveAttribute('data-backup', 'stored');
  }

  async save() {
    await expect(this.status).toContainText('unsaved');
    await this.page.keyboard.press('Control+s');
    await this.expectUnsaved(0);
  }
}

export const test = base.extend<{ repo: Repo; app: FolderStudio }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  repo: async ({}, use, info) => {
    const repo = new Repo(info.outputPath('infra'));
    await use(repo);
    repo.stop();
  },
  app: ({ studio }, use) => use(new FolderStudio(studio.page, studio.url)),
});

export { expect };

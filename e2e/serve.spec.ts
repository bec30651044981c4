import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from '@playwright/test';
import { program } from './support/cli.ts';

test('serve opens its address in the browser, and goes on serving', async () => {
  const [browser, opened] = ['browser', 'opened'].map((name) => test.info().outputPath(name));
  writeFileSync(browser, '#!/bin/sh\necho "$1" >"$OPENED"\n', { mode: 0o755 });
  // Outside a desktop, xdg-open starts the program that BROWSER names.
  const env = { PATH: process.env.PATH, BROWSER: browser, OPENED: opened };
  const server = spawn(process.execPath, [program, 'serve', '--port', '0'], { env });
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    await expect.poll(() => existsSync(opened) && readFileSync(opened, 'utf8')).toBe(`${url}\n`);
    expect((await fetch(url)).status).toBe(200);
  } finally {
    server.kill();
  }
});

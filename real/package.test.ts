import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'kindling-package-'));
const checkout = join(scratch, 'checkout');
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

// A repository of the working tree as it is, so that packing it leaves this checkout's build alone.
beforeAll(() => {
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(checkout, file));
  run(checkout, 'git', 'init', '--quiet');
  run(checkout, 'git', 'add', '--all');
  run(
    checkout,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '--message=Test',
  );
});
afterAll(() => rmSync(scratch, { recursive: true }));

const sources = {
  tarball() {
    run(checkout, 'npm', 'ci', '--ignore-scripts', '--prefer-offline', '--no-audit');
    run(checkout, 'npm', 'pack', '--pack-destination', scratch);
    return join(
      scratch,
      readdirSync(scratch).find((name) => name.endsWith('.tgz')),
    );
  },
  git: () => `git+${pathToFileURL(checkout)}`,
};

describe.each(Object.keys(sources))('installed from %s', (source) => {
  const home = join(scratch, source);
  const program = join(home, 'node_modules/.bin/kindling');
  const kindling = (line) => run(home, program, ...line.split(' '));

  beforeAll(() => {
    mkdirSync(home);
    writeFileSync(join(home, 'package.json'), '{"type": "module"}');
    run(home, 'npm', 'install', '--prefer-offline', '--no-audit', sources[source]());
  });

  test('the commands work', () => {
    kindling('new ct-worker -o old.json');
    kindling('upgrade old.json -o new.json');
    kindling('render new.json --out out');
    kindling('import out -o again.json');
    expect(
      JSON.parse(kindling('check again.json --json')).filter(({ severity }) => severity === 'error'),
    ).toEqual([]);
    writeFileSync(join(home, 'a.bu'), 'variant: fcos\nversion: 1.5.0\n');
    expect(kindling('ignition a.bu').trim()).toBe('{"ignition":{"version":"3.4.0"}}');
    expect(kindling('install --help')).toContain('--yes');
  });

  test('the app and the commands carry the notices of what they bundle', () => {
    const notices = (folder) =>
      readFileSync(join(home, 'node_modules/kindling-studio/dist', folder, 'licences.txt'), 'utf8');
    for (const name of ['react', 'monaco-editor', 'comlink', 'workbox-core'])
      expect(notices('app')).toMatch(new RegExp(`^${name} \\d.*\\n\\n.*(License|Copyright)`, 'm'));
    expect(notices('node/commands')).toMatch(/^commander \d/m);
  });

  test('serve has the app', async () => {
    const server = spawn(program, ['serve', '--port', '0', '--no-open'], { cwd: home });
    try {
      const [url] = await once(createInterface(server.stdout), 'line');
      const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text());
      expect((await fetch(new URL(script, url))).status).toBe(200);
    } finally {
      server.kill();
    }
  });

  test('the library runs, and its types catch a wrong call', () => {
    const program = `import { checkCloudConfig, type Diagnostic, toIgnition } from 'kindling-studio';
      const problems: Diagnostic[] = checkCloudConfig('hostname: a');
      console.log(toIgnition({ content: 'variant: fcos\\nversion: 1.0.0', target: 'butane' }).output?.trim(), problems[0]?.severity);
      // @ts-expect-error
      toIgnition({ content: '', target: 'ct-9' });`;
    writeFileSync(join(home, 'use.ts'), program);
    run(home, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.ts');
    expect(run(home, process.execPath, 'use.js')).toBe('{"ignition":{"version":"3.0.0"}} error\n');
  });
});

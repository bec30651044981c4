import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { expect } from '@playwright/test';
import { program } from './support/cli.ts';
import { test } from './support/scratch.ts';

const secret = 'not-a-real-token';
const config = (path) => ({
  variant: 'flatcar',
  version: '1.1.0',
  storage: { files: [{ path, contents: { inline: 'T=${token}' } }] },
});
const projectWith = (path) => {
  const template = { enabled: true, variables: [{ name: 'token', secret: true }] };
  const resources = [
    { kind: 'ignition', name: 'web', target: 'ct-0.14', values: { config: config(path), template } },
  ];
  return JSON.stringify({ formatVersion: 1, name: 'p', resources });
};

test('a secret comes from the environment, and is shown and stored nowhere else', ({ here }) => {
  here.write('p.json', projectWith('/etc/a'));
  expect(here.run('render p.json --out out').stderr).toContain('Set TF_VAR_token.');
  expect(here.read('out/web/main.tf')).toContain('variable "token" {\n  sensitive = true\n}');
  expect(() => here.read('out/web/config.ign')).toThrow('ENOENT');

  expect(here.shell(`export TF_VAR_token=${secret}; kindling render out/web --out built`).status).toBe(0);
  expect(here.read('built/config.ign')).toContain(secret);
  expect(statSync(here.path('built/config.ign')).mode & 0o777).toBe(0o600);

  const changed = here.shell('export TF_VAR_token=another-one; kindling render out/web --out built --check');
  here.write('bad.json', projectWith('${token}'));
  const refused = here.shell(`export TF_VAR_token=${secret}; kindling render bad.json --out bad`);
  expect([changed.status, refused.status]).toEqual([1, 1]);
  expect(refused.stderr).toContain('"(a secret)" must be absolute');
  expect(changed.stderr + refused.stderr).not.toMatch(/not-a-real-token|another-one/);
});

/** Renders on a terminal of its own, and types the keys once it is asked. */
async function renderAtTerminal(cwd: string, keys: string) {
  const line = `"${process.execPath}" "${program}" render p.json --out out`;
  const env = { ...process.env, TERM: 'xterm', SHELL: '/bin/bash', XDG_CACHE_HOME: `${cwd}/cache` };
  const terminal = spawn('script', ['--quiet', '--return', '--command', line, '/dev/null'], { cwd, env });
  const prompt = 'not stored): ';
  let screen = '';
  terminal.stdout.on('data', (chunk) => {
    const wasAsked = screen.includes(prompt);
    screen += chunk;
    if (!wasAsked && screen.includes(prompt)) terminal.stdin.write(keys);
  });
  const [status] = await once(terminal, 'close');
  return { status, screen };
}

test('at a terminal, a secret is asked for and not echoed, and Ctrl+C writes nothing', async ({ here }) => {
  here.write('p.json', projectWith('/etc/a'));
  expect((await renderAtTerminal(here.path('.'), 'half\x03')).status).toBe(130);
  expect(() => here.read('out/web/main.tf')).toThrow('ENOENT');

  const { status, screen } = await renderAtTerminal(here.path('.'), `${secret}!\x7f\r`);
  expect([status, screen]).toEqual([0, expect.stringContaining('The secret token')]);
  expect(screen).not.toContain(secret);
  expect(here.read('out/web/config.ign')).toContain(`${secret}"`);
});

import { statSync } from 'node:fs';
import { expect } from '@playwright/test';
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

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openAll } from './open.ts';
import { presets } from './presets/presets.ts';
import { newProject } from './resources.ts';
import { secretsIn } from './secrets.ts';

const butane = (config, more = {}) => ({
  kind: 'ignition',
  name: 'web',
  target: 'butane',
  values: { config: { variant: 'flatcar', version: '1.1.0', ...config } },
  ...more,
});
const withFile = (inline) => butane({ storage: { files: [{ path: '/a', contents: { inline } }] } });

const withSource = (source) => butane({ storage: { files: [{ path: '/a', contents: { source } }] } });
const key = '-----BEGIN OPENSSH PRIVATE KEY-----\nnot a real one\n';

test.each(presets)('$id gets no warning', ({ title, resources }) => {
  expect(openAll(newProject(title, resources)).flatMap(secretsIn)).toEqual([]);
});

test.each([
  'PASSWORD_FILE=/run/secrets/db',
  'TOKEN=${token}',
  'token: var.token',
  'PasswordAuthentication=no',
  'Authorization: Bearer $TOKEN_FROM_FILE',
])('%s gets no warning', (text) => expect(secretsIn(withFile(text))).toEqual([]));

test.each([
  [butane({ passwd: { users: [{ name: 'core', password_hash: 'x' }] } }), 'Password hash'],
  [withFile('-----BEGIN OPENSSH PRIVATE KEY-----\n'), 'a private key'],
  [withFile('DB_PASSWORD="not-a-real-one"\n'), 'a password, token or secret'],
  [withFile('DB_PASSWORD=P@ssw0rd!'), 'a password, token or secret'],
  [withFile(`# keys\nghp_${'a'.repeat(36)}\n`), 'an access token'],
  [withFile('SECRET_KEY=not-a-real-one'), 'a password, token or secret'],
  [withFile('curl -H "Authorization: Bearer not-a-real-one"'), 'an access token'],
  [withFile(`[Interface]\nPrivateKey = ${'A'.repeat(43)}=`), 'a password, token or secret'],
  [withFile('{"auths": {"example.com": {"auth": "bm90OnJlYWw="}}}'), "a registry's login"],
  [withFile(`    client-key-data: ${btoa(key)}`), 'a private key'],
  [withSource(`data:,${encodeURIComponent(key)}`), 'a private key'],
  [withSource(`data:;base64,${btoa(key)}`), 'a private key'],
  [withSource(`data:;base64,${gzipSync(key).toString('base64')}`), 'a private key'],
  [withFile('https://deploy:pw@example.com'), 'a password in a URL'],
  [
    butane({}, { parsed: { files: { 'a.bu': '# token: abcdef123' }, target: 'butane', values: {} } }),
    'a.bu holds',
  ],
  [
    {
      kind: 'coder-provisioner',
      name: 'p',
      target: 'crd-0.1.0',
      values: { spec: { extraEnv: [{ name: 'API_TOKEN', value: 'x' }] } },
    },
    'API_TOKEN',
  ],
])('secret %# is warned of', (resource, what) => {
  expect(secretsIn(resource)).toEqual([expect.stringContaining(what)]);
});

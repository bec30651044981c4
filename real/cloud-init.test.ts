import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { cloudInitPresets } from '../src/project/presets/cloud-init.ts';
import { renderResource } from '../src/project/render.ts';
import { chooser, valueFor } from '../src/project/testing/model/operations.ts';
import { validate } from '../src/renderers/cloud-init/validate.ts';
import { configForm } from '../src/schemas/cloud-init/config.ts';
import { cloudInitTarget as target } from '../src/schemas/cloud-init/definition.ts';

const folder = mkdtempSync(join(tmpdir(), 'kindling-cloud-init-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** What `cloud-init schema --config-file` calls, for many files in one process. */
const judge = `
import contextlib, io, json, sys
from cloudinit.config.schema import SchemaValidationError, get_schema, validate_cloudconfig_file
schema = get_schema()
def objection(path):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            validate_cloudconfig_file(path, schema)
    except SchemaValidationError as error:
        return str(error)
print(json.dumps([objection(path) for path in sys.argv[1:]]))
`;

function judged(texts: string[]) {
  const paths = texts.map((_, at) => join(folder, `${at}.yaml`));
  for (const [at, path] of paths.entries()) writeFileSync(path, texts[at]);
  const env = { PYTHONPATH: resolve('.tools/cloud-init/usr/lib/python3/dist-packages') };
  const objections = JSON.parse(
    execFileSync('/usr/bin/python3', ['-S', '-c', judge, ...paths], { env, encoding: 'utf8' }),
  );
  return texts.map((text, at) => ({
    text,
    theirs: objections[at],
    ours: validate('a', text).diagnostics[0]?.message,
  }));
}

const userDataOf = (resource) =>
  renderResource(resource).files.flatMap(({ userData, text }) => (userData ? text : []));

/** Text that YAML 1.1 reads as something else, unless it is quoted. */
const awkward = [
  'no',
  'On',
  '0644',
  '22:22',
  '1_000',
  '2001-01-01',
  '~',
  '=',
  '<<',
  '1.10',
  'a: b',
  '- a',
  '0x1F',
];
/** cloud-init wants host names and a URL here. */
const formats = { servers: ['a.example.com'], pools: ['b.example.com'], baseurl: 'https://example.com/el9' };

/** A snap user has no name, and 22.4 refuses the list of sudo rules that today's release takes. */
const leftOut = ['snapuser', 'sudo'];

function filled(field, choose) {
  if (field.control === 'list' || field.control === 'map') return [filled(field.item, choose)];
  if (field.control === 'text' && choose.below(3) === 0) return choose.among(awkward);
  if (field.control !== 'group') return valueFor(field, target, choose);
  const children = Object.entries(field.children);
  if (field.choices)
    return Object.fromEntries([choose.among(children)].map(([key, child]) => [key, filled(child, choose)]));
  const isNeeded = (key, at) =>
    at === 0 || field.children[key].required || ['value', 'baseurl'].includes(key);
  const chosen = children.filter(
    ([key], at) => !leftOut.includes(key) && (isNeeded(key, at) || choose.below(3) === 0),
  );
  const values = Object.fromEntries(
    chosen.map(([key, child]) => [key, formats[key] ?? filled(child, choose)]),
  );
  return field.label === 'Password' ? { name: values.name, type: 'text', password: 'no' } : values;
}

const seeded = Array.from({ length: 60 }, (_, seed) => {
  const values = filled(configForm, chooser(seed + 1));
  return userDataOf({ kind: 'cloud-init', name: 'a', target, values })[0];
});

it('accepts every preset, and what seeded form values give', () => {
  const presets = cloudInitPresets.flatMap(({ resources }) => resources.flatMap(userDataOf));
  expect(presets).toHaveLength(3);
  expect(judged([...presets, ...seeded]).filter(({ theirs, ours }) => theirs || ours)).toEqual([]);
});

const sound = `#cloud-config
package_upgrade: true
packages:
  - git
ssh_authorized_keys:
  - key
users:
  - name: a
    shell: /bin/sh
    lock_passwd: false
write_files:
  - path: /a
    permissions: "0644"
    encoding: b64
    defer: true
runcmd:
  - ls
bootcmd:
  - pwd
timezone: UTC
power_state:
  mode: reboot
  timeout: 5
`.split('\n');

it('agrees on seeded slips', () => {
  const choose = chooser(17);
  const slips = Array.from({ length: 150 }, () => {
    const at = 1 + choose.below(sound.length - 2);
    const line = sound[at];
    // 22.4 lets unknown keys pass at the top level, and today's release doesn't.
    const isKeySlip = /^ .*:/.test(line) && choose.below(3) === 0;
    const value = choose.among([
      ...awkward.filter((word) => !/^(=|<<)$/.test(word)),
      'y',
      '1e3',
      '[]',
      '{a: b}',
      '"yes"',
    ]);
    const slipped = isKeySlip ? line.replace(':', 'x:') : line.replace(/(?<=[-:] )[^:]+$/, value);
    return sound.with(at, slipped).join('\n');
  });
  const results = judged([...new Set(slips), sound.slice(1).join('\n')]);
  expect(results.filter(({ theirs, ours }) => Boolean(theirs) !== Boolean(ours))).toEqual([]);
  expect(new Set(results.map(({ theirs }) => Boolean(theirs))).size).toBe(2);
});

it("packs each node's user data into a seed", () => {
  const [resource] = cloudInitPresets[1].resources;
  const { files } = renderResource({ ...resource, values: { ...resource.values, seed: true } });
  for (const { path, text } of [...files, { path: 'network-config', text: 'version: 2\n' }]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  run('shellcheck', 'seed.sh');
  expect(run('bash', 'seed.sh')).toBe('docker1-seed.iso\ndocker2-seed.iso\n');
  const image = ['-osirrox', 'on', '-indev', 'docker2-seed.iso'];
  expect(run('xorriso', ...image, '-pvd_info', '-extract', '/', 'seed')).toMatch(/Volume Id +: CIDATA/);
  expect(run('cat', 'seed/user-data')).toBe(userDataOf(resource)[1]);
  expect(run('cat', 'seed/meta-data', 'seed/network-config')).toMatch(
    /^instance-id: "docker2-\d+"\nversion: 2\n$/,
  );
});

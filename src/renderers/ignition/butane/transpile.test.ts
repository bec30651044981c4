import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeDataUrl } from '../../../formats/data-url.ts';
import { goJsonSpans } from '../../../formats/go-json.ts';
import { gunzip } from '../../../formats/gzip/gunzip.ts';
import { getIn } from '../../../formats/path.ts';
import { nodeAt } from '../../../formats/yaml/nodes.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { specs } from '../../../schemas/ignition/butane/specs.ts';
import { transpile } from '../transpile.ts';
import { findings, run } from './testing/run.ts';

const text = readFileSync(new URL('fixtures/everything.bu', import.meta.url), 'utf8');
const files = {
  'ca.pem': { contents: 'PEM\n' },
  'keys.pub': { contents: 'ssh-ed25519 BBBB\r\n\r\nssh-ed25519 CCCC' },
  'app.service': { contents: '[Install]\nWantedBy=multi-user.target\n' },
  'site/index.html': { contents: '<p>Hello</p>' },
  'site/cgi/run': { contents: '#!/bin/sh\n', executable: true },
};
const everything = (target, source = text) =>
  transpile({ main: { name: 'a.bu', text: source }, files, pretty: true }, target);

describe.each(['butane', 'ct-0.14'])('a config with every section, on %s', (target) => {
  test('gives the known output', async () => {
    const { output, diagnostics } = everything(target);
    expect(diagnostics).toEqual([]);
    await expect(`${output}\n`).toMatchFileSnapshot(`golden/everything.${target}.ign`);
  });

  test('has a source in the YAML for each output field', () => {
    const { config, spans } = everything(target);
    const { root } = readYaml(text);
    expect(spans().map(({ outputPath }) => outputPath)).toEqual(goJsonSpans(config).map(({ path }) => path));
    for (const { outputPath, source } of spans()) {
      expect(nodeAt(root, ...source.path), outputPath.join('.')).toBeDefined();
      const isLeaf = typeof getIn(config, outputPath) !== 'object';
      if (isLeaf) expect(source.path, outputPath.join('.')).not.toEqual([]);
    }
  });

  test('reads the same with CRLF, a byte order mark and a document marker', () => {
    expect(everything(target, `\ufeff---\n${text}`.replaceAll('\n', '\r\n')).output).toBe(
      everything(target).output,
    );
  });
});

test.each([
  ['ignition.version', 'version'],
  ['storage.disks.0.partitions.3.sizeMiB', 'storage.disks.0.partitions.0.size_mib'],
  ['storage.disks.1.partitions.0.label', 'boot_device.mirror.devices.1'],
  ['storage.luks.0.clevis.tpm2', 'boot_device.luks.tpm2'],
  ['storage.files.0.path', 'grub.users'],
  ['storage.files.1.contents.source', 'storage.trees.0'],
  ['storage.files.1.mode', 'storage.files.0.mode'],
  ['storage.files.2.contents.source', 'storage.files.1.contents.inline'],
  ['passwd.users.0.sshAuthorizedKeys.2', 'passwd.users.0.ssh_authorized_keys_local.0'],
  ['systemd.units.0.contents', 'storage.filesystems.0.with_mount_unit'],
])('%s comes from %s', (outputPath, sourcePath) => {
  const steps = outputPath.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  expect(everything('butane').sourceOf(steps).path.join('.')).toBe(sourcePath);
});

test('each spec gives its own Ignition version', () => {
  const versions = specs
    .filter(({ wrapper }) => !wrapper)
    .map(({ variant, version }) => run('', { spec: `${variant} ${version}` }).config.ignition.version);
  expect(versions.join(' ')).toBe(
    '3.3.0 3.4.0 3.0.0 3.1.0 3.2.0 3.2.0 3.3.0 3.4.0 3.5.0 3.6.0 3.3.0 3.4.0 3.4.0',
  );
});

test.each([
  [
    'fcos 1.0.0',
    'storage: {files: [{path: /a, contents: {inline: "{ } { } { }"}}]}',
    '"contents":{"source":"data:,%7B%20%7D%20%7B%20%7D%20%7B%20%7D"}',
  ],
  ['fcos 1.0.0', 'ignition: {config: {merge: [{}]}}', '"merge":[{"source":null}]'],
  ['fcos 1.2.0', 'storage: {links: [{path: /a}]}', '{"path":"/a","target":""}'],
  ['fcos 1.2.0', 'storage: {luks: [{name: a, device: /b, clevis: {}}]}', '{"clevis":{},"device"'],
  ['fcos 1.4.0', 'storage: {luks: [{name: a, device: /b, clevis: {}}]}', '[{"device"'],
  ['fcos 1.5.0', 'storage: {disks: [{device: /a, partitions: [{label: a, number: 0}]}]}', '[{"label":"a"}]'],
  ['fcos 1.5.0', 'storage: {files: [{path: /a, contents: {inline: !!binary /wD/}}]}', '"data:,%FF%00%FF"'],
  [
    'fcos 1.5.0',
    'passwd: {users: [{name: 0644, uid: 9007199254740993}]}',
    '"name":"0644","uid":9007199254740993',
  ],
  [
    'fcos 1.6.0',
    'boot_device: {layout: s390x-zfcp, luks: {device: /dev/sda, cex: {enabled: true}}}',
    '{"cex":{"enabled":true},"device":"/dev/sda4"',
  ],
])('%s writes %s', (spec, body, expected) => {
  expect(run(body, { spec }).output).toContain(expected);
});

test('strict mode refuses a warning, in a snippet too', () => {
  const options = { target: 'ct-0.14', snippets: ['extra: 1'] };
  expect(run('', options).output).not.toBeNull();
  expect(run('', { ...options, strict: true })).toMatchObject({
    output: null,
    diagnostics: [{ severity: 'error', code: 'unused-key', file: '0.bu', line: 3, column: 1 }],
  });
});

describe('provider 0.11', () => {
  const options = { spec: 'flatcar 1.0.0', target: 'ct-0.11' };

  test("gives Ignition 3.3, with its own Butane's mount units", () => {
    const body = 'storage: {filesystems: [{device: /a, path: /b, format: xfs, with_mount_unit: true}]}';
    const { config } = run(body, { ...options, spec: 'fcos 1.1.0' });
    expect(config.ignition.version).toBe('3.3.0');
    expect(config.systemd.units[0].contents).toContain('[Unit]\nBefore=local-fs.target\n');
  });

  test("doesn't mind an enabled unit with no settings, as later Butane does", () => {
    const unit = (contents) =>
      `systemd: {units: [{name: a.service, enabled: true, contents: "${contents}"}]}`;
    expect(findings(unit('# Empty'), options)).toEqual([]);
    expect(findings(unit('# Empty'))).toEqual(['warning empty-unit at systemd.units.0.contents']);
    expect(findings(unit('[Unit]\\nA=b'), options)).toHaveLength(1);
  });

  test('refuses Clevis on Flatcar only where it is switched on', () => {
    const volume = (tpm2) => `storage: {luks: [{name: a, device: /a, clevis: {tpm2: ${tpm2}}}]}`;
    expect(findings(volume(true), options)).toEqual(['error clevis-on-flatcar at storage.luks.0.clevis']);
    expect(findings(volume(false), options)).toEqual([]);
    expect(findings(volume(false), { spec: options.spec })).toEqual([
      'error idle-clevis at storage.luks.0.clevis',
    ]);
  });

  test('has no local files, and none of the later checks', () => {
    const local = 'storage: {files: [{path: /a, contents: {local: a}}]}';
    expect(run(local, { ...options, files: { a: '' } }).diagnostics[0].code).toBe('no-local-files');
    expect(
      findings('storage: {links: [{path: /a, target: /b, hard: true, user: {id: 1}}]}', options),
    ).toEqual([]);
  });
});

test('any text arrives in its file unchanged', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 1, max: 40 }), (piece, times) => {
      const inline = piece.repeat(times);
      const { source, compression } = run('storage: {files: [{path: /a, contents: {local: a}}]}', {
        files: { a: inline },
      }).config.storage.files[0].contents;
      const bytes = decodeDataUrl(source);
      expect(Buffer.from(compression ? gunzip(bytes) : bytes).toString()).toBe(inline);
    }),
    { seed: 1 },
  );
});

test('damaged input gives output or a located error', () => {
  const junk = fc.constantFrom(
    '',
    '~',
    '[]',
    '{',
    '- ',
    ': ',
    '*a',
    '&a ',
    '<<: ',
    '\n',
    '\t',
    '!!int ',
    '__proto__',
  );
  fc.assert(
    fc.property(fc.nat(text.length), fc.nat(30), junk, (at, length, insert) => {
      const { output, diagnostics } = everything(
        'butane',
        text.slice(0, at) + insert + text.slice(at + length),
      );
      expect(output === null).toBe(diagnostics.some(({ severity }) => severity === 'error'));
      for (const { file, line, column } of diagnostics)
        expect([file, line > 0, column > 0]).toEqual(['a.bu', true, true]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { renderResource } from '../../../project/render.ts';
import { sourceFromIgnition } from './source-from-ignition.ts';

const read = (version: string, rest = {}) =>
  sourceFromIgnition(JSON.stringify({ ignition: { version }, ...rest }));
const packed = (contents: string | Uint8Array) => ({
  compression: 'gzip',
  source: `data:;base64,${gzipSync(contents).toString('base64')}`,
});
const withContents = (...all: object[]) => ({
  storage: { files: all.map((contents, at) => ({ path: `/${at}`, mode: 420, contents })) },
});
const contentsOf = ({ config }) => config.storage.files.map(({ contents }) => contents);

describe('the target', () => {
  it.each([
    ['2.0.0', { target: 'ct-0.2', notes: [] }],
    ['2.1.0', { target: 'ct-0.3', notes: [{ what: 'Ignition version 2.1.0' }] }],
    ['2.3.0', { target: 'ct-0.11', notes: [] }],
    ['3.0.0', { target: 'butane', config: { variant: 'fcos', version: '1.0.0' } }],
    ['3.6.0', { target: 'butane', config: { variant: 'fcos', version: '1.7.0' } }],
    ['3.9.0', { failure: { code: 'ignition-version' } }],
  ])('for %s', (version, expected) => {
    expect(read(version)).toMatchObject(expected);
  });

  it('is a provider that takes a relative link', () => {
    expect(read('2.2.0', { storage: { links: [{ target: '/a' }] } }).target).toBe('ct-0.3');
    expect(read('2.2.0', { storage: { links: [{ target: '../a' }] } }).target).toBe('ct-0.11');
  });

  it('is Flatcar where the config mentions it, unless it needs Clevis', () => {
    const files = [{ path: '/etc/flatcar/update.conf' }];
    expect(read('3.4.0', { storage: { files } }).config.variant).toBe('flatcar');
    expect(read('3.4.0', { storage: { files, luks: [{ clevis: { tpm2: true } }] } }).config.variant).toBe(
      'fcos',
    );
  });
});

describe('embedded files', () => {
  const binary = { source: 'data:;base64,AP8=' };
  const remote = { source: 'https://example.com/a.gz', compression: 'gzip' };
  const all = withContents({ source: 'data:,a%20b%0A' }, packed('é\n'), binary, remote);

  it('become text in Butane, but for binaries and downloads', () => {
    expect(contentsOf(read('3.4.0', all))).toEqual([{ inline: 'a b\n' }, { inline: 'é\n' }, binary, remote]);
  });

  it("become text in a Container Linux Config, but for gzipped ones, since it can't compress", () => {
    expect(contentsOf(read('2.2.0', all))).toEqual([
      { inline: 'a b\n' },
      { remote: { url: packed('é\n').source, compression: 'gzip' } },
      { remote: { url: binary.source } },
      { remote: { url: remote.source, compression: 'gzip' } },
    ]);
  });

  it.each(['2.2.0', '3.0.0', '3.4.0'])('make Ignition %s no larger', (version) => {
    const [file] = withContents(packed('{ "a line": "of text" }\n'.repeat(500))).storage.files;
    const files = [{ ...file, ...(version === '2.2.0' && { filesystem: 'root' }) }];
    const { target, config } = read(version, { storage: { files } });
    const [{ userDataBytes }] = renderResource({
      kind: 'ignition',
      name: 'a',
      target,
      values: { config },
    }).machines;
    expect(userDataBytes).toBeLessThan(600);
  });

  it('are refused once they unpack past the limit together', () => {
    const large = packed(new Uint8Array(6 * 2 ** 20));
    expect(read('3.4.0', withContents(large))).toHaveProperty('config');
    expect(read('3.4.0', withContents(large, large)).failure.message).toMatch(/files\[1\]\.contents.*10 MB/);
  });
});

it('gives partition sizes their units, and hashes their parts', () => {
  const partitions = [{ number: 1, start: 2048, size: 4194304 }];
  const { config } = read('2.2.0', {
    ignition: {
      version: '2.2.0',
      config: { replace: { source: 'http://a', verification: { hash: 'sha512-ab' } } },
    },
    storage: { disks: [{ device: '/dev/sda', partitions }] },
  });
  expect(config.storage.disks[0].partitions).toEqual([{ number: 1, start: '1MiB', size: '2GiB' }]);
  expect(config.ignition.config.replace.verification).toEqual({ hash: { function: 'sha512', sum: 'ab' } });
});

it('reads both spellings of a size in MiB', () => {
  const storage = { disks: [{ device: '/dev/sda', partitions: [{ sizeMiB: 512, startMib: 0 }] }] };
  expect(read('2.3.0', { storage }).config.storage.disks[0].partitions).toEqual([
    { size: '512MiB', start: '0' },
  ]);
  expect(read('3.3.0', { storage }).config.storage.disks[0].partitions).toEqual([
    { size_mib: 512, start_mib: 0 },
  ]);
});

it("reports all that can't carry over, and brings none of it to life", () => {
  const { config, notes } = read('2.3.0', {
    etcd: { name: 'a' },
    storage: { disks: [{ device: '/dev/sda', partitions: [{ number: 2, shouldExist: false }] }] },
    passwd: { users: [{ name: 'core', ssh_authorized_keys: ['key'] }] },
  });
  expect(config).toEqual({
    storage: { disks: [{ device: '/dev/sda' }] },
    passwd: { users: [{ name: 'core' }] },
  });
  expect(notes.map(({ what }) => what)).toEqual([
    'etcd',
    'storage.disks[0].partitions[0]',
    'passwd.users[0].ssh_authorized_keys',
  ]);
});

it('reads JSON as people save it', () => {
  const text = '\uFEFF{\r\n  "ignition": { "version": "3.3.0" }\r\n}\r\n';
  expect(sourceFromIgnition(text)).toMatchObject({ pretty: true, config: { version: '1.4.0' } });
});

it('names broken Ignition, and passes over other files', () => {
  expect(sourceFromIgnition('{"ignition": {\n"version" "3.3.0"}}')).toMatchObject({
    failure: { code: 'json-syntax', line: 2 },
  });
  expect(sourceFromIgnition('{"ignitionVersion": 1}')).toMatchObject({
    failure: { code: 'ignition-version' },
  });
  expect(sourceFromIgnition('{"dependencies": {"ignition": "1.0.0"}}')).toBeUndefined();
  expect(sourceFromIgnition('ignition: {}')).toBeUndefined();
});

it('refuses a value of the wrong type, as Ignition does, rather than lose it', () => {
  const json = { ignition: { version: '3.4.0' }, storage: { files: [{ path: '/a', mode: '0600' }] } };
  expect(sourceFromIgnition(JSON.stringify(json))).toMatchObject({
    failure: { code: 'wrong-type', message: expect.stringContaining('storage.files[0].mode') },
  });
});

it.each(['// exported', '```json'])('blames the line %s above the JSON', (line) => {
  expect(sourceFromIgnition(`${line}\n{\n"ignition": {"version": "3.4.0"}}`)).toMatchObject({
    failure: { code: 'json-syntax', line: 1 },
  });
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toText } from '../../../formats/bytes.ts';
import { decodeDataUrl } from '../../../formats/data-url.ts';
import { getIn } from '../../../formats/path.ts';
import { clcTargets } from '../../../schemas/ignition/clc/targets.ts';
import { problems, run } from './testing/run.ts';

const everything = readFileSync(new URL('fixtures/everything.yaml', import.meta.url), 'utf8');
const file = (rest: string) => `storage: {files: [{path: /a, filesystem: root, ${rest}}]}`;
const firstFile = (target, text) => getIn(run(target, text).config, ['storage', 'files', 0]);
const firstDropin = (target, text, options?) =>
  getIn(run(target, text, options).config, ['systemd', 'units', 0, 'dropins', 0, 'contents']);

describe.each(clcTargets)('%s', (target) => {
  it('writes every section as the provider does', async () => {
    const { output } = run(target, everything, { platform: 'openstack-metadata', pretty: true });
    await expect(output).toMatchFileSnapshot(`golden/everything.${target}.ign`);
  });

  it('reads a file with CRLF, a byte order mark and a document marker as it reads a clean one', () => {
    const saved = `\uFEFF---\r\n${everything.replaceAll('\n', '\r\n').trimEnd()}`;
    expect(run(target, saved, { platform: 'ec2' }).output).toBe(
      run(target, everything, { platform: 'ec2' }).output,
    );
  });

  it('has a source for every value in a list entry', () => {
    const { spans, output, sourceOf, config } = run(target, everything, { platform: 'ec2' });
    const leaves = (value, path = []) =>
      typeof value === 'object'
        ? Object.entries(value).flatMap(([key, member]) =>
            leaves(member, [...path, Array.isArray(value) ? Number(key) : key]),
          )
        : [path];
    expect(leaves(config).filter((path) => !sourceOf(path))).toEqual([['ignition', 'version']]);
    const mode = spans().find(({ source }) => source.path.join('.') === 'storage.files.1.mode');
    expect(output.slice(mode.from, mode.to)).toBe('"mode":493');
  });

  it('carries any text into a file unchanged', () => {
    const property = fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const entry = firstFile(target, file(`mode: 0644, contents: {inline: ${JSON.stringify(text)}}`));
      expect(toText(decodeDataUrl(entry.contents.source))).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('answers damaged input with output or a located error', () => {
    const cut = fc.nat(everything.length);
    const property = fc.property(
      cut,
      fc.nat(40),
      fc.constantFrom('', ':', '- ', '[', '*a', '~', '\n'),
      (at, length, inserted) => {
        const { output, diagnostics } = run(
          target,
          everything.slice(0, at) + inserted + everything.slice(at + length),
          { platform: 'ec2' },
        );
        expect(output === null).toBe(
          diagnostics.some(({ severity, line }) => severity === 'error' && line > 0),
        );
      },
    );
    fc.assert(property, { seed: 2, numRuns: 100 });
  });
});

describe('decoding', () => {
  it.each([
    ['mode: 0x1a4', { mode: 420 }],
    ['mode: 644', { mode: 644 }],
    ['mode: ~', { mode: 0 }],
    ['mode: null', { mode: 420 }],
    ['overwrite: off', { overwrite: false }],
    ['contents: {inline: 1.10}', { contents: { source: 'data:,1.10' } }],
    ['contents: {inline: !!binary /wA=}', { contents: { source: 'data:,%FF%00' } }],
    ['user: {id: 9007199254740993}', { user: { id: 9007199254740993n } }],
    ['user: {id: 1}, user: {name: ""}', { user: { id: 1 } }],
    ['mode: 1, <<: {mode: 2}', { mode: 2 }],
  ])('%s', (text, expected) => {
    expect(firstFile('ct-0.3', file(text))).toMatchObject(expected);
  });

  it('starts the options afresh in a second etcd section', () => {
    const dropin = firstDropin('ct-0.3', 'etcd: {version: 3.2.0, name: a}\netcd: {debug: true}');
    expect(dropin).toMatch(/v3\.2\.0"\nExecStart=\n.*OPTS \\\n {2}--debug=true$/);
  });

  it('takes the options that the version has, in its order and types', () => {
    expect(firstDropin('ct-0.3', 'etcd: {version: 2.3.7, name: a, debug: true}')).toMatch(/--debug.*--name/s);
    expect(firstDropin('ct-0.3', 'etcd: {version: 3.2.0, auto_compaction_retention: 1}')).toMatch(
      /retention=1$/,
    );
    expect(firstDropin('ct-0.3', 'etcd: {version: 3.3.0, auto_compaction_retention: 1h}')).toMatch(
      /retention="1h"$/,
    );
    expect(problems('ct-0.3', 'etcd: {enable_v2: true}')).toEqual(['warning unknown-key etcd.enable_v2']);
  });

  it('names the file, line and column, and says how to fix it', () => {
    const snippets = ['systemd:\n  units:\n    - name: a.service\n      content: x\n      mask: "yes"\n'];
    expect(run('ct-0.3', 'passwd: {}', { snippets }).diagnostics).toMatchObject([
      { file: 'snippet-1', line: 4, column: 7, message: expect.stringContaining('Did you mean `contents`?') },
      { file: 'snippet-1', line: 5, column: 13, message: '`mask` must be true or false, without quotes.' },
    ]);
  });

  it('names Butane, and is no stricter than the provider', () => {
    const { output, diagnostics } = run('ct-0.3', 'variant: flatcar\nversion: 1.0.0\n');
    expect(output).not.toBeNull();
    expect(diagnostics[0]).toMatchObject({
      severity: 'warning',
      code: 'wrong-dialect',
      fix: { target: 'ct-0.14' },
    });
  });
});

describe('snippets', () => {
  const unit = (name: string) => `systemd: {units: [{name: ${name}}]}`;

  it('appends entries, and leads each back to its own text', () => {
    const { config, sourceOf } = run('ct-0.3', unit('a.service'), {
      snippets: [`docker: {}\n${unit('a.service')}`],
    });
    expect(config.systemd.units.map(({ name }) => name)).toEqual([
      'a.service',
      'docker.service',
      'a.service',
    ]);
    expect([0, 1, 2].map((at) => sourceOf(['systemd', 'units', at, 'name']))).toEqual([
      { file: 'main', path: ['systemd', 'units', 0, 'name'] },
      { file: 'snippet-1', path: ['docker'] },
      { file: 'snippet-1', path: ['systemd', 'units', 0, 'name'] },
    ]);
  });

  it('keeps a timeout but drops remote configs, and says so', () => {
    const main = 'ignition: {timeouts: {http_total: 5}, config: {append: [{source: "http://example.com"}]}}';
    const options = { snippets: [unit('a.service')] };
    expect(run('ct-0.3', main, options).output).toContain(
      '"config":{},"security":{"tls":{}},"timeouts":{"httpTotal":5}',
    );
    expect(problems('ct-0.3', main, options)).toEqual(['advice config-dropped-by-snippet ignition.config']);
  });
});

describe('options', () => {
  it('refuses a warning in strict mode', () => {
    expect(run('ct-0.11', 'colour: red').output).not.toBeNull();
    expect(run('ct-0.11', 'colour: red', { strict: true }).output).toBeNull();
  });

  it.each([
    ['systemd: {units: [{name: a.service, enabled: true, contents: "[Unit]\\nA=b"}]}', 'no-install-section'],
    ['passwd: {users: [{name: a, create: {}}]}', 'deprecated'],
    ['storage: {links: [{path: /a, target: /b, filesystem: data}]}', 'unknown-filesystem'],
    ['storage: {filesystems: [{name: root, path: /a}]}', 'duplicate-filesystem'],
    ['storage: {disks: [{device: /a, partitions: [{label: "a:b"}]}]}', 'label-colon'],
  ])("lets Ignition's own warning about %s through strict mode on 0.11", (text, code) => {
    const { output, diagnostics } = run('ct-0.11', text, { strict: true });
    expect(diagnostics).toMatchObject([{ severity: 'warning', code }]);
    expect(output).not.toBeNull();
    expect(run('ct-0.3', text, { strict: true }).output).toBeNull();
  });

  it('refuses a section that the main config has twice, on 0.11 only', () => {
    const text = 'passwd: {}\npasswd: {}\n';
    expect(run('ct-0.11', text).diagnostics).toMatchObject([
      { severity: 'error', code: 'duplicate-key', line: 2 },
    ]);
    expect(problems('ct-0.11', 'passwd: {users: [], users: []}', { snippets: [text] })).toEqual([]);
    expect(problems('ct-0.3', text)).toEqual([]);
  });

  it('minds an appended file without a mode only in strict mode on 0.11', () => {
    expect(problems('ct-0.11', file('append: true'))).toEqual([]);
    expect(problems('ct-0.11', file('append: true'), { strict: true })).toEqual([
      'error mode-unset storage.files.0.mode',
    ]);
  });

  it('refuses an unknown platform, except on 0.2', () => {
    expect(problems('ct-0.3', 'passwd: {}', { platform: 'aws' })).toEqual(['error unknown-platform']);
    expect(problems('ct-0.2', 'passwd: {}', { platform: 'aws' })).toEqual([]);
  });
});

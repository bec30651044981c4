import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/scratch.ts';

const fixable = `variant: flatcar
version: 1.1.0
storage:
  files:
    - path: /etc/flatcar/update.conf
      contents: {inline: GROUP=beta}
`;
const big = fixable + '# A line that the user wrote.\n'.repeat(400);
const agent = 'resource "coder_agent" "main" {\n  os   = "linux"\n  arch = "amd64"\n}\n';
const keptIn = (stderr: string) => /kept in (\S+)/.exec(stderr)?.[1] ?? 'no copy';

test('a write that fails half way leaves the old file whole, and names it', ({ here }) => {
  here.write('big.bu', big);
  here.write('old.yaml', '#cloud-config\nhostname: a\n');
  here.run('import big.bu old.yaml -o p.json');
  here.run('render p.json --out out');
  here.write('out/big/big.bu', 'mine');
  const cases = [
    ['check --fix big.bu', 'big.bu'],
    ['upgrade p.json -o p.json', 'p.json'],
    ['import big.bu -o p.json', 'p.json'],
    ['render p.json --out out', 'out/big/big.bu'],
  ];
  for (const [line, file] of cases) {
    const before = here.read(file);
    expect(here.shell(`ulimit -f 4; kindling ${line}`), line).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${file}: not written: file too large.`),
    });
    expect(here.read(file), line).toBe(before);
  }
  expect(
    readdirSync(here.path('.'), { recursive: true }).filter((name) => /\.(tmp|lock)$/.test(name)),
  ).toEqual([]);
});

test('a file is replaced rather than rewritten, so no kill can cut it short; its mode stays', ({ here }) => {
  here.write('a.bu', fixable);
  chmodSync(here.path('a.bu'), 0o600);
  const { stdout } = here.shell('exec 3<a.bu; kindling check --fix a.bu; cat <&3');
  expect([stdout, here.read('a.bu')]).toEqual([fixable, expect.stringContaining('overwrite: true')]);
  expect(statSync(here.path('a.bu')).mode & 0o777).toBe(0o600);
});

test('output that does not fit gets a message', ({ here }) => {
  here.write('a.bu', `${fixable}passwd: {users: [{name: core, gecos: ${'a'.repeat(9000)}}]}\n`);
  for (const line of ['ignition a.bu', 'new --list', 'check --json a.bu']) {
    expect(here.shell(`kindling ${line} >/dev/full`), line).toMatchObject({
      status: 1,
      stderr: 'error: standard output: not written: no space left on device.\n',
    });
  }
  expect(here.shell('ulimit -f 4; kindling ignition a.bu >a.ign')).toMatchObject({
    status: 1,
    stderr: 'error: standard output: not written: file too large.\n',
  });
});

test('render keeps a hand edit that it replaces, and no copy of its own output', ({ here }) => {
  here.run('import - -o p.json', fixable);
  here.run('render p.json --out out');
  here.run('check --fix p.json');
  expect(here.run('render p.json --out out').stderr).toContain('Wrote out/config/config.yaml');
  expect(readdirSync(here.path('out'))).toEqual(['config']);

  for (const edit of ['# First edit.\n', '# Second edit.\n']) {
    here.write('out/config/config.yaml', edit);
    const { status, stderr } = here.run('render p.json --out out');
    expect([status, here.read(keptIn(stderr))]).toEqual([0, edit]);
  }
  expect(here.run('render p.json --out out --check').status).toBe(0);
  expect(here.shell('cd out; git init -q; git status --porcelain').stdout).toBe('?? config/\n');
});

test('upgrade and new --force keep the project that they replace', ({ here }) => {
  here.run('new ct-worker -o a.json');
  here.run('new provisioner -o b.json');
  for (const line of ['upgrade a.json -o b.json', 'new provisioner -o b.json --force']) {
    const before = here.read('b.json');
    const { status, stderr } = here.run(line);
    expect([status, here.read(keptIn(stderr))], line).toEqual([0, before]);
    expect(here.read('b.json')).not.toBe(before);
  }
});

test('an import that would make a project too large to open changes nothing', ({ here }) => {
  here.run('new provisioner -o p.json');
  const before = here.read('p.json');
  here.write('template/main.tf', agent);
  for (const megabytes of [50, 70]) {
    here.write('template/tool', new Uint8Array(megabytes * 2 ** 20));
    expect(here.run('import template -o p.json')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('64 MB'),
    });
    expect(here.read('p.json')).toBe(before);
  }
  here.shell('rm template/tool');
});

test('imports into one project at once all arrive', ({ here }) => {
  const names = ['a', 'b', 'c', 'd'];
  for (const name of names) here.write(`${name}.bu`, big);
  here.shell(`${names.map((name) => `kindling import ${name}.bu -o p.json &`).join(' ')} wait`);
  const { resources } = JSON.parse(here.read('p.json'));
  expect(resources.map(({ name }) => name).sort()).toEqual(names);
  expect(existsSync(here.path('p.json.lock'))).toBe(false);
});

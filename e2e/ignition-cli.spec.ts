import { chmodSync, mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { kindling } from './support/cli.ts';

const header = 'variant: fcos\nversion: 1.5.0\n';
const embedding = (local: string) =>
  `${header}storage:\n  files:\n    - path: /a\n      contents:\n        local: ${local}\n`;

function folderWith(files: Record<string, string>) {
  const cwd = test.info().outputPath('work');
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  return {
    cwd,
    run: (args: string, input?: string) => kindling(['ignition', ...args.split(' ')], { cwd, input }),
  };
}

test('prints Ignition from standard input, for Butane by default', () => {
  expect(kindling(['ignition', '-'], { input: header })).toMatchObject({
    status: 0,
    stdout: '{"ignition":{"version":"3.4.0"}}\n',
    stderr: '',
  });
});

test('keeps a problem on one line, whatever the value that it quotes', () => {
  const input = `${header}storage:\n  files:\n    - path: "a\\n\\e[2J"\n`;
  expect(kindling(['ignition', '-'], { input }).stderr).toMatch(
    /^<stdin>:5:\d+: error: "a\\n\\x1b\[2J" .*\n$/,
  );
});

test('renders templates, and traces an error in a snippet to its place', () => {
  const snippet = `${header}# \${note}\nstorage:\n  files:\n    - path: \${path}\n`;
  const { run } = folderWith({ 'a.yaml': header, 's.yaml': snippet });
  const common = 'a.yaml --snippet s.yaml --target ct-0.14 --var note=1\n#2\n#3';
  expect(run(`${common} --var path=/a=b`).stdout).toContain('"path":"/a=b"');
  expect(run(`${common} --var path=etc`)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^s\.yaml:6:13: error: /),
  });
  expect(run(common)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^s\.yaml:6:15: error: .*path/),
  });
});

test('warns, and fails on the warning only when strict', () => {
  const { run } = folderWith({ 'a.bu': `${header}colour: red\n` });
  expect(run('a.bu')).toMatchObject({ status: 0, stderr: expect.stringContaining('a.bu:3:1: warning') });
  expect(run('a.bu --strict')).toMatchObject({ status: 1, stdout: '' });
});

test('exits with 2 for wrong usage, and with 1 for a missing file', () => {
  const { run } = folderWith({ 'a.bu': header });
  for (const args of ['a.bu --target ct-9', 'a.bu --var x', '- --snippet -'])
    expect(run(args).status).toBe(2);
  expect(run('gone.bu').status).toBe(1);
});

test('reads only what the config names, and only inside --files-dir', () => {
  const { cwd, run } = folderWith({
    secret: 'secret',
    'files/motd': 'hi',
    'files/huge': '',
    'files/bin/run': 'x',
  });
  truncateSync(join(cwd, 'files/huge'), 2 ** 30);
  chmodSync(join(cwd, 'files/bin/run'), 0o755);
  symlinkSync('../secret', join(cwd, 'files/out'));
  symlinkSync('..', join(cwd, 'files/up'));
  symlinkSync('motd', join(cwd, 'files/in'));
  const embed = (local: string) => run('- --files-dir files', embedding(local));
  for (const local of ['motd', 'in']) expect(embed(local).stdout).toContain('data:,hi');
  for (const local of ['../secret', 'out', 'up/secret', 'huge', 'gone'])
    expect(embed(local)).toMatchObject({ status: 1, stdout: '' });
  expect(run('- --files-dir files', `${header}storage:\n  trees:\n    - local: bin\n`).stdout).toContain(
    '"mode":493',
  );
});

test('writes the links in a tree as links, and reads nothing through them', () => {
  const { cwd, run } = folderWith({ secret: 'secret', 'files/tree/a': 'a' });
  symlinkSync('../../secret', join(cwd, 'files/tree/out'));
  symlinkSync('nowhere', join(cwd, 'files/tree/dangling'));
  const { stdout } = run('- --files-dir files', `${header}storage:\n  trees:\n    - local: tree\n`);
  expect(JSON.parse(stdout).storage).toMatchObject({
    files: [{ path: '/a' }],
    links: [
      { path: '/dangling', target: 'nowhere' },
      { path: '/out', target: '../../secret' },
    ],
  });
});

test('names the option that would fix an error', () => {
  const { run } = folderWith({
    'a.bu': header,
    'clc.yaml': 'etcd:\n  name: "{HOSTNAME}"\n',
    'loop.bu': `${header}passwd:\n  users:\n%{ for name in names ~}\n    - name: \${name}\n%{ endfor ~}\n`,
  });
  expect(run('a.bu --snippet a.bu').stderr).toContain('Pass --target ct-0.14.');
  expect(run('clc.yaml').stderr).toContain('Pass --target ct-0.11.');
  expect(run('clc.yaml --target ct-0.11').stderr).toContain('--platform');
  expect(run('loop.bu').stderr).toContain('with --var.');
  expect(run('loop.bu --var names=["core"]').stderr).toContain('--var-json');
  expect(run('loop.bu --var-json names=["core"]').stdout).toContain('"name":"core"');
});

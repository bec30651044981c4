import { existsSync, statSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './support/scratch.ts';

const sloppy = `# Keep me.
variant: flatcar
version: 1.1.0
passwd: {users: [{name: core, password_hash: "$6$salt$${'a'.repeat(86)}"}]}
storage:
  files:
    - path: /etc/flatcar/update.conf
      contents: {inline: GROUP=beta}
`;

test('wrong usage exits with 2, and a fault in the input with 1', ({ here }) => {
  for (const line of ['frobnicate', 'render', 'new nope -o p.json', 'new', 'check --what x', 'import x']) {
    expect(here.run(line), line).toMatchObject({ status: 2, stdout: '' });
  }
  expect(here.run('render missing.json --out out')).toMatchObject({
    status: 1,
    stderr: 'error: missing.json: no such file or directory.\n',
  });
  expect(here.run('--help').status).toBe(0);
});

test('new and render write a preset, and --check shows drift without writing', ({ here }) => {
  expect(here.run('new --list').stdout).toMatch(/^dcos-install +Install/m);
  expect(here.run('new dcos-install -o p.json').status).toBe(0);
  expect(here.run('new provisioner -o p.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already exists'),
  });
  const [{ name }] = JSON.parse(here.read('p.json')).resources;

  expect(here.run('render p.json --out out --check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is missing'),
  });
  expect(existsSync(here.path('out'))).toBe(false);
  expect(here.run('render - --out out', here.read('p.json')).status).toBe(0);
  expect(statSync(here.path(`out/${name}/private-agent.sh`)).mode & 0o111).toBe(0o111);
  expect(here.run('render p.json --out out --check').status).toBe(0);

  here.write(`out/${name}/main.tf`, `${here.read(`out/${name}/main.tf`)}# By hand.\n`);
  expect(here.run('render p.json --out out --check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('\n-# By hand.'),
  });
  expect(here.read(`out/${name}/main.tf`)).toContain('# By hand.');
});

test("render refuses a resource's name that leads outside the folder", ({ here }) => {
  const project = here
    .run('new provisioner -o -')
    .stdout.replace('"name": "provisioner"', '"name": "../escaped"');
  expect(here.run('render - --out out', project).status).toBe(1);
  expect(existsSync(here.path('escaped'))).toBe(false);
});

test('import follows a named file to those beside it, and adds to a project', ({ here }) => {
  const files = {
    'main.tf': 'data "ct_config" "web" {\r\n  content = file("${path.module}/cl/web.yaml")\r\n}',
    'cl/web.yaml': sloppy,
  };
  for (const [name, text] of Object.entries(files)) here.write(`infra/${name}`, text);
  here.run('new provisioner -o p.json');
  expect(here.run('import infra/main.tf -o p.json').status).toBe(0);
  const { resources } = JSON.parse(here.read('p.json'));
  expect(resources.map(({ kind }) => kind)).toEqual(['coder-provisioner', 'ignition']);
  here.run('render p.json --out out');
  for (const [name, text] of Object.entries(files))
    expect(here.read(`out/${resources[1].name}/${name}`)).toBe(text);
});

test('a named file that is no config leaves the project as it was', ({ here }) => {
  here.write('web.bu', sloppy);
  here.write('pod.yaml', 'apiVersion: v1\nkind: Pod\n');
  expect(here.run('import web.bu pod.yaml -o p.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('pod.yaml: error: It is a Kubernetes Pod'),
  });
  expect(existsSync(here.path('p.json'))).toBe(false);
});

test('upgrade moves a resource on, and reports what it dropped', ({ here }) => {
  here.run('import - -o p.json', '#cloud-config\ncoreos:\n  fleet:\n    metadata: role=web\n');
  expect(here.run('upgrade p.json -o p.json')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/dropped: .*fleet/),
  });
  expect(JSON.parse(here.read('p.json')).resources).toMatchObject([{ kind: 'ignition', target: 'butane' }]);
});

test('check gives places, fails on advice only with --strict, and --fix changes only what it must', ({
  here,
}) => {
  here.write('repo/web.bu', sloppy);
  here.write('repo/README.md', '# Ours\n');
  expect(here.run('check repo')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^repo\/web\.bu:7:\d+: advice: /),
  });
  const { status, stdout } = here.run('check repo/web.bu --json --strict');
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    [{ severity: 'advice', file: 'repo/web.bu', line: 7 }],
  ]);

  expect(here.run('check repo --fix --strict').status).toBe(0);
  expect(here.read('repo/web.bu').replace('      overwrite: true\n', '')).toBe(sloppy);
  expect(here.read('repo/web.bu')).not.toBe(sloppy);
});

test('check --fix escapes shell syntax that keeps a Terraform file from being read', ({ here }) => {
  const agent = (script: string): string =>
    `resource "coder_agent" "main" {\n  os = "linux"\n  arch = "amd64"\n  startup_script = "${script}"\n}\n`;
  here.write('main.tf', agent('echo ${U:-x} $(id) %{http_code}'));
  expect(here.run('check main.tf --fix --strict').status).toBe(0);
  expect(here.read('main.tf')).toBe(agent('echo $${U:-x} $(id) %%{http_code}'));
});

test('check reads and fixes a project file, and standard input', ({ here }) => {
  here.run('import - -o p.json', sloppy);
  expect(here.run('check p.json --strict').status).toBe(1);
  expect(here.run('check p.json --strict --fix').status).toBe(0);
  expect(here.read('p.json')).toContain('overwrite: true');
  expect(JSON.parse(here.run('check - --json', 'variant: fcos\nversion: 9.0.0\n').stdout)).toContainEqual(
    expect.objectContaining({ severity: 'error', file: '<stdin>' }),
  );
});

test('check names the files of a project on standard input', ({ here }) => {
  const { stderr } = here.shell('kindling new r4e-device -o - | kindling check -');
  expect(stderr).toMatch(/^[\w-]+\/config\.bu:7:\d+: advice: This key is a placeholder/m);
});

test('check takes lone Ignition JSON for a possible snippet, and gives its modes in decimal', ({ here }) => {
  const files = [{ path: '/etc/a', mode: 644 }];
  here.write('a.ign', JSON.stringify({ ignition: { version: '3.4.0' }, storage: { files } }));
  const { stderr } = here.run('check a.ign');
  expect(stderr).toContain('JSON has no octal, so there that is 420. [decimal-mode]');
  expect(stderr).not.toContain('no-login');
});

test('only a command that has --files-dir asks for it', ({ here }) => {
  const config = 'variant: fcos\nversion: 1.5.0\nstorage: {trees: [{local: etc}]}\n';
  expect(here.run('ignition -', config).stderr).toContain('Pass it with --files-dir. [no-local-files]');
  expect(here.run('check -', config).stderr).toContain('the folder that has them. [no-local-files]');
});

test('check fails where there is nothing to check, also as JSON', ({ here }) => {
  here.write('docs/README.md', '# Ours\n');
  expect(here.run('check docs').status).toBe(1);
  expect(JSON.parse(here.run('check missing.bu --json').stdout)).toMatchObject([
    { severity: 'error', code: 'unreadable' },
  ]);
});

test('check prints SARIF and GitHub annotations, and still fails as it would', ({ here }) => {
  here.write('web.bu', sloppy);
  expect(here.run('check web.bu --format github --strict')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::notice file=.*web\.bu,line=7,col=\d+,title=[a-z-]+::/),
  });
  const [{ tool, results }] = JSON.parse(here.run('check web.bu --format sarif').stdout).runs;
  expect(tool.driver.rules).toEqual([
    { id: results[0].ruleId, shortDescription: { text: expect.any(String) } },
  ]);
});

test('a cache that is stale, damaged or missing changes no result', ({ here }) => {
  here.write('a.bu', 'variant: fcos\nversion: 1.5.0\n');
  const { stdout, stderr } = here.shell(`export XDG_CACHE_HOME=$PWD/cache
    kindling ignition a.bu; kindling ignition a.bu
    for file in cache/kindling/code/*/ignition/*; do truncate -c -s -100 "$file"; done; kindling ignition a.bu
    sed -i 1s/^./_/ cache/kindling/code/*/ignition/*; kindling ignition a.bu
    XDG_CACHE_HOME=$PWD/a.bu kindling ignition a.bu`);
  expect([stdout, stderr]).toEqual(['{"ignition":{"version":"3.4.0"}}\n'.repeat(5), '']);
});

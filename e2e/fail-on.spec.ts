import { expect } from '@playwright/test';
import { test } from './support/scratch.ts';

const writing = (path: string) => `variant: fcos\nversion: 1.5.0\nstorage:\n  files:\n    - path: ${path}\n`;

test('check --fail-on fails on that effect or a worse one', ({ here }) => {
  here.write('stops.bu', writing('/data/a'));
  here.write('ignored.bu', writing('/etc/systemd/network/a.network'));
  const lines = [
    'stops.bu',
    '--fail-on unit-fails stops.bu',
    '--fail-on unit-fails ignored.bu',
    '--fail-on no-effect ignored.bu',
  ];
  expect(lines.map((line) => here.run(`check ${line}`).status)).toEqual([0, 1, 0, 1]);
  expect(JSON.parse(here.run('check --json stops.bu').stdout)).toMatchObject([
    { severity: 'advice', effect: 'boot-stops', line: 5 },
  ]);
});

test('check --strict passes a value that only Terraform knows, unless that keeps the config unchecked', ({
  here,
}) => {
  const check = (config: string) => {
    here.write('repo/a.bu', config);
    return here.run('check --strict repo');
  };
  here.write(
    'repo/main.tf',
    'variable "name" {}\n\ndata "ct_config" "a" {\n  content = templatefile("a.bu", { name = var.name })\n}\n',
  );
  const found = { stderr: expect.stringContaining('[needs-sample]') };
  const login = 'passwd:\n  users:\n    - name: core\n      ssh_authorized_keys: ["${name}"]\n';
  expect(check(`variant: fcos\nversion: 1.5.0\n${login}`)).toMatchObject({ ...found, status: 0 });
  expect(check('variant: fcos\nversion: 1.${name}.0\n')).toMatchObject({ ...found, status: 1 });
});

test("annotations and SARIF name each file from the repository's top, wherever check runs", ({ here }) => {
  const files = ['hosts/a.bu', 'infra/prod/b.bu', 'c.bu'];
  here.write('repo/.git/HEAD', '');
  for (const file of files) here.write(`repo/${file}`, writing('a'));
  const check = (format: string) =>
    here.shell(
      `cd repo/infra && GITHUB_WORKSPACE=../.. kindling check ../hosts prod ../c.bu --format ${format}`,
    ).stdout;
  const [annotations, sarif] = [check('github'), check('sarif')];
  for (const file of files) {
    expect(annotations).toContain(`::error file=${file},line=5,col=13,title=relative-path::`);
    expect(sarif).toContain(`"uri": "${file}"`);
  }
});

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toIgnition } from '../src/index.ts';
import { specs } from '../src/schemas/ignition/butane/specs.ts';

const everything = readFileSync('src/renderers/ignition/butane/fixtures/everything.bu', 'utf8');
const files = { 'ca.pem': 'PEM\n', 'site/index.html': '<p>Hello</p>' };

function validate(config) {
  const { status, stdout, stderr, error } = spawnSync('ignition-validate', ['-'], {
    input: config,
    encoding: 'utf8',
  });
  if (error) throw error;
  return { status, said: stdout + stderr };
}

/** An older spec ignores the keys that it lacks. These few it would refuse. */
function configFor({ variant, version, level }) {
  let text = everything.replace(/^variant: .*\nversion: .*/, `variant: ${variant}\nversion: ${version}`);
  if (level < 1) text = text.replace('{local: ca.pem}', '{source: "data:,PEM"}');
  if (level < 4) text = text.replace('format: swap, with_mount_unit: true', 'format: swap');
  return variant === 'flatcar' ? text.replace(/ +clevis:.*\n/, '') : text;
}

/** The others forbid most of this config. */
const readable = specs.filter(
  ({ variant, ignition }) => ['fcos', 'flatcar'].includes(variant) && ignition <= 3,
);

test.each(readable)('ignition-validate accepts $variant $version without a word', (spec) => {
  const { output } = toIgnition({ content: configFor(spec), target: 'butane', files });
  expect(JSON.parse(output).ignition.version).toBe(`3.${spec.ignition}.0`);
  expect(validate(output)).toEqual({ status: 0, said: '' });
});

test.each([
  ['/etc/escaped', 'etc/escaped'],
  ['app.service', 'app'],
  ['/etc/packed', '/etc/escaped'],
  ['https://example.com/base.ign', 'ftp://example.com/base.ign'],
])('both refuse %s changed to %s', (good, bad) => {
  const content = configFor(readable.at(-1));
  const { output } = toIgnition({ content, target: 'butane', files });
  expect(validate(output.replace(good, bad)).status).toBe(1);
  expect(toIgnition({ content: content.replace(good, bad), target: 'butane', files }).output).toBeNull();
});

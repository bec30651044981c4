import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playTemplate } from '../src/checks/coder-template/workspace/play.ts';
import { diskSource } from '../src/disk/source.ts';
import { toText } from '../src/formats/bytes.ts';
import { readFetched } from '../src/project/folder/fetched.ts';
import { imported, problemsOf } from '../src/renderers/coder-template/testing/templates.ts';
import { seededTemplate } from './support/seeded-template.ts';
import { createModule, inModule } from './support/tofu.ts';

test.each([1, 2, 3, 4])("the owner's form shows what OpenTofu evaluates, with seed %i", (seed) => {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_000 });
  const { forCoder, forTofu, choices } = seededTemplate((below) => numbers.pop() % below, 25);
  const main = `
    module "owners" {
      source  = "./template"
      count   = ${choices.length}
      choices = ${JSON.stringify(choices)}[count.index]
    }
    output "played" { value = module.owners[*].played }`;
  const evaluated = inModule({ ...forTofu, 'main.tf': main }, (tofu) => {
    expect(tofu('get').stderr + tofu('apply', '-auto-approve', '-no-color').stderr).toBe('');
    return JSON.parse(tofu('output', '-json', 'played').stdout);
  });

  const shown = choices.map((choice) => {
    const { questions, apps, compute } = playTemplate([{ path: 'main.tf', text: forCoder }], choice);
    const known = ({ text, dependsOn }) => dependsOn ?? text;
    return {
      questions: questions.map(({ name, value, options }) => ({
        name,
        value: known(value),
        options: options.map(({ value }) => value),
      })),
      apps: apps.map(({ name }) => known(name)),
      specs: compute[0].specs.map(({ value }) => known(value)),
    };
  });
  expect(shown).toEqual(evaluated);
  // The choices must matter, down to which questions are asked.
  expect(
    new Set(shown.map(({ questions }) => questions.map(({ name }) => name).join())).size,
  ).toBeGreaterThan(1);
});

test('a module that OpenTofu has fetched takes and refuses the inputs that OpenTofu does', async () => {
  const origin = createModule({
    'tool/main.tf':
      'variable "size" {\ntype = number\nvalidation {\ncondition = var.size < 10\nerror_message = "Too big."\n}\n}\n',
  });
  const call = (input) => `module "tool" {\nsource = "git::file://${origin.folder}//tool"\n${input}\n}\n`;
  const calls = [
    'size = 1',
    'size = "2"',
    'size = 10',
    'size = "a"',
    'size = [1]',
    'size = 1\nsise = 1',
    '',
  ].map(call);
  const template = createModule({ 'main.tf': calls[0] });
  try {
    const git = (...args) =>
      execFileSync(
        'git',
        ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
        { cwd: origin.folder, stdio: 'pipe' },
      );
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Tool']]) git(...args);
    const tofu = (...args) => spawnSync('tofu', args, { cwd: template.folder, env: template.env }).status;
    expect(tofu('init')).toBe(0);
    const files = await readFetched(diskSource(template.folder), '');
    const fetched = Object.fromEntries(files.map(({ path, bytes }) => [path, toText(bytes)]));

    const byTofu = calls.map((text) => {
      writeFileSync(join(template.folder, 'main.tf'), text);
      return tofu('plan') === 0;
    });
    expect(byTofu).toEqual([true, true, false, false, false, false, false]);
    const withCoder = (text) =>
      imported({ 'main.tf': `${text}data "coder_workspace" "me" {}\n`, ...fetched });
    expect(calls.map((text) => problemsOf(withCoder(text)).length === 0)).toEqual(byTofu);
  } finally {
    origin.remove();
    template.remove();
  }
});

import { describe, expect, it } from 'vitest';
import { applyFix, editSource, editValues, projectWith, resourceIn } from '../../project/testing/edit.ts';
import { textsOf } from '../../project/testing/platforms.ts';
import { problemsOf, read } from './testing/read.ts';

const config = '#cloud-config\nhostname: ${local.name} # theirs\n\nruncmd:\n  - ls\n';
const indented = (text) => text.replace(/^(?=.)/gm, '      ');
const around = (heredoc) =>
  `locals {\n  name = "web"\n}\n\nresource "incus_instance" "dev" {\n  config = {\n    "user-data" = ${heredoc}\n  }\n}\n`;
const flush = (text) => around(`<<-EOF\n${indented(text)}    EOF`);
const opened = (code) => resourceIn(projectWith(read({ 'main.tf': code }).imported[0].resource));
const codeOf = (resource) => textsOf(resource)['main.tf'];

describe.each([
  ['an indented heredoc', flush],
  ['a plain heredoc', (text) => around(`<<EOF\n${text}EOF`)],
  ['CRLF', (text) => flush(text).replaceAll('\n', '\r\n')],
])('in %s', (_, code) => {
  it('previews the text that Terraform gives', () => {
    const preview = textsOf(opened(code(config)))['rendered/incus_instance.dev.preview.yaml'];
    expect(preview.replaceAll('\r', '')).toBe(config.replace('${local.name}', 'web'));
  });

  it('a form edit changes only its own lines', () => {
    const added = editValues(opened(code(config)), [
      { type: 'insert', path: ['runcmd', 1], rows: [{ line: 'pwd' }] },
    ]);
    expect(codeOf(added)).toBe(code(`${config}  - pwd\n`));
  });

  it.each([
    ['pakages: [a]\n', 'packages: [a]\n', []],
    ['  - echo a: b\n', "  - 'echo a: b'\n", ['runcmd', 1]],
  ])('%j is found and fixed at its line of the code', (slip, fixed, path) => {
    const resource = opened(code(config + slip));
    const [problem] = problemsOf(resource);
    expect(problem).toMatchObject({ file: 'main.tf', line: 13 });
    expect(problem.path?.slice(0, 2) ?? []).toEqual(path);
    expect(codeOf(applyFix(resource, problem.fix))).toBe(code(config + fixed));
  });
});

it("a script's own EOF doesn't end the heredoc", () => {
  const line = 'cat <<EOF\na\nEOF\n';
  const resource = editValues(opened(flush(config)), [{ path: ['runcmd', 0, 'line'], value: line }]);
  expect(opened(codeOf(resource)).values.runcmd).toEqual([{ line }]);
});

it('is found again once its block has another name', () => {
  const code = flush(config).replace('"dev"', '"box"').replace('- ls', '- pwd');
  expect(editSource(opened(flush(config)), 'main.tf', code).values.runcmd).toEqual([{ line: 'pwd' }]);
});

it("takes no script, no config for CoreOS, and none that needs a loop's variables", () => {
  const inLoop = around(`[for n in [1] : <<EOF\n#cloud-config\nhostname: a\${n}\nEOF\n]`);
  for (const code of [flush('#!/bin/sh\n'), flush('#cloud-config\ncoreos: {}\n'), inLoop])
    expect(read({ 'main.tf': code }).imported).toEqual([]);
});

it('a part of cloudinit_config needs no header, in a heredoc or a file', () => {
  const part = (content) =>
    `  part {\n    content_type = "text/cloud-config"\n    content = ${content}\n  }\n`;
  const parts = [
    part('<<EOF\npackages: [a]\nEOF'),
    part('<<EOF\npackages: [b]\nEOF'),
    part('file("c.yaml")'),
  ];
  const { imported } = read({
    'main.tf': `data "cloudinit_config" "all" {\n${parts.join('')}}\n`,
    'c.yaml': 'packages: [c]\nwrite_files:\n  - path: /a\n',
  });
  expect(imported.flatMap(({ resource }) => resource.values.packages)).toEqual(['c', 'a', 'b']);
  expect(imported.flatMap(({ resource }) => problemsOf(resource))).toEqual([]);
});

import { readdirSync, readFileSync } from 'node:fs';
import { diffLines } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getIn, setIn } from '../../formats/path.ts';
import { renderResource } from '../../project/render.ts';
import { editSource, editValues } from '../../project/testing/edit.ts';
import { hostileText, templates } from '../../renderers/coder-template/testing/arbitraries.ts';
import {
  filesOf,
  find,
  imported,
  mainOf,
  presetTemplates,
  problemsOf,
  template,
} from '../../renderers/coder-template/testing/templates.ts';
import { rename } from '../../schemas/coder-template/rename.ts';

const folder = new URL('fixtures/handwritten/', import.meta.url);
const handwritten = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]),
);
const agentText = (rest = '') =>
  `resource "coder_agent" "main" {\n  os   = "linux"\n  arch = "amd64"\n${rest}}\n`;
const edit = (resource, path, value) => ({ ...resource, values: setIn(resource.values, path, value) });
const seeded = { seed: 5, numRuns: 60 };

/** The lines that differ, each after `-` or `+`. */
function changes(before, after) {
  return Object.keys({ ...before, ...after }).flatMap((path) =>
    diffLines(before[path] ?? '', after[path] ?? '')
      .filter(({ added, removed }) => added || removed)
      .flatMap(({ added, value }) =>
        value
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => `${added ? '+' : '-'}${line}`),
      ),
  );
}

describe('a hand-written template', () => {
  const resource = imported(handwritten);

  test('has no problems, and lists what has no form', () => {
    expect(problemsOf(resource)).toEqual([]);
    expect(resource.parsed.kept.map(({ file, line, what }) => `${file}:${line} ${what}`)).toEqual([
      'inputs.tf:12 form_type in data "coder_parameter" "image"',
      'inputs.tf:14 dynamic "option" in data "coder_parameter" "image"',
      'main.tf:3 required_version in terraform',
      'main.tf:33 lifecycle in resource "coder_agent" "dev"',
      'main.tf:57 name in resource "docker_container" "box"',
      'main.tf:60 network_mode in resource "docker_container" "box"',
      'main.tf:61 entrypoint in resource "docker_container" "box"',
    ]);
  });

  test.each([
    ['as it is', (text) => text],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['with a byte order mark', (text) => `\ufeff${text}`],
    ['with no final newline', (text) => text.trimEnd()],
    ['with trailing spaces', (text) => text.replaceAll('{\n', '{  \n')],
  ])('comes back byte for byte %s', (_, save) => {
    const files = Object.fromEntries(Object.entries(handwritten).map(([path, text]) => [path, save(text)]));
    expect(filesOf(imported(files))).toEqual(files);
    expect(imported(files).values.parameters).toEqual(resource.values.parameters);
  });

  test.each([
    [
      ['agents', 0, 'arch'],
      'arm64',
      ['-  arch  = "amd64" # the only kind we have', '+  arch  = "arm64" # the only kind we have'],
    ],
    [['parameters', 1, 'option', 1, 'name'], 'Big', ['-    name  = "Large"', '+    name  = "Big"']],
    [['locals', 1, 'value'], { expr: '9000' }, ['-  port = 8888', '+  port = 9000']],
    [['apps', 0, 'share'], 'public', ['+  share    = "public"']],
    [['modules', 0, 'inputs'], undefined, ['-  order    = 2']],
    [
      ['layout', 'provider_version'],
      '2.5.0',
      [
        '-    coder  = { source = "coder/coder" }',
        '+    coder  = { source = "coder/coder", version = "2.5.0" }',
      ],
    ],
  ])('an edit of %j touches only its lines', (path, value, lines) => {
    expect(changes(handwritten, filesOf(edit(resource, path, value)))).toEqual(lines);
  });

  test('a new name reaches the hand-written blocks of another file', () => {
    const path = ['parameters', 1, 'label'];
    const renamed = { ...resource, values: rename(setIn(resource.values, path, 'ram'), path, 'memory') };
    expect(problemsOf(renamed)).toEqual([]);
    expect(changes(handwritten, filesOf(renamed)).filter((line) => line.startsWith('+'))).toEqual([
      '+data "coder_parameter" "ram" {',
      '+  memory       = data.coder_parameter.ram.value',
    ]);
  });

  test("a local's new name reaches scripts and hand-written blocks", () => {
    const path = ['locals', 0, 'label'];
    const renamed = { ...resource, values: rename(setIn(resource.values, path, 'login'), path, 'user') };
    expect(mainOf(renamed)).toBe(
      handwritten['main.tf'].replaceAll('local.user', 'local.login').replace('user =', 'login ='),
    );
  });

  test('removing what a hand-written block uses is an error on that line', () => {
    const [{ code, file, line }] = renderResource(edit(resource, ['parameters', 1], undefined)).diagnostics;
    expect([code, file, line]).toEqual(['unknown-reference', 'main.tf', 59]);
  });

  test('takes new blocks, and the data source that they need, without losing a line', () => {
    const script = { label: 'hi', run_on_start: true, script: { expr: 'data.coder_provisioner.me.os' } };
    const grown = edit(edit(resource, ['scripts'], [script]), ['raw'], 'output "a" {\n  value = 1\n}');
    expect(problemsOf(grown)).toEqual([]);
    expect(changes(handwritten, filesOf(grown)).filter((line) => line.startsWith('-'))).toEqual([]);
    expect(imported(filesOf(grown)).values.raw).toBe(grown.values.raw);
  });
});

test('locals are edited where they stand, in several blocks of several files', () => {
  const files = {
    'main.tf': `${agentText()}locals {\n  a = "1"\n}\nlocals {\n  b = "2" # why\n}\n`,
    'a.tf': 'locals {\n  c = "3"\n}\n',
  };
  const resource = imported(files);
  const at = (label) => ['locals', resource.values.locals.findIndex((row) => row.label === label)];
  expect(changes(files, filesOf(edit(resource, [...at('b'), 'value'], '9')))).toEqual([
    '-  b = "2" # why',
    '+  b = "9" # why',
  ]);
  expect(filesOf(edit(resource, at('c'), undefined))).toEqual({ 'main.tf': files['main.tf'] });
});

describe('finding templates', () => {
  test('each folder with an agent is one, and brings its modules and files but not its state', () => {
    const { found } = find({
      'all/a/main.tf': `${agentText()}module "m" {\n  source = "./inner"\n}\n`,
      'all/a/inner/main.tf': agentText(),
      'all/a/build/Dockerfile': 'FROM scratch\n',
      'all/a/terraform.tfstate': '{}',
      'all/a/.terraform/modules/x/main.tf': agentText(),
      'all/b/template.tf': agentText(),
      'all/c/main.tf': '# resource "coder_agent" "x" {}\n',
    });
    expect(found.map(({ name, root, sources }) => [name, root, sources])).toEqual([
      ['a', 'all/a/', ['main.tf', 'inner/main.tf', 'build/Dockerfile']],
      ['b', 'all/b/', ['template.tf']],
    ]);
  });

  test('a lone file keeps its name, and gains no other', () => {
    expect(filesOf(imported({ 'agent.tf': agentText() }))).toEqual({ 'agent.tf': agentText() });
  });

  test('broken syntax is a failure with a place', () => {
    expect(find({ 'a/main.tf': agentText('  dir =\n') })).toMatchObject({
      found: [],
      failures: [{ file: 'a/main.tf', line: 4 }],
    });
  });

  const pin = (version) =>
    `terraform {\n  required_providers {\n    coder = { version = "${version}" }\n  }\n}\n`;
  const old = '  login_before_ready = false\n';
  test.each([
    [agentText(), 'coder-2'],
    [agentText(old), 'coder-0.6'],
    [pin('0.6.12') + agentText(), 'coder-0.6'],
    [pin('~> 0.6.12') + agentText('  order = 1\n'), 'coder-0.6'],
    [pin('>= 0.6') + agentText(), 'coder-2'],
    [pin('~> 0.12') + agentText(`${old}  order = 1\n  display_apps {}\n`), 'coder-2'],
  ])('picks the target of %#, and finds no fault', (text, target) => {
    expect([imported(text).target, problemsOf(imported(text))]).toEqual([target, []]);
  });
});

describe("Kindling's own files", () => {
  test.each(presetTemplates)('%s reads back to its values', (_, resource) => {
    const { target, values, parsed } = imported(filesOf(resource));
    expect({ target, values, kept: parsed.kept }).toEqual({
      target: resource.target,
      values: resource.values,
      kept: [],
    });
  });

  const [[, docker]] = presetTemplates;

  test('compute stays in the form when a line is added to it in the pane', () => {
    const text = mainOf(docker).replace('  hostname', '  user     = "1000"\n  hostname');
    const edited = editSource(docker, 'main.tf', text);
    expect(edited.values.compute).toEqual(docker.values.compute);
    expect(Object.keys(filesOf(edited))).toEqual(['main.tf', 'README.md']);
    expect(mainOf(edit(edited, ['compute', 'docker', 'image'], 'a'))).toBe(
      text.replace(docker.values.compute.docker.image, 'a'),
    );
  });

  test('an imported copy can move to other compute', () => {
    const compute = { kubernetes: { image: 'a', volume: {} } };
    const moved = edit(imported(filesOf(docker)), ['compute'], compute);
    expect(problemsOf(moved)).toEqual([]);
    expect(mainOf(moved)).not.toContain('docker');
    expect(imported(filesOf(moved)).values.compute).toEqual(compute);
  });
});

describe('properties', () => {
  test('values → files → values is the identity', () => {
    fc.assert(
      fc.property(templates, (values) => {
        const resource = template(values);
        expect(renderResource(resource).diagnostics.filter(({ severity }) => severity === 'error')).toEqual(
          [],
        );
        expect(imported(filesOf(resource)).values).toEqual(values);
      }),
      seeded,
    );
  });

  const textFields = /^(description|tooltip|script|startup_script|motd_file|image|url|value|runtime)$/;

  test("a one-field edit of imported text changes only that field's lines, and reads back", () => {
    fc.assert(
      fc.property(templates, fc.nat(), hostileText, (values, pick, text) => {
        const resource = imported(filesOf(template(values)));
        const spans = renderResource(resource).files[0].spans.filter(
          ({ path }) => textFields.test(String(path.at(-1))) && getIn(values, path),
        );
        fc.pre(spans.length > 0);
        const { path, from, to } = spans[pick % spans.length];
        // Taking away a data source's last use also takes away its declaration.
        fc.pre(typeof getIn(values, path) === 'string');
        const before = mainOf(resource);
        const edited = edit(resource, path, text);
        const after = mainOf(edited);
        // Only a value of several lines may move its neighbours' equals signs.
        const spreads = `${getIn(values, path)}${text}`.includes('\n');
        const plain = (part) => (spreads ? part.replace(/ +=/g, ' =') : part);
        const [head, tail] = [plain(before.slice(0, from)), plain(before.slice(to))];
        expect([plain(after).slice(0, head.length), plain(after).slice(-tail.length)]).toEqual([head, tail]);
        expect(imported(filesOf(edited)).values).toEqual(edited.values);
      }),
      seeded,
    );
  });

  test('damaged text is read or refused, and never lost', () => {
    const text = handwritten['main.tf'] + handwritten['inputs.tf'];
    fc.assert(
      fc.property(
        fc.nat(text.length),
        fc.nat(40),
        fc.oneof(fc.constant(''), hostileText),
        (at, cut, insert) => {
          const files = { 'main.tf': text.slice(0, at) + insert + text.slice(at + cut) };
          if (find(files).failures.length === 0) expect(filesOf(imported(files))).toEqual(files);
        },
      ),
      { ...seeded, numRuns: 300 },
    );
  });
});

test('a row that is moved past one of another file joins that file, with its comment', () => {
  const parameter = (name) => `# About ${name}\ndata "coder_parameter" "${name}" {\n  name = "${name}"\n}\n`;
  const start = imported({
    'main.tf': ['a', 'b'].map(parameter).join('\n'),
    'more.tf': ['c', 'd'].map(parameter).join('\n'),
  });
  const moved = (from, to) => editValues(start, [{ type: 'move', path: ['parameters', from], to }]);
  const namesIn = (resource) =>
    Object.values(filesOf(resource)).map((text) => text.match(/(?<=About )\w(?=\ndata)/g).join(''));
  expect(moved(1, 2).values.parameters.map(({ label }) => label)).toEqual(['a', 'c', 'b', 'd']);
  expect(namesIn(moved(1, 2))).toEqual(['a', 'cbd']);
  expect(moved(3, 1).values.parameters.map(({ label }) => label)).toEqual(['a', 'd', 'b', 'c']);
  expect(namesIn(moved(3, 1))).toEqual(['adb', 'c']);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toBytes } from '../../formats/bytes.ts';
import { type Path, setIn } from '../../formats/path.ts';
import { importFiles as importProject } from '../../project/import.ts';
import { ignitionPresets } from '../../project/presets/ignition.ts';
import { renderResource } from '../../project/render.ts';
import { editSource } from '../../project/testing/edit.ts';
import type { Resource } from '../../schemas/resource.ts';
import { findIn, importFiles, sourceTexts } from './testing/import.ts';

const butane = `# The web tier
variant: flatcar
version: 1.1.0
storage:
  files:
    - path: /etc/motd   # greeting
      contents: {inline: 'hello'}
`;
const clc = 'systemd:\n  units:\n    - name: a.service\n      mask: true\n';
const user =
  'variant: flatcar\nversion: 1.0.0\npasswd:\n  users:\n    - name: core\n      ssh_authorized_keys: ${keys}\n';
const pin = (version: string) =>
  `terraform {\n  required_providers {\n    ct = { source = "poseidon/ct", version = "${version}" }\n  }\n}\n`;
const reading = (file: string) => `data "ct_config" "a" {\n  content = file("\${path.module}/${file}")\n}\n`;

const edited = (resource: Resource, path: Path, value: unknown) => ({
  ...resource,
  values: setIn(resource.values, path, value),
});

describe('a loose file', () => {
  it.each([
    ['web.bu', butane, 'butane'],
    ['web.yml', `\uFEFF---\r\n${butane.replaceAll('\n', '\r\n').trimEnd()}`, 'butane'],
    ['worker.yaml', clc, 'ct-0.11'],
    ['user.yaml.tftpl', user, 'butane'],
    ['loop.yaml', `${clc}%{ for n in names ~}\n    - name: \${n}\n%{ endfor ~}\n`, 'ct-0.11'],
  ])('%s comes back alone and unchanged', (path, text, target) => {
    const [resource] = importFiles({ [path]: text });
    expect(resource.target).toBe(target);
    expect(sourceTexts(resource)).toEqual({ [path]: text });
    expect(renderResource(resource).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it.each([
    ['a.yaml', butane.replace('hello', '${HOME} ${name}'), false],
    ['a.yaml', butane.replace('hello', () => '$${HOME} ${name}'), true],
    ['a.yaml', user, true],
    ['a.yaml.tmpl', butane.replace('hello', '${NAME}'), true],
  ])('is a template only on evidence: %s %#', (path, text, isTemplate) => {
    expect(importFiles({ [path]: text })[0].values.template !== undefined).toBe(isTemplate);
  });

  it.each([
    ['Ignition JSON', { 'infra/a.ign': '{"ignition":{"version":"3.4.0"}}' }],
    [
      'a local file',
      { 'infra/a.bu': butane.replace("inline: 'hello'", 'local: motd'), 'infra/motd': 'hi\n' },
    ],
  ])('counts %s in a folder as imported', (_, texts) => {
    const { imported, skipped } = importProject(
      Object.entries(texts).map(([path, text]) => ({ path, bytes: toBytes(text) })),
    );
    expect(skipped).toEqual([]);
    expect(imported[0].inputs).toEqual(Object.keys(texts));
  });

  it('brings the local files that it names, and no others', () => {
    const config = butane.replace("inline: 'hello'", 'local: motd');
    const [resource] = importFiles({ 'a.bu': config, motd: 'hi\n', 'notes.txt': 'x' });
    expect(resource.values).toMatchObject({ files_dir: '.', localFiles: [{ path: 'motd', text: 'hi\n' }] });
    expect(renderResource(resource).machines?.[0].entries[0].text).toBe('hi\n');
  });

  it.each([
    ['values.yaml', 'replicas: 2\nimage: x\nstorage:\n  size: 5Gi\n'],
    ['pod.yaml', 'apiVersion: v1\nkind: Pod\nstorage: {files: []}\n'],
    ['cloud.yaml', '#cloud-config\ncoreos:\n  etcd: {}\n'],
  ])('%s is left to others', (path, text) => {
    expect(findIn({ [path]: text })).toEqual({ found: [], failures: [] });
  });

  it.each([
    [`${butane}  - [\n`, /^yaml/],
    [`${clc}{{ if .x }}\n    - name: {{ .x }}\n{{ end }}\n`, /^go-template$/],
  ])('names what is wrong with it: %#', (text, code) => {
    expect(findIn({ 'a.yaml': text })).toMatchObject({
      found: [],
      failures: [{ file: 'a.yaml', code: expect.stringMatching(code) }],
    });
  });
});

describe('Terraform', () => {
  const module = {
    'infra/versions.tf': pin('~> 0.14'),
    'infra/variables.tf': 'variable "keys" {\n  default = ["ssh-ed25519 AAAA"]\n}\n',
    'infra/nodes.tf': `data "ct_config" "node" {
  for_each = toset(var.machines)
  content  = file("\${path.module}/configs/\${each.key}.yaml")
  strict   = true # always
  snippets = [data.template_file.user.rendered, var.extra]
}

data "template_file" "user" {
  template = file("\${path.module}/../shared/user.tmpl")
  vars = {
    keys = jsonencode(var.keys)
  }
}
`,
    'infra/configs/web.yaml': butane,
    'infra/configs/db.yaml': butane.replace('hello', 'db'),
    'shared/user.tmpl': user,
  };

  it('follows a varying path to each file, and previews the defaults', () => {
    const resources = importFiles(module);
    expect(resources.map(({ name, target }) => [name, target])).toEqual([
      ['node-web', 'ct-0.14'],
      ['node-db', 'ct-0.14'],
    ]);
    const { 'infra/configs/db.yaml': _other, ...own } = module;
    expect(sourceTexts(resources[0])).toEqual(own);
    expect(renderResource(resources[0]).machines?.[0].users[0].sshKeys).toEqual(['ssh-ed25519 AAAA']);
  });

  it.each([
    [['strict'], false, 'true # always', 'false # always'],
    [['template', 'variables', 0, 'value'], { expr: 'local.keys' }, 'jsonencode(var.keys)', 'local.keys'],
    [['config', 'storage', 'files', 0, 'path'], '/etc/issue', '/etc/motd', '/etc/issue'],
  ])('changes only the text of %j', (path, value, before, after) => {
    const [resource] = importFiles(module);
    const expected = Object.entries(sourceTexts(resource)).map(([name, text]) => [
      name,
      text.replace(before, after),
    ]);
    expect(sourceTexts(edited(resource, path, value))).toEqual(Object.fromEntries(expected));
  });

  it('reads Terraform 0.11', () => {
    const files = {
      'main.tf': `data "template_file" "t" {
  template = "\${file("\${path.module}/a.yaml")}"

  vars {
    unit = "b"
  }
}

data "ct_config" "a" {
  content      = "\${element(data.template_file.t.*.rendered, count.index)}"
  pretty_print = "false"
  snippets     = ["\${file("b.yaml")}"]
}
`,
      'a.yaml': clc.replace('a.service', '${unit}.service'),
      'b.yaml': clc,
    };
    const [resource] = importFiles(files);
    expect(resource).toMatchObject({ target: 'ct-0.3', values: { pretty_print: false } });
    expect(sourceTexts(resource)).toEqual(files);
    expect(renderResource(resource).machines?.[0].units.map(({ name }) => name)).toEqual([
      'b.service',
      'a.service',
    ]);
    expect(sourceTexts(edited(resource, ['template', 'variables', 0, 'value'], 'c'))['main.tf']).toBe(
      files['main.tf'].replace('"b"', '"c"'),
    );
  });

  it.each([
    ['hello', 'hello'],
    ['${var.greeting} $${HOME}', 'hi ${HOME}'],
  ])('reads a heredoc that holds %s', (written, shown) => {
    const config = butane.replace('hello', () => written).replace(/^(?=.)/gm, '    ');
    const text = `variable "greeting" {\n  default = "hi"\n}\n\ndata "ct_config" "a" {\n  content = <<-YAML\n${config}  YAML\n}\n`;
    const [resource] = importFiles({ 'main.tf': text });
    expect(sourceTexts(resource)).toEqual({ 'main.tf': text });
    expect(renderResource(resource).machines?.[0].entries[0].text).toBe(shown);
  });

  it.each([
    ['0.2.1', clc, 'ct-0.2'],
    ['~> 0.3.0', clc, 'ct-0.3'],
    ['0.7.1', clc, 'ct-0.11'],
    ['0.11.0', butane, 'ct-0.11'],
    ['>= 0.7', clc, 'ct-0.11'],
    ['>= 0.7', butane, 'ct-0.14'],
  ])('takes the target from the pin %s', (version, config, target) => {
    const files = { 'main.tf': reading('a.yaml'), 'versions.tf': pin(version), 'a.yaml': config };
    expect(importFiles(files).map((resource) => resource.target)).toEqual([target]);
  });

  it('reads an exported folder as the one resource that made it', () => {
    const [preset] = ignitionPresets.find(({ id }) => id === 'flatcar-etcd').resources;
    const { files, machines } = renderResource(preset);
    const resources = importFiles(Object.fromEntries(files.map(({ path, text }) => [path, text])));
    expect(resources.map((resource) => renderResource(resource).machines)).toEqual([machines]);
  });

  it('says which file is missing', () => {
    expect(findIn({ 'main.tf': reading('gone.yaml') }).failures).toMatchObject([
      { file: 'main.tf', line: 1, message: expect.stringContaining('gone.yaml') },
    ]);
  });
});

describe('an edit in a pane', () => {
  const template = { enabled: true, variables: [{ name: 'keys', sample: { expr: '"[k]"' } }] };
  const start: Resource = { kind: 'ignition', name: 'a', target: 'ct-0.14', values: { template } };

  it('reaches the form from the config and from Terraform, and keeps the samples', () => {
    const first = editSource(start, 'config.yaml', user);
    const code = sourceTexts(first)['main.tf'].replace('keys = var.keys', 'keys = var.keys\n    port = 22');
    expect(editSource(first, 'main.tf', code).values).toMatchObject({
      config: { passwd: { users: [{ ssh_authorized_keys: { expr: 'keys' } }] } },
      template: { variables: [template.variables[0], { name: 'port', value: { expr: '22' } }] },
    });
  });

  it('turns to text for a directive, but not for a slip', () => {
    const looped = `${user}%{ for name in [] }\n    - name: \${name}\n%{ endfor }\n`;
    expect(editSource(start, 'config.yaml', looped).values.text).toBe(looped);
    expect(editSource(start, 'config.yaml', `${user}  - [`).syntaxErrors).toMatchObject([
      { file: 'config.yaml' },
    ]);
  });
});

describe('properties', () => {
  const hostile = fc
    .array(
      fc.constantFrom('"', "'", '${x}', '%{', 'EOT', 'no', '0644', '\n', ' ', '🔥', '\\', ': ', '#', 'a'),
      { minLength: 1 },
    )
    .map((pieces) => pieces.join(''));
  const config = fc.array(hostile, { minLength: 1, maxLength: 3 }).map((texts) => ({
    variant: 'fcos',
    version: '1.5.0',
    storage: { files: texts.map((inline, at) => ({ path: `/etc/${at}`, contents: { inline } })) },
  }));
  const templated = fc.record({
    enabled: fc.constant(true),
    variables: hostile.map((value) => [{ name: 'ip' }, { name: 'text', value }]),
    nodes: fc
      .array(hostile, { minLength: 1, maxLength: 3 })
      .map((ips) => ips.map((value, at) => ({ name: `n${at}`, values: [{ key: 'ip', value }] }))),
  });
  const values = fc.record(
    {
      config: fc.constant({ variant: 'fcos', version: '1.5.0' }),
      file: fc.constantFrom('a.yaml', 'configs/b c.bu'),
      snippets: config.map((held) => [{ file: 's.yaml', config: held, plain: true }]),
      template: templated,
      strict: fc.oneof(fc.boolean(), fc.constant({ expr: 'var.strict' })),
      terraform: fc.record(
        {
          label: fc.constant('x'),
          file: fc.constant('ct.tf'),
          instance: hostile.map((ami) => ({ label: 'y', ami })),
        },
        { requiredKeys: ['label', 'file'] },
      ),
    },
    { requiredKeys: ['config', 'file', 'template', 'terraform'] },
  );
  const options = { seed: 7, numRuns: 60 };

  it('values come back from their files', () => {
    fc.assert(
      fc.property(values, (held) => {
        const resource: Resource = { kind: 'ignition', name: 'x', target: 'ct-0.14', values: held };
        expect(importFiles(sourceTexts(resource)).map((found) => found.values)).toEqual([held]);
      }),
      options,
    );
  });

  it('any text reaches the machine, and an edit of it leaves the other lines alone', () => {
    fc.assert(
      fc.property(hostile, (inline) => {
        const tail = '# the end\n';
        const [imported] = importFiles({ 'a.bu': butane + tail });
        const resource = edited(imported, ['config', 'storage', 'files', 0, 'contents', 'inline'], inline);
        const text = sourceTexts(resource)['a.bu'];
        expect(text.startsWith(butane.slice(0, butane.indexOf('contents'))) && text.endsWith(tail)).toBe(
          true,
        );
        expect(renderResource(resource).machines?.[0].entries[0].text).toBe(inline);
      }),
      options,
    );
  });

  it('damaged files are read or refused, and what is read comes back', () => {
    const files = {
      'main.tf': reading('a.yaml').replace('file(', 'templatefile(').replace('")', '", { keys = "[]" })'),
      'a.yaml': user,
    };
    fc.assert(
      fc.property(
        fc.constantFrom('main.tf', 'a.yaml'),
        fc.nat(100),
        fc.nat(6),
        hostile,
        (path, at, cut, insert) => {
          const damaged = {
            ...files,
            [path]: files[path].slice(0, at) + insert + files[path].slice(at + cut),
          };
          for (const resource of importFiles(damaged)) {
            expect(damaged).toMatchObject(sourceTexts(resource));
            expect(renderResource(resource).diagnostics.map(({ code }) => code)).not.toContain(
              'internal-error',
            );
          }
        },
      ),
      { ...options, numRuns: 300 },
    );
  });
});

describe('text that the real tool accepts', () => {
  const severities = (resource: Resource) =>
    renderResource(resource).diagnostics.map(({ severity }) => severity);
  const butaneWith = (body: string) => importFiles({ 'a.bu': `variant: fcos\nversion: 1.5.0\n${body}\n` })[0];

  it('has no error, however the form would have put it', () => {
    expect(severities(butaneWith('storage: {filesystems: [{device: /dev/sda, format: ""}]}'))).toEqual([]);
    expect(severities(butaneWith('ignition: {timeouts: {http_total: 1.5}}'))).toEqual(['advice']);
    const [etcd] = importFiles({ 'a.yaml': 'etcd:\n  version: 3.3.0\n  auto_compaction_retention: 1h\n' });
    expect(severities(etcd)).not.toContain('error');
  });

  it('gets the same advice when the value is typed in the form', () => {
    const resource = butaneWith('ignition: {timeouts: {http_total: 1}}');
    expect(severities(edited(resource, ['config', 'ignition', 'timeouts', 'http_total'], 1.5))).toEqual([
      'advice',
    ]);
  });

  it('takes a choice in place of an empty one', () => {
    const resource = butaneWith('storage: {filesystems: [{device: /dev/sda, format: ""}]}');
    const chosen = edited(resource, ['config', 'storage', 'filesystems', 0, 'format'], 'xfs');
    expect(sourceTexts(chosen)['a.bu']).toMatch(/\{device: \/dev\/sda, format: "?xfs"?\}/);
  });
});

describe('a snippet that two configs read', () => {
  const config = (name: string) =>
    `data "ct_config" "${name}" {\n  content  = file("\${path.module}/${name}.bu")\n  snippets = [file("\${path.module}/all.bu")]\n}\n`;
  const shared = butane.replace('motd', 'issue');
  const texts = { 'main.tf': config('a') + config('b'), 'a.bu': butane, 'b.bu': butane, 'all.bu': shared };

  it('comes back with each of them', () => {
    const [a, b] = importFiles(texts).map(sourceTexts);
    expect({ ...a, ...b }).toEqual(texts);
    expect([a['all.bu'], a['main.tf']]).toEqual([shared, texts['main.tf']]);
  });
});

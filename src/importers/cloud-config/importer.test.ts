import { describe, expect, it } from 'vitest';
import { cloudConfigPresets } from '../../project/presets/cloud-config.ts';
import { editSource } from '../../project/testing/edit.ts';
import {
  edited,
  imported,
  importTexts,
  problemsOf,
  resourceOf,
  sourcesOf,
  textsOf,
} from './testing/resources.ts';

const config = `#cloud-config
# Workers.
ssh-authorized-keys: [key]
coreos:
    update:
        reboot_strategy: off   # by hand
    units:
    - name: fleet.service
      command: start
    - name: app.service
      drop_ins:
      - {name: a.conf, content: x}
write-files:
- path: /opt/a
  permissions: 755
  colour: red
`;

describe('a config', () => {
  it('is read with dashes or underscores, and keeps what has no form', () => {
    const { values, parsed } = imported(config);
    expect(values).toEqual({
      ssh_authorized_keys: ['key'],
      update: { 'reboot-strategy': 'off' },
      fleet: { enabled: true },
      units: [{ name: 'app.service', 'drop-ins': [{ name: 'a.conf', content: 'x' }] }],
      write_files: [{ path: '/opt/a', permissions: 0o755 }],
      terraform: { omit: true },
    });
    expect(parsed.kept).toMatchObject([{ line: 16, what: 'write-files[0].colour' }]);
  });

  it.each([
    ['CRLF', config.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\uFEFF${config}`],
    ['no header', config.replace('#cloud-config\n', '')],
    ['a document marker', config.replace('\n', '\n---\n')],
    ['no final newline', config.trimEnd()],
    ['trailing spaces', config.replaceAll('\n', '  \n')],
  ])('reads the same, and comes back the same, with %s', (_, text) => {
    expect(imported(text).values).toEqual(imported(config).values);
    expect(sourcesOf(imported(text))).toEqual({ 'cloud-config.yaml': text });
  });

  it.each([
    [['update', 'reboot-strategy'], 'reboot', 'off   #', 'reboot   #'],
    [['write_files', 0, 'permissions'], 0o700, '755', '"0700"'],
    [['fleet', 'enabled'], false, 'command: start', 'mask: true'],
    [['units', 0, 'drop-ins', 0, 'name'], 'b.conf', 'a.conf', 'b.conf'],
  ])('changes only the text of %j', (path, value, before, after) => {
    expect(sourcesOf(edited(imported(config), path, value))['cloud-config.yaml']).toBe(
      config.replace(before, after),
    );
  });

  it('lists the first of a repeated key as kept', () => {
    const { parsed } = imported('#cloud-config\nusers: [{name: a}]\nusers: [{name: b}]\n');
    expect(parsed.kept).toMatchObject([{ line: 2, what: 'users, which is set again below' }]);
  });

  it.each([
    ['#cloud-config\nhostname: {{ .Name }}\n', 'go-template', /Go template/],
    ['#cloud-config\nhostname: "a\n', 'yaml-syntax', /./],
  ])('refuses %j', (text, code, message) => {
    expect(importTexts({ 'user-data': text })).toMatchObject({
      imported: [],
      failures: [{ code, message: expect.stringMatching(message) }],
    });
  });

  it("isn't taken for a Go template because a script has Go's braces", () => {
    const text = '#cloud-config\nwrite_files:\n  - path: /a\n    content: |\n      name: {{ .Name }}\n';
    expect(imported(text).values.write_files).toHaveLength(1);
  });

  it("leaves other programs' YAML alone", () => {
    expect(importTexts({ 'vars.yml': 'users: [a]\n', 'more.yml': 'hostname: a\n' }).imported).toEqual([]);
  });
});

describe('a template', () => {
  const template = '#cloud-config\nhostname: ${name}\n';

  it.each([
    'resource "aws_instance" "a" {\n  user_data = base64encode(templatefile("${path.module}/user-data.yml", { name = var.name }))\n}\n',
    'data "template_file" "a" {\n  template = "${file("user-data.yml")}"\n  vars {\n    name = "${var.name}"\n  }\n}\n',
  ])('takes its variables from the code that reads it', (code) => {
    const texts = {
      'main.tf': `variable "name" {\n  default = "web"\n}\n${code}`,
      'user-data.yml': template,
    };
    expect(sourcesOf(imported(texts))).toEqual(texts);
    expect(textsOf(imported(texts))['rendered/user-data.preview.yaml']).toBe(
      '#cloud-config\nhostname: web\n',
    );
  });

  it('takes its name from its folder, and its cloud from the machine that boots it', () => {
    const code =
      'resource "digitalocean_droplet" "a" {\n  user_data = templatefile("user-data.yml", { name = "a" })\n}\n';
    const resource = imported({ 'web/main.tf': code, 'web/user-data.yml': template, 'README.md': '' });
    expect(resource).toMatchObject({ name: 'web', values: { cloud: 'digitalocean' } });
  });

  it("is text where it isn't YAML", () => {
    const text = '#cloud-config\n%{ if on ~}\nhostname: a\n%{ endif ~}\n';
    expect(imported(text).values).toMatchObject({
      text,
      template: { enabled: true, variables: [{ name: 'on' }] },
    });
  });
});

describe('a module call', () => {
  const call = `module "coreos" {
  source = "github.com/jwaldrip/terraform-coreos-user-data?ref=v1"
  enable_fleet = "false"
  etcd2_max-wals = "3" # few
  etcd2_name = "\${var.name}-var!private_ipv4"
  units = "\${file("\${path.module}/data/units.yml")}"
  users = <<EOF
# Deployment.
- name: deploy
  uid: 5
EOF
}

resource "aws_instance" "web" {
  ami = "ami-1"
  user_data = "\${module.coreos.user-data}"
}
`;
  const texts = {
    'infra.tf': call,
    'data/units.yml': '-\n  name: a.service\n  content: ExecStart=/a var!HOME\n',
  };

  it('is read with the files that it names', () => {
    const resource = imported(texts);
    expect(resource).toMatchObject({
      target: 'module-2016',
      values: {
        fleet: { enabled: false },
        etcd2: { 'max-wals': 3, name: { parts: [{ expr: 'var.name' }, '-$private_ipv4'] } },
        units: [{ name: 'a.service', content: 'ExecStart=/a $HOME' }],
        users: [{ name: 'deploy' }],
        terraform: { label: 'coreos', instance: { ami: 'ami-1' } },
      },
    });
    expect(sourcesOf(resource)).toEqual(texts);
    expect(textsOf(resource)['cloud-config.yaml']).toContain('    uid: 5\n');
  });

  it.each([
    [['etcd2', 'max-wals'], 4, 'infra.tf', '"3"', /"?4"?/],
    [['users', 0, 'name'], 'ops', 'infra.tf', 'deploy', /ops/],
    [['units', 0, 'name'], 'b.service', 'data/units.yml', 'a.service', /b\.service/],
  ])('changes only the text of %j', (path, value, file, before, after) => {
    const now = sourcesOf(edited(imported(texts), path, value));
    const at = texts[file].indexOf(before);
    const changed = now[file].slice(at).match(after)[0];
    expect(now).toEqual({ ...texts, [file]: texts[file].replace(before, changed) });
  });

  it('is read in current syntax', () => {
    const code = 'module "a" {\n  source   = "./coreos-user-data"\n  hostname = var.name\n}\n';
    const resource = edited(imported({ 'main.tf': code }), ['hostname'], { expr: 'var.host' });
    expect(sourcesOf(resource)['main.tf']).toBe(code.replace('var.name', 'var.host'));
  });

  it('keeps a list whose file was not brought', () => {
    const resource = imported({ 'infra.tf': call });
    expect(resource.values.units).toEqual({ expr: 'file("${path.module}/data/units.yml")' });
    expect(problemsOf(resource).map(({ code }) => code)).toEqual(['unknown-key']);
  });
});

it.each(cloudConfigPresets)(
  'reads an export of $id as one resource, and derives its output anew',
  ({ resources: [resource] }) => {
    const read = imported(textsOf(resource));
    expect(sourcesOf(read)).toEqual(sourcesOf(resource));
    expect(textsOf(read)).toEqual(textsOf(resource));
  },
);

describe('an edit in a pane', () => {
  it.each(cloudConfigPresets)(
    'of a comment leaves the values of $id as they are',
    ({ resources: [resource] }) => {
      for (const [path, text] of Object.entries(sourcesOf(resource))) {
        const after = editSource(resource, path, `${text}# note\n`);
        expect(after.syntaxErrors).toBeUndefined();
        expect(after.values).toEqual(resource.values);
        expect(sourcesOf(after)).toEqual({ ...sourcesOf(resource), [path]: `${text}# note\n` });
      }
    },
  );

  it('leaves a row that a switch could have written as a row', () => {
    const units = [{ name: 'fleet.service', command: 'start' }];
    const resource = resourceOf({ units });
    const text = `${sourcesOf(resource)['cloud-config.yaml']}    - name: a.service\n`;
    expect(editSource(resource, 'cloud-config.yaml', text).values).toEqual({
      units: [...units, { name: 'a.service' }],
    });
  });

  it('reaches the form, or has the form wait', () => {
    const resource = resourceOf({ hostname: 'a' });
    expect(editSource(resource, 'cloud-config.yaml', '#cloud-config\nhostname: b\n').values).toEqual({
      hostname: 'b',
    });
    expect(editSource(resource, 'cloud-config.yaml', 'a: [').syntaxErrors).toMatchObject([
      { file: 'cloud-config.yaml' },
    ]);
  });
});

it('gives advice, not an error, on what the validator accepts and the form would not', () => {
  const resource = imported('#cloud-config\nwrite_files:\n  - content: a\n    encoding: ""\n');
  expect(problemsOf(resource)).toEqual([]);
  expect(problemsOf(resource, 'required')).toMatchObject([{ severity: 'advice' }]);
});

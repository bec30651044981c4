import { expect, it } from 'vitest';
import { importFiles } from '../testing/import.ts';
import { upgradeAndRender } from './testing/upgrade.ts';
import { ignitionUpgrader } from './upgrader.ts';

const resource = (target: string, values) => ({ kind: 'ignition', name: 'worker', target, values }) as const;
const imported = (texts) => upgradeAndRender(importFiles(texts)[0]);

const motd = `# Greets whoever logs in.
storage:
  files:
    - path: /etc/motd
      filesystem: root
      mode: 0644 # for all to read
      contents:
        inline: hello
`;

it('leaves a Butane resource alone', () => {
  expect(ignitionUpgrader.upgrade(resource('ct-0.14', {}))).toBeUndefined();
});

it('keeps the comments of an imported config', () => {
  const { target, texts, errors } = imported({ 'worker.yaml': motd });
  expect([target, errors]).toEqual(['butane', []]);
  expect(texts['worker.yaml']).toContain('# Greets whoever logs in.');
  expect(texts['worker.yaml']).toContain('      mode: 0644 # for all to read\n      overwrite: true\n');
  expect(texts['worker.yaml']).not.toContain('filesystem');
});

it('writes a config anew where Butane would warn of what is left, and reports the loss', () => {
  const { texts, notes } = imported({ 'worker.yaml': `${motd}colour: red\n` });
  expect(texts['worker.yaml']).not.toContain('colour');
  expect(notes.filter(({ outcome }) => outcome === 'dropped').map(({ what }) => what)).toEqual([
    'Line 9',
    'The layout of worker.yaml',
  ]);
});

it("carries what the transpiler reads and the form can't hold", () => {
  const text = `${motd.replace('hello', '!!binary /wA=')}etcd:\n  version: 3.3.0\n  auto_compaction_retention: 1h\n`;
  const { machine, errors } = imported({ 'worker.yaml': text });
  expect(errors).toEqual([]);
  expect(machine.entries[0].size).toBe(2);
  expect(machine.units[0].dropins[0].contents).toContain('--auto-compaction-retention="1h"');
});

it("moves Terraform code to the new provider, and keeps the user's own", () => {
  const { target, texts, errors } = imported({
    'worker.yaml': motd,
    'units.yaml': 'etcd:\n  name: "{HOSTNAME}"\n',
    'main.tf': `provider "ct" {
  version = "0.3.1"
}

data "ct_config" "worker" {
  content  = "\${file("worker.yaml")}"
  platform = "ec2"
  snippets = ["\${file("units.yaml")}"]
}

output "user_data" {
  value = "\${data.ct_config.worker.rendered}"
}
`,
  });
  const code = Object.entries(texts)
    .flatMap(([path, text]) => (path.endsWith('.tf') ? text : []))
    .join('\n');
  expect([target, errors]).toEqual(['ct-0.14', []]);
  expect(code).toContain('output "user_data"');
  expect(code).toContain('0.14.0');
  expect(code).not.toMatch(/platform|0\.3\.1/);
  expect(texts['units.yaml']).toContain('--name="${COREOS_EC2_HOSTNAME}"');
});

it('leaves a template a template', () => {
  const config = { etcd: { name: '${name}', listen_peer_urls: 'http://{PRIVATE_IPV4}:2380' } };
  const template = { enabled: true, variables: [{ name: 'name', value: 'a' }] };
  const { machine, errors } = upgradeAndRender(resource('ct-0.11', { config, template, platform: 'ec2' }));
  expect(errors).toEqual([]);
  expect(machine.units[0].dropins[0].contents).toContain(
    '--name="a" \\\n  --listen-peer-urls="http://${COREOS_EC2_IPV4_LOCAL}:2380"',
  );
});

it('upgrades in place around loops and conditions', () => {
  const text = `passwd:
  users:
    - name: core
      ssh_authorized_keys:
%{ for key in keys ~}
        - \${key}
%{ endfor ~}
storage:
  files:
%{ if greets ~}
    - path: /etc/motd
      filesystem: root
      contents:
        inline: |
%{ for line in lines ~}
          \${line}
%{ endfor ~}
%{ endif ~}
    - path: /etc/hostname
      filesystem: root
      contents:
        inline: worker
`;
  const { values } = ignitionUpgrader.upgrade(resource('ct-0.11', { text, template: { enabled: true } }));
  expect(values.text).toBe(
    `variant: flatcar\nversion: 1.1.0\n${text.replaceAll('filesystem: root', 'overwrite: true')}`,
  );
});

it.each([
  [
    'a condition around a section that moves',
    'passwd: {}\n%{ if debug }\ndocker:\n  flags: [--debug]\n%{ endif }\n',
  ],
  [
    'a choice between two files at one path',
    'storage:\n  files:\n%{ if a }\n    - {path: /a, mode: 1}\n%{ else }\n    - {path: /a, mode: 2}\n%{ endif }\n',
  ],
  ['a whole list', 'storage:\n  files: ${files}\n'],
])('changes nothing where a template makes entries with %s', (_, text) => {
  const values = { text, template: { enabled: true } };
  expect(ignitionUpgrader.upgrade(resource('ct-0.11', values))).toMatchObject({
    target: 'ct-0.11',
    values,
    notes: [{ outcome: 'dropped' }],
  });
});

it('moves Butane on provider 0.11 as it is', () => {
  const butane = { variant: 'fcos', version: '1.4.0', passwd: { users: [{ name: 'core' }] } };
  expect(ignitionUpgrader.upgrade(resource('ct-0.11', { butane }))).toMatchObject({
    target: 'ct-0.14',
    values: { config: butane },
  });
});

it('spreads a list of snippets, as Terraform 0.11 did unasked', () => {
  const code = `data "ct_config" "a" {\n  content  = "\${file("a.yaml")}"\n  snippets = ["\${var.more}"]\n}\n`;
  const { texts, errors } = imported({ 'main.tf': code, 'a.yaml': motd });
  expect(errors).toEqual([]);
  expect(texts['main.tf']).toContain('snippets = flatten([var.more])');
});

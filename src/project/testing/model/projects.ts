import { readFileSync } from 'node:fs';
import { presets } from '../../presets/presets.ts';
import { newProject } from '../../resources.ts';
import { importTexts } from '../sharing.ts';

const fixture = (path: string) =>
  readFileSync(new URL(`../../../importers/${path}`, import.meta.url), 'utf8');

const provisioner = (name: string) => `apiVersion: coder.com/v1alpha1
kind: CoderProvisioner
metadata:
    name: ${name} # as in the dashboard
spec:
    controlPlaneRef: {name: main}
    extraArgs:
    - --verbose
    - "--log-human"
    tags:
        zone: a
        team: b
`;

const ctConfig = (name: string) => `data "ct_config" "${name}" {
  content = templatefile("\${path.module}/base.yaml", {
    host = "${name}"
    zone = var.zone
  })
  snippets = [
    file("\${path.module}/users.yaml"),
    file("\${path.module}/units.yaml"),
  ]
  depends_on = [terraform_data.first]
}
`;

const flatcar = 'variant: flatcar\nversion: 1.1.0\n';
const files = `storage:
  files:
  - path: /etc/hostname
    contents: {inline: "\${host}.\${zone}"}
  - path: /etc/motd
    mode: 0644 # for all
    contents:
      inline: |
        Hello
`;

/** Text as people write it, in layouts that Kindling wouldn't. */
const handwritten = {
  'two provisioners in a file': { 'all.yaml': `${provisioner('a')}---\n${provisioner('b')}` },
  'two configs in a module': {
    'main.tf': `variable "zone" {\n  default = "a"\n}\nresource "terraform_data" "first" {}\n\n${ctConfig('a')}\n${ctConfig('b')}`,
    'base.yaml': flatcar + files,
    'users.yaml': `${flatcar}passwd:\n  users:\n    - name: core\n\n    - name: ops\n      groups: [sudo, docker]\n`,
    'units.yaml': `${flatcar}systemd:\n  units:\n    - name: a.service\n      mask: true\n`,
  },
  'Butane with CRLF': { 'node.bu': (flatcar + files.replaceAll('$', '')).replaceAll('\n', '\r\n') },
  'a Coder template in two files': {
    'main.tf': fixture('coder-template/fixtures/handwritten/main.tf'),
    'inputs.tf': fixture('coder-template/fixtures/handwritten/inputs.tf'),
  },
  'a DC/OS cluster': { 'cluster.tf': fixture('dcos-agents/fixtures/cluster.tf') },
};

/** The projects that a session starts from, by name. Its first resource is the one to edit. */
export const startingProjects = new Map([
  ...presets.map(({ id, resources }) => [id, () => newProject(id, resources)]),
  ...Object.entries(handwritten).map(([name, texts]) => [name, () => importTexts(texts)]),
]);

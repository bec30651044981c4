import { describe, expect, test } from 'vitest';
import { freeVariables } from '../../formats/template/render.ts';
import { exportedFiles } from '../../project/export.ts';
import { renderResource } from '../../project/render.ts';

const header =
  'variant: flatcar\nversion: 1.1.0\npasswd:\n  users:\n  - name: core\n    ssh_authorized_keys: ${login}\n';

/** Renders a template, none of whose variables has a value. */
function preview(text, { kind = 'ignition', target = 'ct-0.14', samples = {} } = {}) {
  const variables = freeVariables(text).map((name) => ({ name, sample: samples[name] }));
  const settings = kind === 'ignition' ? { strict: true } : {};
  const values = { text, ...settings, template: { enabled: true, variables } };
  const rendering = renderResource({ kind, name: 'web', target, values });
  return { ...rendering, codes: rendering.diagnostics.map(({ code }) => code) };
}

describe('a placeholder suits its place', () => {
  test.each([
    [
      'a path, a mode and a switch',
      'storage:\n  files:\n    - path: ${a}\n      mode: ${b}\n      overwrite: ${c}\n      contents: { inline: x }',
    ],
    [
      'the start of a path',
      'storage:\n  directories:\n    - path: "${a}/data"\n    - path: ${jsonencode(b)}',
    ],
    [
      'a URL and its hash',
      'storage:\n  files:\n  - path: /etc/a\n    contents:\n      source: ${a}\n      verification:\n        hash: ${b}',
    ],
    [
      'a disk',
      'storage:\n  disks:\n    - device: ${a}\n      partitions:\n        - number: ${b}\n          size_mib: ${c}',
    ],
    ['a filesystem', 'storage:\n  filesystems:\n    - device: ${a}\n      format: ${b}'],
    [
      "a unit's name",
      'systemd:\n  units:\n    - name: ${a}\n      mask: true\n    - name: ${b}.timer\n      mask: true',
    ],
    ['a whole list, and a whole entry', 'storage:\n  files: ${a}\n  links: ${jsonencode(b)}\nignition: ${c}'],
    [
      'entries on a line of their own',
      'storage:\n  directories:\n    - path: /etc/a\n    ${indent(4, a)}\n${b}',
    ],
    [
      'a loop over objects',
      'storage:\n  files:\n%{ for key, file in a ~}\n    - path: ${file.path}\n      mode: ${file.mode}\n      contents:\n        inline: |\n          ${indent(10, file.text)}\n%{ endfor ~}',
    ],
    ['a branch that may never be taken', '%{ if a ~}\n# ${null}\n%{ endif ~}'],
    [
      'lines of a unit',
      'systemd:\n  units:\n    - name: a.service\n      contents: |\n        [Service]\n        ${a}\n        Restart=${b}\n        ExecStart=${c} --flag',
    ],
    [
      'a whole unit',
      'systemd:\n  units:\n    - name: a.service\n      enabled: true\n      contents: |\n        ${indent(8, a)}\n    - name: b.service\n      enabled: true\n      contents: ${jsonencode(b)}',
    ],
    [
      'a whole script',
      'storage:\n  files:\n    - path: /opt/a.sh\n      mode: 0755\n      contents:\n        inline: |\n          ${indent(10, a)}\n    - path: /etc/b.json\n      contents:\n        inline: ${b}',
    ],
    [
      'an owner among users that are unknown',
      '  ${a}\nstorage:\n  directories:\n    - path: /etc/a\n      user:\n        name: app',
    ],
    [
      'a loop that may make the folders',
      'storage:\n  directories:\n%{ for folder in a ~}\n    - path: ${folder}\n%{ endfor ~}\n  files:\n    - path: /home/core/a/b\n      user: { name: core }\n      contents:\n        inline: !!binary |\n          ${b}',
    ],
    [
      'a JSON file',
      'storage:\n  files:\n    - path: /etc/docker/daemon.json\n      contents:\n        inline: |\n          {\n            "a": ${a}\n          }',
    ],
  ])('%s', (_, text) => {
    const { codes, blocked } = preview(`${header}${text}\n`);
    expect({ codes, blocked }).toEqual({ codes: ['needs-sample'], blocked: [] });
  });

  test('in a cloud-config', () => {
    const text =
      '#cloud-config\nssh_authorized_keys: ${a}\nwrite_files:\n  - path: ${b}\n    permissions: ${c}\n    content: ${d}\n';
    const { codes, files } = preview(text, { kind: 'cloud-config', target: 'cloudinit' });
    expect(codes).toEqual(['needs-sample']);
    expect(files.find(({ userData }) => userData).placeholders).toEqual(['a', 'b', 'c', 'd']);
  });

  test('or else asks for a sample, with no error', () => {
    const { diagnostics, blocked } = preview('variant: flatcar\nversion: ${a}.${b}\n');
    expect(blocked).toEqual(['config.ign']);
    expect(diagnostics.map(({ severity }) => severity)).not.toContain('error');
    expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'needs-sample', line: 2 }));
  });
});

test('a fault on another line is still found', () => {
  const { diagnostics } = preview(`${header}storage:\n  files:\n    - path: relative\n`);
  expect(diagnostics).toContainEqual(expect.objectContaining({ severity: 'error', line: 9 }));
});

test.each([
  ['is inserted', '# ${a}'],
  ['only chooses a branch', '%{ if a == "x" }# x%{ endif }'],
])('a file is withheld while a missing value %s', (_, line) => {
  const exported = (samples) =>
    exportedFiles('', preview(`${header}${line}\n`, { samples }).files).map(({ path }) => path);
  expect(exported({ login: '[]' }).filter((path) => !path.endsWith('.tf'))).toEqual(['config.yaml']);
  expect(exported({ login: '[]', a: 'x' })).toContain('config.ign');
});

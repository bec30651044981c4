import { expect, test } from 'vitest';
import { toBytes } from '../../../formats/bytes.ts';
import { importFiles } from '../../../project/import.ts';
import { renderResource } from '../../../project/render.ts';
import { toIgnition } from '../../../renderers/ignition/to-ignition.ts';

function read(files) {
  const { imported, failures } = importFiles(
    Object.entries(files).map(([path, text]) => ({ path, bytes: toBytes(text) })),
  );
  const resources = imported.map(({ resource, summary }) => {
    const { files: rendered, diagnostics } = renderResource(resource);
    return {
      summary,
      diagnostics,
      files: Object.fromEntries(rendered.map(({ path, text }) => [path, text])),
    };
  });
  return { resources, failures };
}

const butane = `variant: openshift
version: 4.18.0
metadata:
  name: 99-motd
  labels:
    machineconfiguration.openshift.io/role: worker
storage:
  files:
    - path: /etc/motd
      mode: 0644
      contents:
        inline: |
${'          Welcome\n'.repeat(30)}openshift:
  kernel_arguments:
    - quiet
`;
const generated = `${toIgnition({ content: butane, target: 'butane' }).output}\n`;

const manifest = (spec, name = '99-a') => `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: ${name}
  labels: {machineconfiguration.openshift.io/role: worker}
spec:
${spec}
`;
const pool = '# Our pool\napiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfigPool\n';

test.each([generated, `\ufeff${generated}`.replaceAll('\n', '\r\n')])(
  "Butane's output comes back as its source, and gives the same bytes (%#)",
  (text) => {
    const [{ files, diagnostics }] = read({ 'motd.yaml': text }).resources;
    expect(files).toEqual({ 'motd.bu': butane, 'motd.yaml': generated.trimEnd() });
    expect(diagnostics).toEqual([]);
  },
);

test('beside its source, it is no resource of its own', () => {
  expect(read({ 'motd.bu': butane, 'motd.yaml': generated }).resources).toHaveLength(1);
});

test('what the cluster adds is left out, and what Butane has no place for is named', () => {
  const served = manifest(`  config: {ignition: {version: ""}, passwd: {}}
  extensions: null
  kernelArguments: [quiet]
  kernelType: ""
  baseOSExtensionsContainerImage: ""
  osImageURL: registry.example.com/os`).replace(
    'metadata:',
    'metadata:\n  uid: x\n  generation: 1\n  annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}", team: a}',
  );
  const [{ summary, files, diagnostics }] = read({ 'a.yaml': served }).resources;
  expect(summary.match(/\S+(?=: )/g)).toEqual(['metadata.annotations.team', 'spec.osImageURL']);
  expect(files['a.bu']).toMatch(/worker\nopenshift:\n {2}kernel_arguments:\n {4}- quiet\n$/);
  expect(diagnostics).toEqual([]);
});

test.each(['2.2.0', '3.1.0'])(
  'a hand-written one of Ignition %s keeps its comments and its octal mode',
  (version) => {
    const text = manifest(`  config:
    ignition: {version: ${version}}
    storage:
      files:
      # For the auditors
      - path: /etc/a
        filesystem: root
        mode: 0600
        contents: {source: "data:text/plain;charset=utf-8;base64,aGk="}`);
    const [{ files }] = read({ 'a.yaml': text }).resources;
    expect(files['a.bu']).toMatch(
      /# For the auditors\n +- path: \/etc\/a\n +mode: 0600\n[\s\S]*inline: hi\n/,
    );
    expect(files['a.yaml']).toContain('version: 3.2.0');
  },
);

test('what Butane forbids stays in the source, with an error', () => {
  const text = manifest('  config: {ignition: {version: 3.4.0}, storage: {links: [{path: /a, target: /b}]}}');
  const [{ files, diagnostics }] = read({ 'a.yaml': text }).resources;
  expect(files['a.bu']).toContain('target: /b');
  expect(diagnostics).toMatchObject([{ severity: 'error', code: 'forbidden-in-spec', file: 'a.bu' }]);
});

test("a file's other documents are kept as they were", () => {
  const text = [manifest('  fips: true'), pool, manifest('  fips: true', '99-b')].join('---\n');
  const [first, second] = read({ 'all.yaml': text }).resources;
  expect(first.files['all.others.yaml']).toBe(`---\n${pool}`);
  expect(Object.keys(second.files)).toEqual(['99-b.bu', '99-b.yaml']);
});

test("a List's items are read one by one", () => {
  const item = (text) => `- ${text.trimEnd().replaceAll('\n', '\n  ')}\n`;
  const list = (...items) => `apiVersion: v1\nitems:\n${items.map(item).join('')}kind: List\n`;
  const [{ files }] = read({ 'all.yaml': list(manifest('  fips: true'), pool) }).resources;
  expect(files['all.yaml']).toContain('fips: true');
  expect(files['all.others.yaml']).toBe(list(pool));
});

test.each([
  [manifest('  config: {ignition: {version: 3.9.0}}'), 'ignition-version'],
  [manifest('  fips: "true"'), 'wrong-type'],
  [manifest('  fips: [true'), 'yaml-syntax'],
])('one that is broken is a failure with its line (%#)', (text, code) => {
  expect(read({ 'a.yaml': text }).failures).toMatchObject([
    { code, file: 'a.yaml', line: expect.any(Number) },
  ]);
});

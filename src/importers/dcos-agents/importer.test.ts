import { readFileSync } from 'node:fs';
import { diffLines } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toBytes } from '../../formats/bytes.ts';
import { hasErrors } from '../../formats/diagnostic.ts';
import { setIn } from '../../formats/path.ts';
import { renderResource } from '../../project/render.ts';
import { editSource } from '../../project/testing/edit.ts';
import { upgradeResource } from '../../project/upgrade.ts';
import { valuesOn } from '../../renderers/dcos-agents/testing/values.ts';
import { dcosAgentsImporter } from './importer.ts';
import { dcosAgentsUpgrader } from './upgrader.ts';

const cluster = readFileSync(new URL('fixtures/cluster.tf', import.meta.url), 'utf8');
const resourceOf = (target, values) => ({ kind: 'dcos-agents', name: 'agents', target, values });
const find = (files) =>
  dcosAgentsImporter.find(
    Object.entries(files).map(([path, text]) => ({ path, text, bytes: toBytes(text) })),
  );
const textsOf = (resource) =>
  Object.fromEntries(renderResource(resource).files.map(({ path, text }) => [path, text]));

function imported(files, index = 0) {
  const { target, values, sources, kept } = find(files).found[index];
  const parsed = {
    files: Object.fromEntries(sources.map((path) => [path, files[path]])),
    target,
    values,
    kept,
  };
  return { ...resourceOf(target, values), isImported: true, parsed };
}

/** The lines that one edit removes and adds. */
function changedLines(resource, path, value) {
  const file = resource.values.file ?? 'main.tf';
  const edited = { ...resource, values: setIn(resource.values, path, value) };
  return diffLines(textsOf(resource)[file], textsOf(edited)[file]).flatMap(
    ({ added, removed, value: lines }) =>
      added || removed
        ? lines
            .trimEnd()
            .split('\n')
            .map((line) => `${added ? '+' : '-'}${line.trim().replace(/ +/g, ' ')}`)
        : [],
  );
}

describe.each(Object.entries(valuesOn))('on %s', (target, arbitrary) => {
  const forAll = (check) => fc.assert(fc.property(arbitrary, check), { seed: 1, numRuns: 60 });

  test('values → files → values is the identity', () => {
    forAll((values) => {
      const { files, diagnostics } = renderResource(resourceOf(target, values));
      expect(hasErrors(diagnostics)).toBe(false);
      const { found } = find(Object.fromEntries(files.map(({ path, text }) => [path, text])));
      expect(found.map((one) => [one.target, one.values, one.kept])).toEqual([[target, values, []]]);
    });
  });

  test("a one-field edit touches only that field's line", () => {
    forAll((values) => {
      const resource = imported(textsOf(resourceOf(target, values)));
      const lines = changedLines(resource, ['bootstrap_private_ip'], 'bootstrap.example.com');
      expect(lines.map((line) => line.toLowerCase().split(' ')[0])).toEqual([
        '-bootstrap_private_ip',
        '+bootstrap_private_ip',
      ]);
    });
  });

  test('an imported file follows any change of its values', () => {
    fc.assert(
      fc.property(arbitrary, arbitrary, (before, { file, ...after }) => {
        const resource = imported(textsOf(resourceOf(target, { ...before, file: undefined })));
        const files = textsOf({ ...resource, values: after });
        const [found] = find(files).found;
        expect([found.values, found.kept]).toEqual([after, []]);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('a file with two module calls', () => {
  test('gives two resources', () => {
    const [workers, edge] = find({ 'env/main.tf': cluster, 'env/vars.tf': '', 'other/a.tf': '' }).found;
    expect(workers).toMatchObject({ name: 'workers', root: 'env/', sources: ['main.tf', 'vars.tf'] });
    expect(workers.values).toEqual({
      label: 'workers',
      module_version: '~> 0.1.0',
      num_agents: 2,
      agent_ips: ['10.0.4.21', '10.0.4.22'],
      bootstrap_private_ip: { expr: 'module.infrastructure.bootstrap.private_ip' },
      bootstrap_port: 8080,
      dcos_version: { expr: 'var.dcos_version' },
      dcos_skip_checks: true,
      trigger: [],
      depends_on: [{ expr: 'module.masters.depends' }],
    });
    expect(workers.kept.map(({ what }) => what)).toEqual([
      'variable "dcos_version"',
      'providers in the module call',
      'module "edge"',
    ]);
    expect(edge.values).toMatchObject({
      agent_role: 'public',
      agent_ips: { expr: 'module.infrastructure.public_agents.public_ips' },
      bootstrap_private_ip: { parts: ['10.0.0.', { expr: 'var.bootstrap_octet' }] },
    });
  });

  test.each([
    ['as it is', cluster],
    ['with CRLF and a byte order mark', `\ufeff${cluster.replaceAll('\n', '\r\n')}`],
    ['with trailing spaces and no final newline', cluster.replaceAll('\n', ' \n').trimEnd()],
  ])('comes back byte for byte %s', (_, text) => {
    const resource = imported({ 'main.tf': text });
    expect(resource.values).toEqual(imported({ 'main.tf': cluster }).values);
    expect(textsOf(resource)['main.tf']).toBe(text);
  });

  test.each([
    [['agent_ips', 1], '10.0.4.9', ['-"10.0.4.22", # rack b', '+"10.0.4.9", # rack b']],
    [['bootstrap_port'], 81, ['-bootstrap_port = "8080"', '+bootstrap_port = "81"']],
    [['os_user'], { expr: 'var.user' }, ['+os_user = "${var.user}"']],
    [['trigger'], ['a'], ['-trigger = []', '+trigger = ["a"]']],
    [['dcos_skip_checks'], undefined, ['-dcos_skip_checks = "true"']],
    [['ssh_port'], 2222, []],
  ])('setting %j to %j changes only its lines', (path, value, lines) => {
    expect(changedLines(imported({ 'main.tf': cluster }), path, value)).toEqual(lines);
  });

  test('an edit in the pane stays with its own call, even as that is renamed', () => {
    const edge = imported({ 'main.tf': cluster }, 1);
    const renamed = editSource(edge, 'main.tf', cluster.replace('"edge"', '"front"'));
    expect(renamed.values).toEqual({ ...edge.values, label: 'front' });
    expect(editSource(edge, 'main.tf', '').syntaxErrors).toMatchObject([{ code: 'dcos-not-found' }]);
  });

  test('damaged, it gives a failure or a result, and never throws', () => {
    const place = fc.nat(cluster.length);
    fc.assert(
      fc.property(
        place,
        fc.nat(20),
        fc.constantFrom('', '"', '${', '[', '}', '=', '\n', 'null'),
        (at, cut, insert) => {
          const text = cluster.slice(0, at) + insert + cluster.slice(at + cut);
          const { found, failures } = find({ 'main.tf': text });
          expect(found.length + failures.length).toBeGreaterThan(0);
          if (found.length > 0) expect(textsOf(imported({ 'main.tf': text }))['main.tf']).toBe(text);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

test('a call in current syntax is edited in current syntax', () => {
  const text =
    'module "a" {\n  source = "./a"\n  bootstrap_private_ip = var.ip\n  private_agent_ips = var.ips\n}\n';
  expect(changedLines(imported({ 'main.tf': text }), ['os_user'], { expr: 'var.user' })).toEqual([
    '+os_user = var.user',
  ]);
});

test('variables are declared in a new file, and neither added to imported code nor taken from it', () => {
  const values = {
    agent_ips: [{ expr: 'var.ips[0]' }, { parts: ['var.text-', { expr: 'var.rack' }] }],
    bastion: { host: { expr: '[for var in local.all : var.ip][var.rack]' } },
  };
  const declared = (resource) => textsOf(resource)['main.tf'].match(/^variable .*/gm);
  const fresh = resourceOf('terraform-1.4', { ...values, bootstrap_private_ip: 'a' });
  expect(declared(fresh)).toEqual(['variable "ips" {}', 'variable "rack" {}']);
  const edited = { ...imported(textsOf(fresh)), values: { ...fresh.values, agent_ips: { expr: 'var.all' } } };
  expect(declared(edited)).toEqual(declared(fresh));
});

test('another module that takes agents among its inputs is not ours', () => {
  const text =
    'module "a" {\n source = "./a"\n bootstrap_private_ip = ""\n private_agent_ips = []\n master_ips = []\n}\n';
  expect(find({ 'main.tf': text })).toEqual({ found: [], failures: [] });
});

test('a script that was changed by hand is given back as it came, with advice', () => {
  const files = textsOf(
    resourceOf('terraform-1.4', { agent_ips: ['a'], bootstrap_private_ip: 'b', os_user: 'c' }),
  );
  expect(renderResource(imported(files)).diagnostics).toEqual([]);
  const changed = { ...files, 'private-agent.sh': `${files['private-agent.sh']}echo done\n` };
  expect(textsOf(imported(changed))).toEqual(changed);
  expect(renderResource(imported(changed)).diagnostics).toMatchObject([{ code: 'imported-output' }]);
});

describe('the upgrade', () => {
  test('keeps the script as it was, and has no errors', () => {
    fc.assert(
      fc.property(valuesOn['module-0.11'], (values) => {
        const old = resourceOf('module-0.11', values);
        const upgraded = dcosAgentsUpgrader.upgrade(old);
        const { files, diagnostics } = renderResource(resourceOf(upgraded.target, upgraded.values));
        expect(hasErrors(diagnostics)).toBe(false);
        expect(files[1].text).toBe(renderResource(old).files[1].text);
        expect(dcosAgentsUpgrader.upgrade(resourceOf(upgraded.target, upgraded.values))).toBeUndefined();
      }),
      { seed: 1 },
    );
  });

  test('points out an expression that only 0.11 can evaluate', () => {
    const values = {
      agent_ips: { expr: 'concat(var.a, list("b"))' },
      trigger: ['list(', { expr: 'tolist(var.c)' }],
    };
    const { notes } = dcosAgentsUpgrader.upgrade(resourceOf('module-0.11', values));
    expect(notes.filter(({ why }) => why.includes('list()'))).toMatchObject([
      { what: 'The expression in agent_ips' },
    ]);
  });

  test('names what the expressions need, and these files lack', () => {
    const needs = (resource) =>
      upgradeResource(resource)
        .notes.filter(({ why }) => /declare it|no dot/.test(why))
        .map(({ what }) => what);
    const values = {
      agent_ips: { expr: 'concat(var.ips, local.spare, aws_instance.agent.*.private_ip)' },
      bootstrap_private_ip: { expr: 'module.net.bootstrap.ip' },
      trigger: [{ expr: 'path.module' }, { expr: 'data.external.build.result' }],
    };
    const files = textsOf(resourceOf('module-0.11', values));
    const dotted = 'module.net.bootstrap.ip';
    expect(needs(imported(files)).toSorted()).toEqual([
      'The use of aws_instance.agent',
      'The use of data.external.build',
      'The use of local.spare',
      'The use of module.net',
      'The use of var.ips',
      dotted,
    ]);
    expect(needs(resourceOf('module-0.11', values))).not.toContain('The use of var.ips');
    const around = `variable "ips" {}\nlocals {\n  spare = []\n}\nmodule "net" {}
resource "aws_instance" "agent" {}\ndata "external" "build" {}\n`;
    expect(needs(imported({ ...files, 'around.tf': around }))).toEqual([dotted]);
  });

  test('replaces the call, keeps the rest of its file, and lists what goes', () => {
    const old = imported({ 'main.tf': cluster });
    const { resource, notes } = upgradeResource(old);
    const { target, values } = resource;
    const files = textsOf(resource);
    const alone = textsOf(resourceOf(target, values))['main.tf'];
    expect(files['main.tf']).toContain(alone.replace(/^variable .*\n\n/gm, ''));
    expect(files['main.tf'].match(/^variable .*/gm)).toEqual(cluster.match(/^variable .*/gm));
    expect(files['main.tf']).toContain(cluster.slice(0, cluster.indexOf('module "workers"')));
    expect(files['main.tf']).toContain(cluster.slice(cluster.indexOf('module "edge"')));
    expect(find(files).found.map((one) => one.target)).toEqual(['module-0.11', 'terraform-1.4']);
    expect(find(files).found[1].values).toEqual(values);
    expect(notes.filter(({ outcome }) => outcome === 'dropped')).toMatchObject([
      { what: 'providers in the module call' },
      ...['# rack a', '# rack b', '// Served by nginx.'].map((text) => ({ what: `The comment "${text}"` })),
    ]);
  });
});

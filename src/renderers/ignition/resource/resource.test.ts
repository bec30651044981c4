import { describe, expect, it } from 'vitest';
import { getIn, setIn } from '../../../formats/path.ts';
import { spanAt } from '../../../formats/spans.ts';
import { ignitionPresets } from '../../../project/presets/ignition.ts';
import { renderResource } from '../../../project/render.ts';
import { applyFix, editSource } from '../../../project/testing/edit.ts';
import { ignitionDefinition } from '../../../schemas/ignition/definition.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import type { Resource } from '../../../schemas/resource.ts';
import { toIgnition } from '../to-ignition.ts';

const header = { variant: 'flatcar', version: '1.1.0' };
const resource = (target: string, values: IgnitionValues): Resource => ({
  kind: 'ignition',
  name: 'web',
  target,
  values,
});
const withFile = (inline: string, more = {}) => ({
  ...header,
  storage: { files: [{ path: '/etc/a', contents: { inline }, ...more }] },
});

function render(subject: Resource) {
  const rendering = renderResource(subject);
  return {
    ...rendering,
    texts: Object.fromEntries(rendering.files.map(({ path, text }) => [path, text])),
    faults: rendering.diagnostics.filter(({ severity }) => severity !== 'advice'),
    find: (code: string) => rendering.diagnostics.find((found) => found.code === code),
  };
}

describe('presets', () => {
  it.each(ignitionPresets)('$id renders without errors or warnings', ({ resources: [preset] }) => {
    const { faults, machines, blocked } = render(preset);
    expect(faults).toEqual([]);
    expect(blocked).toEqual([]);
    // A MachineConfig leaves logins to the cluster.
    const users = preset.values.config.variant === 'openshift' ? [] : ['core'];
    expect(machines?.[0]?.users.map(({ name }) => name)).toEqual(users);
  });

  it.each(['ct-worker', 'flatcar-etcd'])('%s writes its Terraform code', async (id) => {
    const { texts } = render(ignitionPresets.find((preset) => preset.id === id).resources[0]);
    await expect(`${texts['providers.tf']}\n${texts['main.tf']}`).toMatchFileSnapshot(`golden/${id}.tf`);
  });
});

describe('a config', () => {
  it('gives the Ignition that its text gives, and no Terraform code on the Butane target', () => {
    const { texts, files } = render(resource('butane', { config: withFile('x') }));
    expect(Object.keys(texts)).toEqual(['config.bu', 'config.ign']);
    expect(texts['config.ign']).toBe(toIgnition({ content: texts['config.bu'], target: 'butane' }).output);
    expect(files.filter(({ userData }) => userData).map(({ path }) => path)).toEqual(['config.ign']);
  });

  it('keeps ${x} as text while it is no template', () => {
    const { texts, machines } = render(resource('ct-0.14', { config: withFile('${x} %{y}') }));
    expect(texts['main.tf']).toContain('content = file("${path.module}/config.yaml")');
    expect(machines?.[0].entries[0].text).toBe('${x} %{y}');
  });

  it('blocks the Ignition file, and puts the error on its field and line', () => {
    const { blocked, faults } = render(resource('butane', { config: withFile('x', { path: 'etc/a' }) }));
    expect(blocked).toEqual(['config.ign']);
    expect(faults).toMatchObject([
      { file: 'config.bu', line: 5, path: ['config', 'storage', 'files', 0, 'path'] },
    ]);
  });

  it.each([
    ['ct-0.14', ['content', 'strict', 'pretty_print', 'files_dir']],
    ['ct-0.11', ['content', 'platform', 'strict', 'pretty_print']],
    ['ct-0.3', ['content', 'platform', 'pretty_print']],
    ['ct-0.2', ['content', 'platform', 'pretty_print']],
  ])('writes only the arguments of %s, and says what no longer fits', (target, names) => {
    const values = { platform: 'ec2', strict: true, pretty_print: true, files_dir: 'f' };
    const { texts, diagnostics } = render(resource(target, values));
    expect(texts['main.tf'].match(/(?<=^ {2})\w+/gm)).toEqual(names);
    const misfits = diagnostics.filter(({ code }) => code === 'not-on-target').map(({ path }) => path?.[0]);
    expect(misfits).toEqual(Object.keys(values).filter((key) => !names.includes(key)));
  });

  it.each([
    ['ct-0.3', 'variant: flatcar\nversion: 1.1.0\npasswd:\n  users:\n    - name: core\n', 'ct-0.14'],
    ['ct-0.14', 'networkd:\n  units:\n    - name: a.network\n      contents: "[Match]"\n', 'ct-0.11'],
  ])('offers another target when the other dialect is pasted on %s', (target, text, other) => {
    const pasted = editSource(resource(target, { file: 'a.yaml' }), 'a.yaml', text);
    expect(pasted.target).toBe(target);
    const fixed = applyFix(pasted, render(pasted).find('wrong-dialect').fix);
    expect(fixed.target).toBe(other);
    expect(render(fixed).faults).toEqual([]);
    expect(render(fixed).texts['a.yaml']).toBe(text);
  });
});

it("takes a duration for etcd's history, from etcd 3.3 on", () => {
  const keeping = (auto_compaction_retention, version = '3.3.0') =>
    render(resource('ct-0.3', { config: { etcd: { version, auto_compaction_retention } } }));
  expect(keeping('1h30m').faults).toEqual([]);
  expect(keeping('1h30m').machines[0].units[0].dropins[0].contents).toContain('retention="1h30m"');
  expect(keeping(2, '3.2.0').faults).toEqual([]);
  expect(keeping('1h', '3.2.0').faults).toMatchObject([{ code: 'wrong-type' }]);
  expect(keeping('1 day').faults).toMatchObject([{ code: 'invalid-value' }]);
});

it('asks for what an instance lacks, until it has it', () => {
  const lacking = (instance) =>
    render(resource('ct-0.3', { terraform: { instance } }))
      .find('instance-incomplete')
      ?.path?.at(-1);
  expect([{}, { ami: 'a' }, { ami: 'a', instance_type: 'b' }].map(lacking)).toEqual([
    'ami',
    'instance_type',
    undefined,
  ]);
});

it('keeps a Butane config on the way to ct-0.11 and back', () => {
  const moved = resource('ct-0.11', { config: { ...withFile('x'), version: '1.0.0' } });
  const fixed = applyFix(moved, render(moved).find('stranded-butane').fix);
  for (const target of ['ct-0.11', 'ct-0.14']) {
    expect(render({ ...fixed, target })).toMatchObject({
      faults: [],
      machines: [{ entries: [{ text: 'x' }] }],
    });
  }
});

it('leads from an entry in the Ignition file to the snippet and field that made it', () => {
  const { files, machines } = render(
    resource('ct-0.14', {
      config: withFile('main', { mode: 0o600 }),
      snippets: [
        { text: 'variant: flatcar\nversion: 1.0.0\npasswd: {users: [{name: deploy}]}\n' },
        { config: withFile('later') },
      ],
    }),
  );
  const { text, spans } = files.find(({ path }) => path === 'config.ign');
  const fieldOf = (needle: string) => spanAt(spans, text.indexOf(needle))?.path.join('.');
  expect(fieldOf('384')).toBe('config.storage.files.0.mode');
  expect(fieldOf('later')).toBe('snippets.1.config.storage.files.0.contents.inline');
  expect(fieldOf('deploy')).toBe('snippets.0.text');
  expect(machines?.[0].entries).toMatchObject([{ path: '/etc/a', mode: 0o600, text: 'later' }]);
});

it('embeds local files, and exports them beside the config', () => {
  const { machines, files, texts } = render(
    resource('ct-0.14', {
      config: { ...header, storage: { trees: [{ local: 'bin', path: '/opt/bin' }] } },
      localFiles: [
        { path: 'bin/run', text: '#!/bin/sh\n'.repeat(100), executable: true },
        { path: 'bin/blob', base64: 'AAEC' },
      ],
    }),
  );
  expect(machines?.[0].entries).toMatchObject([
    { path: '/opt/bin/blob', mode: 0o644, size: 3, text: undefined },
    { path: '/opt/bin/run', mode: 0o755, text: '#!/bin/sh\n'.repeat(100) },
  ]);
  expect(files.filter(({ path }) => path.startsWith('files/'))).toMatchObject([
    { path: 'files/bin/run', executable: true },
    { path: 'files/bin/blob', bytes: new Uint8Array([0, 1, 2]) },
  ]);
  expect(texts['main.tf']).toContain('files_dir = "${path.module}/files"');
});

it('describes a spec 2 machine, against the limit of its platform', () => {
  const config = {
    storage: {
      files: [{ path: '/a', filesystem: 'root', mode: 0o600, user: { id: 5 }, contents: { inline: 'é' } }],
    },
    systemd: { units: [{ name: 'a.service', mask: true }] },
    networkd: { units: [{ name: 'a.network', contents: '[Match]\n' }] },
  };
  expect(render(resource('ct-0.3', { config, platform: 'ec2' })).machines).toMatchObject([
    {
      limit: { bytes: 16_384 },
      entries: [
        { path: '/a', mode: 0o600, user: '5', text: 'é', size: 2 },
        { path: '/etc/systemd/network/a.network', field: ['config', 'networkd', 'units', 0] },
      ],
      units: [{ name: 'a.service', state: 'masked' }],
    },
  ]);
});

describe('a template', () => {
  const templated = (inline: string, template: IgnitionValues['template'] = {}) =>
    resource('ct-0.14', { config: withFile(inline), template: { enabled: true, ...template } });
  const nodes = ['a', 'b'].map((name, at) => ({ name, values: [{ key: 'ip', value: `10.0.0.${at}` }] }));
  const variables = [{ name: 'name', value: { expr: 'each.key' } }, { name: 'ip' }];

  it('gives each node a preview, an Ignition file and a machine', () => {
    const { texts, machines } = render(templated('${name} ${ip} $${HOME}', { variables, nodes }));
    expect(Object.keys(texts)).toEqual(expect.arrayContaining(['a.ign', 'b.ign', 'rendered/config.b.yaml']));
    expect(machines?.map(({ entries }) => entries[0].text)).toEqual([
      'a 10.0.0.0 ${HOME}',
      'b 10.0.0.1 ${HOME}',
    ]);
  });

  it('writes a template_file for each node on Terraform 0.11', async () => {
    const values = { config: {}, template: { enabled: true, variables, nodes }, terraform: { instance: {} } };
    const { texts } = render(resource('ct-0.3', values));
    await expect(`${texts['providers.tf']}\n${texts['main.tf']}`).toMatchFileSnapshot('golden/nodes-0.11.tf');
  });

  it('asks for a sample to replace a placeholder, and never writes the sample', () => {
    const value = { expr: 'aws_vpc.main.id' };
    const unknown = render(templated('${id}', { variables: [{ name: 'id', value }] }));
    expect(unknown.machines?.[0].entries[0].text).toBe('placeholder-id');
    expect(unknown.find('needs-sample')?.path).toEqual(['template', 'variables', 0, 'sample']);
    const sampled = render(templated('${id}', { variables: [{ name: 'id', value, sample: 'vpc-1' }] }));
    expect(sampled.machines?.[0].entries[0].text).toBe('vpc-1');
    expect(sampled.texts['main.tf']).not.toContain('vpc-1');
  });

  it('takes a sample for a function that only Terraform can run', () => {
    const subject = templated('${timestamp()}');
    const fixed = applyFix(subject, render(subject).find('needs-sample').fix);
    const path = render(fixed).find('needs-sample').path;
    const sampled = applyFix(fixed, { title: '', edits: [{ path, value: 'noon' }] });
    expect(render(sampled).machines?.[0].entries[0].text).toBe('noon');
  });

  it.each([
    ['${HOME}', ['config', 'storage', 'files', 0, 'contents', 'inline'], '$${HOME}'],
    ['${port}', ['template', 'variables'], [{ name: 'port' }]],
  ])('mends the undeclared variable in %s', (inline, path, mended) => {
    const subject = templated(inline);
    const fixed = applyFix(subject, render(subject).find('template-variable').fix);
    expect(getIn(fixed.values, path)).toEqual(mended);
    expect(render(fixed).faults).toEqual([]);
  });

  it('traces an error through a loop to its line, and names the node that has it', () => {
    const text =
      'variant: fcos\nversion: 1.5.0\nstorage:\n  files:\n%{ for p in paths ~}\n    - path: ${p}\n%{ endfor ~}\n';
    const rows = [
      { name: 'good', values: [{ key: 'paths', value: { expr: '["/a"]' } }] },
      { name: 'bad', values: [{ key: 'paths', value: { expr: '["/a", "/b", "/c", "d"]' } }] },
    ];
    const template = { enabled: true, variables: [{ name: 'paths' }], nodes: rows };
    const { faults, blocked } = render(resource('ct-0.14', { text, template }));
    expect(faults).toMatchObject([
      { file: 'config.yaml', line: 6, column: 13, message: expect.stringMatching(/^On bad: /) },
    ]);
    expect(blocked).toEqual(['bad.ign']);
  });

  it('lets a value draw on the whole table', () => {
    const peers = { name: 'peers', value: { expr: 'join(",", values(local.all)[*].ip)' } };
    const { machines, texts } = render(
      templated('${peers}', { variables: [...variables, peers], nodes, table: 'all' }),
    );
    expect(machines?.[1].entries[0].text).toBe('10.0.0.0,10.0.0.1');
    expect(texts['main.tf']).toContain('for_each = local.all');
  });

  it('follows a renamed variable through the config and the table', () => {
    const before = templated('${ip} $${ip} ip %{ if ip != "ip" }${upper(ip)}%{ endif }', {
      variables,
      nodes,
    });
    const path = ['template', 'variables', 1, 'name'];
    const values = ignitionDefinition.rename(setIn(before.values, path, 'address'), path, 'ip');
    expect(render({ ...before, values }).machines).toEqual(render(before).machines);
    expect(getIn(values, ['template', 'nodes', 0, 'values', 0, 'key'])).toBe('address');
  });

  it.each([
    ['ct-0.14', { template: { enabled: true, variables: [variables[0]] } }, 'no-each'],
    [
      'ct-0.3',
      { template: { enabled: true, variables: [{ name: 'a', sample: { expr: '[1]' } }] } },
      'template-file-value',
    ],
    ['ct-0.3', { terraform: { moreSnippets: 'var.a[' } }, 'hcl-syntax'],
    ['ct-0.3', { template: { enabled: true, nodes: [{ name: 'x.1' }, { name: 'x_1' }] } }, 'duplicate-label'],
  ])('reports code that Terraform refuses: %s %#', (target, values, code) => {
    expect(render(resource(target, values)).find(code)).toMatchObject({ severity: 'error', file: 'main.tf' });
  });

  it('gives each file the variables that it uses', () => {
    const { texts } = render(
      resource('ct-0.14', {
        config: withFile('${a}'),
        snippets: [{ config: withFile('${b}') }, { config: withFile('${c}'), plain: true }],
        template: {
          enabled: true,
          variables: [
            { name: 'a', value: '1' },
            { name: 'b', value: '2' },
          ],
        },
      }),
    );
    expect(texts['main.tf']).toMatch(
      /config.yaml", \{\s+a = "1"\s+\}.*snippet-1.yaml", \{\s+b = "2"\s+\}.* file\(/s,
    );
  });
});

describe('an OpenShift config', () => {
  const { values } = ignitionPresets.find(({ id }) => id === 'openshift-chrony').resources[0];

  it.each([
    [{}, '99-worker-chrony.yaml'],
    [{ file: 'a.yaml' }, 'a.machineconfig.yaml'],
    [{ raw: true }, '99-worker-chrony.ign'],
  ])('with %j gives %s', (more, path) => {
    expect(render(resource('butane', { ...values, ...more })).files.at(-1).path).toBe(path);
  });

  it("is held to no cloud's limit on user data", () => {
    const units = [{ name: 'a.service', contents: `[Unit]\n${'# A line\n'.repeat(3000)}` }];
    const config = { ...values.config, systemd: { units } };
    expect(render(resource('butane', { config })).diagnostics).toEqual([]);
  });

  it('boots an instance only as raw Ignition', () => {
    const terraform = { instance: { ami: 'ami-1', instance_type: 't3.small' } };
    const booting = resource('butane', { ...values, terraform });
    const { texts, faults } = render(applyFix(booting, render(booting).find('wrapped-user-data').fix));
    expect(faults).toEqual([]);
    expect(texts['main.tf']).toContain('99-worker-chrony.ign');
  });
});

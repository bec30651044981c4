import { describe, expect, test } from 'vitest';
import { toBytes } from '../formats/bytes.ts';
import { getIn } from '../formats/path.ts';
import { isOffered } from '../schemas/walk.ts';
import { Editor } from './editor.ts';
import { importFiles } from './import.ts';
import { rootField } from './kinds/definitions.ts';
import { openAll } from './open.ts';
import { presets } from './presets/presets.ts';
import { emptyProject } from './project.ts';
import { parseProject } from './project-file.ts';
import { renderResource } from './render.ts';
import { addInPlace, newProject } from './resources.ts';
import { serializeProject } from './stored.ts';

/** A project, edited as the page edits it. */
class Session {
  editor = new Editor();
  lost = [];
  visits = 0;
  id = 1;
  constructor(project) {
    this.project = project;
  }
  get resource() {
    return openAll(this.project)[this.project.resources.findIndex(({ id }) => id === this.id)];
  }
  get values() {
    return this.resource.values;
  }
  get problems() {
    return renderResource(this.resource).diagnostics;
  }
  get errors() {
    return this.problems.filter(({ severity }) => severity === 'error');
  }
  text(path = 'main.tf') {
    return renderResource(this.resource).files.find((file) => file.path === path)?.text;
  }
  apply(edit) {
    Object.assign(this, this.editor.apply(this.project, this.id, edit));
    return this;
  }
  form(...operations) {
    return this.apply({ type: 'form', operations });
  }
  /** Each value is one keystroke, in one visit to the field. */
  type(path, ...values) {
    const typing = String(this.visits++);
    for (const value of values) this.apply({ type: 'form', operations: [{ path, value }], typing });
    return this;
  }
  pane(file, change) {
    return this.apply({ type: 'text', file, text: change(this.text(file)) });
  }
  retarget(target) {
    return this.apply({ type: 'retarget', target });
  }
  reload() {
    this.project = parseProject(serializeProject(this.project)).project;
    return this;
  }
}

const preset = (id) => new Session(newProject(id, presets.find((one) => one.id === id).resources));
const repo = (texts) => {
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: toBytes(text) }));
  return new Session(addInPlace({ ...emptyProject('repo'), keepsLayout: true }, importFiles(files).imported));
};
const butane = (body = '') => `variant: flatcar\nversion: 1.1.0\n${body}`;
const blockOf = (text, label) =>
  new RegExp(`(#.*\n)*\\w+ ("\\w+" )?"${label}" \\{.*?\n\\}`, 's').exec(
    text.slice(Math.max(text.lastIndexOf('\n\n', text.indexOf(`"${label}" {`)), 0)),
  )?.[0];
const dynamic =
  '  dynamic "option" {\n    for_each = [16]\n    content {\n      name  = option.value\n      value = option.value\n    }\n  }\n';
const withDynamicCpu = (text) =>
  text.replace('data "coder_parameter" "cpu" {\n', `# How fast.\n$&${dynamic}`);
const templated = {
  'main.tf':
    'data "ct_config" "a" {\n  content = templatefile("${path.module}/a.yaml", {\n    one = "1"\n    two = "2"\n  })\n}\n',
  'a.yaml': butane('storage:\n  files:\n    - path: /etc/${one}/${two}\n'),
};

describe('removing a row and adding another is no rename', () => {
  test('of a parameter', () => {
    const session = preset('coder-kubernetes').pane('main.tf', (text) => `# note\n${text}`);
    session.form({ type: 'remove', path: ['parameters', 2] });
    session
      .form({ type: 'insert', path: ['parameters', 2], rows: [{}] })
      .type(['parameters', 2, 'label'], 'r', 'region');
    expect(session.text()).toContain('data.coder_parameter.disk.value');
    expect(blockOf(session.text(), 'region')).not.toContain('validation');
    expect(session.errors).toMatchObject([{ message: expect.stringContaining('disk') }]);
  });

  test('of a variable', () => {
    const validation = '\n  validation {\n    condition     = true\n    error_message = "No."\n  }\n';
    const session = preset('coder-kubernetes').pane('main.tf', (text) =>
      text.replace('= "coder"\n', `$&${validation}`),
    );
    session.form(
      { type: 'remove', path: ['variables', 0] },
      { type: 'insert', path: ['variables', 0], rows: [{ label: 'zone' }] },
    );
    expect(session.text()).toContain('var.namespace');
    expect(session.text()).not.toMatch(/var\.zone|error_message/);
  });
});

describe('a rename', () => {
  const label = (index) => ['parameters', index, 'label'];
  const swapped = (text) =>
    text.replace(/(?<=coder_parameter(\.|" "))(cpu|memory)/g, (name) => (name === 'cpu' ? 'memory' : 'cpu'));

  test.each([
    [
      'by way of a third',
      [
        [0, 'third'],
        [1, 'cpu'],
        [0, 'memory'],
      ],
    ],
    [
      'directly',
      [
        [0, 'memory'],
        [1, 'cpu'],
      ],
    ],
  ])('that swaps two names %s leaves each block its text', (_, steps) => {
    const session = preset('coder-kubernetes').pane('main.tf', withDynamicCpu);
    const before = session.text();
    for (const [index, name] of steps) session.type(label(index), name);
    expect(session.text()).toBe(swapped(before));
  });

  test('takes its references along with each keystroke, by way of an empty and a taken name', () => {
    const session = preset('coder-kubernetes');
    const before = session.text();
    for (const name of [undefined, 'memory']) {
      expect(session.type(label(0), name).text()).toBe(before);
      expect(session.reload().values.parameters[0].label).toBe(name);
      expect(session.errors).toMatchObject([{ path: label(0) }]);
    }
    session.type(label(0), 'memory2');
    expect(session.text()).toBe(before.replace(/(?<=coder_parameter(\.|" "))cpu/g, 'memory2'));
    expect(session.errors).toEqual([]);
  });

  test("of a template variable doesn't merge it with another", () => {
    const session = repo(templated)
      .type(['template', 'variables', 0, 'name'], undefined, 't', 'two')
      .reload();
    expect(session.text('a.yaml')).toBe(templated['a.yaml']);
    session.type(['template', 'variables', 0, 'name'], 'twos');
    expect(session.text('a.yaml')).toContain('/etc/${twos}/${two}');
    expect(session.text()).toMatch(/twos += "1"\n +two += "2"/);
  });
});

describe('a snippet', () => {
  const commented = () =>
    preset('ct-worker')
      .pane('units.yaml', (text) => `# Units.\n${text}unknown: 1\n`)
      .pane('storage.yaml', (text) => `# Storage.\n${text}`);

  test.each([
    ['moves', { type: 'move', path: ['snippets', 1], to: 0 }, ['units.yaml', 'storage.yaml']],
    ['stays when the one above goes', { type: 'remove', path: ['snippets', 0] }, ['storage.yaml']],
  ])('%s with its text', (_, operation, files) => {
    const [before, after] = [commented(), commented().form(operation)];
    expect(files.map((file) => after.text(file))).toEqual(files.map((file) => before.text(file)));
  });

  test('that is named by its position takes its text to the new name', () => {
    const session = commented().form(
      { path: ['snippets', 0, 'file'], value: undefined },
      { path: ['snippets', 1, 'file'], value: undefined },
    );
    session.form({ type: 'move', path: ['snippets', 1], to: 0 });
    expect([1, 2].map((number) => session.text(`snippet-${number}.yaml`).split('\n')[0])).toEqual([
      '# Storage.',
      '# Units.',
    ]);
  });

  test('that is new, or emptied, has a form', () => {
    const session = preset('ct-worker').form({
      type: 'insert',
      path: ['snippets', 2],
      rows: [{ config: {} }],
    });
    session.pane('units.yaml', () => '');
    const { config } = rootField(session.resource).children.snippets.item.children;
    const offered = session.values.snippets.map((row) =>
      isOffered(config, row.config, row, { target: 'ct-0.3' }),
    );
    expect(offered).toEqual([true, true, true]);
  });

  test('is duplicated whole, into a file of its own', () => {
    const session = commented().form({ type: 'duplicate', path: ['snippets', 0] });
    expect(session.text('units_2.yaml')).toBe(session.text('units.yaml'));
  });

  test.each(['storage.yaml', 'worker.yaml', 'main.tf'])("can't take the name %s", (name) => {
    const session = commented();
    const before = session.project.files;
    session.type(['snippets', 0, 'file'], name);
    expect(session.project.files).toEqual(before);
    expect(session.errors).toMatchObject([
      { path: ['snippets', 0, 'file'], message: expect.stringContaining(name) },
    ]);
  });
});

describe('dismissed advice', () => {
  const files = ['config', 'storage', 'files'];
  const advised = (session) =>
    session.problems.flatMap(({ path = [] }) =>
      path[2] === 'files' ? session.values.config.storage.files[path[3]].path : [],
    );
  const dismissed = () => {
    const session = repo({ 'a.bu': butane('storage:\n  files:\n    - path: /usr/a\n    - path: /etc/x\n') });
    return session.apply({
      type: 'dismiss',
      problem: session.problems.find(({ path }) => path?.includes('files')),
    });
  };

  test('stays with its entry when the pane adds one above', () => {
    expect(
      advised(dismissed().pane('a.bu', (text) => text.replace('    - path', '    - path: /usr/b\n$&'))),
    ).toEqual(['/usr/b']);
  });

  test('follows its entry through a move and a rename, and goes with it', () => {
    const session = dismissed()
      .form({ type: 'move', path: [...files, 0], to: 1 })
      .type([...files, 1, 'path'], '/usr/c');
    expect(advised(session)).toEqual([]);
    session.form(
      { type: 'remove', path: [...files, 1] },
      { type: 'insert', path: [...files, 1], rows: [{ path: '/usr/c' }] },
    );
    expect(advised(session)).toEqual(['/usr/c']);
  });
});

describe('Compute', () => {
  test('carries a kept attribute over to another workload', () => {
    const session = preset('coder-kubernetes').pane('main.tf', (text) =>
      text.replace('container {\n', '$&          image_pull_policy = "Always"\n'),
    );
    session.form({ path: ['compute', 'kubernetes', 'workload'], value: 'kubernetes_pod_v1' });
    expect(session.text()).toMatch(/resource "kubernetes_pod_v1".*image_pull_policy += "Always"/s);
  });

  test.each([
    ['wait_for_rollout = false', 'wait_for_rollout = true'],
    ['run_as_user = 1000', 'run_as_user = 1001'],
  ])('keeps its form when %s becomes %s', (from, to) => {
    const session = preset('coder-kubernetes');
    const { image } = session.values.compute.kubernetes;
    expect(session.pane('main.tf', (text) => text.replace(from, to)).values.compute.kubernetes.image).toBe(
      image,
    );
    const before = session.text();
    expect(session.type(['compute', 'kubernetes', 'image'], 'debian').text()).toBe(
      before.replace(image, 'debian'),
    );
  });
});

describe('a change of target', () => {
  test("takes text that doesn't parse along to its file's new name", () => {
    const broken = `${preset('flatcar-container').text('config.bu')}oops: [`;
    const session = preset('flatcar-container')
      .pane('config.bu', () => broken)
      .retarget('ct-0.14');
    expect([session.text('config.bu'), session.text('config.yaml')]).toEqual([undefined, broken]);
    session.pane('config.yaml', (text) => `${text}]`);
    expect([session.resource.syntaxErrors, session.text('config.yaml')]).toEqual([undefined, `${broken}]`]);
  });

  test.each([
    ['cloud-config-web', 'cloud-config.yaml', 'hostname:', 'module-2016'],
    ['coder-kubernetes', 'main.tf', 'data "coder_parameter" "cpu"', 'coder-0.6'],
    ['coder-kubernetes', 'main.tf', 'data "coder_workspace_owner"', 'coder-0.6'],
  ])('keeps a comment in %s %s above %s, or lists it as lost', (id, file, line, target) => {
    const session = preset(id).pane(file, (text) => text.replace(line, '# Mind this.\n$&'));
    const [before, first] = [session.project.files, session.resource.target];
    const { lost, project } = session.retarget(target);
    const isKept = [...project.files.values()].some(({ text }) => text.includes('# Mind this.'));
    expect(lost.includes('# Mind this.')).toBe(!isKept);
    expect(session.retarget(first).project.files).toEqual(before);
  });

  test('gives back the first text after a look at another variant and spec', () => {
    const text = `variant: openshift
version: 4.16.0
# Who gets it
metadata:
  name: 99-quiet # Last of all
  labels: {machineconfiguration.openshift.io/role: worker}
openshift:
  kernel_arguments: [quiet]
`;
    const session = repo({ 'a.bu': text });
    const choose = (key, value) => session.form({ path: ['config', key], value });
    choose('variant', 'fcos');
    expect(choose('version', '1.5.0').lost).toEqual(['# Last of all']);
    expect(session.text('a.bu')).toMatch(/^variant: fcos\nversion: 1.5.0\n/);
    expect(session.errors[0].message).toContain('Remove it, or choose a spec that has it.');
    choose('variant', 'openshift');
    expect(choose('version', '4.16.0').lost).toEqual([]);
    expect([session.text('a.bu'), session.errors]).toEqual([text, []]);
  });

  test('gives back a value that the spec lacked, though the pane added a row meanwhile', () => {
    const session = repo({
      'a.bu': butane('systemd:\n  units:\n    - name: a.service\n      contents_local: a\n'),
      'files/a': '[Unit]\n',
    });
    session.form({ path: ['config', 'version'], value: '1.0.0' });
    expect(session.text('a.bu')).not.toContain('contents_local');
    session.pane('a.bu', (text) => text.replace('    - name', '    - name: b.service\n$&')).reload();
    session.form({ path: ['config', 'version'], value: '1.1.0' });
    expect(session.text('a.bu')).toContain('- name: a.service\n      contents_local: a\n');
  });
});

test('a row too empty to write stays when the pane adds another', () => {
  const session = preset('coder-docker').form({
    type: 'insert',
    path: ['scripts', 0],
    rows: [{ script: 'echo first' }],
  });
  const block =
    'resource "coder_script" "two" {\n  agent_id = coder_agent.main.id\n  script   = "echo second"\n}\n';
  session.pane('main.tf', (text) => `${text}\n${block}`);
  expect(session.values.scripts.map(({ script }) => script)).toEqual(['echo first', 'echo second']);
});

describe.each([
  ['a.bu', butane(), ['config', 'storage', 'files'], 'storage:\n  files:\n'],
  ['a.yaml', '#cloud-config\npackage_update: true\n', ['write_files'], 'write_files:\n'],
])('a blank row of %s', (file, start, list, keys) => {
  const add = (at) => ({ type: 'insert', path: [...list, at], rows: [{}] });
  const row = `${keys.includes('storage') ? '    ' : '  '}- path: /etc/a`;

  test.each(['', '# Mine\n'])('is written once it has a value, in a text with %j', (comment) => {
    const text = start + comment;
    const session = repo({ [file]: text });
    const before = session.problems;
    session.form(add(0)).form(add(1)).reload();
    expect([session.text(file), session.problems]).toEqual([text, before]);
    expect(getIn(session.values, list)).toEqual([{}, {}]);

    expect(session.type([...list, 0, 'path'], '/', undefined).text(file)).toBe(text);
    session.type([...list, 0, 'path'], '/', '/etc/a').reload();
    expect(session.text(file).replace(comment, '')).toBe(`${start}${keys}${row}\n`);
    expect(getIn(session.values, list)).toEqual([{ path: '/etc/a' }, {}]);
    session.form({ type: 'remove', path: [...list, 1] });
    expect(session.project.resources[0].notes).toBeUndefined();
  });

  test('stays in the text that had it, with its comment', () => {
    const session = repo({ [file]: `${start}${keys}${row.replace(/( +)-/, '$1# Mine\n$&')}\n` });
    const emptied = session.type([...list, 0, 'path'], undefined).text(file);
    expect(emptied).toMatch(/# Mine\n +- \{\}/);
    expect(session.form(add(1)).reload().text(file)).toBe(emptied);
    expect(getIn(session.values, list)).toEqual([{}, {}]);
  });
});

test('a duplicate is a whole copy under a free name, and takes no reference', () => {
  const session = preset('coder-kubernetes')
    .pane('main.tf', withDynamicCpu)
    .form({ type: 'duplicate', path: ['parameters', 0] });
  expect(blockOf(session.text(), 'cpu_2')).toBe(
    blockOf(session.text(), 'cpu').replaceAll('"cpu"', '"cpu_2"'),
  );
  expect(blockOf(session.text(), 'cpu_2')).toContain(dynamic);
  expect(session.type(['parameters', 1, 'label'], 'cores').text()).toContain(
    'data.coder_parameter.cpu.value',
  );
});

test('typing in a pane is no import', () => {
  const session = new Session(
    newProject('p', [
      {
        kind: 'ignition',
        name: 'a',
        target: 'butane',
        values: { config: { variant: 'flatcar', version: '1.1.0' } },
      },
    ]),
  );
  expect(session.pane('config.bu', (text) => `${text}#`).problems).toMatchObject([{ code: 'no-login' }]);
});

test('a field that is cleared and retyped keeps its comment, and a value of the wrong type waits', () => {
  const text = butane('storage:\n  files:\n    - path: /etc/a\n      mode: 0600 # Private.\n');
  const mode = ['config', 'storage', 'files', 0, 'mode'];
  const session = repo({ 'a.bu': text }).type(mode, undefined, 'rw');
  expect([session.text('a.bu'), session.errors]).toMatchObject([text, [{ code: 'wrong-type', path: mode }]]);
  expect(session.type(mode, 0o640).text('a.bu')).toBe(text.replace('0600', '0640'));
});

test('a field that the schema has gained shows what the text says, since no values are stored', () => {
  const stored = {
    formatVersion: 1,
    name: 'p',
    resources: [
      {
        kind: 'ignition',
        name: 'a',
        target: 'butane',
        values: {},
        origin: {
          files: { 'config.bu': butane('kernel_arguments:\n  should_exist: [quiet]\n') },
          target: 'butane',
          values: {},
        },
      },
    ],
  };
  const session = new Session(parseProject(JSON.stringify(stored)).project);
  expect(session.values.config.kernel_arguments).toEqual({ should_exist: ['quiet'] });
});

describe('resources that share a file', () => {
  const config = (name) =>
    `data "ct_config" "${name}" {\n  content  = file("\${path.module}/${name}.bu")\n  snippets = [file("\${path.module}/all.bu")]\n}\n`;
  const texts = {
    'main.tf': config('a') + config('b'),
    'a.bu': butane(),
    'b.bu': butane(),
    'all.bu': butane('passwd:\n  users:\n    - name: core\n'),
  };
  const second = (session) => Object.assign(session, { id: 2 });

  test("see each other's edits", () => {
    const session = repo(texts)
      .type(['snippets', 0, 'config', 'passwd', 'users', 0, 'name'], 'ops')
      .form({ path: ['strict'], value: true });
    second(session).form({ path: ['pretty_print'], value: true });
    expect(session.values.snippets[0].config.passwd.users).toEqual([{ name: 'ops' }]);
    expect(session.text()).toMatch(/"a".*strict.*"b".*pretty_print/s);
    expect(session.project.files.size).toBe(4);
  });

  test('keep it until the last of them lets it go', () => {
    const session = repo(texts).form({ type: 'remove', path: ['snippets', 0] });
    expect(session.project.files.has('all.bu')).toBe(true);
    expect(
      second(session)
        .form({ type: 'remove', path: ['snippets', 0] })
        .project.files.has('all.bu'),
    ).toBe(false);
  });

  test("don't take each other's block when their own is gone", () => {
    const session = repo(texts).pane('main.tf', () => config('b'));
    expect(session.resource.syntaxErrors).toMatchObject([{ code: 'no-ct-config' }]);
    expect(second(session).resource.syntaxErrors).toBeUndefined();
  });
});

test("renaming a resource moves its own folder, but not a repository's", () => {
  expect([
    ...preset('cloud-config-web').apply({ type: 'rename', name: 'edge' }).project.files.keys(),
  ]).toEqual(['edge/cloud-config.yaml', 'edge/main.tf']);
  const session = repo({ 'web/user-data': '#cloud-config\nhostname: a\n' }).apply({
    type: 'rename',
    name: 'edge',
  });
  expect([...session.project.files.keys()]).toEqual(['web/user-data']);
});

test("labels that follow the resource's name follow a new one, with their comments", () => {
  const session = preset('ct-worker').pane('main.tf', (text) =>
    text.replace('\nresource', '\n# Mine.\nresource'),
  );
  const before = session.text();
  expect(session.apply({ type: 'rename', name: 'edge' }).text()).toBe(
    before.replace(/(?<=["_g.])worker(?!\.yaml)/g, 'edge'),
  );
});

describe('a .tf file that two resources share', () => {
  const block = (name) =>
    `data "ct_config" "${name}" {\n  content = file("\${path.module}/${name}.yaml")\n}\n`;
  const config = 'variant: flatcar\nversion: 1.0.0\n';
  const shared = () => repo({ 'main.tf': block('a') + block('b'), 'a.yaml': config, 'b.yaml': config });

  test('is renamed for both', () => {
    const { project } = shared().type(['terraform', 'file'], 'nodes.tf');
    expect([...project.files.keys()].sort()).toEqual(['a.yaml', 'b.yaml', 'nodes.tf']);
    expect(openAll(project).map(({ values }) => values.terraform.file)).toEqual(['nodes.tf', 'nodes.tf']);
  });

  test('keeps the provider and the variable that the other one needs', () => {
    const pin =
      'terraform {\n  required_providers {\n    ct = { source = "poseidon/ct" }\n  }\n}\nvariable "zone" {}\n';
    const templated = (name) => block(name).replace(/file\((.*)\)/, 'templatefile($1, { zone = var.zone })');
    const session = repo({
      'main.tf': pin + templated('a') + templated('b'),
      'a.yaml': config,
      'b.yaml': config,
    });
    expect(session.retarget('butane').project.files.get('main.tf').text).toBe(pin + templated('b'));
  });

  test("can't leave its folder", () => {
    const session = shared().type(['terraform', 'file'], 'other/main.tf');
    expect(session.project.files.has('main.tf')).toBe(true);
    expect(session.errors).toMatchObject([{ message: expect.stringContaining('must stay in its folder') }]);
  });
});

test("the nodes table's new name reaches the values that draw on it", () => {
  expect(preset('flatcar-etcd').type(['template', 'table'], 'hosts').text()).not.toContain('local.nodes');
});

test('a reference that follows a change of workload in the text does so in the form too', () => {
  const local = (type) => `${type}.workspace[0].id`;
  const session = preset('coder-kubernetes')
    .pane('main.tf', (text) => `${text}\n# Mine.\nlocals {\n  id = ${local('kubernetes_deployment_v1')}\n}\n`)
    .type(['compute', 'kubernetes', 'workload'], 'kubernetes_pod_v1');
  expect(session.errors).toEqual([]);
  expect(session.values.locals.at(-1).value).toEqual({ expr: local('kubernetes_pod_v1') });
});

test('the nodes table takes its comments along when it gets a name, and when it loses it', () => {
  const session = preset('cloud-config-nodes').pane('main.tf', (text) =>
    text.replace(/(for_each = \{\n)/, '$1    # The leader.\n'),
  );
  const before = session.text();
  expect(session.type(['template', 'table'], 'hosts').text()).toMatch(/hosts = \{\n {4}# The leader/);
  expect(session.type(['template', 'table'], undefined).text().trim()).toBe(before.trim());
});

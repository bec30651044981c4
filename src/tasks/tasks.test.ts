import { describe, expect, test } from 'vitest';
import { Editor } from '../project/editor.ts';
import { presets } from '../project/presets/presets.ts';
import { projectWith, resourceIn } from '../project/testing/edit.ts';
import { Config } from './core/config.ts';
import { settingEdit, Visit } from './core/edit.ts';
import { masked, unmasked } from './core/template.ts';
import { overviewOf } from './overview.ts';
import { tasksFor } from './tasks.ts';
import { changesOf, Workbench, withFiles } from './testing/workbench.ts';

describe.each(['fcos', 'flatcar'])('on %s', (system) => {
  const starters = tasksFor(system).flatMap((task) =>
    (task.starters?.(new Config(Workbench.empty(system).resource)) ?? []).map(({ label }) => [
      label,
      task.id,
    ]),
  );
  test.each(starters)('"%s" opens again from its text alone, and goes without a trace', (label, id) => {
    const bench = Workbench.empty(system).add(id, label);
    expect(bench.lines(id)).not.toEqual([]);
    expect(new Workbench(bench.source()).values(id)).toEqual(bench.values(id));
    expect(bench.rendering.diagnostics.filter(({ severity }) => severity !== 'advice')).toEqual([]);
    while (bench.lines(id).length > 0) bench.remove(id);
    expect(bench.source()).toBe(Workbench.empty(system).source());
  });
});

const quadlet = '[Container]\nImage=docker.io/a/b\n# Mine.\nPublishPort=80:80\nHealthCmd=true\n';
const path = '/etc/containers/systemd/web.container';

test('a value that is cleared and retyped keeps its line', () => {
  const bench = withFiles('fcos', { [path]: quadlet });
  const visit = new Visit();
  for (const image of [undefined, 'x']) {
    const edit = (source) =>
      settingEdit(source, { task: bench.task('containers'), index: 0 }, 'image', image);
    bench.apply(visit.type(bench.resource, edit).operations);
  }
  expect(bench.file(path)).toBe(quadlet.replace('docker.io/a/b', 'x'));
});

test.each([
  ['identity', 'hostname', 'old', ['o', undefined, 'n', 'new']],
  ['logins', 'groups', 'wheel', [undefined, 'd', 'docker']],
])(
  'a row that goes when %s’s %s is cleared is back as it was once that is retyped',
  (id, key, old, typed) => {
    const text = `variant: fcos
version: 1.6.0
passwd:
  users:
    - name: core
      groups:
        - wheel # For sudo.
storage:
  files:
    # The name.
    - path: /etc/hostname # Short.
      contents: {inline: old}
    # A greeting.
    - path: /etc/motd
`;
    const bench = new Workbench(text);
    const [visit, editor] = [new Visit(), new Editor()];
    let project = projectWith(bench.resource);
    for (const value of typed) {
      const edit = (source) => settingEdit(source, { task: bench.task(id), index: 0 }, key, value);
      const { operations, isRepeatable } = visit.type(bench.resource, edit);
      const typing = isRepeatable ? operations.map(({ path }) => path).join() : undefined;
      ({ project } = editor.apply(project, 1, { type: 'form', operations, typing }));
      bench.resource = resourceIn(project);
      expect(bench.values(id)[key]).toBe(value);
    }
    expect(bench.source()).toBe(text.replace(old, typed.at(-1)));
  },
);

test.each([
  ['a local file', `  files:\n    - path: ${path}\n      contents:\n        local: q/web.container\n`],
  ['a tree', '  trees:\n    - local: q\n      path: /etc/containers/systemd\n'],
])('a Quadlet in %s is edited there, with its line ends', (_, storage) => {
  const text = `variant: fcos\nversion: 1.6.0\nstorage:\n${storage}`;
  const bench = new Workbench(text, { 'files/q/web.container': quadlet.replaceAll('\n', '\r\n') });
  bench.set('containers', { ports: '80:80, 443:443' });
  expect(bench.source()).toBe(text);
  expect(bench.source('files/q/web.container')).toBe(
    quadlet.replace('80:80\n', '80:80\nPublishPort=443:443\n').replaceAll('\n', '\r\n'),
  );
});

test('a file that is fetched is never overwritten', () => {
  const bench = new Workbench(
    'variant: fcos\nversion: 1.6.0\nstorage:\n  files:\n    - path: /etc/hostname\n      contents:\n        source: https://example.com/name\n',
  );
  expect(() => bench.set('identity', { hostname: 'a' })).toThrow('isn’t in this config');
});

describe('in a template', () => {
  const template = () =>
    withFiles('fcos', { [path]: quadlet }).apply([
      { path: ['template'], value: { enabled: true, variables: [{ name: 'a', sample: 'one two' }] } },
    ]);

  test('values pass through quoting, and escaped ones reach the container as text', () => {
    const bench = template();
    const environment = [
      { key: 'A', value: '${join(" ", [a, "%"])} $5' },
      { key: 'B', value: '$${HOME}' },
    ];
    expect(changesOf(bench, () => bench.set('containers', { environment }))).toEqual([
      '+ Environment="A=${join(" ", [a, "%"])} $$5"',
      '+ Environment=B=$$${HOME}',
    ]);
    expect(bench.values('containers').environment).toEqual(environment);
    expect(bench.rendering.machines[0].entries[0].text).toContain('Environment=B=$${HOME}\n');
  });

  test('a value that may have spaces is in quotes', () => {
    const bench = template().set('containers', { environment: [{ key: 'A', value: '${a}' }] });
    expect(bench.rendering.machines[0].entries[0].text).toContain('Environment="A=one two"\n');
  });

  test('a value is no error, and half of one is not written', () => {
    expect(template().set('containers', { image: '${a}', ports: '${a}:80' }).errors('containers')).toEqual(
      [],
    );
    expect(() => template().set('containers', { image: '${a' })).toThrow('Finish the template value');
  });

  test.each(['${a}$${b}$$${c}', '%{ if a }é${"😀"}%%{x', '${open\nnext'])(
    '%j is masked without loss',
    (text) => {
      expect(unmasked(masked(text))).toBe(text);
    },
  );
});

test.each(['home-lab', 'k3s-cluster'])('all of the preset %s opens as tasks', (id) => {
  for (const resource of presets.find((preset) => preset.id === id).resources) {
    expect(overviewOf(resource).others.map(({ name }) => name)).toEqual([]);
  }
});

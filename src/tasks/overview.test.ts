import { describe, expect, test } from 'vitest';
import { renderResource } from '../project/render.ts';
import { editValues, projectWith, resourceIn } from '../project/testing/edit.ts';
import { settingEdit } from './core/edit.ts';
import { systemOf } from './core/system.ts';
import { identity } from './identity.ts';
import { lineOfPart, overviewOf, renderedOverviewOf } from './overview.ts';
import { Workbench } from './testing/workbench.ts';

const header = { variant: 'flatcar', version: '1.1.0' };
const open = (values) => resourceIn(projectWith({ kind: 'ignition', name: 'a', target: 'ct-0.14', values }));
const textOf = (resource, file) => renderResource(resource).files.find(({ path }) => path === file).text;
const loginsIn = ({ sections }) =>
  sections.find(({ task }) => task.id === 'logins').entries.map(({ title }) => title);

describe('a snippet', () => {
  const resource = open({
    config: { ...header, passwd: { users: [{ name: 'core' }] } },
    snippets: [
      { config: { ...header, passwd: { users: [{ name: 'ada' }] } } },
      { config: header, plain: true },
      { expression: 'var.more' },
    ],
    template: { enabled: true, variables: [{ name: 'host', sample: 'one' }] },
  });

  test('has an overview of its own, or else a line in the main one', () => {
    expect([undefined, 0, 1].map((snippet) => loginsIn(overviewOf({ ...resource, snippet })))).toEqual([
      ['core'],
      ['ada'],
      [],
    ]);
    expect(overviewOf(resource).others).toEqual([{ name: 'var.more', row: ['snippets', 2] }]);
  });

  test('is edited in its own file, as a template unless it is plain', () => {
    const setHostname = (snippet) =>
      editValues(
        resource,
        settingEdit({ ...resource, snippet }, { task: identity, index: 0 }, 'hostname', '${host}'),
      );
    const edited = setHostname(0);
    expect(textOf(edited, 'config.yaml')).toBe(textOf(resource, 'config.yaml'));
    expect(textOf(edited, 'rendered/snippet-1.preview.yaml')).toMatch(/\/etc\/hostname.*\n +one\n/s);
    expect(textOf(setHostname(1), 'snippet-2.yaml')).toMatch(/\n +\$\{host\}\n/);
  });
});

describe('a template that is held as text', () => {
  const text = `variant: flatcar
version: 1.1.0
passwd:
  users:
%{ for name in ["ada", "bob"] ~}
    - name: \${name}
%{ endfor ~}
    - name: core
`;
  const resource = open({ text, template: { enabled: true } });
  const rendered = textOf(resource, 'rendered/config.preview.yaml');

  test('has the overview of its preview', () => {
    expect(systemOf(resource)).toBe('flatcar');
    expect(loginsIn(renderedOverviewOf(rendered, undefined))).toEqual(['ada', 'bob', 'core']);
  });

  test('leads to the line in the template, or in the preview for one that a loop made', () => {
    expect([1, 2].map((row) => lineOfPart(['config', 'passwd', 'users', row], rendered, text))).toEqual([
      { line: 6, isInTemplate: false },
      { line: 8, isInTemplate: true },
    ]);
  });

  test.each([
    '',
    'a: [',
    '- a',
    'variant: fcos\nstorage: {files: 3}\npasswd: {users: [1, {name: []}, null]}',
  ])('survives the preview %j', (broken) => {
    expect(renderedOverviewOf(broken, undefined)?.others ?? []).toEqual([]);
  });
});

test('a host’s overview names the configs that it merges', () => {
  const text = 'variant: fcos\nversion: 1.6.0\nignition:\n  config:\n    merge:\n      - local: base.ign\n';
  const names = (source: string) => overviewOf(new Workbench(source).resource).others.map(({ name }) => name);
  expect(names(text)).toEqual(['Merges base.ign']);
  expect(names(`${text}  timeouts:\n    http_total: 5\n`)).toEqual([
    'Merges base.ign',
    'Ignition’s own settings',
  ]);
});

import { expect, test } from 'vitest';
import { editValues } from '../../project/testing/edit.ts';
import {
  imported,
  mainOf,
  presetTemplates,
  problemsOf,
  template,
} from '../../renderers/coder-template/testing/templates.ts';
import { coderTemplateDefinition } from './definition.ts';
import { rename } from './rename.ts';

const using = (name) => ({
  agents: [
    {
      label: 'main',
      startup_script: {
        parts: ['echo data.coder_parameter.cpu ', { expr: `data.coder_parameter.${name}.value` }],
      },
    },
  ],
  locals: [
    {
      label: 'a',
      value: {
        expr: `[data.coder_parameter.${name}.value, data.coder_parameter.cpus.value, "data.coder_parameter.cpu"]`,
      },
    },
  ],
  raw: `output "a" {\n  # data.coder_parameter.cpu\n  value = "\${data.coder_parameter.${name}.value}"\n}`,
});

test('references follow a name; text, comments and longer names stay', () => {
  const parameters = [{ label: 'cores' }];
  expect(rename({ ...using('cpu'), parameters }, ['parameters', 0, 'label'], 'cpu')).toEqual({
    ...using('cores'),
    parameters,
  });
});

test('references follow through a name that is in error', () => {
  const step = (values, from, label) =>
    rename({ ...values, parameters: [{ label }] }, ['parameters', 0, 'label'], from);
  expect(step(step(using('cpu'), 'cpu', '4 cores'), '4 cores', 'cores')).toMatchObject(using('cores'));
});

test('renaming a copy leaves the references to its original', () => {
  const values = { ...using('cpu'), parameters: [{ label: 'cpu' }, { label: 'cores' }] };
  expect(rename(values, ['parameters', 1, 'label'], 'cpu')).toEqual(values);
});

test("an agent's apps, modules and compute follow it", () => {
  const tiedTo = (agent) => ({
    agents: [{ label: 'dev' }],
    compute: { agent },
    apps: [{ agent }, { agent: 'other' }],
    modules: [
      {
        agent,
        inputs: [
          { key: 'agent_name', value: agent },
          { key: 'branch', value: 'main' },
        ],
      },
    ],
  });
  expect(rename(tiedTo('main'), ['agents', 0, 'label'], 'main')).toEqual(tiedTo('dev'));
});

test.each(presetTemplates)('every completion in %s refers to something', (_, resource) => {
  const references = coderTemplateDefinition.references(resource.values, resource.target);
  const locals = references.map(({ expr }, at) => ({ label: `l${at}`, value: { expr } }));
  expect(locals.length).toBeGreaterThan(10);
  expect(problemsOf({ ...resource, values: { ...resource.values, locals } })).toEqual([]);
});

test("presets' answers follow a parameter's stored name, and keep their comments", () => {
  const text = (name, label = 'cpu') =>
    `data "coder_parameter" "${label}" {\n  name = "${name}"\n}\n` +
    `data "coder_workspace_preset" "p" {\n  name = "P"\n  parameters = {\n    ${name} = "8" # plenty\n  }\n}\n`;
  const renamed = (key, value) =>
    mainOf(editValues(imported(text('cpu')), [{ path: ['parameters', 0, key], value }]));
  expect(renamed('name', 'cores')).toBe(text('cores'));
  expect(renamed('label', 'cores')).toBe(text('cpu', 'cores'));
});

test('they follow the label of a parameter that has no stored name, unless another has that name too', () => {
  const presets = [{ label: 'p', parameters: [{ key: 'cpu', value: '8' }] }];
  const keyAfter = (...others) =>
    editValues(template({ parameters: [{ label: 'cpu' }, ...others], presets }), [
      { path: ['parameters', 0, 'label'], value: 'cores' },
    ]).values.presets[0].parameters[0].key;
  expect(keyAfter()).toBe('cores');
  expect(keyAfter({ label: 'other', name: 'cpu', count: 0 })).toBe('cpu');
});

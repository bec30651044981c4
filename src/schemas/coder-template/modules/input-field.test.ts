import { expect, test } from 'vitest';
import { toBytes } from '../../../formats/bytes.ts';
import { Repo } from '../../../formats/terraform/repo.ts';
import { droppedModule } from './dropped.ts';
import { fromFormValue, inputField, toFormValue } from './input-field.ts';
import { inputsIn } from './signature.ts';

function fieldOf(...lines) {
  const repo = new Repo([{ path: 'a.tf', text: `variable "x" {\n${lines.join('\n')}\n}\n` }]);
  return inputField(inputsIn(repo.declarations(''))[0]);
}

test.each([
  ['bool', 'true', true],
  ['number', '-1.5', -1.5],
  ['set(string)', '["a#b", "$${c}", var.d]', ['a#b', '${c}', { expr: 'var.d' }]],
  ['map(number)', '{\n  "a b" = 1\n}', [{ key: 'a b', value: 1 }]],
  ['object({ a = list(bool), b = optional(string) })', '{\n  a = [false]\n}', { a: [false] }],
])('a %s is held as its control wants, and written back', (type, expr, held) => {
  const field = fieldOf(`type = ${type}`);
  expect(toFormValue(field, { expr })).toEqual(held);
  expect(fromFormValue(field, held)).toEqual({ expr });
});

test.each([
  ['bool', 'var.on'],
  ['list(string)', '[\n  "a", # why\n]'],
  ['list(string)', 'concat(["a"], var.b)'],
  ['object({ a = string })', '{ a = "a", b = "b" }'],
])('what a %s control would lose stays an expression: %s', (type, expr) => {
  expect(toFormValue(fieldOf(`type = ${type}`), { expr })).toEqual({ expr });
});

test("a field has its variable's description, default, need and validation", () => {
  const rule = (condition) => `validation {\ncondition = ${condition}\nerror_message = "Not so."\n}`;
  expect(fieldOf('type = number', 'description = "Size."', 'default = 2', rule('var.x > 1'))).toMatchObject({
    control: 'number',
    help: 'Size. Not so.',
    default: 2,
    required: false,
  });
  expect(fieldOf(rule('var.x == null || contains(["a", "b"], var.x)'))).toMatchObject({
    options: ['a', 'b'],
    required: true,
  });
  expect(fieldOf(rule('var.x == "a" || can(regex("b", var.x))')).control).toBe('text');
});

test('a dropped module gets a free folder, and a call with what it requires', () => {
  const drop = (files) =>
    droppedModule(
      Object.entries(files).map(([path, text]) => ({ path, bytes: toBytes(text) })),
      {},
      [{ path: 'modules/my_tool/main.tf' }],
    );
  const { files, call } = drop({
    'my tool/main.tf': 'variable "on" { type = bool }',
    'my tool/bin/run.sh': '',
  });
  expect(files.map(({ path }) => path)).toEqual([
    'modules/my_tool_2/main.tf',
    'modules/my_tool_2/bin/run.sh',
  ]);
  expect(call).toEqual({
    label: 'my_tool_2',
    source: './modules/my_tool_2',
    inputs: [{ key: 'on', value: { expr: 'false' } }],
  });
  expect(() => drop({ 'a/notes.txt': '' })).toThrow('.tf files');
  expect(() => drop({ 'main.tf': 'variable "a" {' })).toThrow('main.tf, line 1');
});

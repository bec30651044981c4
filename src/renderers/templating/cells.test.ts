import { expect, test } from 'vitest';
import { renderResource } from '../../project/render.ts';

const nodes = ['/a', 'b'].map((value, at) => ({ name: `n${at}`, values: [{ key: 'file', value }] }));
const cell = ['template', 'nodes', 1, 'values', 0, 'value'];

function errorAt(path) {
  const config = { variant: 'flatcar', version: '1.1.0', storage: { files: [{ path }] } };
  const template = { enabled: true, variables: [{ name: 'file' }], nodes };
  return renderResource({ kind: 'ignition', name: 'a', target: 'ct-0.14', values: { config, template } })
    .diagnostics[0];
}

test("one node's error is at its cell, and so is the fix", () => {
  expect(errorAt('${file}')).toMatchObject({ path: cell, fix: { edits: [{ path: cell, value: '/b' }] } });
});

test("no fix puts one node's text in place of a reference", () => {
  expect(errorAt('${file}/x').path).toEqual(cell);
  expect([errorAt('${file}/x').fix, errorAt('x/${file}').fix]).toEqual([undefined, undefined]);
});

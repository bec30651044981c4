import { expect, test } from 'vitest';
import { butaneConfig } from '../../schemas/ignition/butane/config.ts';
import { expandSources } from './expand.ts';

test('only the first node to run into a limit is tried', () => {
  const source = { path: 'a.yaml', text: '${format("%999999999s", 1)}', spans: [] };
  const template = { enabled: true, nodes: [{ name: 'a' }, { name: 'b' }] };
  const { nodes, diagnostics } = expandSources(
    [source],
    { values: { template } },
    { configOf: () => butaneConfig },
  );
  expect(nodes).toEqual([{ node: 'a' }, { node: 'b' }]);
  expect(diagnostics).toMatchObject([{ code: 'template-limit', message: expect.stringMatching(/^On a: /) }]);
});

import { expect, it } from 'vitest';
import { definitions } from '../../project/kinds/definitions.ts';

it.each([
  ['ignition', 'ct-0.14', true, ['address']],
  ['ignition', 'ct-0.14', false, []],
  ['cloud-config', 'cloudinit', true, ['address']],
  ['cloud-config', 'cloudinit', false, []],
  ['cloud-config', 'module-2016', true, []],
])('%s on %s, with the template switch %s, offers the variables %j', (kind, target, enabled, names) => {
  const values = { template: { enabled, variables: [{ name: 'address' }] } };
  expect(definitions[kind].references(values, target).map(({ expr }) => expr)).toEqual(names);
});

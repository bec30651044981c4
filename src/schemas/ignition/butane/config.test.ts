import { expect, test } from 'vitest';
import { fit } from '../../fit.ts';
import { butaneConfig } from './config.ts';

const grub = { users: [{ name: 'admin', password_hash: 'x' }] };
const clevis = { luks: [{ name: 'a', clevis: { tpm2: true } }] };

test.each([
  ['butane', { variant: 'fcos', version: '1.7.0', grub, storage: clevis }, []],
  ['butane', { variant: 'fcos', version: '1.4.0', grub }, ['grub']],
  ['butane', { variant: 'flatcar', version: '1.1.0', storage: clevis }, ['storage.luks.0.clevis']],
  ['butane', { variant: 'flatcar', version: '1.5.0' }, ['version']],
  ['ct-0.14', { variant: 'fcos', version: '1.5.0', grub }, []],
  ['ct-0.14', { variant: 'fcos', version: '1.6.0' }, ['version']],
  ['ct-0.11', { variant: 'flatcar', version: '1.1.0' }, ['version']],
  ['butane', { grub }, ['variant', 'version']],
])('on %s, %j has faults at %j', (target, values, paths) => {
  const { diagnostics } = fit(butaneConfig, values, target);
  expect(diagnostics.map(({ path }) => path.join('.'))).toEqual(paths);
});

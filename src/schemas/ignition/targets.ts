import type { Target } from '../definition.ts';
import { clcTargets } from './clc/targets.ts';

export const ignitionTargets = [
  { id: 'butane', label: 'Butane' },
  { id: 'ct-0.14', label: 'ct 0.14 provider (Butane)' },
  { id: 'ct-0.13', label: 'ct 0.13 provider (Butane)' },
  { id: 'ct-0.12', label: 'ct 0.12 provider (Butane)' },
  { id: 'ct-0.11', label: 'ct 0.11 provider (Container Linux Config)' },
  { id: 'ct-0.3', label: 'ct 0.3 provider (Terraform 0.11)' },
  { id: 'ct-0.2', label: 'ct 0.2 provider (Terraform 0.11)' },
] as const satisfies readonly Target[];

export const providerTargets = ['ct-0.14', 'ct-0.13', 'ct-0.12', ...clcTargets];
export const filesDirTargets = ['butane', 'ct-0.14'];
export const terraform011Targets = ['ct-0.3', 'ct-0.2'];

/** The release whose output each provider target reproduces. */
export const providerVersions: Readonly<Record<string, string>> = {
  'ct-0.14': '0.14.0',
  'ct-0.13': '0.13.0',
  'ct-0.12': '0.12.0',
  'ct-0.11': '0.11.0',
  'ct-0.3': '0.3.1',
  'ct-0.2': '0.2.1',
};

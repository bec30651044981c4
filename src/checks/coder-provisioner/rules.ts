import { amountRules } from './amounts.ts';
import { environmentRules } from './environment.ts';
import { refusedKeyName } from './key-name.ts';
import { referenceRules } from './references.ts';
import type { ProvisionerRule } from './subject.ts';
import { writtenRules } from './written.ts';

export const provisionerRules: readonly ProvisionerRule[] = [
  ...amountRules,
  ...environmentRules,
  ...referenceRules,
  refusedKeyName,
  ...writtenRules,
];

import { languageRules } from '../languages/rules.ts';
import type { Rule } from '../rule.ts';
import { malformedKey, noLogin, plainPassword, privateKey } from './access.ts';
import { leftoverEscape } from './escapes.ts';
import { enabledWithoutInstall } from './install.ts';
import { generatedUnitEnabled, missingUnit } from './missing-units.ts';
import { decimalMode, scriptNotExecutable } from './modes.ts';
import { otherSystem } from './other-system.ts';
import { unfilledPlaceholder } from './placeholders.ts';
import { missingProgram, missingUser } from './services.ts';
import { userDataTooLarge } from './size.ts';
import type { MachineSubject } from './subject.ts';

export const machineRules: Rule<MachineSubject>[] = [
  noLogin,
  malformedKey,
  privateKey,
  plainPassword,
  unfilledPlaceholder,
  leftoverEscape,
  decimalMode,
  scriptNotExecutable,
  enabledWithoutInstall,
  missingUnit,
  generatedUnitEnabled,
  missingProgram,
  missingUser,
  otherSystem,
  userDataTooLarge,
  ...languageRules,
];

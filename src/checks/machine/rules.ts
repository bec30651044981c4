import { languageRules } from '../languages/rules.ts';
import type { Rule } from '../rule.ts';
import { malformedKey, noLogin, plainPassword, privateKey } from './access.ts';
import { leftoverEscape } from './escapes.ts';
import { enabledWithoutInstall } from './install.ts';
import { generatedUnitEnabled, missingUnit } from './missing-units.ts';
import { decimalMode } from './modes.ts';
import { otherSystem } from './other-system.ts';
import { unfilledPlaceholder } from './placeholders.ts';
import { scriptInterpreter, scriptNotExecutable } from './scripts.ts';
import { missingPath, missingProgram, missingUser } from './services.ts';
import { userDataTooLarge } from './size.ts';
import type { MachineSubject } from './subject.ts';
import { idleTimer } from './timers.ts';

export const machineRules: Rule<MachineSubject>[] = [
  noLogin,
  malformedKey,
  privateKey,
  plainPassword,
  unfilledPlaceholder,
  leftoverEscape,
  decimalMode,
  scriptNotExecutable,
  scriptInterpreter,
  enabledWithoutInstall,
  missingUnit,
  generatedUnitEnabled,
  idleTimer,
  missingProgram,
  missingPath,
  missingUser,
  otherSystem,
  userDataTooLarge,
  ...languageRules,
];

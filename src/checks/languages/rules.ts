import type { MachineSubject } from '../machine/subject.ts';
import type { Rule } from '../rule.ts';
import { missingInterface, networkdMode } from './interfaces.ts';
import { mountDevice, mountName, mountThroughLink } from './mounts.ts';
import { unreadFile } from './names.ts';
import { gatewayOutsideSubnet, keyfileMode, refusedProfile } from './networks.ts';
import { portUsedTwice } from './ports.ts';
import { missingQuadlet, quadletFolder, refusedQuadlet } from './quadlets.ts';
import { missingSetting, textRules } from './settings.ts';
import { exportInEnvironmentFile, refusedService, variableAsProgram } from './units.ts';
import { incompleteUpdates } from './updates.ts';
import { systemTarget } from './user-quadlets.ts';

/** The rules that read what is inside a machine's files and units. */
export const languageRules: Rule<MachineSubject>[] = [
  ...textRules,
  missingSetting,
  refusedService,
  variableAsProgram,
  mountName,
  mountThroughLink,
  mountDevice,
  exportInEnvironmentFile,
  refusedQuadlet,
  missingQuadlet,
  quadletFolder,
  systemTarget,
  portUsedTwice,
  keyfileMode,
  networkdMode,
  refusedProfile,
  missingInterface,
  gatewayOutsideSubnet,
  incompleteUpdates,
  unreadFile,
];

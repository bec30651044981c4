import { type Diagnostic, inInlineText } from '../../formats/diagnostic.ts';
import { mapInSteps, type Steps } from '../../formats/steps.ts';
import { etcdRules } from '../etcd/rules.ts';
import { decimalMode } from '../machine/modes.ts';
import { machineRules } from '../machine/rules.ts';
import { type Rule, type RuleInfo, runRules } from '../rule.ts';
import { secondDocument } from '../second-document.ts';
import { adviseOnBoot, bootRules } from './boot.ts';
import { unreplacedDynamicData } from './dynamic-data.ts';
import { etcdSubject } from './etcd-subject.ts';
import { rootOwnedParents } from './homes.ts';
import { unindentedValue } from './indent.ts';
import { machineSubject, modesSubject } from './machine-subject.ts';
import { hostnameKey, quadletAsUnit } from './misplaced.ts';
import { neverMounted } from './mounts.ts';
import { silentChange, silentOverride } from './overrides.ts';
import type { WrittenConfig } from './spot.ts';
import type { IgnitionSubject } from './subject.ts';
import { withTextEdits } from './text-edits.ts';
import { templateWithoutInstall, unitBesideSection } from './units.ts';
import { unsetAddress } from './unset-address.ts';

const secondDocuments: Rule<IgnitionSubject> = {
  ...secondDocument,
  check: ({ configs }) =>
    configs.flatMap((config) => {
      const { text, field, sourceOffset } = config.reading;
      return secondDocument.check({ text, placeAt: (offset) => config.placeAt(sourceOffset(offset), field) });
    }),
};

const ignitionRules: Rule<IgnitionSubject>[] = [
  secondDocuments,
  neverMounted,
  rootOwnedParents,
  templateWithoutInstall,
  unindentedValue,
  unreplacedDynamicData,
  unsetAddress,
  unitBesideSection,
  silentOverride,
  silentChange,
  quadletAsUnit,
  hostnameKey,
];

const rulesOnMachine = machineRules.filter((rule) => rule !== decimalMode);

export const ignitionRuleInfo: RuleInfo[] = [...machineRules, ...etcdRules, ...bootRules, ...ignitionRules];

/** The advice for each machine that a resource gives. */
export function* adviseOnNodes(
  subjects: readonly IgnitionSubject[],
): Steps<{ node?: string; diagnostics: Diagnostic[] }[]> {
  const machines = yield* mapInSteps(subjects, (subject) => ({ subject, etcd: etcdSubject(subject) }));
  const cluster = machines.map(({ etcd }) => etcd);
  return yield* mapInSteps(machines, ({ subject, etcd }) => ({
    node: etcd.node,
    diagnostics: [
      ...adviseOnBoot(subject),
      ...runRules(ignitionRules, subject),
      ...runRules([decimalMode], modesSubject(subject)),
      ...runRules(rulesOnMachine, machineSubject(subject)),
      ...runRules(etcdRules, { ...etcd, cluster }),
    ].map((found) => outOfInlineText(withTextEdits(found, subject.configs), subject.configs)),
  }));
}

function outOfInlineText(diagnostic: Diagnostic, configs: readonly WrittenConfig[]): Diagnostic {
  const { file } = diagnostic;
  const isInline = configs.some(({ reading }) => reading.file === file && reading.heldAs === 'inline');
  return isInline ? inInlineText(diagnostic) : diagnostic;
}

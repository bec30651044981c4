import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Boot } from '../../schemas/cloud-config/boot.ts';
import { etcdRules } from '../etcd/rules.ts';
import { machineRules } from '../machine/rules.ts';
import { type RuleInfo, runRules } from '../rule.ts';
import { secondDocument } from '../second-document.ts';
import { cloudConfigRules, settingRules } from './rules.ts';
import { type CloudConfigSubject, etcdSubject, machineSubject } from './subjects.ts';

export const cloudConfigRuleInfo: RuleInfo[] = [...machineRules, ...etcdRules, ...cloudConfigRules];

/** The advice for each machine that a resource gives. */
export function adviseOnBoots(
  resource: CloudConfigSubject['resource'],
  boots: readonly Boot[],
): { node?: string; diagnostics: Diagnostic[] }[] {
  const machines = boots.map((boot) => ({
    subject: { resource, boot },
    etcd: etcdSubject({ resource, boot }),
  }));
  const cluster = machines.map(({ etcd }) => etcd);
  return machines.map(({ subject, etcd }) => ({
    node: etcd.node,
    diagnostics: [
      ...runRules([...cloudConfigRules, ...settingRules], subject),
      ...runRules(machineRules, machineSubject(subject)),
      ...runRules([secondDocument], subject.boot),
      ...runRules(etcdRules, { ...etcd, cluster }),
    ],
  }));
}

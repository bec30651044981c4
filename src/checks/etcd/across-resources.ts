import type { Diagnostic } from '../../formats/diagnostic.ts';
import { addTo, groupBy } from '../../formats/groups.ts';
import type { RuleInfo } from '../rule.ts';
import { seatOf } from './member.ts';
import type { EtcdSubject } from './subject.ts';

export const nameInTwoResources: RuleInfo = {
  code: 'etcd-name-twice',
  summary: 'Machines of two resources have one etcd name in the same cluster, so only one of them can join.',
};

/** Takes the machines of each resource, and gives the findings, by resource name. */
export function checkEtcdNames(
  machines: ReadonlyMap<string, readonly EtcdSubject[]>,
): Map<string, Diagnostic[]> {
  const claims = [...machines].flatMap(([resource, subjects]) =>
    subjects.flatMap(({ node, member }) => {
      const seat = member && seatOf(member);
      return member && seat ? [{ resource, node, member, seat }] : [];
    }),
  );
  const bySeat = groupBy(claims, ({ seat }) => seat);

  const findings = new Map<string, Diagnostic[]>();
  for (const { resource, member, seat } of claims) {
    const rival = bySeat.get(seat)?.find((other) => other.resource !== resource);
    if (!rival) continue;
    const who = rival.node ? `${rival.node} of ${rival.resource}` : rival.resource;
    const message = `${who} has the etcd name "${member.options.get('name')}" too, in the same cluster, so only one of them can join. Rename one.`;
    const { place } = member.siteOf('name');
    const found: Diagnostic = { severity: 'advice', code: nameInTwoResources.code, message, ...place };
    addTo(findings, resource, found);
  }
  return findings;
}

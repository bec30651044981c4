import type { Report } from '../../report.ts';
import { butaneKey } from '../names.ts';
import type { StructShape } from '../shape.ts';
import type { Traced } from '../traced.ts';

/** No two items of a list, or of lists with one namespace, may have the same identity. */
export function checkDuplicates(node: Traced, { members }: StructShape, report: Report): void {
  const listedIn = new Map<string, string>();
  for (const { name, shape } of members) {
    const member = node.members.get(name);
    if (member && shape.type === 'struct') checkDuplicates(member, shape, report.at(name));
    if (!member || shape.type !== 'list') continue;
    report.at(name).each(member.items, (item, at) => {
      if (shape.item.type === 'struct') checkDuplicates(item, shape.item, at);
      const identity = shape.identify?.(item);
      if (identity === undefined) return;
      const earlier = listedIn.get(`${shape.namespace} ${identity}`);
      if (earlier)
        at.error(
          'duplicate-entry',
          `${describe(identity)} is already in \`${butaneKey(earlier)}\`. Keep only one.`,
        );
      else listedIn.set(`${shape.namespace} ${identity}`, name);
    });
  }
}

function describe(identity: string): string {
  if (identity === '') return 'A blank entry';
  return identity.length > 80 ? `"${identity.slice(0, 80)}…"` : `"${identity}"`;
}

import { diskFields, interfaceFields, type Offer, offer } from '../../../forms/offers.ts';
import { diskSize, type Survey } from '../../../runners/ignition/findings.ts';
import { selectedOf, useWorkspace } from '../../state/workspace.ts';

// Another resource has other hosts.
useWorkspace.subscribe((now, before) => {
  if (selectedOf(now)?.id !== selectedOf(before)?.id || now.projectId !== before.projectId) offer([]);
});

/** The hosts' disks and interfaces, for the fields and the table's columns that are named for one. */
export function offersOf(surveys: Survey[]): Offer[] {
  const disks = surveys.flatMap(({ disks }) => disks);
  const interfaces = surveys.flatMap(({ interfaces }) => interfaces);
  return [
    ...disks.flatMap(({ path, links, bytes, model = '' }) =>
      [path, ...links].map((value) => ({
        fields: diskFields,
        value,
        detail: `${diskSize(bytes)} ${model}`.trim(),
      })),
    ),
    ...interfaces.flatMap(({ name, mac, addresses }) => [
      { fields: interfaceFields, value: name, detail: addresses[0] },
      ...(mac ? [{ fields: /(^|_)mac(_?address)?$/i, value: mac, detail: name }] : []),
    ]),
  ];
}

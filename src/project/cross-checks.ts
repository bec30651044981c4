import { checkEtcdNames, nameInTwoResources } from '../checks/etcd/across-resources.ts';
import type { EtcdSubject } from '../checks/etcd/subject.ts';
import type { RuleInfo } from '../checks/rule.ts';
import type { Diagnostic } from '../formats/diagnostic.ts';
import type { Rendering } from '../renderers/renderer.ts';
import type { Resource } from '../schemas/resource.ts';
import { kinds } from './kinds/registry.ts';
import { locate } from './locate.ts';
import { withoutDismissed } from './reconcile.ts';
import { fitted, renderResource } from './render.ts';

export interface Rendered {
  resource: Resource;
  rendering: Rendering;
}

const ofKinds = Object.values(kinds).flatMap(({ adviser }) => adviser?.crossChecks ?? []);

export const crossChecks: readonly RuleInfo[] = [...ofKinds, nameInTwoResources];

/** Finding the members means reading the configs again, so it waits for two resources that mention etcd. */
function etcdMachines(all: readonly Rendered[]): Map<string, EtcdSubject[]> {
  const candidates = all.filter(
    ({ rendering: { files, machines } }) => machines && files.some(({ text }) => text.includes('etcd')),
  );
  if (candidates.length < 2) return new Map();
  return new Map(
    candidates.map(({ resource, rendering }) => [
      resource.name,
      kinds[resource.kind].adviser?.etcdOf?.(fitted(resource).resource, rendering) ?? [],
    ]),
  );
}

/** For each resource in turn, its problems with the others. */
export function checkAcross(all: readonly Rendered[]): Diagnostic[][] {
  const resources = all.map(({ resource }) => resource);
  const findings = [...ofKinds.map(({ check }) => check(resources)), checkEtcdNames(etcdMachines(all))];
  return all.map(({ resource, rendering }) =>
    withoutDismissed(
      resource,
      locate(
        findings.flatMap((found) => found.get(resource.name) ?? []),
        rendering.files,
      ),
    ),
  );
}

/** Renders resources that belong together, with the problems between them. */
export function renderTogether(resources: readonly Resource[]): Rendered[] {
  const all = resources.map((resource) => ({ resource, rendering: renderResource(resource) }));
  const across = checkAcross(all);
  return all.map(({ resource, rendering }, at) => ({
    resource,
    rendering: { ...rendering, diagnostics: [...rendering.diagnostics, ...(across[at] ?? [])] },
  }));
}

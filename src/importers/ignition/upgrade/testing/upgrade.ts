import { renderResource } from '../../../../project/render.ts';
import type { Resource } from '../../../../schemas/resource.ts';
import { ignitionUpgrader } from '../upgrader.ts';

export function upgradeAndRender(resource: Resource) {
  const { target, values, notes, parsed = resource.parsed } = ignitionUpgrader.upgrade(resource);
  const { files, diagnostics, machines } = renderResource({ ...resource, target, values, parsed });
  return {
    target,
    notes,
    texts: Object.fromEntries(files.map(({ path, text }) => [path, text])),
    errors: diagnostics.filter(({ severity }) => severity === 'error'),
    machine: machines?.[0],
  };
}

import { diskFields, interfaceFields, type Offer, offerUsual } from '../../forms/offers.ts';
import type { IgnitionValues } from '../../schemas/ignition/resource.ts';
import { systemIn } from '../../schemas/ignition/runs-on.ts';
import { platformFacts, platformLabelOf, platformOf } from '../../schemas/runs-on.ts';
import { resourceOf, useRenderings } from '../state/renderings.ts';
import { selectedOf, useWorkspace } from '../state/workspace.ts';

/** The names that disks and interfaces usually have on the config's platform. */
export function platformOffers(values: IgnitionValues): Offer[] {
  const [id, system] = [platformOf(values.runsOn), systemIn(values)];
  if (!id || !system) return [];
  const { disks, interfaces } = platformFacts[id];
  const detail = `Usual on ${platformLabelOf(values.runsOn)}`;
  return [
    ...disks.map((value) => ({ fields: diskFields, value, detail })),
    ...(interfaces ? [{ fields: interfaceFields, value: interfaces[system], detail }] : []),
  ];
}

/** Keeps the form's suggestions in step with the selected resource. */
export function offerPlatformNames(): void {
  const update = (): void => {
    const resource = resourceOf(selectedOf(useWorkspace.getState())?.id);
    offerUsual(resource?.kind === 'ignition' ? platformOffers(resource.values) : []);
  };
  useRenderings.subscribe(update);
  useWorkspace.subscribe(update);
  update();
}

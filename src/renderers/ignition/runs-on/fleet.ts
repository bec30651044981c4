import { folderOf } from '../../../formats/file-path.ts';
import { systemIn } from '../../../schemas/ignition/runs-on.ts';
import type { IgnitionSystem } from '../../../schemas/runs-on.ts';
import { cloudFileName, type Fleet, fleetOf } from '../../runs-on/fleet.ts';
import { stemOf } from '../../templating/file-names.ts';
import { nodesOf } from '../../templating/nodes.ts';
import { labelFor, pathInTerraform } from '../resource/ct-config.ts';
import { type IgnitionResource, outputFileName, partsOf } from '../resource/parts.ts';

export type IgnitionFleet = Fleet<IgnitionSystem>;

export function ignitionFleet(resource: IgnitionResource): IgnitionFleet {
  const { runsOn = {}, terraform, template } = resource.values;
  const stem = outputFileName(resource, undefined).replace(/\.ign$/, '');
  const address = `data.ct_config.${labelFor(resource)}`;
  const userData = `${nodesOf(template).length > 0 ? 'each.value' : address}.rendered`;
  return fleetOf(
    {
      system: systemIn(resource.values) ?? 'flatcar',
      runsOn,
      label: labelFor(resource, undefined, runsOn.name),
      prefix: stem === 'config' ? '' : `${stem}-`,
      settingsFile: `${stemOf(partsOf(resource)[0].file)}.runs-on.yaml`,
      cloudFile: folderOf(terraform?.file ?? '') + cloudFileName,
      hasInstance: terraform?.instance !== undefined,
      code: resource.target === 'butane' || terraform?.omit ? undefined : { address, userData },
      configOf: (node) => outputFileName(resource, node),
      pathOf: (...parts) => pathInTerraform(resource, ...parts),
    },
    template,
  );
}

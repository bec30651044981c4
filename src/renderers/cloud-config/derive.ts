import type { Diagnostic } from '../../formats/diagnostic.ts';
import { type Path, pathKey } from '../../formats/path.ts';
import type { Boot } from '../../schemas/cloud-config/boot.ts';
import type { CloudConfigResource } from '../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../schemas/cloud-config/targets.ts';
import { badExpressions } from '../bad-expressions.ts';
import type { RenderedFile, Rendering } from '../renderer.ts';
import { atCellsAtFault } from '../templating/cells.ts';
import { acrossNodes } from '../templating/nodes.ts';
import { isAboutPlaceholder } from '../templating/placeholders.ts';
import {
  badTemplateValues,
  codeIn,
  incompleteInstance,
  strayEach,
} from '../templating/terraform-problems.ts';
import type { UserData } from '../templating/user-data.ts';
import { deliveryOf, placesIn } from '../templating/user-data.ts';
import { machineContents } from './machine.ts';
import { userDataOf } from './user-data.ts';
import type { Loaded } from './validate/load.ts';
import { validate } from './validate/validate.ts';

/** Judges the text that each machine would get, and works out what that puts on it. */
export function deriveCloudConfig(
  resource: CloudConfigResource,
  sources: readonly RenderedFile[],
): Rendering {
  const { userData, diagnostics, blocked, placeholderLines = [] } = userDataOf(resource, sources);
  const results = userData.map((data) => {
    const { diagnostics, loaded } = validate(data.file.text, resource.target);
    const machines = loaded ? [bootOf(resource, data, loaded).machine] : [];
    const traced = diagnostics
      .map(data.trace)
      .filter((found) => !isAboutPlaceholder(found, placeholderLines));
    return { node: data.node, diagnostics: traced, machines };
  });
  return {
    files: userData.map(({ file }) => file),
    diagnostics: [
      ...terraformProblems(resource, sources),
      ...diagnostics,
      ...acrossNodes(atCellsAtFault(results, resource.values)),
    ],
    blocked,
    placeholderLines,
    machines: results.flatMap(({ machines }) => machines),
  };
}

/** What Terraform would refuse in the code. The module's call holds every setting, and other code none. */
function terraformProblems(resource: CloudConfigResource, sources: readonly RenderedFile[]): Diagnostic[] {
  const { target, values } = resource;
  const { template, terraform } = values;
  const code = codeIn(sources);
  const inTemplate = badTemplateValues(resource, 'current');
  if (!code) return inTemplate;
  return [
    ...inTemplate,
    ...(target === module2016
      ? badExpressions(values, terraform?.syntax ?? '0.11')
      : badExpressions({ terraform }, 'current')),
    ...strayEach(template, code),
    ...incompleteInstance(terraform?.instance, code),
  ];
}

/** The machines whose user data can be read, with the way from each part of them back to the form. */
export function bootsOf(resource: CloudConfigResource, files: readonly RenderedFile[]): Boot[] {
  return userDataOf(resource, files).userData.flatMap((data) => {
    const { loaded } = validate(data.file.text, resource.target);
    return loaded ? [bootOf(resource, data, loaded)] : [];
  });
}

function bootOf({ values }: CloudConfigResource, data: UserData, loaded: Loaded): Boot {
  const { config, offsets, scalars, repeatedKeys } = loaded;
  const { file, insertions = [] } = data;
  const placeAt = placesIn(data);
  const placeOf: Boot['placeOf'] = (steps) => {
    const offset = offsets.get(pathKey(steps));
    return offset === undefined && steps.length > 0 ? placeOf(steps.slice(0, -1)) : placeAt(offset ?? 0);
  };
  const writtenAt: Boot['writtenAt'] = (steps) => {
    const scalar = scalars.get(pathKey(steps));
    return scalar && { yaml: file.text, node: scalar, insertions, placeAt };
  };
  const { pathOf, ...contents } = machineContents(config, (steps: Path) => placeOf(steps).path);
  const machine = { ...deliveryOf(data, values), os: 'flatcar' as const, ...contents };
  return { text: file.text, placeAt, config, repeatedKeys, machine, pathOf, placeOf, writtenAt };
}

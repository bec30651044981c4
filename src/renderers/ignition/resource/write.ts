import { groupOf } from '../../../schemas/field.ts';
import { runsOn } from '../../../schemas/ignition/runs-on.ts';
import { formOf } from '../../../schemas/ignition/source.ts';
import type { Document, TextDocument, YamlDocument } from '../../renderer.ts';
import { withRunsOn } from '../../runs-on/write.ts';
import { groupToYaml } from '../../values-to-yaml.ts';
import { ignitionFleet } from '../runs-on/fleet.ts';
import { localDocuments } from './local-files.ts';
import { type IgnitionResource, type Part, partsOf } from './parts.ts';
import { terraformDocuments } from './terraform.ts';

export function writeIgnition(resource: IgnitionResource): Document[] {
  const configs = partsOf(resource).flatMap((part) =>
    part.key === 'expression' || part.isInline ? [] : [configDocument(part, part.key, resource.target)],
  );
  return [
    ...configs,
    ...withRunsOn(ignitionFleet(resource), runsOn, terraformDocuments(resource)),
    ...localDocuments(resource.values),
  ];
}

function configDocument(
  { values, at, file, isTemplate }: Part,
  key: 'config' | 'butane' | 'text',
  target: string,
): YamlDocument | TextDocument {
  const field = [...at, key];
  if (key === 'text') return { format: 'text', path: file, language: 'yaml', text: values.text ?? '', field };
  const scope = { target, template: isTemplate };
  const root = groupToYaml(groupOf(formOf(target, key)), values[key] ?? {}, field, scope);
  return { format: 'yaml', path: file, root };
}

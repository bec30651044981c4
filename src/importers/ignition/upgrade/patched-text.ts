import { sameField } from '../../../formats/path.ts';
import { byContent } from '../../../formats/yaml/patch/lineage.ts';
import { type IgnitionResource, partsOf } from '../../../renderers/ignition/resource/parts.ts';
import { writeIgnition } from '../../../renderers/ignition/resource/write.ts';
import type { Document } from '../../../renderers/renderer.ts';
import { lineageOf, patchSourcesBy, writeSource } from '../../../renderers/sources.ts';
import { groupOf } from '../../../schemas/field.ts';
import { fit } from '../../../schemas/fit.ts';
import { ignitionResource } from '../../../schemas/ignition/resource.ts';
import type { ParsedFiles } from '../../../schemas/resource.ts';
import { isPlainYaml, saySame } from './butane-text.ts';

/** The text of each source file, by path, as its pane shows it. */
export function textsOf(resource: IgnitionResource): Map<string, string> {
  const { parsed } = resource;
  const documents = documentsOf(resource);
  const files = parsed
    ? patchSourcesBy(
        { ...lineageOf(sameField), yaml: byContent },
        new Map(Object.entries(parsed.files)),
        documentsOf({ ...resource, target: parsed.target, values: parsed.values }),
        documents,
      )
    : documents.map(writeSource);
  return new Map([
    ...Object.entries(parsed?.files ?? {}),
    ...files.map(({ path, text }) => [path, text] as const),
  ]);
}

/**
 * Patching imported text into Butane keeps its comments and layout. These are the files where it would also keep
 * something that Butane warns of or reads otherwise, such as an unknown key, an alias or an empty section.
 */
export function unpatchableFiles(upgraded: IgnitionResource, parsed: ParsedFiles): string[] {
  const patched = textsOf({ ...upgraded, parsed });
  const fresh = textsOf({ ...upgraded, parsed: undefined });
  return partsOf(upgraded).flatMap(({ file, key, isTemplate }) => {
    if (key !== 'config' || !Object.hasOwn(parsed.files, file)) return [];
    const text = patched.get(file) ?? '';
    return isPlainYaml(text, isTemplate) && saySame(text, fresh.get(file) ?? '', isTemplate) ? [] : file;
  });
}

function documentsOf(resource: IgnitionResource): Document[] {
  const { values } = fit(groupOf(ignitionResource(resource.target)), resource.values, resource.target);
  return writeIgnition({ ...resource, values });
}

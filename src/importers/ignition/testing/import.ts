import { toBytes } from '../../../formats/bytes.ts';
import { renderResource } from '../../../project/render.ts';
import type { Resource } from '../../../schemas/resource.ts';
import { ignitionImporter } from '../importer.ts';

type Texts = Record<string, string>;

const inputsOf = (texts: Texts) =>
  Object.entries(texts).map(([path, text]) => ({ path, text, bytes: toBytes(text) }));

export function findIn(texts: Texts) {
  return ignitionImporter.find(inputsOf(texts));
}

export function importFiles(texts: Texts): Resource[] {
  return findIn(texts).found.map(({ name, target, root, values, sources, kept }) => {
    const files = Object.fromEntries(sources.map((path) => [path, texts[root + path]]));
    const resource = { kind: 'ignition', name, target, values };
    return {
      ...resource,
      evaluated: ignitionImporter.evaluate(resource, inputsOf(texts), root)?.evaluated,
      isImported: true,
      parsed: { files, target, values, kept },
    };
  });
}

/** All the files that aren't derived. */
export function sourceTexts(resource: Resource): Texts {
  const files = renderResource(resource).files.filter(({ role }) => role !== 'derived');
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

import type { Path } from '../../../formats/path.ts';
import type { IgnitionValues } from '../../../schemas/ignition/resource.ts';
import { type SourceValues, variantOf } from '../../../schemas/ignition/source.ts';
import type { Resource } from '../../../schemas/resource.ts';
import { previewFileName, stemOf } from '../../templating/file-names.ts';
import { nodesOf } from '../../templating/nodes.ts';

export type IgnitionResource = Resource<IgnitionValues>;

/** The main config or one snippet, with its defaults filled in. */
export interface Part {
  values: SourceValues;
  /** Where `values` is in the resource. */
  at: Path;
  /** Which of its fields holds the config. */
  key: 'config' | 'butane' | 'text' | 'expression';
  file: string;
  isTemplate: boolean;
  /** Its text stands inside the Terraform code, and has no file. */
  isInline: boolean;
}

/** The main config, then the snippets in order. */
export function partsOf({ target, values }: IgnitionResource): [Part, ...Part[]] {
  const ending = target === 'butane' ? '.bu' : '.yaml';
  const part = (source: SourceValues, at: Path, stem: string): Part => {
    const key = (['expression', 'text', 'butane'] as const).find((held) => source[held] !== undefined);
    return {
      values: source,
      at,
      key: key ?? 'config',
      file: source.file || `${stem}${ending}`,
      isTemplate: Boolean(values.template?.enabled) && !source.plain,
      isInline: key === 'text' && Boolean(source.inline),
    };
  };
  const snippets = values.snippets ?? [];
  const taken = new Set([values, ...snippets].map(({ file }) => file));
  const snippetPart = (snippet: SourceValues, at: number): Part => {
    let number = at + 1;
    while (!snippet.file && taken.has(`snippet-${number}${ending}`)) number++;
    const found = part(snippet, ['snippets', at], `snippet-${number}`);
    taken.add(found.file);
    return found;
  };
  return [part(values, [], 'config'), ...snippets.map(snippetPart)];
}

/** What follows the stem in the name of the Ignition file, or of the MachineConfig that holds it. */
function outputEnding(resource: IgnitionResource): string {
  if (!isWrapped(resource)) return '.ign';
  return /\.ya?ml$/i.test(partsOf(resource)[0].file) ? '.machineconfig.yaml' : '.yaml';
}

export function isWrapped({ values }: IgnitionResource): boolean {
  return variantOf(values)?.wrapper !== undefined && values.raw !== true;
}

export function outputFileName(resource: IgnitionResource, node: string | undefined): string {
  return (node ?? stemOf(partsOf(resource)[0].file).split('/').at(-1)) + outputEnding(resource);
}

/** The Ignition files and previews that a resource has, once it is free of errors. */
export function derivedFileNames(resource: IgnitionResource): string[] {
  const parts = partsOf(resource);
  const nodes = nodesOf(resource.values.template).map(({ name }) => name);
  return (nodes.length > 0 ? nodes : [undefined]).flatMap((node) => [
    outputFileName(resource, node),
    ...parts.filter(({ isTemplate }) => isTemplate).map(({ file }) => previewFileName(file, node)),
  ]);
}

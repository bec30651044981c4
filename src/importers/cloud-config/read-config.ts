import { isExpression } from '../../formats/expression.ts';
import type { Values } from '../../formats/path.ts';
import { type MapNode, placeOf, type YamlNode } from '../../formats/yaml/nodes.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import { services, serviceUnits } from '../../renderers/cloud-config/services.ts';
import { cloudConfigDocument, plainKey } from '../../schemas/cloud-config/document.ts';
import {
  type CloudFile,
  type ListKey,
  octalPermissions,
  type WrittenFile,
} from '../../schemas/cloud-config/lists.ts';
import { platform } from '../../schemas/cloud-config/platforms.ts';
import { type CloudConfigValues, rowsOf } from '../../schemas/cloud-config/resource.ts';
import { cloudinit } from '../../schemas/cloud-config/targets.ts';
import type { Kept } from '../../schemas/resource.ts';
import type { Dialect, Reading } from '../templating/from-config.ts';
import { hasDirective, suitsForm } from '../templating/template-yaml.ts';
import { valuesFromYaml, type YamlSource } from '../values-from-yaml.ts';
import { foldSwitches } from './switches.ts';

export const coreosDialect: Dialect<CloudConfigValues> = {
  target: cloudinit,
  clouds: platform.control === 'select' ? platform.options : [],
  read: readConfig,
  describe: () => "a CoreOS cloud-config, for today's coreos-cloudinit",
};

/** A config as a form where that can hold it, and as text where it can't. */
export function readConfig(
  file: string,
  text: string,
  isTemplate: boolean,
  previous?: CloudConfigValues,
): Reading<CloudConfigValues> {
  const {
    root,
    diagnostics: [fault],
    position,
  } = readYaml(text, { library: 'v1', template: isTemplate });
  const asText = { values: { text }, kept: [] };
  if (previous?.text !== undefined) return asText;
  // A slip while typing must not take the form away; a directive is no slip.
  const isSlip = previous !== undefined && !hasDirective(text);
  if (fault) return isTemplate && !isSlip ? asText : { failure: { ...fault, file } };
  if (isTemplate && root && !suitsForm(text, root)) return asText;
  const { values, kept } = readDocument(root, { file, library: 'v1', position }, isTemplate);
  // What the form holds as a row stays one.
  const rows = rowsOf(previous?.units).map(({ name }) => name);
  const switched = services.filter((service) => !rows.includes(serviceUnits[service]));
  return { values: foldSwitches(values, switched), kept };
}

/** One of the YAML lists that the module takes. */
export function readList(file: string, text: string, key: ListKey): Reading<CloudConfigValues> {
  const {
    root,
    diagnostics: [fault],
    position,
  } = readYaml(text, { library: 'v1' });
  if (fault) return { failure: { ...fault, file } };
  const list = root && under(key, root);
  return readDocument(
    list && key === 'units' ? under('coreos', list) : list,
    { file, library: 'v1', position },
    false,
  );
}

function under(key: string, value: YamlNode): MapNode {
  const { from, to } = value;
  return { type: 'map', flow: false, from, to, entries: [{ key, keyNode: value, value, merge: false }] };
}

function readDocument(
  root: YamlNode | undefined,
  source: YamlSource,
  template: boolean,
): { values: CloudConfigValues; kept: Kept[] } {
  const scope = { target: cloudinit, template };
  const read = valuesFromYaml(root, cloudConfigDocument, scope, { ...source, looseKeys: true });
  const { coreos, write_files: written, ...top } = read.values;
  const kept = [...read.kept, ...(root ? shadowed(root, source) : [])];
  const files = Array.isArray(written)
    ? written.map(({ permissions, ...file }: WrittenFile) => {
        const mode = modeOf(permissions);
        if (permissions && mode === undefined)
          kept.push({ file: source.file, what: `The permissions of ${file.path}` });
        return mode === undefined ? file : { ...file, permissions: mode };
      })
    : written;
  return {
    values: { ...top, ...(files ? { write_files: files as CloudFile[] } : {}), ...(coreos as Values) },
    kept,
  };
}

function modeOf(permissions: unknown): unknown {
  if (typeof permissions !== 'string') return isExpression(permissions) ? permissions : undefined;
  return octalPermissions.test(permissions) ? Number.parseInt(permissions, 8) : undefined;
}

/** The form shows the last of a repeated key, though coreos-cloudinit reads them all. */
function shadowed(node: YamlNode, source: YamlSource): Kept[] {
  if (node.type === 'scalar' || node.alias) return [];
  if (node.type === 'list') return node.items.flatMap((item) => shadowed(item, source));
  const last = new Map(node.entries.map((entry) => [plainKey(entry.key), entry]));
  return node.entries.flatMap((entry) => {
    if (entry.merge || last.get(plainKey(entry.key)) === entry) return shadowed(entry.value, source);
    const { line } = source.position(placeOf(entry.keyNode).from);
    return [{ file: source.file, line, what: `${entry.key}, which is set again below` }];
  });
}

import { effectiveEntries, type MapNode, type YamlNode } from '../../formats/yaml/nodes.ts';
import { pythonTypeOf } from '../../formats/yaml/python.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import { modeOf } from '../../renderers/cloud-init/machine.ts';
import { namesIn, switchAt } from '../../schemas/cloud-init/boot.ts';
import { configForm, mountColumns } from '../../schemas/cloud-init/config.ts';
import { type CloudInitValues, cloudInitTarget } from '../../schemas/cloud-init/definition.ts';
import { wrappingOf } from '../../schemas/user-data.ts';
import type { Reading } from '../templating/from-config.ts';
import { goTemplateRefusal, hasGoActions } from '../templating/go-template.ts';
import { hasDirective, suitsForm } from '../templating/template-yaml.ts';
import { valuesFromYaml } from '../values-from-yaml.ts';

/** A config as a form where that can hold it, and as text where it can't. */
export function readConfig(
  file: string,
  text: string,
  isTemplate: boolean,
  previous?: CloudInitValues,
): Reading<CloudInitValues> {
  const wrapping = wrappingOf(text);
  if (wrapping)
    return {
      values: { text },
      kept: [{ file, line: 1, what: `All of it: ${wrapping}, which isn't checked` }],
    };
  const asText = { values: { text }, kept: [] };
  if (previous?.text !== undefined) return asText;
  const {
    root,
    diagnostics: [fault],
    position,
  } = readYaml(text, { template: isTemplate });
  // A slip while typing must not take the form away; a directive is no slip.
  const isSlip = previous !== undefined && !hasDirective(text);
  if (fault && isTemplate && !isSlip) return asText;
  if (fault)
    return { failure: !previous && hasGoActions(text) ? goTemplateRefusal(file) : { ...fault, file } };
  if (isTemplate && root && !suitsForm(text, root)) return asText;
  const scope = { target: cloudInitTarget, template: isTemplate };
  return valuesFromYaml(root && reshaped(root, rowReaders), configForm, scope, {
    file,
    library: 'v3',
    position,
  });
}

type Reshape = (node: YamlNode) => YamlNode;

/** cloud-init takes most rows in several shapes. These give each the one that its form has. */
const rowReaders: Record<string, Reshape> = {
  users(node) {
    // An empty list drops the default user, which a form with no rows doesn't. As text, it is kept.
    if (node.type === 'list' && node.items.length === 0) return scalarAt(node, '[]');
    return eachRow(readUser)(readNames(node));
  },
  write_files: eachRow((file) =>
    reshaped(file, {
      permissions(node) {
        const mode = modeOf(node);
        return mode === undefined
          ? node
          : { ...node, type: 'scalar', style: 'plain', tag: undefined, text: String(mode) };
      },
    }),
  ),
  runcmd: eachRow(readCommand),
  bootcmd: eachRow(readCommand),
  mounts: eachRow((mount) => {
    if (mount.type !== 'list') return mount;
    const columns = Object.entries(mountColumns);
    const cells = mount.items.flatMap((cell, index) => {
      const [key = String(index), field] = columns[index] ?? [];
      // It has to have a value, or an edit would add a column.
      if (pythonTypeOf(cell) === 'null') return [[key, scalarAt(cell, '')] as const];
      // A default before the last column only holds its place.
      const isFiller =
        index < mount.items.length - 1 && cell.type === 'scalar' && cell.text === (field?.default ?? '');
      return isFiller ? [] : [[key, cell] as const];
    });
    return mapOf(mount, Object.fromEntries(cells));
  }),
};

function readUser(user: YamlNode): YamlNode {
  if (isText(user)) return mapOf(user, { name: user });
  return reshaped(user, {
    groups: readNames,
    sudo(node) {
      if (switchAt(node) === false && pythonTypeOf(node) === 'boolean') return listOf(node, []);
      return node.type === 'scalar' && isText(node) ? listOf(node, [node.text]) : node;
    },
  });
}

function readNames(node: YamlNode): YamlNode {
  return isText(node) ? listOf(node, namesIn(node)) : node;
}

function readCommand(node: YamlNode): YamlNode {
  return mapOf(node, node.type === 'list' ? { words: node } : { line: node });
}

/** Terraform may put a whole list in the place of a bare `${…}`. */
function isText(node: YamlNode): boolean {
  return (
    node.type === 'scalar' &&
    pythonTypeOf(node) === 'text' &&
    !(node.style === 'plain' && /^\$\{.*\}$/.test(node.text))
  );
}

function eachRow(read: Reshape): Reshape {
  return (node) => (node.type === 'list' ? { ...node, items: node.items.map(read) } : node);
}

function reshaped(node: YamlNode, readers: Record<string, Reshape>): YamlNode {
  if (node.type !== 'map') return node;
  const entries = effectiveEntries(node).map((entry) => {
    const read = Object.hasOwn(readers, entry.key) ? readers[entry.key] : undefined;
    return read ? { ...entry, value: read(entry.value) } : entry;
  });
  return { ...node, entries };
}

function mapOf({ from, to }: YamlNode, values: Record<string, YamlNode>): MapNode {
  const entries = Object.entries(values).map(([key, value]) => ({
    key,
    keyNode: value,
    value,
    merge: false,
  }));
  return { type: 'map', flow: false, from, to, entries };
}

function listOf(node: YamlNode, texts: string[]): YamlNode {
  const { from, to } = node;
  return { type: 'list', flow: true, dashes: [], from, to, items: texts.map((text) => scalarAt(node, text)) };
}

function scalarAt({ from, to }: YamlNode, text: string): YamlNode {
  return { type: 'scalar', style: 'double', text, from, to };
}

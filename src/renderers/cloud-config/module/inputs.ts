import { isExpression } from '../../../formats/expression.ts';
import { parseHcl } from '../../../formats/hcl/parse.ts';
import { findAttribute, findBlocks, scalarOf } from '../../../formats/hcl/values.ts';
import { sameField } from '../../../formats/path.ts';
import type { SpannedText } from '../../../formats/spans.ts';
import { byField } from '../../../formats/yaml/patch/lineage.ts';
import { patchYaml } from '../../../formats/yaml/patch.ts';
import { quoteIfNeeded } from '../../../formats/yaml/style.ts';
import { sequence, type YamlTree } from '../../../formats/yaml/tree.ts';
import { writeYaml } from '../../../formats/yaml/write.ts';
import type { ListKey } from '../../../schemas/cloud-config/lists.ts';
import type { CloudConfigResource, CloudConfigValues } from '../../../schemas/cloud-config/resource.ts';
import { module2016 } from '../../../schemas/cloud-config/targets.ts';
import { labelOf } from '../../templating/config-file.ts';
import { listTree, unitsTree } from '../config-tree.ts';
import { dollar } from './variables.ts';

export function inputFileOf({ terraform }: CloudConfigValues, key: ListKey): string {
  return terraform?.inputs?.[key] || `${key}.yml`;
}

export function isInline({ terraform }: CloudConfigValues, key: ListKey): boolean {
  return terraform?.inputs?.inline?.includes(key) ?? false;
}

/** The YAML that the call passes for one list, if any. */
export function inputTree(values: CloudConfigValues, key: ListKey): YamlTree | undefined {
  const scope = { target: module2016 };
  if (isExpression(values[key])) return undefined;
  // The module has no switch for updates, so that one goes in with the user's units.
  const tree = key === 'units' ? unitsTree(values, ['update'], scope) : listTree(values, key, scope);
  return tree && forModule(tree, key);
}

/** The text of a list that stands in the module's call, with its fields' spans. */
export function inlineText(resource: CloudConfigResource, key: ListKey, terraform = ''): SpannedText {
  const tree = inputTree(resource.values, key) ?? sequence([]);
  const document = parseHcl(terraform, resource.values.terraform?.syntax ?? '0.11');
  if (document.error) return writeYaml(tree);
  const [call] = findBlocks(document, 'module', labelOf(resource));
  const written = call && findAttribute(call, key);
  const text = written && scalarOf(written.value, document);
  return typeof text === 'string' ? patchYaml(text, tree, tree, byField(sameField)) : writeYaml(tree);
}

/** The module drops empty lines and replaces `var!`. In double quotes, escapes hide both from it. */
function forModule(tree: YamlTree, key: ListKey): YamlTree {
  if (tree.type === 'list') return { ...tree, items: tree.items.map((item) => forModule(item, key)) };
  if (tree.type === 'map') {
    return {
      ...tree,
      entries: tree.entries.map((entry) => ({ ...entry, value: forModule(entry.value, key) })),
    };
  }
  if (tree.type !== 'scalar' || typeof tree.value !== 'string') return tree;
  // Empty lines mean nothing in a unit.
  const losesLines = key !== 'units' && /(^|\n)[ \t]*\n/.test(tree.value);
  if (!losesLines && !tree.value.includes(dollar))
    return { ...tree, value: tree.value.replaceAll('$', dollar) };
  const quoted = quoteIfNeeded(tree.value, { style: 'double' });
  return {
    type: 'verbatim',
    source: quoted.replaceAll(dollar, 'var\\x21').replaceAll('$', dollar),
    field: tree.field,
  };
}

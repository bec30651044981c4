import { isSame, type Values } from '../../../formats/path.ts';
import type { YamlNode } from '../../../formats/yaml/nodes.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { isNull } from '../../../formats/yaml/scalars.ts';
import type { YamlMap } from '../../../formats/yaml/tree.ts';
import { groupToYaml } from '../../../renderers/values-to-yaml.ts';
import { butaneConfig } from '../../../schemas/ignition/butane/config.ts';
import { valuesFromYaml } from '../../values-from-yaml.ts';

export function butaneTree(config: Values, template: boolean): YamlMap {
  return groupToYaml(butaneConfig, config, [], { target: 'butane', template });
}

/** Whether two Butane texts hold the same values, and nothing else. */
export function saySame(a: string, b: string, template: boolean): boolean {
  const [first, second] = [a, b].map((text) => {
    const { root, position } = readYaml(text, { template });
    const source = { file: '', library: 'v3', position } as const;
    const { values, kept } = valuesFromYaml(root, butaneConfig, { target: 'butane', template }, source);
    return root && kept.length === 0 ? values : undefined;
  });
  return first !== undefined && isSame(first, second);
}

/** Free of what the old transpiler took and Butane warns of or refuses: aliases, empty and repeated keys. */
export function isPlainYaml(text: string, template: boolean): boolean {
  const { root } = readYaml(text, { template });
  return root !== undefined && isPlain(root);
}

function isPlain(node: YamlNode): boolean {
  if (node.type === 'scalar') return !isNull(node);
  if (node.type === 'list') return !node.alias && node.items.every(isPlain);
  const isUnique = new Set(node.entries.map(({ key }) => key)).size === node.entries.length;
  return !node.alias && isUnique && node.entries.every(({ merge, value }) => !merge && isPlain(value));
}

import type { YamlNode } from './nodes.ts';

export type PythonType = 'text' | 'boolean' | 'integer' | 'float' | 'date' | 'null' | 'list' | 'map';

/** YAML 1.1 as PyYAML has it: `no` is false but `n` is text, `22:22` is a number, and `1e3` isn't. */
const plainTypes: [RegExp, PythonType][] = [
  [/^(~|null|Null|NULL|)$/, 'null'],
  [/^([Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF)$/, 'boolean'],
  [/^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/, 'integer'],
  [/^([-+]?\d[\d_]*(:[0-5]?\d)*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?$/, 'float'],
  [/^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/, 'float'],
  [/^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?([Tt]| +)\d\d?:\d\d:\d\d[-+.:\dZ ]*$)/, 'date'],
];

const taggedTypes = new Map<string, PythonType>([
  ['!!null', 'null'],
  ['!!bool', 'boolean'],
  ['!!int', 'integer'],
  ['!!float', 'float'],
]);

/** What PyYAML makes of a node. */
export function pythonTypeOf(node: YamlNode): PythonType {
  if (node.type !== 'scalar') return node.type;
  if (node.tag) return taggedTypes.get(node.tag) ?? 'text';
  return (node.style === 'plain' && plainTypes.find(([pattern]) => pattern.test(node.text))?.[1]) || 'text';
}

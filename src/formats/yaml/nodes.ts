import type { Range } from '../spans.ts';

/** YAML as it was read. Scalars stay text, because what one means depends on the field it lands in. */
export type YamlNode = ScalarNode | ListNode | MapNode;

/** The range leaves out the node's anchor and tag, and the line end and comments after it. */
interface NodeBase extends Range {
  /** An explicit tag in its short form, such as `!!str`. */
  tag?: string;
  anchor?: string;
  /** Set on a node that stands for `*name`. All its other properties are the anchored node's. */
  alias?: Range & { name: string };
}

export type ScalarStyle = 'plain' | 'single' | 'double' | 'literal' | 'folded';

/** A missing value (`key:`) is a plain scalar with no text. */
export interface ScalarNode extends NodeBase {
  type: 'scalar';
  /** With quotes, escapes and indentation undone. */
  text: string;
  style: ScalarStyle;
}

export interface ListNode extends NodeBase {
  type: 'list';
  items: YamlNode[];
  flow: boolean;
  /** The offset of each item's `-`; empty in a flow list. */
  dashes: number[];
}

export interface MapNode extends NodeBase {
  type: 'map';
  /** As written, with duplicates and `<<` keys. */
  entries: MapEntry[];
  flow: boolean;
}

export interface MapEntry {
  /** The key's text; empty for a key that is a list or a map. */
  key: string;
  keyNode: YamlNode;
  value: YamlNode;
  /** The offset of the `:`, which `{ a }` lacks. */
  colon?: number;
  /** This is a `<<` entry. */
  merge: boolean;
}

/**
 * `v3` is gopkg.in/yaml.v3 (Butane), `v2` its predecessor as Kubernetes has it, and `v1` the forks
 * from 2016 and before in the Container Linux Config transpiler and coreos-cloudinit.
 */
export type GoYaml = 'v1' | 'v2' | 'v3';

/** Where a node stands in the text: for an alias, the `*name` rather than what it refers to. */
export function placeOf(node: YamlNode): Range {
  return node.alias ?? node;
}

/** The maps that a `<<` entry brings in, strongest first. */
export function mergedMaps({ value }: MapEntry): MapNode[] {
  return (value.type === 'list' ? value.items : [value]).filter((node) => node.type === 'map');
}

/**
 * A map's entries with merges expanded and one entry per key, the last of duplicates.
 * In yaml.v3 a map's own keys always beat merged ones; before that, whichever came later did.
 */
export function effectiveEntries(map: MapNode, library: GoYaml = 'v3'): MapEntry[] {
  const byKey = new Map<string, MapEntry>();
  const own = new Set<string>();
  for (const entry of map.entries) {
    if (!entry.merge) {
      byKey.set(entry.key, entry);
      own.add(entry.key);
      continue;
    }
    for (const merged of mergedMaps(entry).reverse()) {
      for (const inherited of effectiveEntries(merged, library)) {
        if (library !== 'v3' || !own.has(inherited.key)) byKey.set(inherited.key, inherited);
      }
    }
  }
  return [...byKey.values()];
}

/** The node that some keys and indices lead to. */
export function nodeAt(root: YamlNode | undefined, ...steps: (string | number)[]): YamlNode | undefined {
  let node = root;
  for (const step of steps) {
    if (node?.type === 'map') node = entryOf(node, step)?.value;
    else node = node?.type === 'list' && typeof step === 'number' ? node.items[step] : undefined;
  }
  return node;
}

function entryOf(map: MapNode, wanted: string | number): MapEntry | undefined {
  const entries = map.entries.some(({ merge }) => merge) ? effectiveEntries(map) : map.entries;
  return entries.findLast(({ key }) => key === wanted);
}

/** The text of the scalar that some keys and indices lead to. */
export function textAt(root: YamlNode | undefined, ...steps: (string | number)[]): string | undefined {
  const node = nodeAt(root, ...steps);
  return node?.type === 'scalar' ? node.text : undefined;
}

/** A collection's values, as written. */
export function childrenOf(node: YamlNode): YamlNode[] {
  if (node.type === 'scalar') return [];
  return node.type === 'list' ? node.items : node.entries.map(({ value }) => value);
}

/** A node and all that is written inside it, in the text's order. Aliases aren't followed. */
export function descendants(node: YamlNode, found: YamlNode[] = []): YamlNode[] {
  found.push(node);
  if (!node.alias) for (const child of childrenOf(node)) descendants(child, found);
  return found;
}

export function isBlockScalar(node: YamlNode): boolean {
  return node.type === 'scalar' && !node.alias && (node.style === 'literal' || node.style === 'folded');
}

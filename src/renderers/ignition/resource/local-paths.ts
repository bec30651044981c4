import { cleanPath } from '../../../formats/unix-path.ts';
import { nodeAt, textAt, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';

/** The files and trees that a Butane config names under `local`, `contents_local` and the like. */
export function localPathsIn(text: string): string[] {
  if (!text.includes('local')) return [];
  const { root } = readYaml(text);
  if (root) return [...new Set(pathsIn(root, ''))];
  // A template may not be YAML yet, but its lines still say what it will name.
  return [...text.matchAll(/local: *["']?([^\s"'#]+)/g)].map(([, path = '']) => path);
}

function pathsIn(node: YamlNode, key: string): string[] {
  if (node.type === 'list') return node.items.flatMap((item) => pathsIn(item, key));
  if (node.type === 'map') return node.entries.flatMap((entry) => pathsIn(entry.value, entry.key));
  return /(^|_)local$/.test(key) && node.text !== '' ? [node.text] : [];
}

/** The local files that a config merges, or is replaced by. */
export function mergedPathsIn(text: string): string[] {
  if (!text.includes('local') || !/merge|replace/.test(text)) return [];
  const { root } = readWhileRendering(text, { template: true });
  const merged = nodeAt(root, 'ignition', 'config', 'merge');
  const entries = [...(merged?.type === 'list' ? merged.items.keys() : [])].map((index) => ['merge', index]);
  return [...entries, ['replace']].flatMap((entry) => {
    const local = textAt(root, 'ignition', 'config', ...entry, 'local');
    return local ? [cleanPath(`./${local}`)] : [];
  });
}

/** The Butane file that an Ignition file of this name is made from. */
export function butaneSourceOf(path: string): string | undefined {
  return path.endsWith('.ign') ? path.replace(/\.ign$/, '.bu') : undefined;
}

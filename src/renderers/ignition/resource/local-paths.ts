import { folderOf } from '../../../formats/file-path.ts';
import { cleanPath } from '../../../formats/unix-path.ts';
import { nodeAt, textAt, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { readYaml } from '../../../formats/yaml/read.ts';
import { readWhileRendering } from '../../../formats/yaml/remembered.ts';
import { defaultFilesDir } from '../../../schemas/ignition/local-files.ts';

/** The files and trees that a Butane config names under `local`, `contents_local` and the like. */
export function localPathsIn(text: string): string[] {
  if (!text.includes('local')) return [];
  const { root } = readYaml(text);
  if (root) return [...new Set(pathsIn(root, ''))];
  // A template may not be YAML yet, but its lines still say what it will name.
  return [...text.matchAll(/local: *["']?([^\s"'#]+)/g)].map(([, path = '']) => path);
}

/** Where a config's local files usually are, the nearest first: in `files/` or beside it, or so in a folder above. */
export function likelyFilesDirs(path: string): { root: string; filesDir: string }[] {
  const root = folderOf(path);
  const here = [`${defaultFilesDir}/`, ''].map((filesDir) => ({ root, filesDir }));
  return root === '' ? here : [...here, ...likelyFilesDirs(root.slice(0, -1))];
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

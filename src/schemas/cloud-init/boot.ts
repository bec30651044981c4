import type { Diagnostic } from '../../formats/diagnostic.ts';
import type { Path } from '../../formats/path.ts';
import type { Range } from '../../formats/spans.ts';
import { nodeAt, type YamlNode } from '../../formats/yaml/nodes.ts';
import { pythonTypeOf } from '../../formats/yaml/python.ts';
import type { Machine, MachinePart } from '../machine.ts';

/** One machine's config, what it puts there, and the way back to the source. */
export interface Boot {
  text: string;
  root: YamlNode | undefined;
  /** Where template values went into `text`. */
  insertions: readonly Range[];
  machine: Machine;
  pathOf(part: MachinePart): Path;
  placeAt(offset: number): Pick<Diagnostic, 'path' | 'file' | 'line' | 'column'>;
}

export function itemsAt(root: YamlNode | undefined, ...steps: Path): YamlNode[] {
  const node = nodeAt(root, ...steps);
  return node?.type === 'list' ? node.items : [];
}

/** A user's keys are also read with dashes. */
export function userKey(user: YamlNode | undefined, key: string): string {
  const dashed = key.replaceAll('_', '-');
  return nodeAt(user, dashed) ? dashed : key;
}

export function switchAt(root: YamlNode | undefined, ...steps: Path): boolean | undefined {
  const node = nodeAt(root, ...steps);
  if (node?.type !== 'scalar' || pythonTypeOf(node) === 'null') return undefined;
  return /^(true|yes|on|1)$/i.test(node.text);
}

/** A list of names, which may also be one text with commas, or a map's keys. */
export function namesIn(node: YamlNode | undefined): string[] {
  if (!node) return [];
  if (node.type === 'list') return node.items.flatMap(namesIn);
  if (node.type === 'map') return node.entries.map(({ key }) => key);
  return pythonTypeOf(node) === 'null' ? [] : node.text.split(',').flatMap((name) => name.trim() || []);
}

/** A list of users takes the place of the image's, unless it or `user` brings the default one back. */
export function keepsDefaultUser(root: YamlNode | undefined): boolean {
  const users = nodeAt(root, 'users');
  if (!users || nodeAt(root, 'user')) return true;
  const names = users.type === 'list' ? users.items.map((user) => nodeAt(user, 'name') ?? user) : [users];
  return names.flatMap(namesIn).includes('default');
}

/** The lines of `bootcmd` or `runcmd`. */
export function commandsAt(root: YamlNode | undefined, key: 'bootcmd' | 'runcmd'): string[] {
  const textOf = (node: YamlNode): string =>
    node.type === 'list' ? node.items.map(textOf).join(' ') : node.type === 'scalar' ? node.text : '';
  return itemsAt(root, key).map(textOf);
}

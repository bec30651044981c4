import { contains, type Range } from '../../spans.ts';
import type { Splice } from '../../splice.ts';
import {
  childrenOf,
  descendants,
  effectiveEntries,
  type MapEntry,
  type MapNode,
  placeOf,
  type YamlNode,
} from '../nodes.ts';
import { treeOf } from './compare.ts';
import { arrange, type Collection, type Member } from './members.ts';
import { replace } from './replace.ts';
import type { Source } from './source.ts';

/**
 * Notes what a patch does to anchored values, and so which aliases can't stay. Those are first replaced
 * by what they stand for, which changes no meaning; after that, an edit affects one place only.
 */
export class AliasLedger {
  private readonly source: Source;
  private readonly root: YamlNode;
  private readonly aliases: YamlNode[];
  /** The aliases and `<<` entries that must be written out. */
  private readonly toExpand = new Set<YamlNode | MapEntry>();
  private readonly changedKeys = new Map<MapEntry[], Set<string>>();
  private readonly changed = new Set<string>();
  private readonly lost: Range[] = [];

  constructor(source: Source, root: YamlNode) {
    this.source = source;
    this.root = root;
    this.aliases = descendants(root).filter(({ alias }) => alias);
  }

  expand(use: YamlNode | MapEntry): void {
    this.toExpand.add(use);
  }

  noteChange(node: YamlNode): void {
    if (node.anchor) this.changed.add(anchorId(node));
  }

  noteKeyChange({ entries }: MapNode, key: string): void {
    this.changedKeys.set(entries, (this.changedKeys.get(entries) ?? new Set<string>()).add(key));
  }

  noteLoss(node: YamlNode): void {
    if (!node.alias) this.lost.push(node);
  }

  /** An alias must come after its anchor. */
  noteOrder(node: Collection, order: number[]): void {
    if (this.aliases.length === 0 || order.every((index, at) => index > (order[at - 1] ?? -1))) return;
    const children = childrenOf(node);
    const placeIn = (range: Range): number =>
      order.findIndex((index) => contains(placeOf(children[index] as YamlNode), range));
    for (const alias of this.aliases) {
      const use = placeIn(placeOf(alias));
      if (use >= 0 && use < placeIn(alias)) this.toExpand.add(alias);
    }
  }

  /** The edits that expand the aliases which can't stay. */
  expansions(node: YamlNode = this.root): Splice[] {
    if (node.type === 'scalar' || node.alias) return [];
    const merges = node.type === 'map' ? node.entries.filter(({ merge }) => merge) : [];
    const dropsMerges = node.type === 'map' && merges.some((merge) => this.breaks(merge, node));
    const members = childrenOf(node).flatMap((child, index): Member[] => {
      const entry = node.type === 'map' ? node.entries[index] : undefined;
      if (entry?.merge && dropsMerges) return entry === merges[0] ? inherited(node as MapNode) : [];
      const isExpanded =
        !entry?.merge && child.alias && (this.isCutOff(child) || this.changed.has(anchorId(child)));
      if (isExpanded)
        return [
          { index, edits: [replace(this.source, { node: child, parent: node, index }, treeOf(child))] },
        ];
      return [{ index, edits: entry?.merge ? [] : this.expansions(child) }];
    });
    if (members.length > 0) return arrange(this.source, node, members);
    return dropsMerges ? [{ from: node.from, to: node.to, insert: '{}' }] : [];
  }

  private isCutOff(alias: YamlNode): boolean {
    return this.toExpand.has(alias) || this.lost.some((range) => contains(range, alias));
  }

  /** A merge outlives a change to its anchor where the map sets the changed keys itself. */
  private breaks(merge: MapEntry, node: MapNode): boolean {
    const isInherited = (key: string): boolean => !node.entries.some((own) => own.key === key);
    const isAffected = (use: YamlNode): boolean => {
      if (this.isCutOff(use)) return true;
      const keys = use.type === 'map' && this.changedKeys.get(use.entries);
      return keys ? [...keys].some(isInherited) : this.changed.has(anchorId(use));
    };
    return this.toExpand.has(merge) || descendants(merge.value).some((use) => use.alias && isAffected(use));
  }
}

function anchorId({ anchor, from }: YamlNode): string {
  return `${anchor}@${from}`;
}

function inherited(node: MapNode): Member[] {
  return effectiveEntries(node)
    .filter((entry) => !node.entries.includes(entry))
    .map(({ key, value }) => ({ key, tree: treeOf(value) }));
}

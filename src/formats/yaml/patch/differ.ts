import type { Splice } from '../../splice.ts';
import {
  childrenOf,
  descendants,
  effectiveEntries,
  type ListNode,
  type MapEntry,
  type MapNode,
  placeOf,
  type YamlNode,
} from '../nodes.ts';
import { isNull } from '../scalars.ts';
import { quoteIfNeeded } from '../style.ts';
import type { YamlList, YamlMap, YamlTree } from '../tree.ts';
import type { AliasLedger } from './aliases.ts';
import { sameTree } from './compare.ts';
import { EntryPlan } from './entry-plan.ts';
import { keepsOrder, type YamlLineage } from './lineage.ts';
import { entriesFor, indicesFor, mergeBehind } from './locate.ts';
import { arrange, type Collection, type Member } from './members.ts';
import { replace, type Slot } from './replace.ts';
import type { Source } from './source.ts';
import { hasRows, hoistStrayComments } from './stray-comments.ts';

const emptyMap: YamlMap = { type: 'map', entries: [] };

/** Turns the difference between two trees into edits of the text that the first one describes. */
export class Differ {
  /** Edits that move comments out of harm's way. If there are any, they must be made first. */
  readonly hoists: Splice[] = [];
  private readonly source: Source;
  private readonly ledger: AliasLedger;
  private readonly lineage: YamlLineage;

  constructor(source: Source, ledger: AliasLedger, lineage: YamlLineage) {
    this.lineage = lineage;
    this.source = source;
    this.ledger = ledger;
  }

  /** Without `before`, the slot holds something that the form couldn't read. */
  edits(slot: Slot, before: YamlTree | undefined, after: YamlTree): Splice[] {
    const { node, parent } = slot;
    if (this.isUnchanged(before, after)) return [];
    if (node.alias && node.type === after.type && node.type !== 'scalar') {
      this.ledger.expand(node);
      return [];
    }
    if (!node.alias) this.ledger.noteChange(node);
    if (node.type !== 'scalar' && !node.alias && this.canArrange(node, parent)) {
      const members = this.members(node, before, after);
      if (members.length > 0) return this.arranged(node, members, hasRows(before) && !this.lineage.isGuess);
    }
    this.ledger.noteLoss(node);
    return [replace(this.source, slot, after)];
  }

  /** Two rows that say the same can still trade places, and their comments with them. */
  private isUnchanged(before: YamlTree | undefined, after: YamlTree): boolean {
    return before !== undefined && sameTree(after, before) && keepsOrder(this.lineage, before, after);
  }

  /** An empty `[]` or `{}` gives way to a block, and the `a: b` of `[a: b]` has no braces to add between. */
  private canArrange(node: Collection, parent: Collection | undefined): boolean {
    if (childrenOf(node).length === 0) return false;
    return !parent?.flow || /[[{]/.test(this.source.text.charAt(node.from));
  }

  private members(node: Collection, before: YamlTree | undefined, after: YamlTree): Member[] {
    if (node.type === 'map' && after.type === 'map') {
      return this.entries(node, before?.type === 'map' ? before : emptyMap, after);
    }
    const isList = node.type === 'list' && before?.type === 'list' && after.type === 'list';
    return isList ? this.items(node, before, after) : [];
  }

  private arranged(node: Collection, members: Member[], hasNamedRows: boolean): Splice[] {
    const order = members.flatMap((member) => ('index' in member ? member.index : []));
    const staying = new Set(order);
    for (const [index, child] of childrenOf(node).entries())
      if (!staying.has(index)) this.ledger.noteLoss(child);
    this.ledger.noteOrder(node, order);
    return arrange(this.source, node, members, node.type === 'list' || hasNamedRows);
  }

  private items(node: ListNode, before: YamlList, after: YamlList): Member[] {
    const indices = indicesFor(before, node);
    const origins = this.lineage.items(before.items, after.items);
    const used = new Set<number>();
    const members = after.items.flatMap((tree, at): Member[] => {
      const origin = origins[at] ?? -1;
      const [was, index = -1] = [before.items[origin], indices[origin]];
      const item = node.items[index];
      if (used.has(origin) && item && !this.lineage.isGuess && sameTree(tree, was)) {
        return [{ index, edits: withoutAnchors(this.source, item) }];
      }
      if (!was || (used.has(origin) && !canCopy(item))) return [{ tree }];
      used.add(origin);
      if (!item) return sameTree(tree, was) ? [] : [{ tree }];
      return [{ index, edits: this.edits({ node: item, parent: node, index }, was, tree) }];
    });
    const known = new Set(indices);
    for (const index of node.items.keys())
      if (!known.has(index)) members.splice(index, 0, { index, edits: [] });
    return members;
  }

  private entries(node: MapNode, before: YamlMap, after: YamlMap): Member[] {
    const found = entriesFor(before, node);
    const was = new Map(before.entries.map(({ key, value }) => [key, value]));
    const indexOf = new Map(node.entries.map((entry, index) => [entry, index]));
    const unread = new Map(effectiveEntries(node).map((entry) => [entry.key, entry]));
    for (const { key } of found.values()) unread.delete(key);
    const formerKeys = this.lineage.keys(before, after);
    const wanted = new Set(formerKeys);
    const plan = new EntryPlan(node);

    after.entries.forEach(({ key, value }, at) => {
      const former = formerKeys[at] ?? key;
      const previous = was.get(former);
      const entry = found.get(former) ?? unread.get(key);
      const index = entry && indexOf.get(entry);
      const isChanged = former !== key || !this.isUnchanged(previous, value);
      if (isChanged) for (const name of [key, entry?.key ?? key]) this.ledger.noteKeyChange(node, name);
      const isCopy = index !== undefined && plan.has(index);
      if (entry && index !== undefined && (!isCopy || (former !== key && canCopy(entry.value)))) {
        const edits = this.edits({ node: entry.value, parent: node, index }, previous, value);
        if (former !== key) edits.push(...this.rename(node, entry, key));
        if (isCopy) plan.add({ index, edits });
        else plan.keep({ index, edits });
      } else if (
        entry &&
        index === undefined &&
        isChanged &&
        (former !== key || entry.value.type !== 'scalar')
      ) {
        this.expandMerge(entry, node);
      } else if (isChanged || index !== undefined) {
        plan.add({ key: former === key ? (entry?.key ?? key) : key, tree: value });
      }
    });

    for (const [key, entry] of found) {
      const index = indexOf.get(entry);
      if (wanted.has(key) || (index !== undefined && plan.has(index))) continue;
      this.ledger.noteKeyChange(node, entry.key);
      const previous = was.get(key);
      if (index !== undefined && holdsUnread(previous, entry.value)) {
        plan.stay({
          index,
          edits: this.edits({ node: entry.value, parent: node, index }, previous, emptyMap),
        });
      } else {
        plan.remove(entry.key);
        if (previous && index !== undefined && !node.flow && !hasRows(before) && !this.lineage.isGuess)
          this.hoists.push(...hoistStrayComments(this.source, entry, previous));
        this.uninherit(entry.key, node);
      }
    }
    return plan.members(isReordered(before, after));
  }

  private rename(node: MapNode, entry: MapEntry, key: string): Splice[] {
    const { keyNode } = entry;
    this.uninherit(entry.key, node);
    const style = keyNode.type === 'scalar' ? keyNode.style : undefined;
    const { from, to } = placeOf(keyNode);
    return [{ from, to, insert: quoteIfNeeded(key, { flow: node.flow, style }) }];
  }

  /** YAML has no way to take away a key that a merge brings in. */
  private uninherit(key: string, node: MapNode): void {
    const merges = { ...node, entries: node.entries.filter(({ merge }) => merge) };
    const entry = effectiveEntries(merges).find((inherited) => inherited.key === key);
    if (entry) this.expandMerge(entry, node);
  }

  private expandMerge(entry: MapEntry, node: MapNode): void {
    const merge = mergeBehind(entry, node);
    if (merge) this.ledger.expand(merge);
  }
}

/** A copy of an anchor would take over the aliases below it. */
function canCopy(node: YamlNode | undefined): boolean {
  return node !== undefined && !descendants(node).some(({ anchor }) => anchor);
}

function withoutAnchors({ text }: Source, node: YamlNode): Splice[] {
  return descendants(node).flatMap(({ anchor, alias, from: start }) => {
    if (!anchor || alias) return [];
    const from = text.lastIndexOf(`&${anchor}`, start);
    return { from: text[from - 1] === ' ' ? from - 1 : from, to: from + anchor.length + 1, insert: '' };
  });
}

function isReordered(before: YamlMap, after: YamlMap): boolean {
  const places = new Map(before.entries.map(({ key }, at) => [key, at]));
  const order = after.entries.flatMap(({ key }) => places.get(key) ?? []);
  return order.some((place, at) => place < (order[at - 1] ?? -1));
}

/** Whether a map holds keys that the form never showed, which clearing its fields must not take along. */
function holdsUnread(tree: YamlTree | undefined, node: YamlNode): boolean {
  if (tree?.type !== 'map' || node.type !== 'map') return false;
  const found = entriesFor(tree, node);
  const read = new Map(tree.entries.map(({ key, value }) => [found.get(key), value]));
  return effectiveEntries(node).some((entry) => {
    if (read.has(entry)) return holdsUnread(read.get(entry), entry.value);
    return entry.value.type === 'scalar' ? !isNull(entry.value) : childrenOf(entry.value).length > 0;
  });
}

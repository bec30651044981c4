import { addTo } from '../../groups.ts';
import type { MapNode } from '../nodes.ts';
import type { Member, OldMember } from './members.ts';

/** Collects what becomes of a map's entries. They keep the text's order, and new ones follow their neighbour. */
export class EntryPlan {
  private readonly node: MapNode;
  private readonly kept = new Map<number, OldMember>();
  private readonly staying = new Map<number, OldMember>();
  private readonly added = new Map<number, Member[]>();
  private readonly removed = new Set<string>();
  private neighbour = -1;

  constructor(node: MapNode) {
    this.node = node;
  }

  has(index: number): boolean {
    return this.kept.has(index);
  }

  /** For an entry that the new tree has too. */
  keep(member: OldMember): void {
    this.kept.set(member.index, member);
    this.neighbour = member.index;
  }

  /** For an entry that the new tree lacks, but that holds keys which the form never showed. */
  stay(member: OldMember): void {
    this.staying.set(member.index, member);
  }

  add(member: Member): void {
    // Before yaml.v3, a key overrides a merge only if it comes later.
    const after = Math.max(
      this.neighbour,
      this.node.entries.findLastIndex(({ merge }) => merge),
    );
    addTo(this.added, after, member);
  }

  remove(key: string): void {
    this.removed.add(key);
  }

  members(isReordered: boolean): Member[] {
    const inNewOrder = [...this.kept.values()].reverse();
    const rest = this.node.entries.flatMap(({ key }, at): Member[] => {
      const kept = this.kept.has(at) && isReordered ? inNewOrder.pop() : this.kept.get(at);
      const member = kept ?? this.staying.get(at) ?? { index: at, edits: [] };
      const added = this.added.get(member.index) ?? [];
      return !kept && this.removed.has(key) ? added : [member, ...added];
    });
    return [...(this.added.get(-1) ?? []), ...rest];
  }
}

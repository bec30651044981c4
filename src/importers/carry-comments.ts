import { escapeTemplate } from '../formats/expression.ts';
import { countEach } from '../formats/groups.ts';
import { lineEnd, lineStart, newlineOf } from '../formats/lines.ts';
import { type Splice, spliced } from '../formats/splice.ts';
import { type Comment, commentsIn } from '../formats/yaml/comments.ts';
import { textAt, type YamlNode } from '../formats/yaml/nodes.ts';
import { readYaml } from '../formats/yaml/read.ts';
import type { UpgradeNote } from './importer.ts';

export interface Rewrite {
  /** What the notes call the old text. */
  file: string;
  before: string;
  after: string;
  /** The new text is template source where the old one wasn't, so a comment has to be escaped. */
  becomesTemplate?: boolean;
  /** What an old key or entry is called in the new text, where that differs. */
  successors: Readonly<Record<string, string>>;
}

/** A key or a list item, with the names on the way to it. */
interface Member {
  /** The offset of its key or dash. */
  from: number;
  names: string[];
  /** The position in `names` of the innermost list item, which is known by its name or path wherever it stands. */
  entryAt?: number;
}

/**
 * Moves the comments that a rewritten config lacks to what they were about: a key, or an entry with the same name.
 * Those that have no such place are listed. Unset where either text isn't YAML.
 */
export function carryComments({ file, before, after, becomesTemplate, successors }: Rewrite):
  | {
      text: string;
      notes: UpgradeNote[];
    }
  | undefined {
  const read = (text: string) => readYaml(text, { template: true, allDocuments: true });
  const [old, now] = [read(before), read(after)];
  if (old.diagnostics.length + now.diagnostics.length > 0) return undefined;
  const [oldMembers, newMembers] = [membersOf(old.root), membersOf(now.root)];
  const places = placesOf(newMembers);
  const inserts: Splice[] = [];
  const notes: UpgradeNote[] = [];
  for (const comment of missing(commentsIn(before, old.documents), commentsIn(after, now.documents))) {
    const isHeading = comment.from < (oldMembers[0]?.from ?? Infinity);
    const owner = ownerOf(comment, oldMembers, before);
    const place = isHeading ? newMembers[0] : owner && successorOf(owner, places, successors);
    if (place)
      inserts.unshift(
        lineAbove(after, place.from, becomesTemplate ? escapeTemplate(comment.text) : comment.text),
      );
    else {
      const what = `The comment "${comment.text}" (${file}:${old.position(comment.from).line})`;
      notes.push({
        outcome: 'dropped',
        what,
        why: 'Nothing in the new config stands for what it was about.',
      });
    }
  }
  return { text: spliced(after, inserts), notes };
}

function missing(before: Comment[], after: Comment[]): Comment[] {
  const left = countEach(after.map(({ text }) => text));
  return before.filter(({ text }) => {
    const count = left.get(text) ?? 0;
    left.set(text, count - 1);
    return count <= 0 && text !== '#cloud-config';
  });
}

/** In the text's order. Inside a flow collection there is no line to put a comment above. */
function membersOf(node: YamlNode | undefined, outer: Omit<Member, 'from'> = { names: [] }): Member[] {
  if (!node || node.type === 'scalar' || node.flow || node.alias) return [];
  if (node.type === 'map') {
    return node.entries.flatMap(({ key, keyNode, value }) => {
      const member = { ...outer, from: keyNode.from, names: [...outer.names, key] };
      return [member, ...membersOf(value, member)];
    });
  }
  return node.items.flatMap((item, index) => {
    const name =
      textAt(item) ?? textAt(item, 'name') ?? textAt(item, 'path') ?? textAt(item, 'device') ?? `${index}`;
    const member = {
      from: node.dashes[index] ?? item.from,
      names: [...outer.names, name],
      entryAt: outer.names.length,
    };
    return [member, ...membersOf(item, member)];
  });
}

/** A comment is about what starts its own line, or else about what follows it. */
function ownerOf({ from, isTrailing }: Comment, members: Member[], text: string): Member | undefined {
  const start = isTrailing ? lineStart(text, from) : from;
  const next = members.find((member) => member.from >= start);
  if (!isTrailing || (next && next.from < lineEnd(text, from))) return next;
  return members.findLast((member) => member.from < from);
}

/** Each member by every ending of its names, since the upgrade moves entries to other sections. */
function placesOf(members: Member[]): Map<string, Member> {
  const endings = members.flatMap((member) => {
    const { names, entryAt } = member;
    const keys = names.map((_, start) => names.slice(start).join('\n'));
    // A network unit becomes a file of that name.
    const fileName = entryAt === names.length - 1 ? names.at(-1)?.split('/').slice(-1) : [];
    return [...keys, ...(fileName ?? [])].map((key) => [key, member] as const);
  });
  return new Map(endings.reverse());
}

function successorOf(
  { names, entryAt }: Member,
  places: Map<string, Member>,
  successors: Rewrite['successors'],
): Member | undefined {
  const renamed = names.map((name) => (Object.hasOwn(successors, name) ? successors[name] : name));
  // A comment inside an entry that is gone mustn't end up above the list of the others.
  for (let end = renamed.length; end > (entryAt ?? 0); end--) {
    for (let start = 0; start < Math.min(end, (entryAt ?? 1) + 1); start++) {
      const place = places.get(renamed.slice(start, end).join('\n'));
      if (place) return place;
    }
  }
  return undefined;
}

function lineAbove(text: string, offset: number, comment: string): Splice {
  const at = lineStart(text, offset);
  const margin = /^ */.exec(text.slice(at, offset))?.[0] ?? '';
  return { from: at, to: at, insert: margin + comment + newlineOf(text) };
}

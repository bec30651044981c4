import { newlineOf, withLineFeeds } from '../lines.ts';
import type { SpannedText } from '../spans.ts';
import { contains } from '../spans.ts';
import { childrenOf, descendants, isBlockScalar, type YamlNode } from './nodes.ts';
import { objectsIn } from './objects.ts';
import { AliasLedger } from './patch/aliases.ts';
import { releaseSwallowed } from './patch/block-scalar.ts';
import { isTemplate, sameTree } from './patch/compare.ts';
import { Differ } from './patch/differ.ts';
import { endLastLine, reopenLastLine } from './patch/last-line.ts';
import { keepsOrder, type YamlLineage } from './patch/lineage.ts';
import { isWrittenHere, matchAll } from './patch/locate.ts';
import type { Slot } from './patch/replace.ts';
import { Source } from './patch/source.ts';
import { readWhileRendering, rememberingReader } from './remembered.ts';
import type { YamlTree } from './tree.ts';
import { writeYaml } from './write.ts';

/** A text, with the node in it that the trees describe. */
interface Draft {
  text: string;
  documents: YamlNode[];
  node: YamlNode;
}

type Reread = (text: string) => Draft;

/** Each keystroke patches the same few texts again. */
const readOriginal = rememberingReader(6);

/**
 * Applies the difference between two trees to the text that `before` describes, and touches nothing else.
 * The spans are those of `after`'s fields in the result. The trees describe the first document, or else the
 * one of `objectsIn` at `index`.
 */
export function patchYaml(
  text: string,
  before: YamlTree,
  after: YamlTree,
  lineage: YamlLineage,
  index?: number,
): SpannedText {
  const isUnchanged = before === after || (sameTree(before, after) && keepsOrder(lineage, before, after));
  // A carriage return alone ends a line too, but the edits know only `\n` and `\r\n`.
  const normalized = isUnchanged ? text : withLineFeeds(text);
  if (normalized !== text) {
    const patched = patchYaml(normalized, before, after, lineage, index);
    return text.includes('\n') ? patched : { ...patched, text: patched.text.replaceAll('\n', '\r') };
  }
  const options = { allDocuments: true, template: isTemplate(before) || isTemplate(after) };
  const { documents, diagnostics } = readOriginal(text, options);
  const ownNode = (all: YamlNode[]): YamlNode | undefined =>
    index === undefined ? all[0] : objectsIn(all)[index];
  const node = ownNode(documents);
  if (!node) {
    if (isUnchanged) return { text, spans: [] };
    if (diagnostics[0])
      throw new Error(`This YAML can't be edited through the form. ${diagnostics[0].message}`);
    const place = documents.length > 0 ? objectsIn(documents).length : undefined;
    return patchYaml(appendTo(text, after, place !== undefined), after, after, lineage, place);
  }

  const reread: Reread = (edited) => {
    const { documents, diagnostics } = readWhileRendering(edited, options);
    const node = ownNode(documents);
    if (!node) throw new Error(`This change would break the YAML. ${diagnostics[0]?.message}`);
    return { text: edited, documents, node };
  };
  const original = { text, documents, node };
  const result = isUnchanged
    ? original
    : withFinalNewline(original, reread, (draft) => patch(draft, before, after, lineage, reread));
  const spans = matchAll(after, result.node).flatMap(({ tree: { field }, range: { from, to } }) =>
    field ? { path: field, from, to } : [],
  );
  return { text: result.text, spans };
}

function appendTo(text: string, tree: YamlTree, hasDocuments: boolean): string {
  const lead = /(^\uFEFF?|\n)$/.test(text) ? '' : '\n';
  return (
    text + (lead + writeYaml(tree, hasDocuments ? '---' : undefined).text).replaceAll('\n', newlineOf(text))
  );
}

function withFinalNewline(draft: Draft, reread: Reread, change: (draft: Draft) => Draft): Draft {
  if (draft.text.endsWith('\n')) return change(draft);
  const { ended, ending } = endLastLine(draft.text, draft.documents);
  const changed = change(reread(ended));
  return reread(reopenLastLine(changed.text, ending, changed.documents));
}

function patch(draft: Draft, before: YamlTree, after: YamlTree, lineage: YamlLineage, reread: Reread): Draft {
  const document = draft.documents.find((root) => contains(root, draft.node)) ?? draft.node;
  const source = new Source(draft.text, document);
  const ledger = new AliasLedger(source, document);
  const differ = new Differ(source, ledger, lineage);
  const edits = differ.edits(slotOf(draft.node, document), before, after);
  // Each round leaves fewer aliases or stray comments, so this ends.
  const first = differ.hoists.length > 0 ? differ.hoists : ledger.expansions();
  if (first.length > 0) return patch(reread(source.edited(first)), before, after, lineage, reread);
  return settle(reread(source.edited(edits)), after, reread);
}

function slotOf(node: YamlNode, document: YamlNode): Slot {
  const parent =
    node === document ? undefined : descendants(document).find((outer) => childrenOf(outer).includes(node));
  return parent?.type === 'list' ? { node, parent, index: parent.items.indexOf(node) } : { node, index: 0 };
}

/** Puts the blank lines and comments that follow a new block scalar out of its reach. */
function settle(draft: Draft, after: YamlTree, reread: Reread): Draft {
  const source = new Source(draft.text, draft.node);
  const edits = matchAll(after, draft.node)
    .filter(isWrittenHere)
    .flatMap(({ tree, node }) => {
      if (tree.type !== 'scalar' || node.type !== 'scalar' || !isBlockScalar(node)) return [];
      return releaseSwallowed(source, node, String(tree.value)) ?? [];
    });
  return edits.length > 0 ? reread(source.edited(edits)) : draft;
}

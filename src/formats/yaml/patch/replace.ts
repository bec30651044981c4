import type { Splice } from '../../splice.ts';
import { isBlockScalar, type MapEntry, placeOf, type YamlNode } from '../nodes.ts';
import { inlineText, wantsBlock } from '../style.ts';
import type { YamlTree } from '../tree.ts';
import { editBlock } from './block-scalar.ts';
import { type Collection, columnOf } from './members.ts';
import type { Source } from './source.ts';

/** Where a value stands: in which collection, if any, and at which index. */
export interface Slot {
  node: YamlNode;
  parent?: Collection;
  index: number;
}

/** Puts another value in a slot, keeping its quotes, its anchor and the comment on its line. */
export function replace(source: Source, slot: Slot, tree: YamlTree): Splice {
  const { node, parent } = slot;
  const place = placeOf(node);
  if (!parent) {
    const column = source.column(place.from);
    const isFlow = node.type !== 'scalar' && node.flow && (column > 0 || source.layout.isJson);
    const written = source.write((out) => (isFlow ? out.flow(tree) : out.value(tree, 0, 0)));
    const opensLine = !isFlow && place.from === place.to && column > 0;
    const from = opensLine || isFlow ? place.from : place.from - column;
    return { from, to: place.to, insert: (opensLine ? source.layout.newline : '') + written };
  }
  return inPlace(source, slot, parent, tree) ?? (parent.flow ? inFlow : inBlock)(source, slot, parent, tree);
}

function inPlace(source: Source, { node }: Slot, parent: Collection, tree: YamlTree): Splice | undefined {
  if (node.type !== 'scalar' || node.alias || node.from === node.to) return undefined;
  if (tree.type === 'list' || tree.type === 'map') return undefined;
  const text = tree.type === 'scalar' && typeof tree.value === 'string' ? tree.value : undefined;
  if (node.tag && !(node.tag === '!!str' && text !== undefined)) return undefined;
  if (isBlockScalar(node)) {
    return text === undefined ? undefined : editBlock(source, node, text, columnOf(source, parent));
  }
  const gainsLines = tree.type === 'scalar' && wantsBlock(tree) && !node.text.includes('\n');
  if (gainsLines && !parent.flow) return undefined;
  return { from: node.from, to: node.to, insert: inlineText(tree, { flow: parent.flow, style: node.style }) };
}

function inFlow(source: Source, { node, index }: Slot, parent: Collection, tree: YamlTree): Splice {
  const written = source.write((out) => out.flow(tree));
  const { from, to } = placeOf(node);
  if (parent.type === 'map') {
    const { keyNode } = parent.entries[index] as MapEntry;
    return { from: placeOf(keyNode).to, to, insert: `: ${written}` };
  }
  const tagAt = node.tag && !node.alias ? source.text.lastIndexOf(node.tag, from) : -1;
  return { from: tagAt > parent.from ? tagAt : from, to, insert: written };
}

function inBlock(source: Source, { node, index }: Slot, parent: Collection, tree: YamlTree): Splice {
  const column = columnOf(source, parent);
  const place = placeOf(node);
  const marker = parent.type === 'map' ? parent.entries[index]?.colon : parent.dashes[index];
  const from = marker === undefined ? place.to : marker + 1;
  const to = source.lineEnd(place.to);

  const isScalar = tree.type === 'scalar' || tree.type === 'verbatim';
  const anchor = node.anchor && !node.alias && (isScalar || parent.type === 'map') ? ` &${node.anchor}` : '';
  const written = source.write((out) => {
    if (marker === undefined) {
      out.startLine(column);
      out.write(':');
    }
    out.write(anchor);
    if (parent.type === 'map') return out.afterColon(tree, column);
    out.write(' ');
    out.value(tree, column + 2, column);
  });

  const isOnOwnLines = !node.alias && (node.type === 'scalar' ? isBlockScalar(node) : !node.flow);
  const opening = /[ \t]+#.*/.exec(source.match(/[ \t]*(?:[&!|>]\S*[ \t]*)*#[^\r\n]*/y, from))?.[0];
  const closing = isOnOwnLines ? '' : source.slice({ from: place.to, to }).trimEnd().replace(/^#/, ' #');
  const comment = opening ?? closing;
  return { from, to, insert: written.replace(/(?=\r?\n)|$/, () => comment) };
}

import { lineStart, nextLine } from '../../../formats/lines.ts';
import type { Range } from '../../../formats/spans.ts';
import { spliced } from '../../../formats/splice.ts';
import { type MapNode, nodeAt, type YamlNode } from '../../../formats/yaml/nodes.ts';
import { objectsIn } from '../../../formats/yaml/objects.ts';

export interface Split {
  /** The text of each manifest that was taken, with its comments. Empty lines above it keep its line numbers. */
  own: string[];
  /** The file without them, if it holds other objects. */
  rest?: string;
}

/** Takes some objects out of a file of Kubernetes manifests, whether they are documents or a `List`'s items. */
export function splitManifests(
  text: string,
  documents: readonly YamlNode[],
  taken: readonly MapNode[],
): Split {
  const markers = [...text.matchAll(/^---(?=\s|$)/gm)].map(({ index }) => index);
  const ranges = new Map<YamlNode, Range>();
  for (const document of documents) {
    const from = markers.findLast((marker) => marker <= document.from) ?? 0;
    // What stands above the first marker is the first document's heading.
    ranges.set(document, {
      from: document === documents[0] ? 0 : from,
      to: markers.find((marker) => marker >= document.to) ?? text.length,
    });
    const list = nodeAt(document, 'items');
    if (list?.type !== 'list') continue;
    for (const [index, item] of list.items.entries()) {
      const dash = list.dashes[index];
      const comma =
        /^\s*,/.exec(text.slice(item.to, list.items[index + 1]?.from ?? item.to))?.[0].length ?? 0;
      const inFlow = { from: item.from, to: item.to + comma };
      ranges.set(
        item,
        dash === undefined ? inFlow : { from: lineStart(text, dash), to: nextLine(text, item.to - 1) },
      );
    }
  }
  const own = taken.flatMap((node) => ranges.get(node) ?? []);
  const hasOthers = objectsIn(documents).length > taken.length;
  const withLineNumbers = ({ from, to }: Range): string => {
    const part = text.slice(from, to);
    return part.includes('#') ? text.slice(0, from).replace(/[^\n]+/g, '') + part : '';
  };
  return {
    own: own.map(withLineNumbers),
    rest: hasOthers
      ? spliced(
          text,
          own.map((range) => ({ ...range, insert: '' })),
        )
      : undefined,
  };
}

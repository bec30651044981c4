import { type MapNode, nodeAt, type YamlNode } from './nodes.ts';

const known = new WeakMap<readonly YamlNode[], MapNode[]>();

/** The documents that are maps, with the `items` of a Kubernetes `List` in its place. */
export function objectsIn(documents: readonly YamlNode[]): readonly MapNode[] {
  const objects =
    known.get(documents) ??
    documents
      .flatMap((document) => {
        const items = nodeAt(document, 'items');
        return items?.type === 'list' ? items.items : [document];
      })
      .filter((node) => node.type === 'map');
  known.set(documents, objects);
  return objects;
}

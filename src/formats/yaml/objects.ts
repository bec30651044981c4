import { rememberEach } from '../remember.ts';
import { type MapNode, nodeAt, type YamlNode } from './nodes.ts';

/** The documents that are maps, with the `items` of a Kubernetes `List` in its place. */
export const objectsIn = rememberEach((documents: readonly YamlNode[]): readonly MapNode[] =>
  documents
    .flatMap((document) => {
      const items = nodeAt(document, 'items');
      return items?.type === 'list' ? items.items : [document];
    })
    .filter((node) => node.type === 'map'),
);

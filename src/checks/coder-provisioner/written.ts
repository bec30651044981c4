import { descendants, effectiveEntries, nodeAt, placeOf } from '../../formats/yaml/nodes.ts';
import { objectsIn } from '../../formats/yaml/objects.ts';
import { treeOf } from '../../formats/yaml/patch/compare.ts';
import { byContent } from '../../formats/yaml/patch/lineage.ts';
import { patchYaml } from '../../formats/yaml/patch.ts';
import { readYaml } from '../../formats/yaml/read.ts';
import { resolveScalar } from '../../formats/yaml/scalars.ts';
import type { YamlMap, YamlTree } from '../../formats/yaml/tree.ts';
import { serverMetadata } from '../../schemas/coder-provisioner/metadata.ts';
import type { ProvisionerRule } from './subject.ts';

const freeKeyMaps = [
  ['metadata', 'labels'],
  ['metadata', 'annotations'],
  ['spec', 'tags'],
];

const bareKey: ProvisionerRule = {
  code: 'bare-key',
  summary:
    'A tag, label or annotation with a bare key such as `on` or `010` reaches the cluster as `true` or `8`.',
  fixes: 'Quotes the key.',
  check: ({ written }) =>
    freeKeyMaps.flatMap((path) => {
      const map = nodeAt(written?.node, ...path);
      if (!written || map?.type !== 'map') return [];
      return effectiveEntries(map, 'v2').flatMap(({ key, keyNode }, index) => {
        const resolved = keyNode.type === 'scalar' ? resolveScalar(keyNode, 'v2') : undefined;
        if (!resolved || !('value' in resolved) || String(resolved.value) === key) return [];
        const { file, position } = written;
        const { from, to } = placeOf(keyNode);
        return {
          message: `Without quotes, the key ${key} reaches the cluster as "${resolved.value}". Quote it.`,
          path: [...path, index, 'key'],
          file,
          ...position(from),
          fix: { title: `Change to "${key}"`, textEdits: [{ file, from, to, insert: `"${key}"` }] },
        };
      });
    }),
};

const keyTwice: ProvisionerRule = {
  code: 'key-twice',
  summary: 'A key is set twice. `kubectl apply -f` silently takes the last, and kustomize refuses the file.',
  check({ written }) {
    if (!written) return [];
    const maps = descendants(written.node)
      .filter((node) => node.type === 'map')
      .filter(({ alias }) => !alias);
    return maps.flatMap(({ entries }) => {
      const last = new Map(entries.map((entry) => [entry.key, entry]));
      return entries
        .filter((entry) => !entry.merge && last.get(entry.key) !== entry)
        .map(({ key, keyNode }) => ({
          message: `"${key}" is set again below. kubectl ignores this one, and kustomize refuses the file. Remove one.`,
          file: written.file,
          ...written.position(placeOf(keyNode).from),
        }));
    });
  },
};

const serverFields: ProvisionerRule = {
  code: 'server-fields',
  summary: '`kubectl get` output pins one version of one object, so applying it later or elsewhere fails.',
  fixes: 'Removes `status` and the metadata that the server sets.',
  check({ written }) {
    const pin =
      nodeAt(written?.node, 'metadata', 'resourceVersion') ?? nodeAt(written?.node, 'metadata', 'uid');
    if (!written || !pin) return [];
    const { file, text, node, position } = written;
    const before = treeOf(node);
    const index = objectsIn(readYaml(text, { library: 'v2', allDocuments: true }).documents).findIndex(
      ({ from }) => from === node.from,
    );
    const { text: insert } = patchYaml(
      text,
      before,
      withoutServerFields(before as YamlMap),
      byContent,
      index,
    );
    return [
      {
        message:
          'This is a copy of a live object. Applying it will fail with a conflict once that object has changed.',
        path: ['metadata'],
        file,
        ...position(pin.from),
        fix: { title: 'Remove what the server set', textEdits: [{ file, from: 0, to: text.length, insert }] },
      },
    ];
  },
};

function withoutServerFields({ entries }: YamlMap): YamlTree {
  const own = entries.flatMap(({ key, value }) => {
    if (key !== 'metadata' || value.type !== 'map') return key === 'status' ? [] : { key, value };
    return {
      key,
      value: { ...value, entries: value.entries.filter((entry) => !serverMetadata.includes(entry.key)) },
    };
  });
  return { type: 'map', entries: own };
}

export const writtenRules = [bareKey, keyTwice, serverFields];

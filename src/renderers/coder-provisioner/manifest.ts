import type { Manifest } from '../../checks/coder-provisioner/subject.ts';
import { type MapNode, textAt } from '../../formats/yaml/nodes.ts';
import { objectsIn } from '../../formats/yaml/objects.ts';
import type { YamlReading } from '../../formats/yaml/read.ts';
import { readWhileRendering } from '../../formats/yaml/remembered.ts';
import { kindName } from '../../schemas/coder-provisioner/targets.ts';
import type { RenderedFile } from '../renderer.ts';

export function readManifests(text: string): YamlReading {
  return readWhileRendering(text, { library: 'v2', allDocuments: true });
}

export function isProvisioner(node: MapNode): boolean {
  return textAt(node, 'kind') === kindName;
}

const sorted = new WeakMap<YamlReading, { provisioners: MapNode[]; others: MapNode[] }>();

/** A file's objects by kind. Each of its provisioners asks, and it can have thousands. */
export function objectsByKind(reading: YamlReading): { provisioners: MapNode[]; others: MapNode[] } {
  const objects = objectsIn(reading.documents);
  const known = sorted.get(reading) ?? {
    provisioners: objects.filter(isProvisioner),
    others: objects.filter((node) => !isProvisioner(node)),
  };
  sorted.set(reading, known);
  return known;
}

/** The error checks and the advice both read the same rendered file. */
const manifests = new WeakMap<RenderedFile, Manifest | undefined>();

/** The provisioner that a rendered file's spans point into. The file may hold others. */
export function manifestIn(files: readonly RenderedFile[]): Manifest | undefined {
  const file = files.find(({ role }) => role === 'source');
  if (!file) return undefined;
  if (!manifests.has(file)) {
    const reading = readManifests(file.text);
    const offset = file.spans[0]?.from ?? 0;
    const { provisioners } = objectsByKind(reading);
    const node = provisioners.find(({ to }) => offset < to) ?? provisioners[0];
    manifests.set(file, node && { file: file.path, text: file.text, node, position: reading.position });
  }
  return manifests.get(file);
}

import type { Manifest } from '../../checks/coder-provisioner/subject.ts';
import { rememberEach } from '../../formats/remember.ts';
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

/** A file's objects by kind. Each of its provisioners asks, and it can have thousands. */
export const objectsByKind = rememberEach(({ documents }: YamlReading) => {
  const objects = objectsIn(documents);
  return {
    provisioners: objects.filter(isProvisioner),
    others: objects.filter((node) => !isProvisioner(node)),
  };
});

/** The error checks and the advice both read the same rendered file. */
const manifestOf = rememberEach(({ path, text, spans }: RenderedFile): Manifest | undefined => {
  const reading = readManifests(text);
  const offset = spans[0]?.from ?? 0;
  const { provisioners } = objectsByKind(reading);
  const node = provisioners.find(({ to }) => offset < to) ?? provisioners[0];
  return node && { file: path, text, node, position: reading.position };
});

/** The provisioner that a rendered file's spans point into. The file may hold others. */
export function manifestIn(files: readonly RenderedFile[]): Manifest | undefined {
  const file = files.find(({ role }) => role === 'source');
  return file && manifestOf(file);
}

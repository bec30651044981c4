import type { Diagnostic } from '../../formats/diagnostic.ts';
import { folderOf } from '../../formats/file-path.ts';
import { effectiveEntries, type MapNode, nodeAt, textAt } from '../../formats/yaml/nodes.ts';
import { objectsIn } from '../../formats/yaml/objects.ts';
import { readYaml, type YamlReading } from '../../formats/yaml/read.ts';
import { isProvisioner, objectsByKind, readManifests } from '../../renderers/coder-provisioner/manifest.ts';
import { kustomization } from '../../renderers/coder-provisioner/renderer.ts';
import { workspaceRole, workspaceRolePath } from '../../renderers/coder-provisioner/workspace-role.ts';
import { manifestField, type ProvisionerValues } from '../../schemas/coder-provisioner/definition.ts';
import {
  bootstrapCrd,
  currentCrd,
  defaultFile,
  kindName,
  kustomizationFile,
} from '../../schemas/coder-provisioner/targets.ts';
import type { Kept, Resource } from '../../schemas/resource.ts';
import type { Found, Importer, InputFile, SearchResult } from '../importer.ts';
import { valuesFromYaml } from '../values-from-yaml.ts';
import { namesTheKind, sign } from './sign.ts';

type Provisioner = Found<ProvisionerValues>;

export const coderProvisionerImporter: Importer<ProvisionerValues> = {
  sign,
  find(files, editing) {
    if (editing) return readEdited(files, editing);
    const findings = files.filter(mayHoldProvisioner).map((file) => readFile(file, files));
    return {
      found: findings.flatMap(({ found }) => found),
      failures: findings.flatMap(({ failures }) => failures),
    };
  },
  startOf: ({ metadata, files }) => ({
    metadata: { name: metadata?.name, namespace: metadata?.namespace },
    files,
  }),
};

/** Documents, Terraform and scripts can quote a manifest without being one. */
function mayHoldProvisioner({ path, text = '' }: InputFile): boolean {
  return namesTheKind.test(text) && !/\.(md|tf|sh|go)$/i.test(path);
}

function readFile(file: InputFile, files: readonly InputFile[]): SearchResult<ProvisionerValues> {
  const reading = readManifests(file.text ?? '');
  if (reading.diagnostics.length > 0) return { found: [], failures: faultsOf(file, reading) };
  const { provisioners } = objectsByKind(reading);
  const found = provisioners.map((node) =>
    withKustomization(withRole(readOne(node, file.path, reading, folderOf(file.path)), files), files),
  );
  return { found, failures: [] };
}

function readEdited(
  files: readonly InputFile[],
  editing: Resource<ProvisionerValues>,
): SearchResult<ProvisionerValues> {
  const path = editing.values.files?.resource || defaultFile;
  const file = files.find((candidate) => candidate.path === path) ?? { path, text: '' };
  const reading = readManifests(file.text ?? '');
  if (reading.diagnostics.length > 0) return { found: [], failures: faultsOf(file, reading) };
  const node = editedOne(reading, editing);
  if (!node) {
    const message = `The form needs a document with "kind: ${kindName}".`;
    return {
      found: [],
      failures: [{ severity: 'error', code: 'no-provisioner', message, file: path, line: 1 }],
    };
  }
  const found = readOne(node, path, reading, '', editing.target);
  const { files: settings } = editing.values;
  return {
    found: [{ ...found, values: { ...found.values, ...(settings && { files: settings }) } }],
    failures: [],
  };
}

/** Of several in one file: the one with the resource's name or, once that has been retyped, the one in its place. */
function editedOne(
  { documents }: YamlReading,
  { values, place }: Resource<ProvisionerValues>,
): MapNode | undefined {
  const objects = objectsIn(documents);
  const { name, namespace } = values.metadata ?? {};
  const isNamed = (node: MapNode): boolean =>
    textAt(node, 'metadata', 'name') === name && textAt(node, 'metadata', 'namespace') === namespace;
  const inPlace = objects.length === place?.of ? objects[place.index] : undefined;
  if (inPlace && isProvisioner(inPlace) && isNamed(inPlace)) return inPlace;
  const provisioners = objects.filter(isProvisioner);
  // Where the file has lost a provisioner, the one that is left may be a neighbour.
  const isOnlyOne = provisioners.length === 1 && objects.length >= (place?.of ?? 0);
  return provisioners.find(isNamed) ?? provisioners.find((node) => isOnlyOne || node === inPlace);
}

function readOne(
  node: MapNode,
  path: string,
  reading: YamlReading,
  root: string,
  otherwise = currentCrd,
): Provisioner {
  const file = path.slice(root.length);
  const hasBootstrap = nodeAt(node, 'spec', 'bootstrap') !== undefined;
  const target = hasBootstrap ? bootstrapCrd : otherwise;
  const entries = effectiveEntries(node, 'v2').filter(({ key }) => key !== 'apiVersion' && key !== 'kind');
  const source = { file, library: 'v2', position: reading.position } as const;
  const { values, kept } = valuesFromYaml({ ...node, entries }, manifestField, { target }, source);
  const name = textAt(node, 'metadata', 'name') || 'provisioner';
  const evidence = hasBootstrap
    ? 'It has spec.bootstrap, so it is for the earlier CRD'
    : 'It has no spec.bootstrap, so it is for CRD v0.1.0';
  const objects = objectsIn(reading.documents);
  return {
    name,
    target,
    root,
    values,
    sources: [file],
    kept: [...kept, ...neighboursOf(file, reading)],
    summary: `Read the ${kindName} ${name} from ${file}. ${evidence}.`,
    ...(reading.documents.length > 1 || reading.documents[0] !== node
      ? { place: { index: objects.indexOf(node), of: objects.length } }
      : {}),
  };
}

/** The file's other objects. Its other provisioners have forms of their own. */
function neighboursOf(file: string, reading: YamlReading): Kept[] {
  return objectsByKind(reading).others.map((node) => ({
    file,
    line: reading.position(node.from).line,
    what: `${textAt(node, 'kind') ?? 'A document'} ${textAt(node, 'metadata', 'name') ?? ''}`.trim(),
  }));
}

/** A Role that is just as Kindling writes it goes on following the provisioner. */
function withRole(found: Provisioner, files: readonly InputFile[]): Provisioner {
  const path = workspaceRolePath(found.values);
  const text = files.find((file) => file.path === found.root + path)?.text;
  if (text === undefined) return found;
  const [role] = objectsIn(readManifests(text).documents);
  const values = {
    ...found.values,
    files: { workspace_namespace: role && textAt(role, 'metadata', 'namespace') },
  };
  return text === workspaceRole(values)?.text ? { ...found, values, absorbed: [path] } : found;
}

/** A kustomization for this file alone comes along. None is added to a folder that had none. */
function withKustomization(found: Provisioner, files: readonly InputFile[]): Provisioner {
  const [resource = defaultFile] = found.sources;
  const named = resource === defaultFile ? found.values.files : { ...found.values.files, resource };
  const { absorbed = [] } = found;
  const text = files.find(({ path }) => path === found.root + kustomizationFile)?.text ?? '';
  if (text === kustomization(resource, absorbed[0]).text) {
    return {
      ...found,
      values: { ...found.values, ...(named && { files: named }) },
      absorbed: [...absorbed, kustomizationFile],
    };
  }
  const listed = nodeAt(readYaml(text).root, 'resources');
  const isOwn =
    listed?.type === 'list' &&
    listed.items.length === 1 &&
    textAt(listed, 0)?.replace(/^\.\//, '') === resource;
  return {
    ...found,
    values: { ...found.values, files: { ...named, kustomization: false } },
    sources: isOwn ? [resource, kustomizationFile] : [resource],
  };
}

function faultsOf(
  { path, text = '' }: Pick<InputFile, 'path' | 'text'>,
  { diagnostics }: YamlReading,
): Diagnostic[] {
  const hint = /\{\{.*\}\}/.test(text)
    ? ' This looks like a Helm template: import what `helm template` prints instead.'
    : '';
  return diagnostics.map((fault) => ({ ...fault, message: fault.message + hint, file: path }));
}

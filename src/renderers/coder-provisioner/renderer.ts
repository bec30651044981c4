import { mapping, scalar, sequence } from '../../formats/yaml/tree.ts';
import { writeYaml } from '../../formats/yaml/write.ts';
import { manifestField, type ProvisionerValues } from '../../schemas/coder-provisioner/definition.ts';
import {
  apiVersion,
  defaultFile,
  kindName,
  kustomizationFile,
} from '../../schemas/coder-provisioner/targets.ts';
import type { RenderedFile, Renderer } from '../renderer.ts';
import { groupToYaml } from '../values-to-yaml.ts';
import { checkManifest } from './api-server.ts';
import { manifestIn } from './manifest.ts';
import { workspaceRole } from './workspace-role.ts';

export const coderProvisionerRenderer: Renderer<ProvisionerValues> = {
  write({ values, target, place }) {
    const identity = mapping({ apiVersion: scalar(apiVersion), kind: scalar(kindName) });
    const { entries } = groupToYaml(manifestField, values, [], { target });
    const root = { ...identity, entries: [...identity.entries, ...entries] };
    return [{ format: 'yaml', path: manifestPath(values), index: place?.index, root }];
  },

  derive({ values, target, parsed }, sources) {
    const role = workspaceRole(values);
    const files = [
      ...(role ? [role] : []),
      ...(values.files?.kustomization === false ? [] : [kustomization(manifestPath(values), role?.path)]),
    ];
    // Text that Kindling wrote itself has no faults beyond its values'.
    const manifest = parsed && manifestIn(sources);
    return { files, diagnostics: manifest ? checkManifest(manifest, target) : [] };
  },
};

function manifestPath(values: ProvisionerValues): string {
  return values.files?.resource || defaultFile;
}

export function kustomization(resource: string, role?: string): RenderedFile {
  const root = mapping({
    apiVersion: scalar('kustomize.config.k8s.io/v1beta1'),
    kind: scalar('Kustomization'),
    resources: sequence([scalar(resource, ['files', 'resource']), ...(role ? [scalar(role)] : [])]),
  });
  return { path: kustomizationFile, language: 'yaml', role: 'derived', ...writeYaml(root) };
}

import { mapping, scalar, sequence, type YamlTree } from '../../formats/yaml/tree.ts';
import { writeYaml } from '../../formats/yaml/write.ts';
import type { ProvisionerValues } from '../../schemas/coder-provisioner/definition.ts';
import { serviceAccountOf } from '../../schemas/coder-provisioner/service-account.ts';
import { toDnsSubdomain } from '../../schemas/kubernetes/names.ts';
import type { RenderedFile } from '../renderer.ts';

const rbac = 'rbac.authorization.k8s.io';
const verbs = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];

const words = (items: string[]): YamlTree => sequence(items.map((item) => scalar(item)));

export function workspaceRolePath({ metadata }: ProvisionerValues): string {
  return `${toDnsSubdomain(metadata?.name ?? '') || 'provisioner'}-role.yaml`;
}

/** The operator's own Role covers only pods and volume claims, and only in the provisioner's namespace. */
export function workspaceRole(values: ProvisionerValues): RenderedFile | undefined {
  const { metadata: { name, namespace } = {}, files } = values;
  if (!name || !namespace || !files?.workspace_namespace) return undefined;
  // Provisioners of one name, in two namespaces, may share the workspaces' namespace.
  const roleName = scalar(`${namespace}-${name}-workspaces`);
  const metadata = mapping({ name: roleName, namespace: scalar(files.workspace_namespace) });
  const object = (kind: string, entries: Record<string, YamlTree>): string =>
    writeYaml(mapping({ apiVersion: scalar(`${rbac}/v1`), kind: scalar(kind), metadata, ...entries })).text;
  const rule = (apiGroup: string, resources: string[]): YamlTree =>
    mapping({ apiGroups: words([apiGroup]), resources: words(resources), verbs: words(verbs) });

  const role = object('Role', {
    rules: sequence([rule('', ['pods', 'persistentvolumeclaims']), rule('apps', ['deployments'])]),
  });
  const account = {
    kind: scalar('ServiceAccount'),
    name: scalar(serviceAccountOf(name)),
    namespace: scalar(namespace),
  };
  const binding = object('RoleBinding', {
    roleRef: mapping({ apiGroup: scalar(rbac), kind: scalar('Role'), name: roleName }),
    subjects: sequence([mapping(account)]),
  });
  return {
    path: workspaceRolePath(values),
    language: 'yaml',
    role: 'derived',
    text: `${role}---\n${binding}`,
    spans: [],
  };
}

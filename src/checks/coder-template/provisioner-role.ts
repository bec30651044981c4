import type { Diagnostic } from '../../formats/diagnostic.ts';
import { isExpression } from '../../formats/expression.ts';
import { getIn } from '../../formats/path.ts';
import { isSet, literalOf, setTo } from '../../schemas/coder-template/common.ts';
import type { Template } from '../../schemas/coder-template/template.ts';
import { computeType } from '../../schemas/coder-template/wiring.ts';
import type { Resource } from '../../schemas/resource.ts';
import type { RuleInfo } from '../rule.ts';
import { isSelectedBy } from './provisioner-tags.ts';

export const missingRole: RuleInfo = {
  code: 'provisioner-lacks-role',
  summary:
    "A template's tags select a provisioner that may not create its compute. The operator allows only pods and volume claims, in the provisioner's own namespace.",
  fixes: "Exports a Role and its binding for the workspaces' namespace.",
};

const path = ['files', 'workspace_namespace'];

/** Findings by the provisioner's resource name. */
export function checkProvisionerRoles(resources: readonly Resource[]): Map<string, Diagnostic[]> {
  const templates = resources.filter(({ kind }) => kind === 'coder-template');
  const provisioners = resources.filter(
    (resource) => resource.kind === 'coder-provisioner' && !hasOwnBinding(resource),
  );
  return new Map(
    provisioners.map((provisioner) => [
      provisioner.name,
      templates.flatMap((template) =>
        isSelectedBy(template, provisioner) ? checkRights(template, provisioner) : [],
      ),
    ]),
  );
}

function hasOwnBinding({ parsed }: Resource): boolean {
  return parsed?.kept?.some(({ what }) => /^(Cluster)?RoleBinding\b/.test(what)) ?? false;
}

function checkRights({ name, values }: Resource, provisioner: Resource): Diagnostic[] {
  const template: Template = values;
  const kubernetes = template.compute?.kubernetes;
  // With a kubeconfig, Terraform doesn't act as the provisioner's service account.
  if (!kubernetes || isSet(kubernetes.config_path)) return [];
  const namespace = namespaceOf(template);
  const granted = getIn(provisioner.values, path);
  const home = getIn(provisioner.values, ['metadata', 'namespace']);
  const mayBeIn = (other: unknown): boolean => namespace === undefined || namespace === other;
  const isPod = computeType(template)?.startsWith('kubernetes_pod');
  if ((granted && mayBeIn(granted)) || (isPod && (!home || mayBeIn(home)))) return [];
  const what = `${isPod ? 'pods' : 'deployments'}${namespace ? ` in ${namespace}` : ''}`;
  return [
    {
      severity: 'advice',
      code: missingRole.code,
      message: `${name} creates ${what}, which the operator doesn't let this provisioner do. Unless a Role from elsewhere does, no workspace can start.`,
      path,
      ...(namespace && !granted && { fix: setTo(`Export a Role for ${namespace}`, path, namespace) }),
    },
  ];
}

/** A variable counts as its default. */
function namespaceOf({ compute, variables }: Template): string | undefined {
  const namespace = compute?.kubernetes?.namespace ?? 'default';
  const variable =
    isExpression(namespace) && variables?.find(({ label }) => namespace.expr === `var.${label}`);
  return literalOf(variable ? variable.default : namespace);
}

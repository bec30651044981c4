import type { Path } from '../../formats/path.ts';
import { isDnsSubdomain, toDnsSubdomain } from '../../schemas/kubernetes/names.ts';
import { changeTo, type ProvisionerRule, type ProvisionerSubject, remove } from './subject.ts';

interface Reference {
  kind: string;
  name: string | undefined;
  path: Path;
}

/** A required name that is missing is an error already, and an empty Secret name for the key means the default. */
function referencesIn({ spec = {} }: ProvisionerSubject): Reference[] {
  const references: Reference[] = [];
  const add = (kind: string, name: string | undefined, ...keys: Path): void => {
    references.push({ kind, name, path: ['spec', ...keys] });
  };
  const plane = spec.controlPlaneRef?.name;
  const credentials = spec.bootstrap?.credentialsSecretRef?.name;
  if (plane !== undefined) add('CoderControlPlane', plane, 'controlPlaneRef', 'name');
  if (credentials !== undefined) add('Secret', credentials, 'bootstrap', 'credentialsSecretRef', 'name');
  if (spec.key?.secretName) add('Secret', spec.key.secretName, 'key', 'secretName');
  for (const [index, { name }] of (spec.imagePullSecrets ?? []).entries())
    add('Secret', name, 'imagePullSecrets', index, 'name');
  for (const [index, { valueFrom: { secretKeyRef, configMapKeyRef } = {} }] of (
    spec.extraEnv ?? []
  ).entries()) {
    if (secretKeyRef)
      add('Secret', secretKeyRef.name, 'extraEnv', index, 'valueFrom', 'secretKeyRef', 'name');
    if (configMapKeyRef)
      add('ConfigMap', configMapKeyRef.name, 'extraEnv', index, 'valueFrom', 'configMapKeyRef', 'name');
  }
  return references;
}

const unsafeName: ProvisionerRule = {
  code: 'name-not-dns-safe',
  summary:
    "A Secret, ConfigMap or control plane is named in a way that no object can be, or isn't named at all.",
  fixes: 'Changes it to the nearest valid name.',
  check: (subject) =>
    referencesIn(subject).flatMap(({ kind, name, path }) => {
      if (!name)
        return {
          message: `Name the ${kind}. The CRD lets this be empty, but then it refers to nothing.`,
          path,
        };
      if (isDnsSubdomain(name)) return [];
      const nearest = toDnsSubdomain(name);
      const message = `No ${kind} can be named "${name}": a name has only lower-case letters, digits, "-" and ".".`;
      return { message, path, fix: nearest ? changeTo(path, nearest) : undefined };
    }),
};

const notInPod: ProvisionerRule = {
  code: 'not-in-pod',
  summary: "A claim or an env file refers to something that the operator's pod doesn't have.",
  fixes: 'Removes the claims.',
  check({ spec }) {
    const refused = 'so the cluster will refuse the Deployment unless an admission webhook adds';
    const files = (spec?.extraEnv ?? []).flatMap(({ valueFrom }, index) =>
      valueFrom?.fileKeyRef
        ? {
            message: `The operator gives its pods no volumes, ${refused} this one.`,
            path: ['spec', 'extraEnv', index, 'valueFrom', 'fileKeyRef'],
          }
        : [],
    );
    if (!spec?.resources?.claims?.length) return files;
    const path = ['spec', 'resources', 'claims'];
    const message = `The operator gives its pods no resourceClaims, ${refused} them.`;
    return [{ message, path, fix: remove('Remove the claims', path) }, ...files];
  },
};

const joinedArgument: ProvisionerRule = {
  code: 'flag-and-value-joined',
  summary:
    'A flag and its value share one argument. No shell splits it, so the provisioner stops at an unknown flag.',
  fixes: 'Joins them with `=`.',
  check: ({ spec }) =>
    (spec?.extraArgs ?? []).flatMap((argument, index) => {
      const [, flag, value = ''] = /^(--[\w-]+) +(\S.*)$/.exec(argument) ?? [];
      if (!flag) return [];
      const path = ['spec', 'extraArgs', index];
      const message = `No shell splits this, so the provisioner will stop at an unknown flag "${argument}". Give each word its own row.`;
      return {
        message,
        path,
        fix: /^[^-\s]\S*$/.test(value) ? changeTo(path, `${flag}=${value}`) : undefined,
      };
    }),
};

export const referenceRules = [unsafeName, notInPod, joinedArgument];

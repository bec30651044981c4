import type { Diagnostic } from '../../formats/diagnostic.ts';
import { group, list, map, text } from '../builders.ts';
import {
  annotationKey,
  isDnsSubdomain,
  labelValue,
  namespaceName,
  qualifiedName,
  toDnsSubdomain,
} from '../kubernetes/names.ts';

/** What the API server adds to an object's metadata. */
export const serverMetadata = [
  'creationTimestamp',
  'deletionGracePeriodSeconds',
  'deletionTimestamp',
  'generation',
  'managedFields',
  'resourceVersion',
  'selfLink',
  'uid',
];

export const metadata = group(
  {
    name: text({
      label: 'Name',
      help: 'Also names the provisioner key, its Secret and the Deployment.',
      example: 'main-provisioner',
      required: true,
      common: true,
    }),
    namespace: text({
      label: 'Namespace',
      help: "The namespace of the CoderControlPlane. If unset, kubectl uses its context's.",
      example: 'coder',
      check: namespaceName,
      common: true,
    }),
    labels: map(
      { label: 'Key', example: 'app.kubernetes.io/part-of', check: qualifiedName },
      text({ label: 'Value', example: 'coder', check: labelValue }),
      { label: 'Labels', help: "For selecting this resource. They don't reach the pods, or route builds." },
    ),
    annotations: map(
      { label: 'Key', example: 'argocd.argoproj.io/sync-wave', check: annotationKey },
      text({ label: 'Value', example: '1' }),
      { label: 'Annotations', help: 'Free text for other tools.' },
    ),
    finalizers: list(text({ label: 'Finalizer', example: 'example.com/cleanup', check: qualifiedName }), {
      label: 'Finalizers',
      help: 'Each holds up deletion until a controller removes it. The operator adds its own.',
    }),
  },
  { label: 'Metadata', required: true, common: true, rules: ({ name }) => checkName(name) },
);

function checkName(name: string | undefined): Diagnostic[] {
  if (name === undefined || isDnsSubdomain(name)) return [];
  const message =
    'Use up to 253 lower-case letters, digits, "-" and ".", starting and ending with a letter or digit.';
  const path = ['name'];
  const value = toDnsSubdomain(name);
  const fix = value ? { title: `Change to ${value}`, edits: [{ path, value }] } : undefined;
  return [{ severity: 'error', code: 'invalid-name', message, path, fix }];
}

import { z } from 'zod';
import { group, text, toggle, type ValueOf } from '../builders.ts';
import type { Definition } from '../definition.ts';
import { groupOf } from '../field.ts';
import { namespaceName } from '../kubernetes/names.ts';
import { metadata } from './metadata.ts';
import { spec } from './spec.ts';
import { bootstrapCrd, currentCrd, defaultFile } from './targets.ts';

const files = group(
  {
    resource: text({
      label: 'File name',
      help: 'The file that holds the resource.',
      default: defaultFile,
      check: z
        .string()
        .regex(
          /^(?!\.\.?$|kustomization\.ya?ml$)[^/\\]+$/i,
          'Enter a file name of its own, without a folder.',
        ),
    }),
    kustomization: toggle({
      label: 'Write a kustomization',
      help: 'Lets `kubectl apply -k`, Flux and Argo CD take the folder as it is.',
      default: true,
    }),
    workspace_namespace: text({
      label: 'Write a Role for the namespace',
      help: 'Where its templates create workspaces. The Role lets it manage deployments, pods and volume claims there.',
      example: 'coder',
      check: namespaceName,
    }),
  },
  { label: 'Files' },
);

const schema = group(
  { metadata, spec, files },
  {
    label: 'Coder provisioner',
    rules: ({ metadata, files }) =>
      files?.workspace_namespace && !metadata?.namespace
        ? [
            {
              severity: 'error',
              code: 'required',
              message: "Enter a namespace: the Role's binding has to name it.",
              path: ['metadata', 'namespace'],
            },
          ]
        : [],
  },
);

export type ProvisionerValues = ValueOf<typeof schema>;

/** The fields that mirror the Kubernetes resource key for key. */
export const manifestField = groupOf(group({ metadata, spec }, { label: 'CoderProvisioner' }));

export const coderProvisionerDefinition: Definition<ProvisionerValues> = {
  targets: [
    { id: currentCrd, label: 'CRD v0.1.0' },
    { id: bootstrapCrd, label: 'CRD with spec.bootstrap' },
  ],
  schema: () => schema,
  initialValues: {
    metadata: { name: 'provisioner', namespace: 'coder' },
    spec: { controlPlaneRef: { name: 'coder' } },
  },
};

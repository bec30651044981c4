import { type FieldSchema, group, list, text, toggle, type ValueOf } from '../builders.ts';
import { checkQuantity } from '../kubernetes/quantity.ts';

export const podFields = [
  'metadata.name',
  'metadata.namespace',
  'metadata.uid',
  'spec.nodeName',
  'spec.serviceAccountName',
  'status.hostIP',
  'status.hostIPs',
  'status.podIP',
  'status.podIPs',
];

export const containerResources = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'memory', 'ephemeral-storage'].map((name) => `${side}.${name}`),
);

const optional = toggle({
  label: 'Optional',
  help: 'Start the pod even if the key is missing.',
  default: false,
});

function keyRef(
  kind: string,
  example: string,
): FieldSchema<{ name?: string; key?: string; optional?: boolean }> {
  return group(
    {
      name: text({ label: `${kind} name`, help: `A ${kind} in the same namespace.`, example }),
      key: text({ label: 'Key', help: `The entry in the ${kind}'s data.`, example: 'value', required: true }),
      optional,
    },
    { label: kind, optional: true },
  );
}

const fieldRef = group(
  {
    fieldPath: text({
      label: 'Field',
      help: "A fact about the pod. `metadata.labels['key']` and `metadata.annotations['key']` work too.",
      example: 'metadata.name',
      suggestions: podFields,
      required: true,
    }),
    apiVersion: text({ label: 'API version', help: 'The Pod API that the field belongs to.', default: 'v1' }),
  },
  { label: 'Pod field', optional: true },
);

const resourceFieldRef = group(
  {
    resource: text({
      label: 'Resource',
      help: 'The request or limit to read.',
      example: 'limits.memory',
      suggestions: containerResources,
      required: true,
    }),
    divisor: text({
      label: 'Divisor',
      help: 'The unit of the result, which is rounded up: `1Mi` gives mebibytes, `1m` millicores.',
      default: '1',
    }),
    containerName: text({ label: 'Container', help: 'The pod has only this one.', default: 'provisioner' }),
  },
  {
    label: 'Request or limit',
    optional: true,
    rules: ({ divisor }) => (divisor === undefined ? [] : checkQuantity(divisor, ['divisor'])),
  },
);

const fileKeyRef = group(
  {
    volumeName: text({
      label: 'Volume',
      help: 'The volume that holds the file.',
      example: 'config',
      required: true,
    }),
    path: text({
      label: 'Path',
      help: 'Relative to the volume, without `..`.',
      example: 'build.env',
      required: true,
    }),
    key: text({
      label: 'Key',
      help: 'The variable to take from the file.',
      example: 'REGION',
      required: true,
    }),
    optional,
  },
  { label: 'Env file', help: "Needs the cluster's `EnvFiles` feature gate.", optional: true },
);

const sources = {
  secretKeyRef: keyRef('Secret', 'cloud-credentials'),
  configMapKeyRef: keyRef('ConfigMap', 'build-settings'),
  fieldRef,
  resourceFieldRef,
  fileKeyRef,
};

const variable = group(
  {
    name: text({
      label: 'Name',
      help: 'Printable ASCII, without `=`.',
      example: 'CODER_VERBOSE',
      required: true,
    }),
    value: text({
      label: 'Value',
      help: '`$(NAME)` inserts an earlier variable. Take passwords and tokens from a Secret instead.',
      example: 'true',
      when: ({ valueFrom }) => Object.keys(valueFrom ?? {}).length === 0,
    }),
    valueFrom: group(sources, {
      label: 'Value from',
      choices: [{ label: 'Source', keys: Object.keys(sources) }],
      when: ({ value }) => !value,
    }),
  },
  { label: 'Variable' },
);

export type Variable = ValueOf<typeof variable>;

export const extraEnv = list(variable, {
  label: 'Environment variables',
  help: 'Added to the two that the operator sets, `CODER_URL` and `CODER_PROVISIONER_DAEMON_KEY`.',
  titleKeys: ['name', 'value'],
  section: 'Container',
  common: true,
  readyMade: [
    { label: 'From a Secret', value: { valueFrom: { secretKeyRef: {} } } },
    {
      label: "The pod's name",
      value: { name: 'POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
    },
    { label: 'Debug logs', value: { name: 'CODER_PROVISIONER_DAEMON_VERBOSE', value: 'true' } },
  ],
});

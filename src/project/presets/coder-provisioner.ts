import type { ProvisionerValues } from '../../schemas/coder-provisioner/definition.ts';
import type { Preset } from './preset.ts';

const basic: ProvisionerValues = {
  metadata: { name: 'main', namespace: 'coder' },
  spec: {
    controlPlaneRef: { name: 'coder' },
    replicas: 2,
    resources: {
      requests: [
        { key: 'cpu', value: '250m' },
        { key: 'memory', value: '512Mi' },
      ],
      limits: [{ key: 'memory', value: '1Gi' }],
    },
  },
};

const tagged: ProvisionerValues = {
  metadata: { name: 'aws', namespace: 'coder' },
  spec: {
    ...basic.spec,
    tags: [{ key: 'cloud', value: 'aws' }],
    extraEnv: [
      { name: 'AWS_REGION', value: 'eu-west-1' },
      { name: 'AWS_ACCESS_KEY_ID', valueFrom: { secretKeyRef: { name: 'aws', key: 'access-key-id' } } },
      {
        name: 'AWS_SECRET_ACCESS_KEY',
        valueFrom: { secretKeyRef: { name: 'aws', key: 'secret-access-key' } },
      },
    ],
  },
};

const bootstrapped: ProvisionerValues = {
  metadata: { name: 'bootstrapped', namespace: 'coder' },
  spec: {
    controlPlaneRef: { name: 'coder' },
    bootstrap: { credentialsSecretRef: { name: 'coder-bootstrap-token' } },
  },
};

export const coderProvisionerPresets: Preset[] = [
  {
    id: 'provisioner',
    title: 'Coder provisioner',
    description: 'Two pods that run workspace builds outside the Coder server.',
    resources: [{ kind: 'coder-provisioner', name: 'provisioner', target: 'crd-0.1.0', values: basic }],
  },
  {
    id: 'provisioner-tagged',
    title: 'Provisioner with cloud credentials',
    description: 'Runs only the builds tagged for AWS, with keys from a Secret.',
    resources: [{ kind: 'coder-provisioner', name: 'aws-provisioner', target: 'crd-0.1.0', values: tagged }],
  },
  {
    id: 'provisioner-bootstrap',
    isOlder: true,
    title: 'Provisioner for the earlier CRD',
    description: 'For an operator that signs in with a token from spec.bootstrap.',
    resources: [
      {
        kind: 'coder-provisioner',
        name: 'bootstrap-provisioner',
        target: 'crd-bootstrap',
        values: bootstrapped,
      },
    ],
  },
];

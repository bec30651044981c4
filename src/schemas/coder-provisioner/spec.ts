import { group, list, map, number, text } from '../builders.ts';
import { atMost } from '../kubernetes/names.ts';
import { extraEnv } from './environment.ts';
import { resources } from './resources.ts';
import { bootstrapCrd } from './targets.ts';

const controlPlaneRef = group(
  {
    name: text({
      label: 'Control plane name',
      help: 'The CoderControlPlane to join, in the same namespace. Its licence must include external provisioners.',
      example: 'coder',
      required: true,
    }),
  },
  { label: 'Control plane', section: 'Coder', required: true, common: true },
);

const credentialsSecretRef = group(
  {
    name: text({
      label: 'Secret name',
      help: 'A Secret that holds the session token of a user who may manage provisioner keys.',
      example: 'coder-bootstrap-token',
      required: true,
    }),
    key: text({ label: 'Data key', help: "The token's entry in that Secret.", default: 'token' }),
  },
  { label: 'Credentials', required: true },
);

const bootstrap = group(
  { credentialsSecretRef },
  {
    label: 'Bootstrap',
    help: 'How the operator signs in to Coder to create the provisioner key.',
    section: 'Coder',
    targets: [bootstrapCrd],
    required: true,
    common: true,
  },
);

const key = group(
  {
    name: text({
      label: 'Key name',
      help: "What Coder calls the key. If unset, the resource's name.",
      example: 'main-provisioner',
      check: atMost(128),
    }),
    secretName: text({
      label: 'Secret name',
      help: 'The Secret that the operator creates for the key. If unset, `<name>-provisioner-key`.',
      example: 'main-provisioner-key',
      check: atMost(253),
    }),
    secretKey: text({
      label: 'Data key',
      help: "The key's entry in that Secret.",
      default: 'key',
      check: atMost(253),
    }),
  },
  { label: 'Provisioner key', help: 'The operator creates the key. You only name it.', section: 'Coder' },
);

export const spec = group(
  {
    controlPlaneRef,
    bootstrap,
    organizationName: text({
      label: 'Organization',
      help: 'The Coder organization whose builds it runs.',
      default: 'default',
      check: atMost(128),
      section: 'Coder',
    }),
    tags: map({ label: 'Tag', example: 'environment' }, text({ label: 'Value', example: 'production' }), {
      label: 'Tags',
      help: "It runs a build only if it has all of the build's tags. With any tag, it leaves untagged builds to others.",
      section: 'Coder',
      common: true,
    }),
    key,
    replicas: number({
      label: 'Replicas',
      help: 'Each pod runs one build at a time.',
      default: 1,
      section: 'Pods',
      common: true,
    }),
    terminationGracePeriodSeconds: number({
      label: 'Grace period',
      help: 'How long a stopping pod has to finish its build.',
      default: 600,
      unit: 'seconds',
      section: 'Pods',
    }),
    image: text({
      label: 'Image',
      help: "If unset, the control plane's image, which keeps their versions equal.",
      example: 'ghcr.io/coder/coder:latest',
      section: 'Pods',
    }),
    imagePullSecrets: list(
      group(
        {
          name: text({ label: 'Secret name', help: 'A Secret in the same namespace.', example: 'registry' }),
        },
        { label: 'Pull secret' },
      ),
      { label: 'Image pull secrets', help: 'Credentials for a private registry.', section: 'Pods' },
    ),
    resources,
    extraArgs: list(text({ label: 'Argument', example: '--verbose' }), {
      label: 'Extra arguments',
      help: 'Added after `coder provisioner start`, one word a row.',
      paste: 'lines',
      section: 'Container',
    }),
    extraEnv,
  },
  { label: 'Provisioner', required: true, common: true, inline: true },
);

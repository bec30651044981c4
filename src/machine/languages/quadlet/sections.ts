import { anyText, type Key, key, type Language, obsolete, rare, type Section, section } from '../language.ts';
import { address, subnet } from '../networking/addresses.ts';
import { installSection, serviceSection, unitSection } from '../systemd/sections.ts';
import { sectionHomes } from '../systemd/units.ts';
import { count, matching, oneOf, repeated, usually } from '../values.ts';
import { ownSection, type QuadletType, quadletTypes } from './generator.ts';
import {
  argument,
  duration,
  flag,
  image,
  pod,
  publishedPort,
  resourceName,
  size,
  updatePolicy,
  variables,
  volume,
} from './values.ts';

const one = argument();
const many = argument({ repeats: true });
const manyWords = argument({ repeats: true, hasWords: true });
const command = argument({ hasWords: true });
const pullPolicy = argument(
  oneOf('missing always never newer', /^(if-?not-?present|ifnewer|always|missing|never|newer)$/i),
);

const common: Record<string, Key> = {
  PodmanArgs: key(manyWords, 'More arguments for Podman’s command, for what has no key.'),
  ServiceName: key(anyText, 'Names the generated service, without `.service`.'),
  ...rare(manyWords, 'GlobalArgs'),
  ...rare(many, 'ContainersConfModule'),
};
const label = key(argument(variables), 'Labels, as `name=value`.');
const network = key(
  argument({ repeats: true, options: ['host', 'none'] }),
  'A network to join: a .network Quadlet’s file name, a Podman network, or `host`.',
);
const publishPort = key(argument(publishedPort), 'Makes a port reachable on the host. One on each line.');
const userNamespace = key(
  argument({ options: ['auto', 'keep-id', 'host'] }),
  'How its users map to the host’s.',
);
const remapKeys = obsolete('RemapUsers RemapUid RemapGid RemapUidSize');
const registryKeys = {
  AuthFile: key(one, 'A file with credentials for the registry.'),
  ...rare(one, 'CertDir Creds DecryptionKey Retry RetryDelay'),
  ...rare(flag, 'TLSVerify'),
};

/** What a container and a pod both have. */
const sandbox: Record<string, Key> = {
  PublishPort: publishPort,
  Volume: key(
    argument(volume),
    'Mounts a host path or a .volume Quadlet. With SELinux, a host path needs `:Z` or `:z`.',
  ),
  Network: network,
  NetworkAlias: key(many, 'Another name under which its network finds it.'),
  HostName: key(one, 'The host name inside.'),
  IP: key(argument(address('ipv4')), 'A fixed IPv4 address in its network.'),
  IP6: key(argument(address('ipv6')), 'A fixed IPv6 address in its network.'),
  DNS: key(many, 'A name server to use inside.'),
  AddHost: key(many, 'A line for its /etc/hosts, as `name:address`.'),
  Label: label,
  UserNS: userNamespace,
  ShmSize: key(argument(size), 'The size of /dev/shm.'),
  StopTimeout: key(
    argument(matching(/^-?\d+$/, 'a number of seconds')),
    'Seconds to wait for a clean stop. Keep it under TimeoutStopSec=.',
  ),
  ...rare(many, 'DNSOption DNSSearch'),
  ...rare(manyWords, 'UIDMap GIDMap'),
  ...rare(one, 'SubUIDMap SubGIDMap'),
  ...remapKeys,
};
const fromCompose = { Port: 'PublishPort', Ports: 'PublishPort', Publish: 'PublishPort' };

const ownSections: Record<QuadletType, Section> = {
  container: section(
    {
      Image: key(argument(image), 'The image to run. Name its registry too.'),
      ContainerName: key(
        argument(resourceName),
        'The container’s name. `systemd-` and the file’s name, if unset.',
      ),
      Exec: key(command, 'Arguments after the image, in place of its own command.'),
      Entrypoint: key(one, 'The program to run, in place of the image’s.'),
      Environment: key(argument(variables), 'Sets variables in the container.'),
      EnvironmentFile: key(
        manyWords,
        'A file of NAME=value lines for the container. Podman keeps quotes as part of a value.',
      ),
      Secret: key(manyWords, 'Hands over a Podman secret, as a file or with `,type=env,target=NAME`.'),
      ...sandbox,
      Pod: key(argument(pod), 'The pod to run in. Ports are then published by the pod.'),
      AutoUpdate: key(updatePolicy, 'Lets podman-auto-update.timer restart it with a newer image.'),
      Pull: key(pullPolicy, 'When to pull the image.'),
      User: key(one, 'Who the process runs as, inside the container.'),
      Group: key(one, 'Its group inside the container. It needs User=.'),
      WorkingDir: key(one, 'Where the process starts, inside the container.'),
      Timezone: key(one, 'The container’s time zone. `local` is the host’s.'),
      AddCapability: key(manyWords, 'Capabilities beyond Podman’s usual ones, such as NET_ADMIN.'),
      DropCapability: key(manyWords, 'Capabilities to take away, or `all`.'),
      AddDevice: key(manyWords, 'A host device to pass in. With `-` in front, it may be missing.'),
      Mount: key(manyWords, 'A mount in the long form: `type=bind,source=…,destination=…`.'),
      Tmpfs: key(many, 'A folder in the container that is kept in memory.'),
      ReadOnly: key(flag, 'Makes the image’s files read-only.'),
      NoNewPrivileges: key(flag, 'Keeps its processes from gaining rights.'),
      SecurityLabelDisable: key(flag, 'Turns off SELinux separation for this container.'),
      RunInit: key(flag, 'Runs a small init that passes on signals and reaps processes.'),
      Memory: key(argument(size), 'The most memory that it may use.'),
      Notify: key(
        usually('true false healthy', /^"\w+"$/),
        'When the service counts as started: when the program says so (`true`), or at its first good health check.',
      ),
      HealthCmd: key(one, 'A command in the container that succeeds while it is healthy.'),
      HealthInterval: key(argument(duration), 'How often the health check runs.'),
      HealthRetries: key(argument(count), 'Failed checks in a row that make it unhealthy.'),
      HealthStartPeriod: key(argument(duration), 'How long after the start failed checks don’t count.'),
      HealthTimeout: key(argument(duration), 'How long one check may take.'),
      HealthOnFailure: key(
        argument(oneOf('none kill restart stop')),
        'What to do once it is unhealthy. `kill` lets systemd restart it.',
      ),
      LogDriver: key(
        argument(usually('journald k8s-file json-file none passthrough')),
        'Where its output goes.',
      ),
      Sysctl: key(manyWords, 'Kernel settings for its namespaces, as `name=value`.'),
      ExposeHostPort: key(
        argument(repeated(matching(/\d(\/udp|\/tcp)?$/, 'a port or a range'))),
        'Marks a port as exposed, without publishing it.',
      ),
      ...common,
      ...rare(flag, 'EnvironmentHost HttpProxy ReadOnlyTmpfs SecurityLabelNested StartWithPod'),
      ...rare(command, 'ReloadCmd'),
      ...rare(manyWords, 'Annotation LogOpt Mask Unmask'),
      ...rare(many, 'GroupAdd Ulimit'),
      ...rare(
        one,
        `AppArmor CgroupsMode HealthLogDestination HealthMaxLogCount HealthMaxLogSize HealthStartupCmd
        HealthStartupInterval HealthStartupRetries HealthStartupSuccess HealthStartupTimeout PidsLimit ReloadSignal
        Retry RetryDelay Rootfs SeccompProfile SecurityLabelFileType SecurityLabelLevel SecurityLabelType StopSignal`,
      ),
      ...obsolete('VolatileTmp'),
    },
    {
      help: 'The container that the generated service runs.',
      needs: [['Image', 'Rootfs']],
      mistakenKeys: {
        ...fromCompose,
        Name: 'ContainerName',
        Command: 'Exec',
        Cmd: 'Exec',
        Env: 'Environment',
        EnvFile: 'EnvironmentFile',
        CapAdd: 'AddCapability',
        CapDrop: 'DropCapability',
        Device: 'AddDevice',
        WorkDir: 'WorkingDir',
      },
    },
  ),
  pod: section(
    {
      PodName: key(argument(resourceName), 'The pod’s name. `systemd-` and the file’s name, if unset.'),
      ...sandbox,
      ExitPolicy: key(
        argument(oneOf('stop continue')),
        'Whether the pod stops when its last container does.',
      ),
      ...common,
    },
    {
      help: 'A pod, whose containers share a network. They join it with Pod=.',
      mistakenKeys: { ...fromCompose, Name: 'PodName' },
    },
  ),
  volume: section(
    {
      VolumeName: key(argument(resourceName), 'The volume’s name. `systemd-` and the file’s name, if unset.'),
      User: key(one, 'The id of the user who owns it.'),
      Group: key(one, 'The id of its group.'),
      Device: key(one, 'A device, folder or share to mount as the volume.'),
      Type: key(one, 'The filesystem of Device=.'),
      Options: key(one, 'Mount options for Device=.'),
      Driver: key(one, 'The volume driver. `image` fills it from Image=.'),
      Label: label,
      ...common,
      ...rare(one, 'Image UID GID'),
      ...rare(flag, 'Copy'),
    },
    {
      help: 'A named volume. Containers use it with `Volume=name.volume:/path`.',
      mistakenKeys: { Name: 'VolumeName' },
    },
  ),
  network: section(
    {
      NetworkName: key(
        argument(resourceName),
        'The network’s name. `systemd-` and the file’s name, if unset.',
      ),
      Subnet: key(argument(repeated(subnet)), 'Its addresses. Podman picks a free range, if unset.'),
      Gateway: key(argument(repeated(address())), 'The gateway, inside the Subnet= of the same rank.'),
      IPRange: key(many, 'The part of the subnet from which containers get addresses.'),
      Driver: key(argument(usually('bridge macvlan ipvlan')), 'The kind of network.'),
      Internal: key(flag, 'Cuts its containers off from the outside.'),
      IPv6: key(flag, 'Gives it IPv6 too.'),
      DisableDNS: key(flag, 'Keeps its containers from finding each other by name.'),
      Options: key(manyWords, 'Options for the driver, such as `parent=eth0`.'),
      Label: label,
      ...common,
      ...rare(many, 'DNS'),
      ...rare(one, 'IPAMDriver InterfaceName'),
      ...rare(flag, 'NetworkDeleteOnStop'),
    },
    {
      help: 'A network. Containers join it with `Network=name.network`.',
      mistakenKeys: { Name: 'NetworkName' },
    },
  ),
  kube: section(
    {
      Yaml: key(manyWords, 'The Kubernetes YAML to run, by its path or relative to this file.'),
      ConfigMap: key(manyWords, 'A file of ConfigMaps for it.'),
      PublishPort: publishPort,
      Network: network,
      UserNS: userNamespace,
      ...common,
      ...rare(manyWords, 'AutoUpdate LogOpt'),
      ...rare(one, 'ExitCodePropagation LogDriver SetWorkingDirectory'),
      ...rare(flag, 'KubeDownForce'),
      ...remapKeys,
    },
    { help: 'Runs Kubernetes YAML with `podman kube play`.', needs: [['Yaml']] },
  ),
  image: section(
    {
      Image: key(argument(image), 'The image to pull.'),
      Policy: key(pullPolicy, 'When to pull it.'),
      ...registryKeys,
      ...common,
      ...rare(one, 'Arch OS Variant ImageTag'),
      ...rare(flag, 'AllTags'),
    },
    { help: 'Pulls an image, for containers that have `Image=name.image`.', needs: [['Image']] },
  ),
  build: section(
    {
      ImageTag: key(many, 'The name of the built image.'),
      File: key(one, 'The Containerfile.'),
      SetWorkingDirectory: key(
        { options: ['file', 'unit'] },
        'The build’s context: a path, a URL, or the folder of `file` or of this `unit`.',
      ),
      AuthFile: registryKeys.AuthFile,
      Label: label,
      ...common,
      ...rare(manyWords, 'Annotation BuildArg Environment Secret'),
      ...rare(many, 'DNS DNSOption DNSSearch GroupAdd Network Volume'),
      ...rare(one, 'Arch IgnoreFile Pull Retry RetryDelay Target Variant'),
      ...rare(flag, 'ForceRM TLSVerify'),
    },
    { help: 'Builds an image, for containers that have `Image=name.build`.', needs: [['ImageTag']] },
  ),
  artifact: section(
    { Artifact: key(one, 'The artifact to pull.'), ...registryKeys, ...common, ...rare(flag, 'Quiet') },
    { help: 'Pulls an OCI artifact.', needs: [['Artifact']] },
  ),
};

const strict = { manual: 'podman-systemd.unit(5)', refusesUnknownKeys: true } as const;

const quadletSection = section(
  { DefaultDependencies: key(flag, 'With `false`, the service doesn’t wait for the network.') },
  { help: 'Settings for the generator itself.', ...strict },
);

export const quadletLanguages = new Map(
  quadletTypes.map((type): [string, Language] => [
    type,
    {
      name: `Quadlet ${type}`,
      syntax: 'quadlet',
      reader: 'systemd',
      refusal: { effect: 'unit-fails', outcome: 'The Quadlet’s service doesn’t start.' },
      sections: new Map([
        ['Unit', unitSection],
        [ownSection(type), { ...ownSections[type], ...strict }],
        ['Service', { ...serviceSection, needs: undefined }],
        [
          'Install',
          { ...installSection, help: 'What starts the service. A Quadlet needs no enabling beside this.' },
        ],
        ['Quadlet', quadletSection],
      ]),
      foreignSections: sectionHomes,
    },
  ]),
);

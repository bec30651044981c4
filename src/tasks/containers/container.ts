import { image, publishedPort, volume } from '../../machine/languages/quadlet/values.ts';
import type { File } from '../core/file.ts';
import { keySlot } from '../core/keys.ts';
import { choiceSetting, listSetting, nameSetting, textSetting, wordsSetting } from '../core/settings.ts';
import { checked, firstOf, type Slot } from '../core/slot.ts';
import { countedIfAny, type Entry, type Settings } from '../core/task.ts';
import { environmentSetting, orderSetting, restartPolicies } from '../core/units.ts';

/** What a container can be given: its key in a Quadlet, and its flags for `docker run`. */
export const properties = {
  name: ['ContainerName', '--name'],
  ports: ['PublishPort', '--publish', '-p'],
  volumes: ['Volume', '--volume', '-v'],
  environment: ['Environment', '--env', '-e'],
  environmentFiles: ['EnvironmentFile', '--env-file'],
  networks: ['Network', '--network', '--net'],
  labels: ['Label', '--label', '-l'],
  devices: ['AddDevice', '--device'],
  capabilities: ['AddCapability', '--cap-add'],
  user: ['User', '--user', '-u'],
  hostname: ['HostName', '--hostname', '-h'],
  folder: ['WorkingDir', '--workdir', '-w'],
  pull: ['Pull', '--pull'],
} as const;

export type Property = keyof typeof properties;

/** A Quadlet, or a service that runs `docker run`. */
export interface Container {
  file: File;
  name: Slot;
  image: Slot;
  command: Slot;
  slot(property: Property): Slot;
  /** Whose it is, if it is rootless. */
  owner?: string;
  /** The fields that only this kind has. */
  more(): Settings;
}

export function restartOf({ file }: Container): Slot {
  return keySlot(file, 'Service', 'Restart');
}

export function entryOf(container: Container): Entry {
  const { file, slot, owner } = container;
  const passes = (type: typeof image) => (text: string) => !type.check?.(text);
  return {
    title: file.stem,
    facts: [
      firstOf(container.image)?.replace(/^docker\.io\/(library\/)?/, ''),
      slot('ports').read().join(', '),
      countedIfAny(slot('volumes').read().length, 'volume'),
      owner && `as ${owner}`,
    ],
    parts: [file.row, file.config.unit(file.name)],
    settings: () => ({
      name: nameSetting(container.name, { label: 'Name' }),
      image: textSetting(
        checked(
          container.image,
          passes(image),
          'Enter an image in lower case, such as `docker.io/library/nginx:stable`.',
        ),
        {
          label: 'Image',
          example: 'docker.io/library/nginx:stable',
          required: !firstOf(keySlot(file, 'Container', 'Rootfs')),
          common: true,
        },
      ),
      ports: wordsSetting(
        checked(
          slot('ports'),
          passes(publishedPort),
          'Enter `host:container` ports up to 65535, such as `8080:80` or `53:53/udp`.',
        ),
        {
          label: 'Ports',
          example: '8080:80, 53:53/udp',
          common: true,
        },
      ),
      volumes: listSetting(
        checked(
          slot('volumes'),
          passes(volume),
          'Enter a volume’s name or a full path, a colon, and the path inside, such as `data:/data`.',
        ),
        { label: 'Volume', example: 'app-data:/data' },
        {
          label: 'Volumes',
          help: 'A named volume is made as needed. A host path has to exist, and needs `:Z` under SELinux.',
          common: true,
        },
      ),
      environment: environmentSetting(slot('environment')),
      command: textSetting(container.command, { label: 'Command', default: 'the image’s own' }),
      networks: listSetting(
        slot('networks'),
        { label: 'Network', example: 'host' },
        { label: 'Networks', help: 'Containers on one network reach each other by name.' },
      ),
      after: orderSetting(file),
      restart: choiceSetting(restartOf(container), restartPolicies, { label: 'Restart', default: 'no' }),
      ...container.more(),
      user: textSetting(slot('user'), { label: 'User inside', example: '1000' }),
      devices: wordsSetting(slot('devices'), { label: 'Devices', example: '/dev/dri' }),
      capabilities: wordsSetting(slot('capabilities'), { label: 'Capabilities', example: 'NET_ADMIN' }),
      environmentFiles: listSetting(
        slot('environmentFiles'),
        { label: 'File', example: '/etc/app.env' },
        { label: 'Environment files' },
      ),
      labels: listSetting(
        slot('labels'),
        { label: 'Label', example: 'traefik.enable=true' },
        { label: 'Labels' },
      ),
    }),
  };
}

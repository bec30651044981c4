import { quadletOwner } from '../../machine/languages/quadlet/generator.ts';
import { type Config, Unwritable } from '../core/config.ts';
import { File, filesMatching } from '../core/file.ts';
import { commandCodec, keySlot } from '../core/keys.ts';
import {
  choiceSetting,
  listSetting,
  nameSetting,
  textSetting,
  toggleSetting,
  wordsSetting,
} from '../core/settings.ts';
import { firstOf, followedBy, replaceIn, type Slot, single } from '../core/slot.ts';
import type { Entry, Settings } from '../core/task.ts';
import { afterNetwork, atBoot, unitName } from '../core/units.ts';
import { type Container, properties } from './container.ts';

const updateTimer = 'podman-auto-update.timer';
const systemFolder = '/etc/containers/systemd/';

function quadletFiles(config: Config, suffixes: string): File[] {
  return filesMatching(config, new RegExp(`\\.(${suffixes})$`)).filter(({ path }) => quadletOwner(path));
}

export function quadletsIn(config: Config): Container[] {
  return quadletFiles(config, 'container').map(quadlet);
}

/** The first start pulls the image, which takes longer than systemd would wait. */
export function addQuadlet(config: Config, name: string): Container {
  const file = new File(config, `${systemFolder}${name}.container`);
  file.text = `[Unit]\n${afterNetwork}\n[Container]\nContainerName=${name}\n\n[Service]\nRestart=always\nTimeoutStartSec=900\n\n${atBoot}`;
  return quadlet(file);
}

export function addNetwork(config: Config, name: string): string {
  const file = new File(config, `${systemFolder}${name}.network`);
  if (!file.row) file.text = `[Network]\nNetworkName=${name}\n`;
  return file.name;
}

function quadlet(file: File): Container {
  const { config } = file;
  const key = (name: string): Slot => keySlot(file, 'Container', name, { oneOnEachLine: true });
  const owner = quadletOwner(file.path)?.user;
  const wantedBy = keySlot(file, 'Install', 'WantedBy');
  const autoUpdate = followedBy(key('AutoUpdate'), () => {
    const updating = quadletsIn(config).filter(
      (other) => !other.owner && firstOf(keySlot(other.file, 'Container', 'AutoUpdate')),
    );
    if (!owner) config.setUnit(updateTimer, 'enabled', updating.length > 0 || undefined);
  });
  return {
    file,
    owner,
    name: unitName(file, (next, old) => replaceIn(key('ContainerName'), old, next)),
    image: key('Image'),
    command: keySlot(file, 'Container', 'Exec', { codec: commandCodec }),
    slot: (property) => key(properties[property][0]),
    more: (): Settings => ({
      autoUpdate: choiceSetting(
        autoUpdate,
        { registry: 'Daily, from the registry', local: 'From a local image' },
        { label: 'Image updates' },
      ),
      owner: choiceSetting(
        single(
          () => owner,
          (next) => moveToOwner(file, next),
        ),
        Object.fromEntries(['core', ...userNames(config)].map((name) => [name, name])),
        {
          label: 'Runs as',
          default: 'root',
          help: 'Any other user runs it rootless, with no ports below 1024.',
        },
      ),
      enabled: toggleSetting(
        wantedBy.read().length > 0,
        (isOn) => wantedBy.write(isOn ? [owner ? 'default.target' : 'multi-user.target'] : []),
        { label: 'Starts at boot' },
      ),
      pod:
        (firstOf(key('Pod')) !== undefined || quadletFiles(config, 'pod').length > 0) &&
        textSetting(key('Pod'), {
          label: 'Pod',
          suggestions: quadletFiles(config, 'pod').map(({ name }) => name),
        }),
    }),
  };
}

function userNames(config: Config): string[] {
  return config
    .rows(config.at('passwd', 'users'))
    .flatMap((row) => config.text([...row, 'name']) ?? [])
    .filter((name) => name !== 'root');
}

/** A user's systemd starts at boot only if the user lingers, and has none of the system's targets. */
function moveToOwner(file: File, owner: string | undefined): void {
  const { config } = file;
  if (/^\s*(Network|Volume|Mount|Pod)\s*=.*\.(network|volume|pod)\b/m.test(file.text))
    throw new Unwritable('It uses a network, volume or pod Quadlet, which only that Quadlet’s own user can.');
  const folders = ['.config', '.config/containers', '.config/containers/systemd'].map(
    (folder) => `/home/${owner}/${folder}`,
  );
  file.moveTo(owner ? `${folders.at(-1)}/${file.name}` : systemFolder + file.name);
  const owned = owner ? { user: { name: owner }, group: { name: owner } } : {};
  for (const key of ['user', 'group'] as const) if (file.row) config.set([...file.row, key], owned[key]);
  const [from, to] = owner
    ? ['multi-user.target', 'default.target']
    : ['default.target', 'multi-user.target'];
  replaceIn(keySlot(file, 'Install', 'WantedBy'), from, to);
  if (!owner) return;
  for (const slot of ['Wants', 'After'].map((key) => keySlot(file, 'Unit', key)))
    slot.write(slot.read().filter((name) => name !== 'network-online.target'));
  // Ignition would make these for root, and Podman then refuses them.
  const directories = config.at('storage', 'directories');
  for (const path of folders) {
    if (![path, `/var${path}`].some((known) => config.rowWith(directories, 'path', known)))
      config.add(directories, { path, ...owned });
  }
  const linger = `/var/lib/systemd/linger/${owner}`;
  if (!config.parts.has(linger)) config.add(config.at('storage', 'files'), { path: linger, mode: 0o644 });
}

/** The networks, volumes and pods that containers share. */
export function sharedQuadlets(config: Config): Entry[] {
  return quadletFiles(config, 'network|volume|pod').map((file) => {
    const type = file.name.slice(file.stem.length + 1);
    const section = type.charAt(0).toUpperCase() + type.slice(1);
    const key = (name: string): Slot => keySlot(file, section, name);
    return {
      title: file.name,
      facts: [type, ...key(type === 'pod' ? 'PublishPort' : 'Subnet').read()],
      parts: [file.row],
      settings: () => ({
        name: nameSetting(
          unitName(file, (next, old) => type !== 'volume' && replaceIn(key(`${section}Name`), old, next)),
          { label: 'Name', help: `Containers refer to it as \`${file.name}\`.` },
        ),
        subnets:
          type === 'network' &&
          wordsSetting(key('Subnet'), { label: 'Subnet', example: '10.89.0.0/24', common: true }),
        internal:
          type === 'network' &&
          toggleSetting(
            firstOf(key('Internal')) === 'true',
            (isOn) => key('Internal').write(isOn ? ['true'] : []),
            { label: 'No way out', common: true },
          ),
        ports:
          type === 'pod' &&
          wordsSetting(key('PublishPort'), { label: 'Ports', example: '8080:80', common: true }),
        networks:
          type === 'pod' &&
          listSetting(key('Network'), { label: 'Network' }, { label: 'Networks', common: true }),
        user:
          type === 'volume' && textSetting(key('User'), { label: 'Owner', example: '1000', common: true }),
      }),
    };
  });
}

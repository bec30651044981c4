import { freeName } from '../../formats/free-name.ts';
import type { Config } from '../core/config.ts';
import { firstOf, followedBy, replaceIn, type Slot } from '../core/slot.ts';
import type { Task } from '../core/task.ts';
import { type Container, entryOf } from './container.ts';
import { addDockerUnit, dockerUnitsIn } from './docker.ts';
import { addNetwork, addQuadlet, quadletsIn, sharedQuadlets } from './quadlet.ts';

export const containers: Task = {
  id: 'containers',
  title: 'Containers',
  keywords: 'docker run podman compose quadlet image port volume app rootless paste',
  entries: (config) => [
    ...containersIn(config).map((container) => entryOf({ ...container, name: nameOf(container) })),
    ...sharedQuadlets(config),
  ],
  starters: (config) => [
    { label: 'Container', add: () => addContainer(config, 'app') },
    ...(config.system === 'fcos'
      ? [
          {
            label: 'Network for containers',
            add: () =>
              addNetwork(
                config,
                freeName('apps', (name) => hasFile(config, `${name}.network`)),
              ),
          },
        ]
      : []),
  ],
};

function containersIn(config: Config): Container[] {
  return [...quadletsIn(config), ...dockerUnitsIn(config)];
}

/** Those that join its network follow a change. They know it by its own name, which needn't be its unit's. */
function nameOf({ file, name, slot }: Container): Slot {
  return followedBy(name, ([next], [old]) => {
    if (firstOf(slot('name')) !== next) return;
    for (const networks of containersIn(file.config).map((other) => other.slot('networks'))) {
      if (networks.read().includes(`container:${old}`))
        replaceIn(networks, `container:${old}`, `container:${next}`);
    }
  });
}

export function freeUnitName(config: Config, stem: string): string {
  return freeName(stem, (name) =>
    ['service', 'container', 'timer'].some((suffix) => hasFile(config, `${name}.${suffix}`)),
  );
}

export function addContainer(config: Config, name: string): Container {
  if (config.system === 'cloud-init') installDocker(config);
  return (config.system === 'fcos' ? addQuadlet : addDockerUnit)(config, freeUnitName(config, name));
}

/** No cloud image has Docker. This is Debian's and Ubuntu's package. */
function installDocker(config: Config): void {
  const installed = JSON.stringify([config.get(['packages']), config.get(['runcmd'])]);
  if (!/docker(\.io|-ce|\.com)|"docker"|moby/.test(installed)) config.add(['packages'], 'docker.io');
}

function hasFile(config: Config, name: string): boolean {
  return [...config.parts.keys()].some((path) => path.endsWith(`/${name}`));
}

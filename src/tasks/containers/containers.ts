import type { Config } from '../core/config.ts';
import { freeName } from '../core/file.ts';
import type { Task } from '../core/task.ts';
import { type Container, entryOf } from './container.ts';
import { addDockerUnit, dockerUnitsIn } from './docker.ts';
import { addNetwork, addQuadlet, quadletsIn, sharedQuadlets } from './quadlet.ts';

export const containers: Task = {
  id: 'containers',
  title: 'Containers',
  keywords: 'docker run podman compose quadlet image port volume app rootless paste',
  entries: (config) => [
    ...[...quadletsIn(config), ...dockerUnitsIn(config)].map(entryOf),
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

export function freeUnitName(config: Config, stem: string): string {
  return freeName(stem, (name) =>
    ['service', 'container', 'timer'].some((suffix) => hasFile(config, `${name}.${suffix}`)),
  );
}

export function addContainer(config: Config, name: string): Container {
  return (config.system === 'fcos' ? addQuadlet : addDockerUnit)(config, freeUnitName(config, name));
}

function hasFile(config: Config, name: string): boolean {
  return [...config.parts.keys()].some((path) => path.endsWith(`/${name}`));
}

import { cloudInitTasks } from './cloud-init/tasks.ts';
import { containers } from './containers/containers.ts';
import type { System } from './core/system.ts';
import type { Task } from './core/task.ts';
import { disks } from './disks/disks.ts';
import { etcd } from './etcd.ts';
import { extensions } from './extensions.ts';
import { identity } from './identity.ts';
import { kernel } from './kernel.ts';
import { logins } from './logins.ts';
import { network } from './network/network.ts';
import { services } from './services.ts';
import { updates } from './updates.ts';

const tasks = [identity, logins, network, containers, services, disks, updates, kernel, extensions, etcd];

/** In the overview's order. */
export function tasksFor(system: System): Task[] {
  if (system === 'cloud-init') return cloudInitTasks;
  return tasks.filter(({ only = system }) => only === system);
}

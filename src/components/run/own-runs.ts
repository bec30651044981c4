import type { Owner, RunOrder, RunStatus } from '../../bridge/protocol.ts';
import { actionOf } from '../../runners/registry.ts';
import type { Pace } from '../../runners/runner.ts';
import { findView, useWorkspace } from '../state/workspace.ts';
import { isOwnedBy, send, useBridge } from './bridge.ts';

/** The runs of a resource of the open project, oldest first. */
export function useRunsOf(id: number): RunStatus[] {
  return useBridge(({ runs }) => runs).filter((run) => isOwnedBy(run, id));
}

export function startRun(id: number, job: RunOrder['job'], pace: Pace = actionOf(job).pace): void {
  const { projectId } = useWorkspace.getState();
  const view = findView(id);
  if (!projectId || !view) return;
  const owner: Owner = { project: projectId, resource: String(id) };
  send({ type: 'start', name: view.name, owner, job, ...pace });
}

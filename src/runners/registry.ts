import { z } from 'zod';
import type { KindId } from '../schemas/resource.ts';
import { dcosJobSchema, impliedJob } from './dcos-agents/job.ts';
import { dcosAgentsRunner } from './dcos-agents/runner.ts';
import { ignitionJobSchema } from './ignition/job.ts';
import { ignitionRunner } from './ignition/runner.ts';
import type { Action, Job, Runner } from './runner.ts';

const runners: Partial<Record<KindId, Runner>> = {
  'dcos-agents': dcosAgentsRunner,
  ignition: ignitionRunner,
};

export const jobSchema = z.discriminatedUnion('kind', [dcosJobSchema, ignitionJobSchema]);

export { impliedJob };

export function runnerOf({ kind }: Pick<Job, 'kind'>): Runner {
  const runner = runners[kind];
  if (!runner) throw new Error(`A ${kind} resource has no runner.`);
  return runner;
}

export function actionOf(job: Pick<Job, 'kind' | 'action'>): Action {
  return runnerOf(job).actions[job.action] as Action;
}

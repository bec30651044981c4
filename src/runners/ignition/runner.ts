import type { Runner } from '../runner.ts';
import type { IgnitionJob } from './job.ts';

const oneAtATime = { pace: { parallel: 1, maxFailures: 1 }, isPaceFixed: true } as const;
const filesRisk =
  'A host that has begun to write gets five seconds to finish, and each file is either old or new.';

export const ignitionRunner: Runner<IgnitionJob> = {
  actions: {
    look: { title: 'Look', done: 'seen', pace: { parallel: 10 } },
    install: {
      title: 'Install',
      done: 'installed',
      pace: { parallel: 10 },
      risk: "A disk that is being written is left half-erased, and won't boot.",
      needsFreshFindings: true,
    },
    compare: { title: 'Compare', done: 'compared', pace: { parallel: 10 } },
    push: { title: 'Push', done: 'pushed', ...oneAtATime, risk: filesRisk, needsFreshFindings: true },
    rollback: {
      title: 'Rollback',
      done: 'rolled back',
      ...oneAtATime,
      risk: filesRisk,
      needsFreshFindings: true,
    },
  },

  // Loaded late, since the page and most commands need only the table above.
  async visit(job, host) {
    switch (job.action) {
      case 'look':
        return (await import('./look.ts')).look(host);
      case 'install':
        return (await import('./install.ts')).install(job, host);
      case 'compare':
        return (await import('./compare.ts')).compare(job, host);
      case 'push':
        return (await import('./push.ts')).push(job, host);
      case 'rollback':
        return (await import('./push.ts')).rollBack(job, host);
    }
  },
};

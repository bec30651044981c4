import { type SettingName, variableOf } from '../../schemas/dcos-agents/settings.ts';
import type { Runner } from '../runner.ts';
import { checkScript } from './check-script.ts';
import type { DcosJob } from './job.ts';
import { scriptOf } from './plan.ts';
import { Progress } from './progress.ts';

const risk = 'A half-done install may remain.';

export const dcosAgentsRunner: Runner<DcosJob> = {
  actions: {
    check: { title: 'Check', done: 'ready', pace: { parallel: 10 } },
    install: { title: 'Install', done: 'installed', pace: { parallel: 10 }, risk },
    // An upgrade takes an agent out of the cluster for a while.
    upgrade: { title: 'Upgrade', done: 'upgraded', pace: { parallel: 1, maxFailures: 1 }, risk },
  },

  async visit(job, host) {
    const isCheck = job.action === 'check';
    const progress = new Progress();
    const settings = Object.entries(job.settings).filter(([, value]) => value !== undefined);
    const end = await host.run({
      text: isCheck ? checkScript(job.settings) : scriptOf(job).text,
      environment: Object.fromEntries(
        settings.map(([name, value]) => [variableOf(name as SettingName), String(value)]),
      ),
      changesHost: !isCheck,
      onOutput(chunk) {
        host.log(chunk);
        progress.push(chunk);
        host.report({ step: progress.step, checks: isCheck ? progress.checks : undefined });
      },
    });
    if (end.exitStatus !== undefined) return progress.outcome(end.exitStatus);
    const { outcome, started } = end;
    return started && !isCheck ? { ...outcome, message: `${outcome.message} ${risk}` } : outcome;
  },
};

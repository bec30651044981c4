import { toBytes } from '../../formats/bytes.ts';
import type { Host, Outcome } from '../runner.ts';
import type { Survey } from './findings.ts';
import { type JobOf, systems } from './job.ts';
import { surveyOf } from './look.ts';
import { isUntouched, leaving, runScript } from './session.ts';
import { loginUserOf, rehearseConfig } from './wanted.ts';

/** A server may test its memory for many minutes. */
const longestRebootMinutes = 15;
const systemIds = { flatcar: 'flatcar', fcos: 'fedora' };

export async function install(job: JobOf<'install'>, host: Host): Promise<Outcome> {
  const { os, channel = '', reboot } = job;
  const config = job.configs[host.address] ?? '';
  const { path = '', fingerprint = '' } = job.disks[host.address] ?? {};
  const user = loginUserOf(rehearseConfig(config, os));
  const input = [systems[os].installer, channel, path, fingerprint, String(reboot), toBytes(config)];
  const session = await runScript(host, 'install', input, { changesHost: true });
  const { records, end, failure } = session;
  if (failure) {
    const remains = `${path} may be half-written, and not boot. Look at the host, and install again.`;
    return leaving(failure, isUntouched(session) ? `${path} is untouched.` : remains);
  }

  const installed = `Installed on ${path}.`;
  if (!reboot) return { state: 'done', message: `${installed} Reboot the host to apply its config.` };
  const refusedReboot = end.exitStatus !== undefined && records.text('failed');
  const { state, message } = refusedReboot
    ? ({ state: 'failed', message: refusedReboot } as const)
    : await awaitReturn(host, user, records.text('finished') ?? '', os);
  return { state, message: `${installed} ${message}` };
}

async function awaitReturn(
  host: Host,
  user: string,
  oldBoot: string,
  os: keyof typeof systems,
): Promise<Outcome> {
  const deadline = Date.now() + longestRebootMinutes * 60_000;
  let lastSeen = '';
  let fruitlessLogins = 0;
  for (let attempt = 1; Date.now() < deadline; attempt++) {
    host.report({ step: `Waiting for the host to come back. ${lastSeen}`.trim() });
    if (!(await host.wait(Math.min(attempt, 15))))
      return { state: 'done', message: 'The run was cancelled before the host was seen to come back.' };
    const { records, end, failure } = await runScript(host, 'look', [], { afterReinstall: { user } });
    if (end.exitStatus === undefined && end.untrustedKey && end.outcome.state === 'failed') {
      const { fingerprint } = end.untrustedKey;
      const message = `A host answers there with the key ${fingerprint}. That wasn't trusted, so nobody logged in to see what it runs.`;
      return { state: 'done', message };
    }
    if (!failure && records.text('boot') !== oldBoot) return judge(surveyOf(records), os);
    // Once may be a system on its way down. More is a user without sudo.
    if (failure && end.exitStatus !== undefined && ++fruitlessLogins > 2)
      return {
        state: 'done',
        message: `${user} can log in, but can't see what the host runs: ${failure.message}`,
      };
    lastSeen = failure?.message ?? "It hasn't restarted.";
  }
  return {
    state: 'failed',
    message: `The host didn't come back in ${longestRebootMinutes} minutes. ${lastSeen}`,
  };
}

function judge({ system, isLive }: Survey, os: keyof typeof systems): Outcome {
  if (system.id === systemIds[os] && !isLive)
    return { state: 'done', message: `It came back as ${system.name}.` };
  const message = `It came back as ${system.name}, but not from that disk. Check its boot order.`;
  return { state: 'failed', message };
}

import { counted } from '../../formats/prose.ts';
import type { Host, Outcome } from '../runner.ts';
import { obstacleAt } from './compare.ts';
import type { JobOf } from './job.ts';
import { isUntouched, leaving, runScript, type Session } from './session.ts';
import { type WantedPath, wantedBy } from './wanted.ts';

type Field = string | Uint8Array;

export async function push(job: JobOf<'push'>, host: Host): Promise<Outcome> {
  const { paths, states, units } = wantedBy(job.configs[host.address] ?? '', job.os);
  const { differences = [], restart = [] } = job.changes[host.address] ?? {};
  const seenAt = new Map(differences.map(({ name, seen }) => [name, seen]));
  const chosen: [subject: string, name: string, ...rest: Field[]][] = [];
  for (const wanted of paths) {
    const seen = seenAt.get(wanted.path);
    if (seen && !obstacleAt(wanted, seen.replace(/ .*/, '')))
      chosen.push(['path', wanted.path, seen, ...fieldsOf(wanted)]);
  }
  for (const { name, state } of states) {
    const seen = seenAt.get(name);
    if (seen) chosen.push(['state', name, seen, state === 'enabled' ? 'enable' : 'disable']);
  }
  for (const { name } of units) if (restart.includes(name)) chosen.push(['restart', name]);
  const stray = [...seenAt.keys(), ...restart].find((name) => !chosen.some((item) => item[1] === name));
  if (stray) return { state: 'failed', message: `This config can't push ${stray}. Nothing was changed.` };

  // The script takes the items in the order of their names.
  const items = chosen.flatMap(([subject, ...rest], at) => [subject, String(at).padStart(6, '0'), ...rest]);
  const session = await runScript(host, 'push', [job.id, ...items], { changesHost: true });
  const restarted = restart.length > 0 ? `, and restarted ${restart.join(', ')}` : '';
  const message = `Made ${counted(differences.length, 'change')}${restarted}.`;
  return failureOf(session, 'The push can be rolled back.') ?? { state: 'done', message };
}

export async function rollBack({ id }: JobOf<'rollback'>, host: Host): Promise<Outcome> {
  const session = await runScript(host, 'rollback', [id], { changesHost: true });
  return failureOf(session, 'Compare the host again.') ?? { state: 'done' };
}

function fieldsOf({ type, mode, user = '', group = '', bytes, target }: WantedPath): Field[] {
  // With fewer than five digits, chmod leaves a directory's setgid bit as it is.
  const head = [type, mode?.toString(8).padStart(5, '0') ?? '', user, group, String(bytes?.length ?? '')];
  return [...head, ...[target ?? bytes].filter((contents) => contents !== undefined)];
}

function failureOf(session: Session, advice: string): Outcome | undefined {
  const { failure, records } = session;
  if (!failure) return undefined;
  if (isUntouched(session)) return leaving(failure, 'Nothing was changed.');
  return leaving(
    failure,
    `${records.has('written') ? 'All files were written.' : 'Each file is either old or new.'} ${advice}`,
  );
}

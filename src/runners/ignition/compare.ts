import { toBytes, toText } from '../../formats/bytes.ts';
import { counted } from '../../formats/prose.ts';
import { parentsOf } from '../../formats/unix-path.ts';
import { digestOf } from '../job.ts';
import type { Host, Outcome } from '../runner.ts';
import type { Difference, Drift } from './findings.ts';
import type { JobOf } from './job.ts';
import { maskedDiff } from './masked-diff.ts';
import { type Records, runScript } from './session.ts';
import { unitDirectory, type Wanted, type WantedPath, wantedBy } from './wanted.ts';

export async function compare(job: JobOf<'compare'>, host: Host): Promise<Outcome> {
  const wanted = wantedBy(job.configs[host.address] ?? '', job.os);
  const { paths, states, units, reinstallOnly } = wanted;
  const dropinFolders = paths.flatMap(({ path, bytes }) =>
    bytes && parentsOf(path).at(-1) === unitDirectory ? `${path}.d` : [],
  );
  const { records, failure } = await runScript(host, 'compare', [
    ...paths.flatMap((one, at) => [
      'path',
      `${at}`,
      one.path,
      one.user ?? '',
      one.group ?? '',
      contentsDigest(one) ?? '',
    ]),
    ...states.flatMap(({ name }, at) => ['unit', `${at}`, name]),
    ...dropinFolders.flatMap((folder, at) => ['dropins', `${at}`, folder]),
  ]);
  if (failure) return failure;

  const differences = [
    ...records.all('path').flatMap(([at = '', ...found]) => {
      const one = paths[Number(at)];
      const difference = one && pathDifference(one, found, contentsOn(records, at, found), job.secrets);
      return difference ? [{ ...difference, affects: usersOf(one.path, wanted) }] : [];
    }),
    ...dropinFolders
      .flatMap((_, at) => records.names(`dropins-${at}`))
      .filter((name) => !paths.some(({ path }) => path === name))
      .map(strayDropin),
    ...records.all('unit').flatMap(([at, seen = '']) => stateDifference(states[Number(at)], seen, wanted)),
  ];
  const drift: Drift = {
    differences,
    reinstallOnly,
    units: units.map(({ name }) => name),
  };
  const message = differences.length > 0 ? counted(differences.length, 'difference') : 'No differences';
  return { state: 'done', message, findings: drift };
}

/** Why a push can't turn what the host has at a path into what is wanted there. */
export function obstacleAt({ type, bytes }: WantedPath, foundType: string): string | undefined {
  if (type === 'file' && !bytes && foundType !== 'file') return "The config doesn't hold its contents.";
  const clashes = foundType === 'other' || (foundType === 'directory') !== (type === 'directory');
  return foundType !== 'missing' && clashes ? 'Move what is there away first.' : undefined;
}

function contentsDigest({ bytes, target }: WantedPath): string | undefined {
  const contents = target === undefined ? bytes : toBytes(target);
  return contents && digestOf(contents);
}

/** A link's target or a file's text, where it differs. A large or binary file has none. */
function contentsOn(records: Records, at: string, [, , type]: string[]): string | undefined {
  if (type === 'missing') return '';
  const wasSent = type === 'link' || records.all('readable').some(([index]) => index === at);
  return wasSent ? toText(records.attachment(at)) : undefined;
}

function pathDifference(
  wanted: WantedPath,
  [wantedUid, wantedGid, ...seen]: string[],
  contents: string | undefined,
  secrets: string[] = [],
): Omit<Difference, 'affects'> | undefined {
  const [type = '', mode = '', uid, gid, digest] = seen;
  const { path, bytes, target } = wanted;
  const contentsDiffer = ![undefined, digest].includes(contentsDigest(wanted));
  const parts =
    type === wanted.type
      ? [
          contentsDiffer && (type === 'link' ? `leads to ${contents}, not ${target}` : 'contents differ'),
          wanted.mode !== undefined &&
            wanted.mode !== Number.parseInt(mode, 8) &&
            `mode ${mode.padStart(4, '0')}, not ${wanted.mode.toString(8).padStart(4, '0')}`,
          wanted.user !== undefined && wantedUid !== uid && `owner ${uid}, not ${wanted.user}`,
          wanted.group !== undefined && wantedGid !== gid && `group ${gid}, not ${wanted.group}`,
        ].filter(Boolean)
      : [otherType(wanted, type, contents)];
  if (parts.length === 0) return undefined;

  const text = bytes && toText(bytes);
  const isPrivate = [wanted.mode, type === 'file' ? Number.parseInt(mode, 8) : undefined].some(
    (bits = 0o644) => (bits & 0o004) === 0,
  );
  const holdsSecret = secrets.some((secret) =>
    secret.split('\n').some((line) => line.trim() && text?.includes(line.trim())),
  );
  const hasDiff = contentsDiffer && type !== 'link' && text !== undefined && contents !== undefined;
  const lacksOwner = wantedUid === '?' || wantedGid === '?';
  return {
    name: path,
    summary: parts.join('; '),
    seen: seen.join(' '),
    diff: hasDiff ? maskedDiff(path, contents, text, isPrivate || holdsSecret) : undefined,
    obstacle: lacksOwner ? "Its owner or group doesn't exist on the host." : obstacleAt(wanted, type),
  };
}

function otherType({ type, target }: WantedPath, found: string, contents: string | undefined): string {
  if (target === '/dev/null') return 'not masked';
  if (found === 'missing') return 'missing';
  if (found === 'link') return contents === '/dev/null' ? 'masked' : `a link to ${contents}, not a ${type}`;
  return `a ${found === 'other' ? 'special file' : found}, not a ${type}`;
}

/** As `systemctl edit` leaves one. It changes a unit of the config's, whose own file looks the same. */
function strayDropin(name: string): Difference {
  return {
    name,
    summary: 'not in the config',
    seen: 'file',
    obstacle: 'A push removes nothing.',
    affects: [],
  };
}

/** A unit that is static, generated or an alias can't be enabled or disabled, so it never differs. */
function stateDifference(
  wanted: Wanted['states'][number] | undefined,
  seen: string,
  { units }: Wanted,
): Difference[] {
  if (!wanted) return [];
  const { name, state } = wanted;
  const contrary = state === 'enabled' ? ['disabled', 'enabled-runtime', 'masked', 'not-found'] : ['enabled'];
  if (!contrary.includes(seen)) return [];
  const hasFile = units.some(
    (unit) => unit.name === name && unit.paths.some((path) => !path.includes('.d/')),
  );
  const obstacles: Record<string, string> = {
    masked: 'Unmask it first.',
    'not-found': 'The host has no such unit.',
  };
  const summary = `${seen.replace('not-found', 'not found')}, not ${state}`;
  return [{ name, seen, summary, obstacle: hasFile ? undefined : obstacles[seen], affects: [] }];
}

/** The services that a path defines, or whose files name it or its directory. */
function usersOf(path: string, { units }: Wanted): string[] {
  const directory = parentsOf(path).slice(1).at(-1);
  return units
    .filter(({ name, paths, text }) => {
      // Restarting a mount or a target takes down all that needs it, so that is never suggested.
      if (!/\.(service|timer|socket|path)$/.test(name)) return false;
      return (
        paths.includes(path) || text.split(/[\s=:"',]+-?/).some((word) => word === path || word === directory)
      );
    })
    .map(({ name }) => name);
}

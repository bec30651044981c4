import { toText } from '../../formats/bytes.ts';
import { parseJson } from '../../formats/json.ts';
import { getIn } from '../../formats/path.ts';
import { cleanPath, isInside } from '../../formats/unix-path.ts';
import { quadletsOf } from '../../machine/languages/quadlet/generator.ts';
import { type Rehearsal, rehearse } from '../../machine/rehearsal/rehearse.ts';
import type { MachineEntry, OperatingSystem } from '../../schemas/machine.ts';
import { userCheck } from '../../schemas/ssh.ts';
import { unitNamePattern } from './job.ts';

/** What a config leaves at a path. A part that is unset is the image's, or can't be known. */
export interface WantedPath {
  path: string;
  type: MachineEntry['type'];
  mode?: number;
  user?: string;
  group?: string;
  bytes?: Uint8Array;
  target?: string;
}

/** What a config leaves on a host, as far as a running one can be held to it. */
export interface Wanted {
  /** A directory comes before what is in it. */
  paths: WantedPath[];
  states: { name: string; state: 'enabled' | 'disabled' }[];
  /** The units that can be restarted, each with the paths that define it, and what those say. */
  units: { name: string; paths: string[]; text: string }[];
  reinstallOnly: string[];
}

export const unitDirectory = '/etc/systemd/system';

export function rehearseConfig(config: string, os: OperatingSystem | undefined): Rehearsal {
  if (typeof getIn(parseJson(config), ['ignition', 'version']) !== 'string')
    throw new Error("The config isn't Ignition JSON.");
  return rehearse(JSON.parse(config), { os });
}

/** Who can log in once the config has been applied. */
export function loginUserOf({ users }: Pick<Rehearsal, 'users'>): string {
  const names = users.filter(({ sshKeys }) => sshKeys.length > 0).map(({ name }) => name);
  return names.includes('core')
    ? 'core'
    : (names.find((name) => userCheck.safeParse(name).success) ?? 'core');
}

export function wantedBy(config: string, os: OperatingSystem | undefined): Wanted {
  const rehearsal = rehearseConfig(config, os);
  const { entries, units, written } = rehearsal;
  const entryAt = new Map(entries.map((entry) => [entry.realPath ?? cleanPath(entry.path), entry]));
  const paths = [...written]
    .flatMap(([path, { type, mode, user, group, bytes, target }]): WantedPath[] => {
      const entry = entryAt.get(path);
      if (!entry && (type === 'directory' || !isInside(path, unitDirectory))) return [];
      if (type === 'link') return [{ path, type, target }];
      // A hard link, which a push would turn into a copy.
      if (entry?.type === 'link') return [{ path, type }];
      // What may have been there before keeps the mode and owner that the config doesn't set.
      const mayPredate = type === 'directory' || entry?.change === 'adjusted' || entry?.change === 'appended';
      if (mayPredate) return [{ path, type, mode: entry?.mode, user: entry?.user, group: entry?.group }];
      return [{ path, type, mode, user, group, bytes }];
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  const states = units.flatMap(({ name, state }) =>
    (state === 'enabled' || state === 'disabled') && isConcrete(name) ? [{ name, state }] : [],
  );
  return {
    paths,
    states,
    units: restartable(rehearsal, paths),
    reinstallOnly: reinstallOnly(rehearsal, config),
  };
}

function restartable({ units }: Rehearsal, paths: WantedPath[]): Wanted['units'] {
  const files = paths.map(({ path, bytes }) => ({ path, text: bytes && toText(bytes) }));
  const own = units
    .filter(({ state }) => state !== 'masked' && state !== 'disabled')
    .map(({ name }) => {
      const stems = [name, name.replace(/@.*(?=\.)/, '@')].map((stem) => `${unitDirectory}/${stem}`);
      const parts = files.filter(({ path }) =>
        stems.some((stem) => path === stem || path.startsWith(`${stem}.d/`)),
      );
      return { name, parts };
    });
  const generated = quadletsOf(files)
    .filter(({ user }) => user === undefined)
    .map(({ service, file, dropins }) => ({ name: service, parts: [file, ...dropins] }));
  return [...new Map([...own, ...generated].map((unit) => [unit.name, unit])).values()]
    .filter(({ name }) => isConcrete(name))
    .map(({ name, parts }) => ({
      name,
      paths: parts.map(({ path }) => path),
      text: parts.map(({ text }) => text).join('\n'),
    }));
}

function reinstallOnly({ entries, users, unseen, written }: Rehearsal, config: string): string[] {
  const json = parseJson(config);
  const has = (...path: string[]): boolean => Object.keys(getIn(json, path) ?? {}).length > 0;
  const opaque = entries.filter(
    ({ type, path, realPath = cleanPath(path), change }) =>
      type === 'file' && (change === 'appended' || (change !== 'adjusted' && !written.get(realPath)?.bytes)),
  );
  return [
    ['disks', 'raid', 'luks', 'filesystems'].some((key) => has('storage', key)) && 'Disks and filesystems',
    has('kernelArguments') && 'Kernel arguments',
    users.length > 0 && `Users and their keys: ${users.map(({ name }) => name).join(', ')}`,
    has('passwd', 'groups') && 'Groups',
    ...opaque.map(
      ({ path, change }) => `What is ${change === 'appended' ? 'appended' : 'downloaded'} to ${path}`,
    ),
    // A URL may hold a token.
    unseen.length > 0 && 'The configs that are fetched at boot, which may change any of this',
  ].filter((part) => part !== false);
}

/** A template, such as getty@.service, has no state and no process of its own. */
function isConcrete(name: string): boolean {
  return unitNamePattern.test(name) && !/@\.[a-z]+$/.test(name);
}

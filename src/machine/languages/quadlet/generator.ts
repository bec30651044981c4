import { fileNameOf } from '../../../formats/file-path.ts';
import { addTo } from '../../../formats/groups.ts';
import { inEffect, parseIni, type Setting } from '../ini.ts';
import { dropinFolders, suffixOf } from '../systemd/names.ts';
import { wordsOf } from '../words.ts';

export const quadletTypes = [
  'container',
  'pod',
  'volume',
  'network',
  'kube',
  'image',
  'build',
  'artifact',
] as const;
export type QuadletType = (typeof quadletTypes)[number];

interface TextFile {
  path: string;
  text?: string;
}

/** A file from which Podman's generator makes a service. */
export interface Quadlet<File extends TextFile = TextFile> {
  file: File;
  /** Such as `web.container`, by which other Quadlets refer to it. */
  name: string;
  type: QuadletType;
  /** The generated unit, such as `web.service` or `data-volume.service`. */
  service: string;
  /** Whose systemd runs it: unset for the system's, else a user's name or id, or `*` for every user's. */
  user?: string;
  /** In the order in which they apply. */
  dropins: File[];
  /** Its own, then those of its drop-ins. */
  settings: (Setting & { file: File })[];
  /** The units that start it, by its [Install] section. */
  wantedBy: string[];
}

const systemFolder = /^\/(?:etc|run|usr\/share)\/containers\/systemd\/(users\/(?:(\d+)\/)?)?/;
const homeFolder =
  /^(?:(?:\/var)?\/home\/([^/]+)|\/root|\/var\/roothome|(\/.+))\/\.config\/containers\/systemd\//;

/** Whose Quadlets a path is among. `undefined` where the generator doesn't look. */
export function quadletOwner(path: string): { user?: string } | undefined {
  const system = systemFolder.exec(path);
  if (system) return system[1] ? { user: system[2] ?? '*' } : {};
  const home = homeFolder.exec(path);
  return home ? { user: home[1] ?? fileNameOf(home[2] ?? 'root') } : undefined;
}

export function quadletTypeOf(name: string): QuadletType | undefined {
  return quadletTypes.find((type) => type === suffixOf(name));
}

/** The section that is a type's own: `Container` for `container`. */
export function ownSection(type: QuadletType): string {
  return type.charAt(0).toUpperCase() + type.slice(1);
}

/** The Quadlets among a machine's files and links. One whose text isn't known has no settings. */
export function quadletsOf<File extends TextFile>(files: readonly File[]): Quadlet<File>[] {
  const seen = files.flatMap((file) => {
    const owner = quadletOwner(file.path);
    return owner ? [{ file, ...owner }] : [];
  });
  const dropinsOf = dropinsAmong(seen.map(({ file }) => file));
  return seen.flatMap(({ file, user }) => {
    const name = fileNameOf(file.path);
    const type = quadletTypeOf(name);
    if (!type || file.path.includes('.d/')) return [];
    const dropins = dropinsOf(name, ({ path }) => shareGenerator(user, quadletOwner(path)?.user));
    const settings = [file, ...dropins].flatMap((part) =>
      parseIni(part.text ?? '', 'quadlet').settings.map((setting) => ({ ...setting, file: part })),
    );
    const wantedBy = ['WantedBy', 'RequiredBy', 'UpheldBy']
      .flatMap((key) => inEffect(settings, 'Install', key))
      .flatMap(({ value }) => wordsOf(value).map(({ text }) => text));
    return [
      { file, name, type, service: serviceOf(name, type, settings), user, dropins, settings, wantedBy },
    ];
  });
}

/** Whether one run of the generator may see the Quadlets of both owners. A name and an id may be one user. */
export function shareGenerator(a: string | undefined, b: string | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return a === b || a === '*' || b === '*' || /^\d+$/.test(a) !== /^\d+$/.test(b);
}

/**
 * A function that gives the drop-ins of a unit or a Quadlet among these files, in order.
 * Of two with one name, the more specific folder's applies.
 */
export function dropinsAmong<File extends TextFile>(
  files: readonly File[],
): (name: string, isRead?: (file: File) => boolean) => File[] {
  const byFolder = new Map<string, File[]>();
  for (const file of files) {
    const folder = /([^/]+\.d)\/[^/]+\.conf$/.exec(file.path)?.[1];
    if (folder) addTo(byFolder, folder, file);
  }
  return (name, isRead = () => true) => {
    const found = dropinFolders(name)
      .reverse()
      .flatMap((folder) => byFolder.get(folder) ?? [])
      .filter(isRead);
    const byName = new Map(found.map((file) => [fileNameOf(file.path), file]));
    return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, file]) => file);
  };
}

function serviceOf(name: string, type: QuadletType, settings: readonly Setting[]): string {
  const chosen = inEffect(settings, ownSection(type), 'ServiceName').at(-1);
  if (chosen) return `${wordsOf(chosen.value)[0]?.text}.service`;
  const suffix = type === 'container' || type === 'kube' ? '' : `-${type}`;
  return name.replace(/(@?)\.\w+$/, `${suffix}$1.service`);
}

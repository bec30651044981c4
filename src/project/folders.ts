import { toBytes } from '../formats/bytes.ts';
import { countEach } from '../formats/groups.ts';
import { rememberEach } from '../formats/remember.ts';
import type { InputFile } from '../importers/importer.ts';
import type { Project, ProjectFile, View } from './project.ts';

type Files = Project['files'];

const listings = new WeakMap<Files, Map<string, InputFile[]>>();
const countRoots = rememberEach((views: readonly View[]) => countEach(views.map(({ root }) => root)));

export const bytesOf = rememberEach((file: ProjectFile) => file.bytes ?? toBytes(file.text ?? ''));

export function isExecutable(mode: number | undefined): boolean {
  return mode !== undefined && (mode & 0o100) !== 0;
}

export function fileToKeep(file: InputFile): ProjectFile {
  const { text, bytes } = file;
  const mode = modeToKeep(file);
  return { ...(text === undefined ? { bytes } : { text }), ...(mode !== undefined && { mode }) };
}

/** Most modes only reflect a umask. A script's says something in any case, since it would be taken to run. */
export function modeToKeep({ mode, executable, text }: InputFile): number | undefined {
  if (mode === undefined) return executable ? 0o755 : undefined;
  return (mode | 0o022) === 0o666 && !text?.startsWith('#!') ? undefined : mode;
}

/** The files below a folder, by their paths inside it. Resources that share the folder get the same list. */
export function filesIn(files: Files, root: string): readonly InputFile[] {
  const byRoot = listings.get(files) ?? new Map<string, InputFile[]>();
  const listing =
    byRoot.get(root) ??
    [...files]
      .filter(([path]) => path.startsWith(root))
      .map(([path, file]) => ({
        path: path.slice(root.length),
        text: file.text,
        bytes: bytesOf(file),
        executable: isExecutable(file.mode),
        mode: file.mode,
      }));
  listings.set(files, byRoot.set(root, listing));
  return listing;
}

/** The innermost folder around a file in which a resource starts. */
export function homeOf({ resources }: Project, path: string): string | undefined {
  const counts = countRoots(resources);
  const folders = ['', ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
  return folders.findLast((folder) => counts.has(folder));
}

/** Where a resource has its folder to itself, all that is in it comes along, such as a README. */
export function ownFilesOf(project: Project, { root }: View): string[] {
  // In someone's own layout, what lies beside a config may have nothing to do with it.
  if (project.keepsLayout) return [];
  if (countRoots(project.resources).get(root) !== 1) return [];
  return filesIn(project.files, root)
    .map(({ path }) => path)
    .filter((path) => homeOf(project, root + path) === root);
}

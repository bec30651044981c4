import { type Zippable, zipSync } from 'fflate';
import { sameBytes, toBytes } from '../formats/bytes.ts';
import { isFetched } from '../formats/terraform/fetched-paths.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { bytesOf, homeOf, isExecutable } from './folders.ts';
import { type Project, projectFileName, type View } from './project.ts';
import { serializeProject } from './stored.ts';

export interface ExportedFile extends Pick<RenderedFile, 'executable' | 'mode' | 'userData' | 'hasSecrets'> {
  /** Relative to the export folder. */
  path: string;
  bytes: Uint8Array;
}

/** `folder` is empty, or ends in a slash. A preview with placeholders is left out. */
export function exportedFiles(folder: string, files: readonly RenderedFile[]): ExportedFile[] {
  return files
    .filter(({ hasPlaceholders }) => !hasPlaceholders)
    .map(({ path, text, bytes, executable, mode, userData, hasSecrets }) => ({
      path: folder + path,
      bytes: toBytes(bytes ?? text),
      executable: executable ?? isExecutable(mode),
      mode,
      userData,
      hasSecrets,
    }));
}

/** Every file of a project and all that is derived from them, in the project's own layout. */
export function exportInPlace(
  project: Project,
  filesOf: (view: View) => readonly RenderedFile[],
): ExportedFile[] {
  const exported = new Map<string, ExportedFile>();
  for (const view of project.resources) {
    for (const file of exportedFiles(view.root, filesOf(view))) {
      // Two resources in one folder can derive different files of one name.
      const isTaken = exported.has(file.path) && !sameBytes(exported.get(file.path)?.bytes, file.bytes);
      const path = isTaken ? `${view.root}${view.name}/${file.path.slice(view.root.length)}` : file.path;
      exported.set(path, { ...file, path });
    }
  }
  return [...exported.values(), ...filesLeftOut(project, new Set(exported.keys()))];
}

/** The same, in a folder for each resource. Resources that share a file each get it. */
export function exportByName(
  project: Project,
  filesOf: (view: View) => readonly RenderedFile[],
): ExportedFile[] {
  const read = new Set(
    project.resources.flatMap((view) => filesOf(view).map(({ path }) => view.root + path)),
  );
  const others = filesLeftOut(project, read).map((file) => {
    const view = project.resources.find(({ root }) => root === homeOf(project, file.path));
    return view ? { ...file, path: `${view.name}/${file.path.slice(view.root.length)}` } : file;
  });
  return [...project.resources.flatMap((view) => exportedFiles(`${view.name}/`, filesOf(view))), ...others];
}

/** Files that no resource lists, such as the README of a folder that several share. */
function filesLeftOut({ files }: Project, listed: ReadonlySet<string>): ExportedFile[] {
  return [...files]
    .filter(([path]) => !listed.has(path) && !isFetched(path))
    .map(([path, file]) => ({
      path,
      bytes: bytesOf(file),
      executable: isExecutable(file.mode),
      mode: file.mode,
    }));
}

export function projectFile(project: Project): ExportedFile {
  return { path: projectFileName, bytes: toBytes(serializeProject(project)) };
}

const unix = 3;
const regularFile = 0o100000;

/** The same files always give the same archive. */
export function zipFiles(files: readonly ExportedFile[]): Uint8Array {
  const entries: Zippable = {};
  for (const { path, bytes, executable, mode = executable ? 0o755 : 0o644 } of files) {
    entries[path] = [bytes, { os: unix, attrs: (regularFile | mode) << 16 }];
  }
  return zipSync(entries, { mtime: new Date(2000, 0, 1) });
}

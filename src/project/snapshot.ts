import { anyLocalSource } from '../formats/terraform/repo.ts';
import type { Project, ProjectFile } from './project.ts';

type Files = Project['files'];

/** What a cached result was made from: some files' contents, which paths there were, and which modules called which. */
export interface Snapshot {
  paths: string;
  files: [string, ProjectFile | undefined][];
}

const pathLists = new WeakMap<Files, string>();
let lastPathList = '';

export function snapshotOf(files: Files, paths: readonly string[]): Snapshot {
  return { paths: pathListOf(files), files: paths.map((path) => [path, files.get(path)]) };
}

export function isCurrent(snapshot: Snapshot, files: Files): boolean {
  return (
    snapshot.paths === pathListOf(files) && snapshot.files.every(([path, file]) => files.get(path) === file)
  );
}

const calls = new WeakMap<ProjectFile, string>();

/** A file that a result didn't depend on comes to matter once it calls the result's module. */
function callsIn(path: string, file: ProjectFile): string {
  if (!path.endsWith('.tf')) return '';
  const found = calls.get(file) ?? file.text?.match(new RegExp(anyLocalSource, 'g'))?.join() ?? '';
  calls.set(file, found);
  return found;
}

function pathListOf(files: Files): string {
  const list =
    pathLists.get(files) ?? Array.from(files, ([path, file]) => path + callsIn(path, file)).join('\0');
  // Equal lists are kept as one string, which makes comparing them instant.
  if (list !== lastPathList) lastPathList = list;
  pathLists.set(files, lastPathList);
  return lastPathList;
}

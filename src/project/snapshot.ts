import type { Project, ProjectFile } from './project.ts';

type Files = Project['files'];

/** What a cached result was made from: some files' contents, and which paths there were. */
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

function pathListOf(files: Files): string {
  const list = pathLists.get(files) ?? [...files.keys()].join('\0');
  // Equal lists are kept as one string, which makes comparing them instant.
  if (list !== lastPathList) lastPathList = list;
  pathLists.set(files, lastPathList);
  return lastPathList;
}

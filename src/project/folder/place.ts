import { commonFolder, isSafePath } from '../../formats/file-path.ts';
import { freeName, type Project, Refusal } from '../project.ts';
import { isOffLimits } from './source.ts';

/** A directory as it was typed, as a prefix of paths: empty for the top, or else ending in a slash. */
export function directoryPrefix(typed: string): string {
  const names = typed
    .trim()
    .split(/[/\\]/)
    .filter((name) => name !== '' && name !== '.');
  return names.map((name) => `${name}/`).join('');
}

/** The paths that another project's files would have in a directory. The folder that holds them all is left out. */
export function pathsIn(directory: string, other: Project): string[] {
  return [...other.files.keys()].map(mover(directory, other));
}

/** Why another project's files can't go into a directory, or `undefined` where they can. */
export function placeProblem(taken: Iterable<string>, typed: string, other: Project): string | undefined {
  const paths = pathsIn(directoryPrefix(typed), other);
  if (/^\s*[/\\~]/.test(typed) || !paths.every(isSafePath))
    return 'Name a directory inside the folder, such as machines/web.';
  if (paths.some(isOffLimits)) return 'That belongs to Git or to Terraform.';
  // Names that differ only in case are one name on macOS and Windows.
  const wanted = paths.map((path) => `${path.toLowerCase()}/`);
  const clash = [...taken].find((path) => wanted.some((one) => one.startsWith(`${path.toLowerCase()}/`)));
  return clash && `${clash} already exists. Choose another directory.`;
}

export function addInDirectory(project: Project, typed: string, other: Project): Project {
  const problem = placeProblem(project.files.keys(), typed, other);
  if (problem) throw new Refusal(problem);
  const moved = mover(directoryPrefix(typed), other);
  const resources = [...project.resources];
  for (const [at, view] of other.resources.entries()) {
    const name = freeName(
      view.name,
      resources.map((one) => one.name),
    );
    resources.push({ ...view, id: project.lastId + at + 1, name, root: moved(view.root), home: undefined });
  }
  return {
    ...project,
    files: new Map([
      ...project.files,
      ...[...other.files].map(([path, file]) => [moved(path), file] as const),
    ]),
    resources,
    lastId: project.lastId + other.resources.length,
  };
}

function mover(directory: string, { files, resources }: Project): (path: string) => string {
  const top = commonFolder([...files.keys(), ...resources.map(({ root }) => root)]);
  return (path) => directory + path.slice(top.length);
}

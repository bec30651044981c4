import type { Project, ProjectFile, View } from './project.ts';

/** How one project differs from another, so that the page and its worker send each other only that. */
export interface Delta extends Omit<Project, 'files' | 'resources'> {
  /** Without a file, the path is gone. */
  files: [string, ProjectFile | undefined][];
  /** In order. An id stands for a view that hasn't changed. Unset where none has. */
  resources?: (View | number)[];
}

export function deltaBetween(from: Project, { files, resources, ...rest }: Project): Delta {
  const changed =
    files === from.files ? [] : [...files].filter(([path, file]) => from.files.get(path) !== file);
  const gone = files === from.files ? [] : [...from.files.keys()].filter((path) => !files.has(path));
  const known = new Set(from.resources);
  return {
    ...rest,
    files: [...changed, ...gone.map((path): Delta['files'][number] => [path, undefined])],
    resources:
      resources === from.resources ? undefined : resources.map((view) => (known.has(view) ? view.id : view)),
  };
}

/** All that hasn't changed stays the same object, the project itself included. */
export function withDelta(from: Project, { files: changes, resources: listed, ...rest }: Delta): Project {
  const isUnchanged =
    rest.name === from.name && rest.lastId === from.lastId && rest.keepsLayout === from.keepsLayout;
  if (isUnchanged && changes.length === 0 && !listed) return from;
  const files = new Map(changes.length > 0 ? from.files : []);
  for (const [path, file] of changes) {
    if (file) files.set(path, file);
    else files.delete(path);
  }
  const known = new Map(from.resources.map((view) => [view.id, view]));
  const resources = listed?.flatMap((view) => (typeof view === 'number' ? (known.get(view) ?? []) : view));
  return { ...rest, files: changes.length > 0 ? files : from.files, resources: resources ?? from.resources };
}

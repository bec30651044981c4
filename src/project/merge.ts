import { mergedText, mergeText } from './folder/merge-text.ts';
import { freeName, type Project, withText } from './project.ts';

/** A folder named like `wanted`, inside `parent`, that the project has nothing in. */
export function freeFolder(project: Project, wanted: string, parent = ''): string {
  return `${parent}${freeName(wanted, entriesOfFolder(project, parent))}/`;
}

/** Adds another project's resources and files, under free names and ids, and in folders that are free. */
export function mergeProjects(project: Project, other: Project): Project {
  const [names, folders] = [project.resources.map(({ name }) => name), entriesOfFolder(project, '')];
  const take = (wanted: string, taken: string[]): string => {
    const name = freeName(wanted, taken);
    taken.push(name);
    return name;
  };
  const newNames = new Map(other.resources.map(({ name }) => [name, take(name, names)]));

  // A resource at the top of the other project may read any of its folders, so then all of it moves as one.
  const movesWhole = other.resources.some(({ root }) => root === '');
  const tops = movesWhole ? [''] : entriesOfFolder(other, '');
  const homes = new Map(tops.map((top) => [top, take(newNames.get(top) ?? (top || other.name), folders)]));
  const moved = (path: string): string =>
    movesWhole ? `${homes.get('')}/${path}` : homes.get(topOf(path)) + path.slice(topOf(path).length);

  const views = other.resources.map((view, at) => ({
    ...view,
    id: project.lastId + at + 1,
    name: newNames.get(view.name) ?? view.name,
    root: moved(view.root),
  }));
  const files = [...other.files].map(([path, file]) => [moved(path), file] as const);
  return {
    ...project,
    files: new Map([...project.files, ...files]),
    resources: [...project.resources, ...views],
    lastId: project.lastId + views.length,
  };
}

/** The names of the files and folders right inside a folder. */
function entriesOfFolder({ files, resources }: Project, folder: string): string[] {
  const paths = [...files.keys(), ...resources.map(({ root }) => root)].filter((path) =>
    path.startsWith(folder),
  );
  return [...new Set(paths.map((path) => topOf(path.slice(folder.length))))];
}

function topOf(path: string): string {
  return path.split('/', 1)[0] ?? '';
}

/** The resources and files that a project had `before`, and no longer has `after`. */
export function removedPart(before: Project, after: Project): Project {
  return {
    ...before,
    files: new Map([...before.files].filter(([path]) => !after.files.has(path))),
    resources: before.resources.filter(({ id }) => !after.resources.some((view) => view.id === id)),
  };
}

/** Takes back how files' texts changed from `before` to `after`. Edits since then stay. */
export function withTextsRestored(project: Project, before: Project, after: Project): Project {
  return [...after.files].reduce((current, [path, { text: changed }]) => {
    const [old, now] = [before, current].map(({ files }) => files.get(path)?.text);
    if (changed === undefined || old === undefined || now === undefined || old === changed) return current;
    const merge = mergeText(changed, now, old);
    return withText(
      current,
      path,
      mergedText(merge, ({ ours, theirs }) => [...theirs, ...ours]),
    );
  }, project);
}

/** Puts a removed resource back at `index`. Where its name or files have been taken since, it gets others. */
export function restoreResource(project: Project, removed: Project, index: number): Project {
  const [view] = removed.resources;
  if (!view || project.resources.some(({ id }) => id === view.id)) return project;
  if ([...removed.files.keys()].some((path) => project.files.has(path)))
    return mergeProjects(project, removed);
  const name = freeName(
    view.name,
    project.resources.map((other) => other.name),
  );
  const resources = project.resources.toSpliced(index, 0, { ...view, name });
  return { ...project, files: new Map([...project.files, ...removed.files]), resources };
}

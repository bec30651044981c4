import { freeName, type Project } from './project.ts';

/** A folder named like `wanted`, inside `parent`, that the project has nothing in. */
export function freeFolder({ files, resources }: Project, wanted: string, parent = ''): string {
  const inParent = [...files.keys(), ...resources.map(({ root }) => root)].filter((path) =>
    path.startsWith(parent),
  );
  const taken = new Set(inParent.map((path) => topOf(path.slice(parent.length))));
  return `${parent}${freeName(wanted, [...taken])}/`;
}

/** Adds another project's resources and files, under free names and ids, and in folders that are free. */
export function mergeProjects(project: Project, other: Project, parent = ''): Project {
  const names = project.resources.map(({ name }) => name);
  const named = other.resources.map((view) => {
    const name = freeName(view.name, names);
    names.push(name);
    return { view, name };
  });

  // Files at the top of the other project may read any of its folders, so then all of it moves as one.
  const movesWhole = other.resources.some(({ root }) => root === '');
  const homes = new Map<string, string>();
  const moved = (path: string): string => {
    const top = movesWhole ? '' : `${topOf(path)}/`;
    const owner = named.find(({ view }) => view.root === top && top === `${view.name}/`);
    const taken = {
      ...project,
      files: new Map([...project.files, ...[...homes.values()].map((home) => [home, {}] as const)]),
    };
    const home = homes.get(top) ?? freeFolder(taken, owner?.name ?? (top.slice(0, -1) || other.name), parent);
    homes.set(top, home);
    return home + path.slice(top.length);
  };
  const views = named.map(({ view, name }, at) => ({
    ...view,
    id: project.lastId + at + 1,
    name,
    root: moved(view.root),
  }));
  return {
    ...project,
    files: new Map([
      ...project.files,
      ...[...other.files].map(([path, file]) => [moved(path), file] as const),
    ]),
    resources: [...project.resources, ...views],
    lastId: project.lastId + views.length,
  };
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

import { toText } from '../formats/bytes.ts';
import { isSafePath } from '../formats/file-path.ts';
import { fetchedAmong } from '../formats/terraform/fetched-paths.ts';
import type { RawFile } from '../importers/import-limits.ts';
import type { InputFile } from '../importers/importer.ts';
import type { Resource } from '../schemas/resource.ts';
import { editHeader } from './edit-text.ts';
import { fileToKeep, ownFilesOf } from './folders.ts';
import { freeFolder, mergeProjects } from './merge.ts';
import { openResource, pathsOf } from './open.ts';
import { emptyProject, freeName, nameProblem, type Project, Refusal, viewOf, withView } from './project.ts';
import { withoutCodeOf } from './remove-code.ts';
import { renderSources } from './sources.ts';
import { projectFileOf, unshared, viewFor, withFilesOf } from './store.ts';

/** A resource, and the folder that its paths start from. */
export interface Rooted {
  resource: Resource;
  root: string;
  /** Files that its preview depends on. Their paths start where `root` does. */
  context?: readonly InputFile[];
}

/** Adds resources where they say they are. A file that the project already has stays as it is. */
export function addInPlace(project: Project, additions: readonly Rooted[]): Project {
  const files = new Map(project.files);
  for (const { resource, root } of additions) {
    for (const file of renderSources(resource)) {
      if (isSafePath(file.path) && !files.has(root + file.path))
        files.set(root + file.path, projectFileOf(file));
    }
    for (const { path, text } of fetchedAmong(resource.parsed?.files)) files.set(root + path, { text });
  }
  for (const file of additions.flatMap(({ context = [] }) => context)) {
    if (isSafePath(file.path) && !files.has(file.path)) files.set(file.path, fileToKeep(file));
  }
  const views = additions.map(({ resource, root }, at) =>
    viewFor(files, { id: project.lastId + at + 1, root }, resource),
  );
  return {
    ...project,
    files,
    resources: [...project.resources, ...views],
    lastId: project.lastId + views.length,
  };
}

/** Adds new resources under free names, each in a folder of that name. */
export function addResources(project: Project, resources: readonly Resource[]): Project {
  return resources.reduce((current, resource) => {
    const name = freeName(
      resource.name,
      current.resources.map((view) => view.name),
    );
    return addInPlace(current, [{ resource: { ...resource, name }, root: freeFolder(current, name) }]);
  }, project);
}

export function newProject(name: string, resources: readonly Resource[]): Project {
  return addResources(emptyProject(name), resources);
}

/** A project of one resource and its files, as for a link or a copy. */
export function extractResource(project: Project, id: number): Project {
  const view = viewOf(project, id);
  const root = `${view.name}/`;
  const files = pathsOf(openResource(project, view).parsed).map(
    (path) => [root + path, project.files.get(view.root + path) ?? {}] as const,
  );
  return { name: view.name, files: new Map(files), resources: [{ ...view, root }], lastId: view.id };
}

export function duplicateResource(project: Project, id: number): Project {
  const copy = extractResource(project, id);
  const name = freeName(
    copy.name,
    project.resources.map((view) => view.name),
  );
  const isReadable = !openResource(copy, viewOf(copy, id)).syntaxErrors;
  return mergeProjects(project, isReadable ? renameResource(copy, id, name) : copy);
}

/** Its files go with it, but for those that another resource reads. Those lose only its own blocks. */
export function removeResource(project: Project, id: number): Project {
  const view = viewOf(project, id);
  if (view.home && view.kind === 'cloud-init' && view.start.inline)
    throw new Refusal(`This config is a part of ${view.home.file}. Remove it there.`);
  // In someone's own layout, the rest of a Terraform module does more than read this config.
  const stays = (path: string): boolean =>
    !!view.home && !!view.isImported && path.endsWith('.tf') && path !== view.home.file;
  const paths = pathsOf(openResource(project, view).parsed)
    .filter((path) => !stays(path))
    .map((path) => view.root + path);
  const files = new Map(withoutCodeOf(project, view).files);
  for (const path of unshared(project, view, paths)) files.delete(path);
  return { ...project, files, resources: project.resources.filter((other) => other !== view) };
}

/** A folder that is named after the resource, and holds nothing else, is renamed with it. */
export function renameResource(project: Project, id: number, name: string): Project {
  const view = viewOf(project, id);
  const others = project.resources.filter((other) => other !== view);
  const problem = nameProblem(
    name,
    others.map((other) => other.name),
  );
  if (problem) throw new Refusal(problem);
  const renamed = editHeader(project, id, { name });
  const inside = [...renamed.files.keys()].filter((path) => path.startsWith(view.root));
  const ownsFolder =
    ownFilesOf(renamed, view).length === inside.length &&
    !others.some(({ root }) => view.root.startsWith(root));
  if (project.keepsLayout || view.root !== `${view.name}/` || !ownsFolder) return renamed;

  const rest = new Map([...renamed.files].filter(([path]) => !path.startsWith(view.root)));
  const root = freeFolder({ ...renamed, files: rest, resources: others }, name);
  const files = [...renamed.files].map(
    ([path, file]) => [rest.has(path) ? path : root + path.slice(view.root.length), file] as const,
  );
  return withView({ ...renamed, files: new Map(files) }, { ...viewOf(renamed, id), root });
}

/** Puts another resource, such as its upgrade, in a resource's place. */
export function replaceResource(project: Project, id: number, resource: Resource): Project {
  const view = viewOf(project, id);
  const files = withFilesOf(
    project,
    view,
    renderSources(openResource(project, view)),
    renderSources(resource),
  );
  return withView({ ...project, files }, viewFor(files, view, resource));
}

/** Puts new files in a resource's folder. None replaces one that is there. */
export function addFiles(project: Project, id: number, added: readonly RawFile[]): Project {
  const { root } = viewOf(project, id);
  const files = new Map(project.files);
  for (const file of added) {
    if (!isSafePath(file.path) || files.has(root + file.path))
      throw new Refusal(`"${file.path}" is taken, or is no plain path, so no file was added.`);
    files.set(root + file.path, fileToKeep({ ...file, text: toText(file.bytes) }));
  }
  return { ...project, files };
}

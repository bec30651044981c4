import { sameBytes } from '../formats/bytes.ts';
import type { Diagnostic } from '../formats/diagnostic.ts';
import { folderOf, isSafePath } from '../formats/file-path.ts';
import type { InputFile } from '../importers/importer.ts';
import type { RenderedFile } from '../renderers/renderer.ts';
import { followText } from './edit-text.ts';
import { signOf } from './folder/sign.ts';
import { bytesOf, fileToKeep } from './folders.ts';
import { openResource } from './open.ts';
import { isProjectFile, type Project, type ProjectFile, type View } from './project.ts';
import { parseProject } from './project-file.ts';
import { readView } from './read.ts';
import { renderResource } from './render.ts';

/** A project file among other files. Where those differ from its own, nothing says which is the newer. */
export interface ExportedProject {
  path: string;
  /** As the project file has it. */
  stored: Project;
  /** With the files that were edited or added in its resources' folders. */
  current: Project;
  /** The input paths of those files. */
  changed: string[];
  /** The input folder of a resource's files. */
  folderOf(view: View): string;
}

/** Takes the project files, with the files that were exported from them, out of some input. */
export function readExportedProjects(files: readonly InputFile[]): {
  projects: ExportedProject[];
  rest: InputFile[];
  failures: Diagnostic[];
} {
  const rest = new Map(files.filter((file) => !isProjectFile(file)).map((file) => [file.path, file]));
  const projects: ExportedProject[] = [];
  const failures: Diagnostic[] = [];
  for (const { path, text = '' } of files.filter(isProjectFile)) {
    const { project, problem = '' } = parseProject(text);
    if (project) projects.push(takeFiles(path, project, rest));
    else failures.push({ severity: 'error', code: 'project-file', message: problem, file: path });
  }
  return { projects, rest: [...rest.values()], failures };
}

/** Removes from `input` the files that belong to the project. */
function takeFiles(path: string, stored: Project, input: Map<string, InputFile>): ExportedProject {
  const paths = [...input.keys()];
  // `kindling render` writes a folder for each resource, and the page the project's own layout.
  const folders = new Map(
    stored.resources.map(({ id, name, root }) => {
      const byName = `${folderOf(path)}${name}/`;
      const isByName = !root.startsWith(`${name}/`) && paths.some((other) => other.startsWith(byName));
      const inLayout = [...stored.files.keys()].some((own) => own.startsWith(`${name}/`));
      return [id, isByName && !inLayout ? byName : folderOf(path) + root];
    }),
  );
  const copies = new Map(input);
  const changed = new Set<string>();
  let current = stored;
  for (const view of stored.resources) {
    const folder = folders.get(view.id) ?? '';
    const { files: rendered, blocked = [] } = renderResource(openResource(stored, view));
    const derived = rendered.filter(({ role }) => role === 'derived');
    const adopted = derived
      .filter((file) => isTakenOver(file, input.get(folder + file.path)))
      .map(({ path }) => path);
    for (const name of [...derived.map(({ path }) => path), ...blocked])
      if (!adopted.includes(name)) input.delete(folder + name);

    const inner = [...new Set(folders.values())].filter((other) => other.length > folder.length);
    const found = paths.flatMap((other) => {
      const name = other.slice(folder.length);
      const isOwn = stored.files.has(view.root + name);
      const isAdded =
        input.has(other) && isSafePath(name) && !inner.some((deeper) => other.startsWith(deeper));
      const file = copies.get(other);
      return file && other.startsWith(folder) && (isOwn || isAdded) ? { name, file, isOwn } : [];
    });
    const differing = found.filter(({ name, file }) => {
      const own = stored.files.get(view.root + name);
      return !own || !sameBytes(bytesOf(own), file.bytes);
    });
    const read = readView(withCopies(current, view, differing).files, view).found?.sources ?? [];
    const isModule = rendered.some((file) => file.path.endsWith('.tf'));
    const belongs = ({ name, file, isOwn }: Copy): boolean =>
      isOwn ||
      adopted.includes(name) ||
      read.includes(name) ||
      (isModule && (name.endsWith('.tf') || !signOf(name, file.text ?? '')));

    for (const { file } of found.filter(belongs)) input.delete(file.path);
    const taken = differing.filter(belongs);
    for (const { file } of taken) changed.add(file.path);
    if (taken.length > 0) current = followText(withCopies(current, view, taken), view.id);
  }
  // Files outside every resource's folder, such as the Terraform code that calls one's module.
  for (const [name, own] of stored.files) {
    const file = input.get(folderOf(path) + name);
    if (!file || !input.delete(file.path) || sameBytes(bytesOf(own), file.bytes)) continue;
    changed.add(file.path);
    current = withCopies(current, { root: '' }, [{ name, file, isOwn: true }]);
  }
  return { path, stored, current, changed: [...changed], folderOf: ({ id }) => folders.get(id) ?? '' };
}

/** A README or a kustomization is Kindling's only until someone edits it. What a machine runs is always made anew. */
function isTakenOver(
  { path, text, userData, executable }: RenderedFile,
  copy: InputFile | undefined,
): boolean {
  const isOutput = userData || executable || path.startsWith('rendered/');
  return !isOutput && copy?.text?.replaceAll('\r\n', '\n') !== text;
}

/** An input file, with its path in a resource's folder, and whether the project has a file there. */
interface Copy {
  name: string;
  file: InputFile;
  isOwn: boolean;
}

function withCopies(project: Project, { root }: Pick<View, 'root'>, copies: readonly Copy[]): Project {
  if (copies.length === 0) return project;
  // A zip or a browser tells no modes, so there a file keeps the one that it had.
  const entries = copies.map(({ name, file }): [string, ProjectFile] => [
    root + name,
    fileToKeep({ ...file, mode: file.mode ?? project.files.get(root + name)?.mode }),
  ]);
  return { ...project, files: new Map([...project.files, ...entries]) };
}

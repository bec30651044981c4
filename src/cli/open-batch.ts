import type { Diagnostic } from '../formats/diagnostic.ts';
import { type Rendered, renderTogether } from '../project/cross-checks.ts';
import { type ExportedProject, readExportedProjects } from '../project/exported-project.ts';
import { projectOfFolder } from '../project/folder/open.ts';
import type { Imported } from '../project/import.ts';
import { openAll } from '../project/open.ts';
import { homePathOf, type Project, type ProjectFile, type View } from '../project/project.ts';
import { type Secrets, withSecrets } from '../project/secret-values.ts';
import { isUndecided, undecidedNotice } from '../project/undecided.ts';
import { type Batch, displayPath, faultsOf } from './gather.ts';
import { say } from './io.ts';

/** What a batch's files hold. */
export interface OpenBatch {
  /** The configs that are in no project file, as the page opens them with `kindling serve DIR`. */
  loose: Project;
  projects: ExportedProject[];
  /** Configs that have no source, such as Ignition JSON. */
  outputs: Imported[];
  /** Why other configs couldn't be read. */
  faults: Diagnostic[];
}

/** A resource's rendering, and the batch's folder that its paths start from. */
export interface Placed extends Rendered {
  view: View;
  folder: string;
}

export function openBatch(batch: Batch): OpenBatch {
  const { projects, rest, failures } = readExportedProjects(batch.files);
  const files = rest.map(({ path, text, bytes, mode }): [string, ProjectFile] => [
    path,
    text === undefined ? { bytes, mode } : { text, mode },
  ]);
  const { project: loose, outputs, ...faults } = projectOfFolder(batch.name, new Map(files), batch.notes);
  const isEmpty = projects.length + loose.resources.length + outputs.length === 0;
  const found = faultsOf(batch, { ...faults, failures: [...failures, ...faults.failures] }, isEmpty);
  if (isEmpty && found.length === 0) {
    const message = 'It holds no config that Kindling knows.';
    found.push({ severity: 'error', code: 'nothing-to-check', message, file: batch.named[0] ?? '.' });
  }
  return { loose, projects, outputs, faults: found };
}

export function sayUndecided(batch: Batch, { loose }: OpenBatch): void {
  const views = loose.resources.filter((view) => isUndecided(loose, view));
  if (views.length > 0) say(undecidedNotice(views.map((view) => displayPath(batch, homePathOf(view)))));
}

/** The resources as the files on disk have them. A project file supplies what no file beside it does. */
export function renderOnDisk({ loose, projects }: OpenBatch, secrets?: Secrets): Placed[] {
  return [
    ...renderProject(loose, ({ root }) => root, secrets),
    ...projects.flatMap(({ current, folderOf }) => renderProject(current, folderOf, secrets)),
  ];
}

export function renderProject(
  project: Project,
  folderOf: (view: View) => string,
  secrets: Secrets = new Map(),
): Placed[] {
  const all = renderTogether(openAll(project).map((resource) => withSecrets(resource, secrets)));
  return project.resources.flatMap((view, at) => {
    const rendered = all[at];
    return rendered ? { ...rendered, view, folder: folderOf(view) } : [];
  });
}

/** Its diagnostics, under the batch's paths. One that names no file is about the main one. */
export function diagnosticsOf({ rendering: { diagnostics, files }, folder }: Placed): Diagnostic[] {
  return diagnostics.map((found) => ({ ...found, file: folder + (found.file ?? files[0]?.path ?? '') }));
}

/** In the order of the files' lines, and once each: two resources may share a file, and with it a problem. */
export function inOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map(diagnostics.map((found) => [`${found.file}:${found.line}:${found.message}`, found]));
  const byFile = ({ file: a = '' }: Diagnostic, { file: b = '' }: Diagnostic): number => +(a > b) - +(a < b);
  return [...unique.values()].sort((a, b) => byFile(a, b) || (a.line ?? 0) - (b.line ?? 0));
}

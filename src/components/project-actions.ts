import { folderOf } from '../formats/file-path.ts';
import { catalog } from '../project/kinds/catalog.ts';
import { definitions } from '../project/kinds/definitions.ts';
import { mergeProjects, removedPart, restoreResource, withTextsRestored } from '../project/merge.ts';
import type { Preset } from '../project/presets/preset.ts';
import { emptyProject, maxProjectBytes, type Project, projectFileName } from '../project/project.ts';
import { serializeProject } from '../project/stored.ts';
import type { KindId } from '../schemas/resource.ts';
import { download } from './browser-files.ts';
import { ask } from './engine/engine.ts';
import { isFolderOpen } from './folder/folder-state.ts';
import { askWhere } from './folder/place-dialog.tsx';
import { changeSaved, startProject } from './state/autosave.ts';
import { notify } from './state/notices.ts';
import { askAboutProject, changeInWorker, inLine } from './state/queue.ts';
import { change, findView, projectOf, select, setBaseline, useWorkspace } from './state/workspace.ts';

/** An empty resource on its kind's newest target. */
export function blankPreset(kind: KindId): Preset {
  const { targets, initialValues: values } = definitions[kind];
  const { label, description } = catalog[kind];
  return {
    id: kind,
    title: `New ${label}`,
    description,
    resources: [{ kind, name: kind, target: targets[0].id, values }],
  };
}

export async function openProjectFile(file: File): Promise<void> {
  // One character past the limit is enough to be refused for it.
  const text = await file.slice(0, maxProjectBytes + 1).text();
  const { project, problem } = await ask((engine) => engine.parseProject(text));
  if (!project) return notify(`${file.name} can't be opened. ${problem}`, 'error');
  await startProject(project, project);
}

export function saveProjectFile(): void {
  download(projectFileName, serializeProject(projectOf()));
}

/** Adds another project's resources to the open one, or starts a project with them. */
export async function bringIn(other: Project): Promise<void> {
  if (!useWorkspace.getState().history) return void (await startProject(other, other));
  if (isFolderOpen()) return askWhere(other);
  await inLine(() => {
    const before = projectOf();
    const after = mergeProjects(before, other);
    const { baseline = emptyProject(before.name) } = useWorkspace.getState();
    const added = after.resources.slice(before.resources.length);
    change(() => after);
    select(added[0]?.id);
    setBaseline({
      ...baseline,
      files: new Map([...baseline.files, ...[...after.files].filter(([path]) => !before.files.has(path))]),
      resources: [...baseline.resources.filter(({ id }) => id <= before.lastId), ...added],
    });
  });
}

export function copyInFolder(id: number): Promise<void> {
  return inLine(async () => askWhere(await askAboutProject((engine) => engine.extract(id))));
}

/** The notice's Undo puts it back in its own project, whichever is open by then, and leaves later edits alone. */
export function deleteResource(id: number): Promise<void> {
  return inLine(async () => {
    const [before, view, { projectId }] = [projectOf(), findView(id), useWorkspace.getState()];
    if (!view || !projectId || !(await changeInWorker((engine) => engine.edit(id, { type: 'remove' }))))
      return;
    const after = projectOf();
    const removed = removedPart(before, after);
    const restore = (project: Project): Project =>
      project.resources.some((other) => other.id === id)
        ? project
        : restoreResource(withTextsRestored(project, before, after), removed, before.resources.indexOf(view));
    const run = async (): Promise<void> => {
      if (useWorkspace.getState().projectId !== projectId)
        return changeSaved(projectId, restore, `${view.name} is back`);
      await inLine(() => change(restore));
      select(id);
    };
    const isShared = projectOf().resources.some(({ root }) => root === view.root);
    const hasCode = [...projectOf().files.keys()].some(
      (path) => path.endsWith('.tf') && folderOf(path) === view.root,
    );
    const stays =
      view.home && hasCode
        ? 'The rest of its Terraform module stays, and may still refer to it.'
        : isShared && 'The files that other resources read stay.';
    const remark = stays ? ` ${stays}` : '';
    notify(`Deleted ${view.name}.${remark}`, 'info', { label: 'Undo', run });
  });
}

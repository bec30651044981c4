import { create } from 'zustand';
import { type History, record, redo, startHistory, undo } from '../../project/history.ts';
import { emptyProject, type Project, type View } from '../../project/project.ts';

interface Workspace {
  /** Unset while no project is open. */
  history?: History<Project>;
  /** Tells projects apart, whatever their names. A resource's id means something only beside it. */
  projectId?: string;
  selectedId?: number;
  /** The project as it was imported, opened or last exported. Undo leaves this alone. */
  baseline?: Project;
}

/** How the `projectId` of a folder that is edited in place starts. */
export const folderPrefix = 'folder:';

export const useWorkspace = create<Workspace>(() => ({}));

const noProject = emptyProject('');

export function projectOf({ history }: Workspace = useWorkspace.getState()): Project {
  return history?.present ?? noProject;
}

export function selectedOf(workspace: Workspace = useWorkspace.getState()): View | undefined {
  const { resources } = projectOf(workspace);
  return resources.find(({ id }) => id === workspace.selectedId) ?? resources[0];
}

export function findView(id: number): View | undefined {
  return projectOf().resources.find((view) => view.id === id);
}

export function resourceNames(): string[] {
  return projectOf().resources.map(({ name }) => name);
}

export function showProject(projectId: string, project: Project, baseline?: Project): void {
  useWorkspace.setState({ history: startHistory(project), projectId, selectedId: undefined, baseline });
}

/** One undo step. Changes that follow each other quickly under one `typingKey` are one step. */
export function change(next: (project: Project) => Project, typingKey?: string): void {
  useWorkspace.setState(({ history }) => {
    const project = history && next(history.present);
    if (!history || !project || project === history.present) return {};
    const run = typingKey === undefined ? undefined : { key: typingKey, at: Date.now() };
    return { history: record(history, project, run) };
  });
}

export function select(selectedId: number | undefined): void {
  useWorkspace.setState({ selectedId });
}

/** From now on, changes are shown against this. */
export function setBaseline(baseline: Project): void {
  useWorkspace.setState({ baseline });
}

/** Steps through the history, and shows the resource that the step changed. */
export function travel(direction: 'undo' | 'redo'): void {
  useWorkspace.setState(({ history, selectedId }) => {
    if (!history) return {};
    const next = direction === 'undo' ? undo(history) : redo(history);
    const [before, after] = [history.present, next.present];
    const paths = [...after.files].flatMap(([path, file]) => (before.files.get(path) === file ? [] : path));
    const holdsChange = ({ root }: View): boolean => paths.some((path) => path.startsWith(root));
    const changed =
      after.resources.find((view) => !before.resources.includes(view)) ??
      after.resources.find((view) => view.id === selectedId && holdsChange(view)) ??
      after.resources.find(holdsChange);
    return { history: next, selectedId: changed?.id ?? selectedId };
  });
}

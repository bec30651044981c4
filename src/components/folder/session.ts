import { isSame } from '../../formats/path.ts';
import { notesPath, privateNotesOf, updateNotes } from '../../project/folder/notes-file.ts';
import { rebaseHistory } from '../../project/folder/rebase-history.ts';
import {
  changesBetween,
  type Files,
  type FolderStorage,
  sameContents,
  sameFile,
  withChanges,
} from '../../project/folder/storage.ts';
import { type FolderEditor, FolderSync, type SyncState } from '../../project/folder/sync.ts';
import { loadViews, storeViews, unsavedEdits } from '../../project/folder/unsaved-edits.ts';
import { conflictsOf, filesOf, type UnsavedEdit } from '../../project/folder/working-copy.ts';
import {
  emptyProject,
  homePathOf,
  type Project,
  type ProjectFile,
  type View,
} from '../../project/project.ts';
import { closeProject } from '../state/autosave.ts';
import { notify } from '../state/notices.ts';
import { preferences } from '../state/preferences.ts';
import { inLine, updateInWorker } from '../state/queue.ts';
import { projectOf, select, selectedOf, setBaseline, showProject, useWorkspace } from '../state/workspace.ts';
import { type FolderState, noFolder, useFolder } from './folder-state.ts';
import { holdingFocus } from './hold-focus.ts';

type Folder = NonNullable<FolderState['folder']>;

let session: Session | undefined;

export function currentSync(): FolderSync | undefined {
  return session?.sync;
}

/** A notice whose Undo brings a file's earlier edit back, with any conflict, unless that would lose a later one. */
export function offerEarlierEdit(path: string, earlier: UnsavedEdit | undefined, done: string): void {
  const current = (): ProjectFile | undefined => filesOf(useFolder.getState().copy).get(path);
  const [sync, file] = [currentSync(), current()];
  const run = (): void =>
    sameContents(current(), file)
      ? void sync?.replaceEdits([[path, earlier]])
      : notify(`${path} has changed since, and is left as it is.`);
  notify(done, 'info', { label: 'Undo', run });
}

/** Makes a folder the open project. It stays so until another project is shown, or none. */
export async function startSession(folder: Folder, storage: FolderStorage): Promise<boolean> {
  const restored = await loadViews(folder.id).catch(() => []);
  await closeProject();
  if (useWorkspace.getState().history) return false;
  preferences.openProject.set(folder.id);
  useFolder.setState({ ...noFolder, folder }, true);
  showProject(folder.id, { ...emptyProject(folder.name), keepsLayout: true });
  session = new Session(folder, storage, restored);
  session.sync
    .open()
    .catch(({ message }: Error) => notify(`${folder.name} can't be read. ${message}`, 'error'));
  return true;
}

useWorkspace.subscribe((now, before) => {
  if (!session) return;
  if (now.projectId !== session.folder.id) {
    session.sync.close();
    session = undefined;
    useFolder.setState(noFolder, true);
  } else if (projectOf(now) !== projectOf(before)) session.edited(projectOf(before), projectOf(now));
  else if (now.selectedId !== before.selectedId) preferences.openConfig.set(keyOf(selectedOf(now)));
});

addEventListener('beforeunload', (event) => {
  const { backup, copy } = useFolder.getState();
  if (backup === 'storing' || (backup === 'failed' && copy.edits.size > 0)) event.preventDefault();
});

/** The workspace, as the editor of a folder's files. */
class Session implements FolderEditor {
  readonly sync: FolderSync;
  /** The notes file, which is no part of the project: its views hold what it says. */
  #notes?: ProjectFile;
  /** The views that the browser keeps, for their private notes. */
  #stored: View[];
  #isShowing = false;
  /** An edit may have added a config or fixed one. That is looked for at the next save or change on disk. */
  #mayHaveNewConfigs = true;

  constructor(
    readonly folder: Folder,
    storage: FolderStorage,
    restored: View[],
  ) {
    this.#stored = restored;
    this.sync = new FolderSync(storage, unsavedEdits(folder.id), this);
  }

  async betweenEdits(step: () => Promise<void>): Promise<void> {
    if (session === this) await inLine(step);
  }

  async show(files: Files): Promise<void> {
    const changes = changesBetween(this.#files(), files, sameFile);
    const { isRead } = useFolder.getState();
    if (changes.length > 0 || this.#mayHaveNewConfigs) {
      this.#mayHaveNewConfigs = false;
      const [before, notes, restored] = [
        projectOf(),
        files.get(notesPath),
        isRead ? undefined : this.#stored,
      ];
      const update = await holdingFocus(() =>
        updateInWorker(
          (engine) => engine.takeFolderFiles({ changes, notes, restored }, selectedOf()?.id),
          (after) => this.#takeOn(after),
        ),
      );
      if (session !== this || !update) return;
      useFolder.setState({ isRead: true, ...update.folder });
      this.#notes = notes;
      this.#moveNotes(before, projectOf());
      if (!isRead)
        select(projectOf().resources.find((view) => keyOf(view) === preferences.openConfig.get())?.id);
    }
    showChangesSince(useFolder.getState().copy.disk);
  }

  onState(state: SyncState): void {
    if (session !== this) return;
    const merged = mergedPaths(useFolder.getState(), state);
    useFolder.setState(state);
    if (merged.length > 0)
      notify(`Your unsaved work is merged with the changes on disk to ${merged.join(', ')}.`);
  }

  edited(before: Project, after: Project): void {
    if (this.#isShowing) return;
    this.#mayHaveNewConfigs = true;
    this.#notes = updateNotes(this.#notes, before.resources, after.resources);
    const conflicts = conflictsOf(useFolder.getState().copy);
    this.sync.edited(this.#files());
    // Redo can't bring back an edit that has given way to the disk.
    const left = conflictsOf(useFolder.getState().copy).map(({ path }) => path);
    for (const { path, base, ours } of conflicts.filter((conflict) => !left.includes(conflict.path)))
      offerEarlierEdit(path, { base, ours }, `That ends the conflict in ${path}.`);
    if (after.resources.some(({ home }) => !home)) void this.sync.replaceEdits([]);
    this.#storeViews(after);
  }

  #files(): Files {
    return withChanges(projectOf().files, [{ path: notesPath, after: this.#notes }]);
  }

  #takeOn(project: Project): void {
    this.#isShowing = true;
    useWorkspace.setState(({ history }) => ({ history: history && rebaseHistory(history, project) }));
    this.#isShowing = false;
  }

  /** Files the notes of a config that was just added, or has moved, under its new place. */
  #moveNotes({ resources: before }: Project, { resources: after }: Project): void {
    const moved = (views: readonly View[], others: readonly View[]): View[] =>
      views.filter((view) => others.some((other) => other.id === view.id && keyOf(other) !== keyOf(view)));
    this.#notes = updateNotes(this.#notes, moved(before, after), moved(after, before));
    this.sync.edited(this.#files());
  }

  #storeViews({ resources }: Project): void {
    const views = resources.filter(
      (view) => privateNotesOf(view).length > 0 || view.unwritten || view.impliedTarget,
    );
    if (isSame(views, this.#stored)) return;
    this.#stored = views;
    storeViews(this.folder.id, views).catch(() => useFolder.setState({ backup: 'failed' }));
  }
}

/** The Changes view compares with the disk. */
function showChangesSince(disk: Files): void {
  const { baseline } = useWorkspace.getState();
  const files = withChanges(disk, [{ path: notesPath }]);
  if (baseline && changesBetween(baseline.files, files, sameFile).length === 0) return;
  const project = projectOf();
  setBaseline({
    ...project,
    files,
    resources: project.resources.filter((view) => disk.has(homePathOf(view))),
  });
}

function mergedPaths({ copy: before }: SyncState, { copy: after }: SyncState): string[] {
  if (before.disk === after.disk) return [];
  return [...after.edits].flatMap(([path, { base, ours }]) => {
    const old = before.edits.get(path);
    return old && !sameContents(old.base, base) && !sameContents(old.ours, ours) ? path : [];
  });
}

function keyOf(view: View | undefined): string {
  return view?.home ? `${homePathOf(view)} ${view.home.label}` : '';
}

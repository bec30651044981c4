import { create } from 'zustand';
import type { Project } from '../../project/project.ts';
import { listSaved, loadSaved, type Saved, saveNext } from '../../project/storage.ts';
import { toStored } from '../../project/stored.ts';
import { notify } from './notices.ts';
import { preferences } from './preferences.ts';
import {
  change,
  folderPrefix,
  projectOf,
  select,
  selectedOf,
  showProject,
  useWorkspace,
} from './workspace.ts';

export const useSaveStatus = create<{ status: 'saved' | 'saving' | 'failed' }>(() => ({ status: 'saved' }));

/** In bytes. Storing this much takes about a frame. */
const largeProject = 500_000;

const otherTabs = new BroadcastChannel('kindling');
/** Where the open project is stored, and the revision that this tab last read or wrote. */
let slot = newSlot();
let unsaved = false;
let editing = false;
let saving: Promise<void> | undefined;
/** Set while the workspace takes on what storage already has. */
let loading = false;

/** Opens a project as a new one. The one that was open stays in storage. */
export async function startProject(project: Project, baseline?: Project): Promise<boolean> {
  if (!(await mayLeave())) return false;
  moveTo(newSlot());
  showProject(slot.id, project, baseline);
  return true;
}

/** Opens a project as storage has it now, which may be newer than a list of them shows. */
export async function openSaved(id: string): Promise<void> {
  const saved = await loadSaved(id);
  const { project, baseline } = saved ? await read(saved) : {};
  if (!saved || !project) return;
  moveTo({ id, revision: saved.revision });
  withoutSaving(() => showProject(id, project, baseline));
}

/** Changes a project that isn't open in this tab, and says what was `done`. */
export async function changeSaved(
  id: string,
  next: (project: Project) => Project,
  done: string,
): Promise<void> {
  const saved = await loadSaved(id);
  const { project, baseline } = saved ? await read(saved) : {};
  if (!saved || !project) return notify('That project is no longer in this browser.', 'error');
  const outcome = await save({ id, revision: saved.revision + 1 }, next(project), baseline);
  if (outcome === 'conflict') return changeSaved(id, next, done);
  notify(`${done} in ${project.name}.`);
}

export async function closeProject(): Promise<void> {
  if (!(await mayLeave())) return;
  slot = newSlot();
  preferences.openProject.set('');
  withoutSaving(() =>
    useWorkspace.setState({ history: undefined, projectId: undefined, baseline: undefined }),
  );
}

/** An edit that is still on its way into the project isn't saved yet. */
export function setEditing(isEditing: boolean): void {
  editing = isEditing;
  if (!saving && useSaveStatus.getState().status !== 'failed') setStatus(editing ? 'saving' : 'saved');
}

/** Starts to save every change, and opens the project that this tab had, or else the latest one. */
export async function resumeWork(): Promise<void> {
  const shownName = preferences.openConfig.get();
  useWorkspace.subscribe((now, before) => {
    // A folder keeps its own unsaved work.
    if (now.projectId?.startsWith(folderPrefix)) return;
    const name = selectedOf(now)?.name;
    if (name && name !== selectedOf(before)?.name) preferences.openConfig.set(name);
    if (loading || (projectOf(now) === projectOf(before) && now.baseline === before.baseline)) return;
    unsaved = true;
    saving ??= saveAll();
  });
  otherTabs.onmessage = ({ data }) => data === slot.id && void followOtherTab();
  addEventListener('beforeunload', (event) => {
    if (useSaveStatus.getState().status !== 'saved') event.preventDefault();
  });

  const id = preferences.openProject.get();
  if (id === '') return;
  // Storage that can't be read fails the first save too, and that is when the user is told.
  const last = id || (await listSaved().catch(() => []))[0]?.id;
  if (last) await openSaved(last).catch(() => undefined);
  select(projectOf().resources.find(({ name }) => name === shownName)?.id);
}

async function saveAll(): Promise<void> {
  if (useSaveStatus.getState().status === 'saved') setStatus('saving');
  try {
    while (unsaved) {
      await untilQuiet();
      await saveOnce();
    }
    setStatus(editing ? 'saving' : 'saved');
  } catch {
    setStatus('failed');
  } finally {
    saving = undefined;
  }
}

/** Copying a project into storage holds up the page. A small one waits for the next frames, a large one for a pause. */
async function untilQuiet(): Promise<void> {
  const sizes = Array.from(projectOf().files.values(), ({ text, bytes }) => (text ?? bytes ?? '').length);
  const isLarge = sizes.reduce((sum, size) => sum + size, 0) > largeProject;
  do {
    unsaved = false;
    await new Promise((resolve) => setTimeout(resolve, isLarge ? 500 : 40));
  } while (isLarge && unsaved);
  unsaved = false;
}

async function saveOnce(): Promise<void> {
  const next = { id: slot.id, revision: slot.revision + 1 };
  if ((await save(next, projectOf(), useWorkspace.getState().baseline)) === 'saved') {
    slot = next;
    return;
  }
  moveTo(newSlot());
  change((project) => ({ ...project, name: `${project.name} (copy)` }));
  notify('Another tab changed this project at the same time. Both are kept: this tab goes on in a copy.');
}

async function save(place: typeof slot, project: Project, baseline?: Project): Promise<'saved' | 'conflict'> {
  const contents = { file: toStored(project), baseline: baseline && toStored(baseline) };
  const outcome = await saveNext({ ...place, savedAt: Date.now(), ...contents });
  if (outcome === 'saved') otherTabs.postMessage(place.id);
  return outcome;
}

/** Takes over another tab's state of the open project, as one step that can be undone. */
async function followOtherTab(): Promise<void> {
  const saved = await loadSaved(slot.id);
  const { project, baseline } = saved ? await read(saved) : {};
  const isIdle = useSaveStatus.getState().status === 'saved';
  if (!saved || !project || !isIdle || saved.id !== slot.id || saved.revision <= slot.revision) return;
  slot = { id: saved.id, revision: saved.revision };
  withoutSaving(() => {
    change(() => project, 'other tab');
    useWorkspace.setState({ baseline });
  });
}

async function read(saved: Saved): Promise<{ project?: Project; baseline?: Project }> {
  const { ask } = await import('../engine/engine.ts');
  const { problem, ...opened } = await ask((engine) => engine.readSaved(saved));
  if (problem) notify(`A saved project can't be opened, and is left as it is. ${problem}`, 'error');
  return opened;
}

async function mayLeave(): Promise<boolean> {
  await saving;
  if (useSaveStatus.getState().status !== 'failed') return true;
  if (!confirm("The browser couldn't store this project. Leave it anyway, and lose what isn't in a file?"))
    return false;
  setStatus('saved');
  return true;
}

function setStatus(status: 'saved' | 'saving' | 'failed'): void {
  if (useSaveStatus.getState().status !== status) useSaveStatus.setState({ status });
}

function newSlot(): Pick<Saved, 'id' | 'revision'> {
  return { id: crypto.getRandomValues(new Uint32Array(3)).join('-'), revision: 0 };
}

function moveTo(next: typeof slot): void {
  slot = next;
  preferences.openProject.set(slot.id);
}

function withoutSaving(load: () => void): void {
  loading = true;
  load();
  loading = false;
}

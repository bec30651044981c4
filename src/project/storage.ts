import { createStore, del, get, update, values } from 'idb-keyval';

/** One project, as the browser keeps it. */
export interface Saved {
  id: string;
  /** Counts the saves, so that a tab can tell when another has written since it last read. */
  revision: number;
  savedAt: number;
  /** What `kindling.json` would hold. It is checked when it is opened, like any project file. */
  file: unknown;
  /** The project as it was imported or last exported, in the same form. */
  baseline?: unknown;
  /** In format 1, each resource's baseline by its name. */
  baselines?: Record<string, unknown>;
}

const store = createStore('kindling', 'projects');

/** Newest first. */
export async function listSaved(): Promise<Saved[]> {
  return (await values<Saved>(store)).sort((a, b) => b.savedAt - a.savedAt);
}

export function loadSaved(id: string): Promise<Saved | undefined> {
  return get(id, store);
}

export function deleteSaved(id: string): Promise<void> {
  return del(id, store);
}

/** Stores the next revision of a project, unless another tab has stored that revision first. */
export async function saveNext(next: Saved): Promise<'saved' | 'conflict'> {
  let conflict = false;
  const choose = (stored: Saved | undefined): Saved => {
    conflict = stored !== undefined && stored.revision >= next.revision;
    return conflict && stored ? stored : next;
  };
  await update(next.id, choose, store);
  return conflict ? 'conflict' : 'saved';
}

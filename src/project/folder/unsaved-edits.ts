import { createStore, get, set, update } from 'idb-keyval';
import type { View } from '../project.ts';
import { type RefusedChange, type Storage, withChanges } from './storage.ts';
import { sameEdit, type UnsavedEdit } from './working-copy.ts';

type Edits = ReadonlyMap<string, UnsavedEdit>;

const store = createStore('kindling-unsaved', 'folders');

/** The browser's store of the unsaved work on one folder, which all of its tabs share. */
export function unsavedEdits(folderId: string): Storage<UnsavedEdit> {
  const otherTabs = new BroadcastChannel(`kindling unsaved ${folderId}`);
  return {
    read: async () => ({ entries: (await get<Edits>(folderId, store)) ?? new Map() }),
    async write(changes) {
      let refusals: RefusedChange[] = [];
      const next = (stored: Edits = new Map()): Edits => {
        const stale = changes.filter(({ path, before }) => !sameEdit(before, stored.get(path)));
        refusals = stale.map(({ path }) => ({ path, message: `Another tab changed ${path}.` }));
        return stale.length > 0 ? stored : withChanges(stored, changes);
      };
      await update(folderId, next, store);
      if (refusals.length === 0) otherTabs.postMessage('changed');
      return refusals;
    },
    watch(onChange) {
      otherTabs.addEventListener('message', onChange);
      return () => otherTabs.removeEventListener('message', onChange);
    },
  };
}

/** Views that hold something of which no file knows, such as a half-filled row. */
export async function loadViews(folderId: string): Promise<View[]> {
  return (await get<View[]>(['views', folderId], store)) ?? [];
}

export async function storeViews(folderId: string, views: View[]): Promise<void> {
  return set(['views', folderId], views, store);
}

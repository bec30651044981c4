import { createStore, del, set, values } from 'idb-keyval';
import { notify } from '../state/notices.ts';
import { folderPrefix } from '../state/workspace.ts';

type Access = { mode: 'readwrite' };

declare global {
  interface Window {
    showDirectoryPicker(options: Access & { id: string }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    requestPermission(options: Access): Promise<PermissionState>;
  }
}

export interface PickedFolder {
  id: string;
  handle: FileSystemDirectoryHandle;
}

/** Only Chromium-based browsers can watch a folder. */
export const canPickFolders = 'showDirectoryPicker' in window && 'FileSystemObserver' in window;

const store = createStore('kindling-picked', 'folders');

/** None, where the browser blocks storage. */
export async function pickedFolders(): Promise<PickedFolder[]> {
  try {
    return await values<PickedFolder>(store);
  } catch {
    return [];
  }
}

/** Gives the way to put it back, and with it any unsaved work. */
export async function forgetFolder(folder: PickedFolder): Promise<() => Promise<void>> {
  await del(folder.id, store);
  return () => set(folder.id, folder, store);
}

/** A folder that was picked before has the same id, and so finds its unsaved work. Unset if none is picked. */
export async function pickFolder(): Promise<PickedFolder | undefined> {
  try {
    const handle = await window.showDirectoryPicker({ id: 'folder', mode: 'readwrite' });
    for (const known of await pickedFolders())
      if (await handle.isSameEntry(known.handle)) return { ...known, handle };
    const picked = { id: folderPrefix + crypto.randomUUID(), handle };
    await set(picked.id, picked, store);
    return picked;
  } catch (error) {
    const { name, message } = error as DOMException;
    if (name !== 'AbortError') notify(`The folder can't be opened: ${message}`, 'error');
    return undefined;
  }
}

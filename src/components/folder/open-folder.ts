import { useBridgeToken } from '../run/launch.ts';
import { notify } from '../state/notices.ts';
import { preferences } from '../state/preferences.ts';
import { connectToFolder, type ServedFolder } from './bridge-folder.ts';
import { useFolder } from './folder-state.ts';
import { servedFolderId } from './launch.ts';
import { type PickedFolder, pickedFolders } from './picked-folders.ts';
import { currentSync, startSession } from './session.ts';

let served: ServedFolder | undefined;
let reconnecting: Promise<void> | undefined;

useBridgeToken.subscribe(() => void reconnect());
addEventListener('focus', () => (useFolder.getState().lost ? reconnect() : currentSync()?.refresh()));
useFolder.subscribe(({ folder }) => {
  if (folder && folder.location !== served?.location) served?.close();
});

/** Opens the bridge's folder, or one that was picked before, by its id. */
export async function openFolder(id: string): Promise<void> {
  if (id.startsWith(servedFolderId)) return openServed();
  const picked = (await pickedFolders()).find((known) => known.id === id);
  if (picked) await openPicked(picked);
}

export async function openPicked({ id, handle }: PickedFolder): Promise<boolean> {
  // Without a click behind it, as after a reload, asking fails. The first screen then offers the folder.
  const permission = await handle.requestPermission({ mode: 'readwrite' }).catch(() => 'prompt');
  if (permission === 'granted') {
    const { pickedStorage } = await import('../../project/folder/picked-disk.ts');
    return startSession({ id, name: handle.name }, pickedStorage(handle));
  }
  notify(
    `The browser needs your permission to work in ${handle.name}. Your unsaved work is kept.`,
    'warning',
    {
      label: `Open ${handle.name}`,
      run: () => openPicked({ id, handle }),
    },
  );
  return false;
}

/** Tries the bridge again, if it was lost. It goes on only with the folder that is open. */
export function reconnect(): Promise<void> {
  reconnecting = (reconnecting ?? Promise.resolve()).then(async () => {
    const { folder, lost } = useFolder.getState();
    const link = lost && (await connect());
    if (!lost || useFolder.getState().folder !== folder) return link?.close();
    if (!link || link.location !== folder?.location) {
      link?.close();
      return useFolder.setState({ lost: { instead: link?.location } });
    }
    keep(link);
    useFolder.setState({ lost: undefined, saveProblems: [] });
    // If this connection is lost too, its closing says so.
    void currentSync()
      ?.open(link.storage)
      .catch(() => {});
  });
  return reconnecting;
}

async function openServed(): Promise<void> {
  const link = await connect();
  if (!link) {
    const advice = 'Start "kindling serve DIR" again, and open the address that it prints.';
    return notify(`The bridge has stopped. Your unsaved work is kept in this browser. ${advice}`, 'warning');
  }
  const { name, location, storage } = link;
  const [id, last] = [`${servedFolderId} ${location}`, preferences.openProject.get() ?? ''];
  if (useFolder.getState().folder?.id === id) {
    link.close();
    return reconnect();
  }
  if (last.startsWith(`${servedFolderId} `) && last !== id) {
    const former = last.slice(servedFolderId.length + 1);
    notify(`This address now serves ${name}. Unsaved work on ${former} is kept until you serve that again.`);
  }
  keep(link);
  await startSession({ id, name, location }, storage);
}

async function connect(): Promise<ServedFolder | undefined> {
  const { token } = useBridgeToken.getState();
  return token ? connectToFolder(token) : undefined;
}

function keep(link: ServedFolder): void {
  const former = served;
  served = link;
  former?.close();
  void link.closed.then(() => {
    if (served !== link || useFolder.getState().folder?.location !== link.location) return;
    useFolder.setState({ lost: {} });
  });
}

import { preferences } from '../state/preferences.ts';
import { folderPrefix } from '../state/workspace.ts';

/** Stands for whichever folder the bridge serves. */
export const servedFolderId = `${folderPrefix}served`;

/** Notes a bridge's address that names a folder, and gives the folder that this tab is to open on. */
export function folderToOpen(): string | undefined {
  addEventListener('hashchange', async ({ newURL }) => {
    if (servesFolder(newURL)) await (await import('./open-folder.ts')).openFolder(servedFolderId);
  });
  const last = preferences.openProject.get();
  const isServed = servesFolder(location.href) || (last === null && preferences.servedFolder.get());
  if (isServed && !last?.startsWith(servedFolderId)) preferences.openProject.set(servedFolderId);
  return isServed ? servedFolderId : last?.startsWith(folderPrefix) ? last : undefined;
}

function servesFolder(address: string): boolean {
  const fragment = new URLSearchParams(new URL(address).hash.slice(1));
  if (fragment.has('token')) preferences.servedFolder.set(fragment.get('folder') ?? '');
  return fragment.has('folder');
}

import { FolderGit2, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { IconButton } from '../../forms/ui/button.tsx';
import { notify } from '../state/notices.ts';
import { preferences } from '../state/preferences.ts';
import { servedFolderId } from './launch.ts';
import { forgetFolder, type PickedFolder, pickedFolders, pickFolder } from './picked-folders.ts';

/** Asks for a folder, and opens it. Gives whether it did. */
export async function chooseFolder(): Promise<boolean> {
  const picked = await pickFolder();
  return picked !== undefined && (await import('./open-folder.ts')).openPicked(picked);
}

/** The bridge's folder, and those that were picked before. */
export function FolderList(): ReactNode {
  const [picked, setPicked] = useState<PickedFolder[]>([]);
  useEffect(() => void pickedFolders().then(setPicked), []);
  const served = preferences.servedFolder.get();
  if (!served && picked.length === 0) return null;

  const reload = (): Promise<void> => pickedFolders().then(setPicked);
  const forget = async (folder: PickedFolder): Promise<void> => {
    const restore = await forgetFolder(folder);
    await reload();
    const message = `${folder.handle.name} is off the list, with any unsaved work. Its files stay as they are.`;
    notify(message, 'info', { label: 'Undo', run: () => restore().then(reload) });
  };
  const row = (id: string, name: string): ReactNode => (
    <button
      type="button"
      className="list-button"
      onClick={async () => (await import('./open-folder.ts')).openFolder(id)}
    >
      <FolderGit2 size={14} aria-hidden />
      <strong className="grow">{name}</strong>
    </button>
  );
  return (
    <section className="saved-projects" aria-label="Your folders">
      <div>
        <h2>Your folders</h2>
        <p className="muted">Their configs are edited in place.</p>
      </div>
      <ul>
        {served && <li>{row(servedFolderId, served)}</li>}
        {picked.map(({ id, handle }) => (
          <li key={id}>
            {row(id, handle.name)}
            <IconButton
              icon={X}
              label={`Take ${handle.name} off this list`}
              onClick={() => forget({ id, handle })}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
